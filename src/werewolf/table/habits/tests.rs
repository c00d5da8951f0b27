//! Simulated opponents, with and without tells.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::{FinishedGame, Habits, OwnSpeech, own_tells};
use crate::dice::{dice, order};
use crate::game::Experience;
use crate::lang::Lang;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::view::{Outcome, Participant, Talk, View};

/// The first is our own seat.
const NAMES: [&str; 5] = ["アオイ", "ハルト", "ミナ", "リン", "ソウタ"];
const STRANGERS: [&str; 5] = ["アオイ", "カイ", "レン", "メイ", "ユイ"];
const SMALL_TALK: [&str; 6] = [
    "おはようございます。",
    "よろしくお願いします。",
    "まだ何も分かりません。",
    "皆さんの話を聞きたいです。",
    "今日は寒いですね。",
    "情報を待ちます。",
];
const TELL: &str = "慎重に見極めましょう。";

#[derive(Clone, Copy)]
struct Opponents {
    names: [&'static str; 5],
    /// Whether a seat says `TELL`, given whether it is the wolf.
    tells: fn(usize, bool) -> bool,
    are_names_shuffled: bool,
    id_prefix: &'static str,
}

const ALL_TELL: Opponents =
    Opponents { names: NAMES, tells: |_, is_wolf| is_wolf, are_names_shuffled: false, id_prefix: "real-" };
const NONE_TELL: Opponents = Opponents { tells: |_, _| false, ..ALL_TELL };
/// The last two say it only when they are no wolf, and the rest only when they are.
const EACH_THEIR_OWN: Opponents = Opponents { tells: |seat, is_wolf| is_wolf == (seat < 3), ..ALL_TELL };

struct Simulated {
    view: Arc<View>,
    wolf: String,
}

impl Opponents {
    fn play(self, number: u64) -> Simulated {
        let mut dice = dice(number, "talk");
        let wolf = order(number, "wolf", 5)[0];
        let shuffled = order(number, "names", 4);
        let name = |seat: usize| match seat {
            1.. if self.are_names_shuffled => self.names[1 + shuffled[seat - 1]],
            _ => self.names[seat],
        };
        let talk = |seat: usize| {
            let tell = if (self.tells)(seat, seat == wolf) { TELL } else { "" };
            Talk::new(1, name(seat), &(SMALL_TALK.sample(&mut dice, 2).join("") + tell))
        };
        let view = View {
            game_id: Some(format!("{}{number}", self.id_prefix)),
            me: Some(name(0).to_owned()),
            role: Some(if wolf == 0 { Role::Werewolf } else { Role::Villager }),
            day: 1,
            targets: (1..5).map(|seat| name(seat).to_owned()).collect(),
            players: (0..5).map(|seat| Participant::new(name(seat), true)).collect(),
            talks: (0..5).map(talk).collect(),
            ..View::default()
        };
        Simulated { view: Arc::new(view), wolf: name(wolf).to_owned() }
    }

    fn teach(self, habits: Habits, games: Range<u64>) -> Habits {
        games.fold(habits, |habits, number| habits.after(&self.play(number).finished()).unwrap())
    }

    /// The mean chance that is given to the true wolf, in games that were not learnt from. Plainly it is 0.25.
    fn chance_of_wolf(self, habits: &Habits) -> f64 {
        let habits = Arc::new(habits.clone());
        let of_game = |Simulated { view, wolf }| {
            let table = Table::new(view, &Value::Null, Lang::Ja).with_habits(habits.clone());
            table.odds().wolf[table.roster().seat(&wolf).unwrap()]
        };
        let games = (1000..).map(|number| self.play(number)).filter(|game| game.wolf != NAMES[0]);
        games.take(20).map(of_game).sum::<f64>() / 20.0
    }
}

impl Simulated {
    fn finished(&self) -> FinishedGame {
        let role = |name: &String| if *name == self.wolf { "人狼" } else { "村人" }.to_owned();
        let roles = self.view.players.iter().map(|it| (it.name.clone(), role(&it.name))).collect();
        FinishedGame::new(self.view.clone(), Outcome { winner: "村人陣営".into(), roles }, &Value::Null)
    }
}

#[track_caller]
fn assert_plain(chance: f64) {
    assert!((chance - 0.25).abs() < 1e-9, "{chance}");
}

#[track_caller]
fn assert_found(chance: f64) {
    assert!(chance > 0.6, "{chance}");
}

#[test]
fn a_tell_is_used_only_once_it_has_forecast_games() {
    let early = ALL_TELL.teach(Habits::default(), 0..2);
    assert_plain(ALL_TELL.chance_of_wolf(&early));
    assert_found(ALL_TELL.chance_of_wolf(&ALL_TELL.teach(early, 2..20)));
}

#[test]
fn with_nothing_to_learn_the_odds_are_untouched() {
    let mut habits = Habits::default();
    for tens in 0..8 {
        habits = NONE_TELL.teach(habits, 10 * tens..10 * tens + 10);
        assert_plain(NONE_TELL.chance_of_wolf(&habits));
    }
    assert!(habits.scouting()[0].opponents.iter().all(|it| it.tells.is_empty()));
}

#[test]
fn where_names_do_not_last_only_what_all_share_is_used() {
    let shared = Opponents { are_names_shuffled: true, ..ALL_TELL };
    assert_found(shared.chance_of_wolf(&shared.teach(Habits::default(), 0..30)));

    let own = Opponents { are_names_shuffled: true, ..EACH_THEIR_OWN };
    let habits = own.teach(Habits::default(), 0..60);
    assert_eq!(habits.scouting()[0].weights.named, 0.0);
    assert!(own.chance_of_wolf(&habits) >= 0.249);
}

#[test]
fn opposite_tells_are_told_apart_by_name_and_reported() {
    let habits = EACH_THEIR_OWN.teach(Habits::default(), 0..60);
    assert_found(EACH_THEIR_OWN.chance_of_wolf(&habits));
    let scouting = habits.scouting().remove(0);
    assert!(scouting.weights.named > 0.0 && scouting.hits.with_habits > scouting.hits.plain + 10.0);
    let telling = scouting.opponents.iter().filter(|it| !it.tells.is_empty()).collect_vec();
    assert_eq!(telling.iter().map(|it| &it.name).sorted().collect_vec(), ["ハルト", "ミナ"]);
    for opponent in telling {
        let tell = &opponent.tells[0];
        assert!(tell.text.contains(TELL), "{tell:?}");
        assert_eq!((tell.as_wolf, tell.otherwise), (opponent.wolf_games, 0));
    }
}

#[test]
fn a_planted_tell_is_dropped_and_then_turned_against_its_planters() {
    let turned = Opponents { tells: |_, is_wolf| !is_wolf, ..ALL_TELL };
    let habits = ALL_TELL.teach(Habits::default(), 0..60);
    assert!(turned.chance_of_wolf(&habits) < 0.1);
    let habits = turned.teach(habits, 60..64);
    assert!(turned.chance_of_wolf(&habits) >= 0.249);
    assert_found(turned.chance_of_wolf(&turned.teach(habits, 64..90)));
}

#[test]
fn what_was_earned_against_other_players_or_in_another_set_is_not_used() {
    let trial = ALL_TELL.teach(Habits::default(), 0..30);
    assert_plain(Opponents { names: STRANGERS, ..ALL_TELL }.chance_of_wolf(&trial));
    assert_plain(Opponents { id_prefix: "g1-s", ..ALL_TELL }.chance_of_wolf(&trial));
}

#[test]
fn it_reads_back_as_it_was_and_counts_a_game_once() {
    let habits = ALL_TELL.teach(Habits::default(), 0..20);
    let recalled = Habits::recall(&habits.to_text()).unwrap().unwrap();
    assert!((ALL_TELL.chance_of_wolf(&recalled) - ALL_TELL.chance_of_wolf(&habits)).abs() < 0.001);
    assert!(recalled.after(&ALL_TELL.play(19).finished()).is_none());
    assert!(Habits::recall(&json!({"version": 1, "learnt": {}}).to_string()).unwrap().is_none());
}

#[test]
fn endless_talk_is_not_kept() {
    let mut game = NONE_TELL.play(0);
    let flood =
        game.view.talks.iter().cycle().take(400).map(|it| Talk::new(1, &it.speaker, &TELL.repeat(50)));
    game.view = Arc::new(View { talks: flood.collect(), ..View::clone(&game.view) });
    assert!(Habits::default().after(&game.finished()).unwrap().to_text().len() < 16_000);
}

#[test]
fn the_opening_shifts_towards_what_has_won() {
    let chance_after = |claim_wins: bool| {
        let learn = |habits: Habits, number: u64| {
            let mut view = View { role: Some(Role::Werewolf), ..View::clone(&NONE_TELL.play(number).view) };
            let claims = number.is_multiple_of(2);
            view.talks.push(Talk::new(1, NAMES[0], if claims { "占い師COします。" } else { SMALL_TALK[0] }));
            let mut game = Simulated { view: Arc::new(view), wolf: NAMES[0].into() }.finished();
            game.outcome.winner = if claims == claim_wins { "人狼陣営" } else { "村人陣営" }.into();
            habits.after(&game).unwrap()
        };
        let table = Table::new(NONE_TELL.play(99).view, &Value::Null, Lang::Ja);
        let habits = (0..12).fold(Habits::default(), learn);
        [Role::Werewolf, Role::Possessed].map(|role| habits.chance_to_open_as_seer(&table, role, 0.5))
    };
    let [wolf, possessed] = chance_after(true);
    assert!(wolf > 0.85 && wolf < 1.0 && possessed == 0.5, "{wolf} {possessed}");
    let [wolf, _] = chance_after(false);
    assert!(wolf < 0.15 && wolf > 0.0, "{wolf}");
}

#[test]
fn our_own_tell_is_found_and_none_is_made_up() {
    let tells_of = |opponents: Opponents| {
        let speech = |number| {
            let Simulated { view, wolf } = opponents.play(number);
            let role = if wolf == "ミナ" { Role::Werewolf } else { Role::Villager };
            OwnSpeech::of(&View { me: Some("ミナ".into()), ..View::clone(&view) }, Some(role)).unwrap()
        };
        own_tells(&(0..40).map(speech).collect_vec().iter().collect_vec())
    };
    let found = tells_of(ALL_TELL);
    assert!(found.len() == 1 && found[0].text.contains(TELL), "{found:?}");
    assert_eq!(tells_of(NONE_TELL), []);
}
