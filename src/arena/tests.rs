//! Whole games between scripted seats.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use serde_json::{Value, json};

use super::answer::SeatAnswer;
use super::deal::{Deal, DealtSeat};
use super::record::GameRecord;
use super::schedule;
use crate::dice;
use crate::werewolf::engine::{Ask, Engine, Reply};
use crate::werewolf::event::Act;
use crate::werewolf::history::GameTime;
use crate::werewolf::role::Role::{self, *};
use crate::werewolf::role::Side;
use crate::werewolf::rules::Rules;
use crate::werewolf::secrecy::assert_keeps_secrets;
use crate::werewolf::shape;
use crate::werewolf::tool::Tool;

/// Seats are named A, B, C and so on.
fn deal(roles: &[Role], settings: &str) -> Deal {
    let mut rules = Rules::parse(settings, None).unwrap();
    rules.roles = roles.iter().map(|role| (*role, roles.iter().filter(|it| *it == role).count())).collect();
    let place = |(entrant, (role, name)): (usize, (&Role, char))| DealtSeat {
        entrant,
        name: name.into(),
        role: *role,
    };
    Deal {
        game_id: "g".into(),
        seed: 1,
        rules,
        seats: roles.iter().zip('A'..).enumerate().map(place).collect(),
    }
}

fn play(deal: Deal, mut seat: impl FnMut(&Engine, &Ask) -> Reply) -> GameRecord {
    let labels = vec!["test".to_owned(); deal.seats.len()];
    let mut record = GameRecord::new(deal, labels, chrono::DateTime::UNIX_EPOCH);
    while !record.game().is_over() {
        let turns =
            record.game().asks().iter().map(|ask| SeatAnswer::new(ask, seat(record.game(), ask))).collect();
        record.push(turns);
    }
    record
}

/// Names the first of `preferred` that is legal.
fn choose(game: &Engine, ask: &Ask, preferred: &str) -> Reply {
    let is_legal = |name: &String| ask.targets.iter().any(|seat| game.name(*seat) == name);
    Reply::Text(preferred.chars().map(String::from).find(is_legal).unwrap_or_default())
}

fn scores(record: &GameRecord) -> Vec<f64> {
    record.score().unwrap().seats.iter().map(|seat| seat.score).collect()
}

#[test]
fn good_actions_score() {
    let record =
        play(deal(&[Werewolf, Seer, Bodyguard, Possessed, Villager], ""), |game, ask| match ask.tool {
            Tool::Vote if game.day() == 1 => choose(game, ask, "EA"),
            Tool::Attack | Tool::Guard => choose(game, ask, "B"),
            _ => choose(game, ask, "AB"),
        });
    assert_eq!(record.game().winner(), Some(Side::Village));
    // The seer finds the same wolf twice, the guard blocks once, and the possessed's vote earns nothing.
    assert_eq!(scores(&record), [0.0, 5.0 + 1.0 + 1.0, 5.0 + 1.0 + 2.0, 0.0, 5.0 + 1.0]);
}

#[test]
fn a_tie_is_settled_as_the_rules_say() {
    let first_day = |tie: &str| {
        let record = play(deal(&[Werewolf, Villager, Villager, Villager], tie), |game, ask| {
            choose(game, ask, ["B", "A", "A", "B"][ask.seat])
        });
        let acts = || record.game().events().iter().filter(|event| event.day == 1).map(|event| &event.act);
        let votes = acts().filter(|act| matches!(act, Act::Vote { .. })).count();
        (votes, acts().any(|act| matches!(act, Act::Exile { target: Some(0 | 1), .. })))
    };
    assert_eq!(
        ["tie: random", "tie: revote", "tie: nobody"].map(first_day),
        [(4, true), (8, true), (4, false)]
    );
}

#[test]
fn a_table_of_broken_seats_still_finishes_and_every_call_is_a_fault() {
    let record =
        play(deal(&Rules::for_players(9).unwrap().deck(), "max_chars: 3"), |_, ask| match ask.seat % 3 {
            0 => Reply::Late,
            1 if ask.tool != Tool::Result => Reply::Text("nobody at all".into()),
            _ => Reply::Error("crashed".into()),
        });
    assert!(record.score().unwrap().seats.iter().all(|seat| u64::from(seat.faults) == seat.cost.calls));
    let history = record.game().history();
    assert!(history.view(history.now(1, false), None).talks.iter().all(|talk| talk.text == "nob"));
}

#[test]
fn a_record_gives_back_its_calls_and_survives_a_torn_line() {
    let mut sent = Vec::new();
    let record = play(deal(&Rules::for_players(9).unwrap().deck(), ""), |game, ask| {
        sent.push(game.scene(ask).arguments());
        choose(game, ask, "ABCDEFGHI")
    });
    let text = record.to_lines();
    let read = GameRecord::parse(&text).unwrap();
    assert_eq!(read.calls().map(|call| call.arguments).collect::<Vec<_>>(), sent);
    assert_eq!(read.score(), record.score());
    assert!(sent.iter().all(|call| shape::read(call, Default::default()).is_own_shape()));

    assert_eq!(GameRecord::parse(&text[..text.len() - 9]).unwrap().score(), None);
    let error = |text: String| GameRecord::parse(&text).unwrap_err().to_string();
    assert!(error(text.replace("\"jinro_game\":1", "\"jinro_game\":2")).contains("version 2"));
    assert!(error(text.replacen("\"tool\":\"divine\"", "\"tool\":\"vote\"", 1)).contains("line 2"));
}

#[test]
fn an_onlooker_learns_no_secret_at_any_stage() {
    let deck = Rules::for_players(9).unwrap().deck();
    let record = play(deal(&deck, ""), |game, ask| {
        if ask.targets.is_empty() {
            Reply::Text(ask.tool.name().into())
        } else {
            choose(game, ask, "ABCDEFGHI")
        }
    });
    let history = record.game().history();
    let end = history.now(1, false);
    let views: Vec<_> =
        (0..=end.events).map(|events| history.view(GameTime { events, ..end }, None)).collect();
    assert!(views.last().is_some_and(|view| !view.talks.is_empty() && !view.exiles.is_empty()));
    // The roles are shown only once the game is won.
    assert_eq!(views.iter().filter(|view| view.outcome.is_some()).count(), 1);
    for view in views {
        assert!(view.role.is_none() && view.divinations.is_empty() && view.allies.is_empty());
        assert!(view.whispers.is_empty() && view.talks.iter().all(|talk| talk.text != "whisper"));
    }
}

/// What the seat may know is worked out from the true roles and the replies, and not from `call`.
fn assert_nothing_secret(game: &Engine, ask: &Ask, divined: &[(usize, usize)]) {
    let call = game.scene(ask).arguments();
    let role = game.history().role(ask.seat).unwrap();
    let private = &call["roleState"];
    let allowed: &[&str] = match role {
        Seer => &["divinations"],
        Medium => &["mediumResults"],
        Bodyguard => &["guards"],
        Werewolf => &["allies", "whispers"],
        Villager | Possessed => &[],
    };
    assert!(private.as_object().unwrap().keys().eq(allowed));
    assert_keeps_secrets(&game.scene(ask), &["whispered"]);
    assert_eq!(call.get("result").is_some(), game.winner().is_some());
    let is_alive = |seat| game.events().iter().all(|event| event.act.death() != Some(seat));
    assert!(is_alive(ask.seat) || matches!(ask.tool, Tool::LastWords | Tool::Result));
    assert!(!ask.targets.contains(&ask.seat) && ask.targets.iter().all(|seat| is_alive(*seat)));

    let targets = |list: &Value| -> Vec<Value> {
        list.as_array().into_iter().flatten().map(|it| it["target"].clone()).collect()
    };
    let mine =
        divined.iter().filter(|(seer, _)| *seer == ask.seat).map(|(_, target)| json!(game.name(*target)));
    assert_eq!(targets(&private["divinations"]), mine.collect::<Vec<_>>());
    let exiles = call["commonState"]["exiles"].as_array().unwrap();
    assert!(
        targets(&private["mediumResults"]).iter().all(|name| exiles.iter().any(|it| it["name"] == *name))
    );
}

/// The same deal, with the roles that `me` cannot see shuffled.
fn with_other_secrets(dealt: &Deal, me: usize, seed: u64) -> Deal {
    let mut deal = dealt.clone();
    let role = |seat: usize| dealt.seats[seat].role;
    let is_hidden = |seat: &usize| *seat != me && (role(me) != Werewolf || role(*seat) != Werewolf);
    let hidden: Vec<usize> = (0..deal.seats.len()).filter(is_hidden).collect();
    for (to, from) in hidden.iter().zip(dice::order(seed, "secrets", hidden.len())) {
        deal.seats[*to].role = role(hidden[from]);
    }
    deal
}

fn any_deal() -> impl Strategy<Value = Deal> {
    let roles = [
        "{人狼: 2, 占い師: 2, 狩人: 2, 霊媒師: 2}",
        "{人狼: 1, 村人: 2}",
        "{人狼: 3, 狂人: 1, 占い師: 1, 霊媒師: 1, 狩人: 1, 村人: 6}",
    ];
    let first_night = prop::sample::subsequence(vec!["whisper", "divine", "guard", "attack"], 0..=4);
    let tie = prop::sample::select(vec!["random", "revote", "nobody"]);
    (prop::sample::select(roles.to_vec()), first_night, tie, any::<u64>()).prop_map(
        |(roles, night, tie, seed)| {
            let text = format!("{{roles: {roles}, first_night: {night:?}, tie: {tie}, talk_rounds: 1}}");
            let rules = Rules::parse(&text, None).unwrap();
            schedule::rotate(&rules, &Vec::from_iter(0..rules.players()), 1, seed, "g").remove(0)
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn a_seat_is_never_sent_what_it_may_not_know(deal in any_deal()) {
        let mut dice = dice::dice(deal.seed, "seats");
        let mut divined = Vec::new();
        play(deal, |game, ask| {
            assert_nothing_secret(game, ask, &divined);
            if dice.random_bool(0.1) {
                return Reply::Late;
            }
            if ask.targets.is_empty() {
                return Reply::Text(if ask.tool == Tool::Whisper { "whispered" } else { "spoken" }.into());
            }
            let target = ask.targets[dice.random_range(..ask.targets.len())];
            if ask.tool == Tool::Divine {
                divined.push((ask.seat, target));
            }
            Reply::Text(game.name(target).into())
        });
    }

    /// Nor do the order of seats, speakers or targets give a role away.
    #[test]
    fn the_first_day_looks_the_same_whoever_holds_the_other_roles(mut deal in any_deal(), me in 0..3_usize) {
        deal.rules.first_night.clear();
        let first_day = |deal: Deal| {
            let mut calls = Vec::new();
            play(deal, |game, ask| {
                if ask.seat == me && game.day() == 1 && matches!(ask.tool, Tool::Speak | Tool::Vote) {
                    calls.push(game.scene(ask).arguments());
                }
                Reply::Text(ask.targets.first().map_or("hello", |seat| game.name(*seat)).into())
            });
            calls
        };
        let other = with_other_secrets(&deal, me, deal.seed);
        prop_assert_eq!(first_day(deal), first_day(other));
    }
}
