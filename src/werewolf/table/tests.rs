//! The table as templates see it.

use itertools::Itertools;
use serde_json::{Value, json};

use super::*;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Naming, NightResult, Participant, Talk, Vote};

const NINE: [&str; 9] = ["アオイ", "ハルト", "ミナ", "ミナト", "リン", "ソラ", "ユウキ", "カエデ", "レン"];

struct TestGame(View);

impl TestGame {
    fn of(names: &[impl AsRef<str>]) -> TestGame {
        TestGame(View {
            players: names.iter().map(|name| Participant::new(name.as_ref(), true)).collect(),
            day: 1,
            ..View::default()
        })
    }

    fn seat(mut self, me: &str, role: Role) -> TestGame {
        self.0.me = Some(me.to_owned());
        self.0.role = Some(role);
        self
    }

    fn says(mut self, speaker: &str, text: &str) -> TestGame {
        self.0.talks.push(Talk::new(self.0.day, speaker, text));
        self
    }

    fn votes(mut self, voter: &str, target: &str) -> TestGame {
        self.0.votes.push(Vote::new(self.0.day, voter, target));
        self
    }

    fn divined(mut self, target: &str, is_werewolf: bool) -> TestGame {
        self.0.divinations.push(NightResult::new(0, target, is_werewolf));
        self
    }

    fn night(mut self, exiled: &str, attacked: &str) -> TestGame {
        self.0.exiles.push(Naming::new(self.0.day, Some(exiled)));
        self.0.attacks.push(Naming::new(self.0.day, Some(attacked)));
        self.0.day += 1;
        self
    }

    fn get(&self, variable: &str) -> Value {
        let weights = json!({
            "true_claim": 10, "possessed_claims_seer": 2, "fake_claim": 0.2, "village_lie": 0.02,
            "fake_white": 0.6, "fake_black": 0.4, "wolf_votes_wolf": 0.4,
        });
        let table = Arc::new(Table::new(Arc::new(self.0.clone()), &weights, Lang::Ja));
        serde_json::to_value(table.variable(variable).unwrap()).unwrap()
    }

    /// These fields of each row, as one line.
    fn rows(&self, variable: &str, fields: &[&str]) -> Vec<String> {
        let line =
            |row: &Value| fields.iter().map(|&field| row[field].to_string().replace('"', "")).join(" ");
        self.get(variable).as_array().unwrap().iter().map(line).collect()
    }

    fn likeliest(&self, variable: &str) -> String {
        self.get(variable).as_object().unwrap().keys().next().unwrap().clone()
    }
}

fn assert_sums_to(chances: &Value, expected: f64) {
    let sum: f64 = chances.as_object().unwrap().values().map(|chance| chance.as_f64().unwrap()).sum();
    assert!((sum - expected).abs() < 0.1, "{chances} sums to {sum}");
}

#[test]
fn an_empty_call_gives_empty_variables() {
    let table = Arc::new(Table::new(Arc::default(), &Value::Null, Lang::En));
    for name in VARIABLES {
        assert!(!table.variable(name).unwrap().is_true(), "{name}");
    }
    assert!(table.variable("board").is_none());
}

#[test]
fn claims_follow_retractions_and_slides() {
    let game = TestGame::of(&NINE)
        .says("ミナ", "占い師COです。レンさんは白でした。")
        .says("リン", "私が本物の占い師です。")
        .says("ソラ", "私は村人です。");
    assert_eq!(game.get("contested"), json!({"占い師": ["ミナ", "リン"]}));

    let game = game
        .night("ユウキ", "カエデ")
        .says("ミナ", "占いCOは撤回します。本当は狩人です。")
        .says("ソラ", "霊媒師COします。");
    assert_eq!(
        game.rows("claims", &["name", "role", "day", "previous"]),
        ["リン 占い師 1 null", "ミナ 狩人 2 占い師", "ソラ 霊媒師 2 null"]
    );
    assert_eq!(game.rows("retractions", &["name", "role", "day"]), ["ミナ 占い師 2"]);
    assert_eq!((game.get("contested"), game.get("reports")), (json!({}), json!([])));
}

#[test]
fn only_results_become_reports() {
    let game = TestGame::of(&NINE)
        .says("ミナ", "昨夜レンさんを占った結果、人間でした。")
        .says("ソラ", "占い結果、レンさんは白でした。")
        .says("リン", "ハルトさんは人狼です。")
        .says("ミナ", "レンさんは人間です。リンさんは人狼だ。")
        .night("ユウキ", "カエデ")
        .says("ミナ", "ハルト黒。")
        .says("ミナト", "霊媒CO。ユウキさんは人間でした。リンさんは人狼です。");
    assert_eq!(game.rows("claims", &["name", "role"]), ["ミナ 占い師", "ミナト 霊媒師"]);
    assert_eq!(
        game.rows("reports", &["name", "day", "target", "is_werewolf"]),
        ["ミナ 1 レン false", "ミナ 2 ハルト true", "ミナト 2 ユウキ false"]
    );
}

#[test]
fn reports_that_cannot_all_be_true_are_listed() {
    let game = TestGame::of(&NINE)
        .says("ミナ", "占いCO、レン黒。")
        .says("リン", "占いCO、レン白。")
        .says("リン", "ソラを占ったら人間でした。")
        .night("ユウキ", "レン")
        .says("リン", "ソラを占ったら人狼でした。");
    assert_eq!(
        game.rows("contradictions", &["kind", "name", "target", "other"]),
        [
            "victim_called_wolf ミナ レン null",
            "disagree リン レン ミナ",
            "too_many_results リン ソラ null",
            "changed リン ソラ null",
        ]
    );
}

#[test]
fn the_last_promise_is_held_against_the_vote() {
    let game = TestGame::of(&NINE)
        .says("ミナ", "リンさんに投票します。")
        .says("ミナ", "やはりソラさんに投票します。")
        .says("レン", "ソラさんに投票します。");
    assert_eq!(game.get("promises"), json!({"ソラ": ["ミナ", "レン"]}));
    let game = game.votes("ミナ", "ソラ").votes("レン", "リン");
    assert_eq!(
        game.rows("stances", &["name", "target", "voted", "kept"]),
        ["ミナ ソラ ソラ true", "レン ソラ リン false"]
    );
}

#[test]
fn a_lone_seer_is_believed_but_is_not_certain() {
    let game = TestGame::of(&NINE).seat("アオイ", Role::Villager).says("ミナ", "占いCO、レン黒。");
    assert_eq!(game.likeliest("odds"), "レン");
    assert_eq!(game.get("certain"), json!({"アオイ": false}));
    assert_sums_to(&game.get("odds"), 2.0);
    let roles = game.get("role_odds");
    assert!(roles["占い師"]["ミナ"].as_f64().unwrap() > 0.5);
    for (role, holders) in [("占い師", 1.0), ("狂人", 1.0), ("村人", 3.0)] {
        assert_sums_to(&roles[role], holders);
    }
}

#[test]
fn a_seer_who_calls_me_a_wolf_is_false() {
    let game = TestGame::of(&NINE)
        .seat("アオイ", Role::Villager)
        .says("ミナ", "占いCO、アオイ黒。")
        .says("リン", "占いCO、ソラ黒。");
    assert_eq!(game.likeliest("odds"), "ソラ");
    assert_eq!(game.get("odds")["アオイ"], 0.0);
}

#[test]
fn the_public_view_hides_what_only_the_seat_knows() {
    let mut game = TestGame::of(&NINE).seat("アオイ", Role::Werewolf);
    game.0.allies = vec!["レン".into()];
    assert_eq!((&game.get("odds")["レン"], &game.get("odds")["ミナ"]), (&json!(1.0), &json!(0.0)));
    assert_eq!(game.get("public_odds")["レン"], 0.222);
}

#[test]
fn the_game_going_on_settles_the_last_wolf() {
    let game =
        TestGame::of(&NINE[..5]).seat("アオイ", Role::Seer).divined("ハルト", false).night("ミナ", "ミナト");
    assert_eq!(
        game.get("certain"),
        json!({"アオイ": false, "ハルト": false, "ミナ": false, "ミナト": false, "リン": true})
    );
    assert_eq!(game.get("exiles_left"), 1);
}

#[test]
fn odds_survive_a_table_where_nothing_adds_up() {
    let game = NINE
        .iter()
        .fold(TestGame::of(&NINE), |game, name| game.says(name, "占いCO。レンを占ったら黒でした。"));
    let game =
        game.night("ミナ", "レン").night("リン", "ソラ").night("ユウキ", "カエデ").night("アオイ", "ハルト");
    assert_sums_to(&game.get("odds"), 2.0);
}

#[test]
fn a_large_table_is_sampled_and_always_reads_the_same() {
    let names = (1..=40).map(|number| format!("Agent[{number:02}]")).collect_vec();
    let game = TestGame::of(&names)
        .seat("Agent[01]", Role::Seer)
        .divined("Agent[40]", true)
        .divined("Agent[02]", false);
    let odds = game.get("odds");
    assert_eq!((&odds["Agent[40]"], &odds["Agent[02]"]), (&json!(1.0), &json!(0.0)));
    assert_sums_to(&odds, 8.0);
    assert!(names[2..39].iter().all(|name| (0.08..0.32).contains(&odds[name].as_f64().unwrap())), "{odds}");
    assert_eq!(odds, game.get("odds"));
}
