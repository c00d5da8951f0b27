//! What an edit does in whole games at a table of nine.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;
use serde_json::Value;

use crate::pairs::{Change, Pair};
use crate::support::obedient::Obedient;

const SEATS: [(&str, f64); 6] =
    [("村人", 3.0), ("人狼", 2.0), ("占い師", 1.0), ("霊媒師", 1.0), ("狩人", 1.0), ("狂人", 1.0)];
const PAIRS_OF_GAMES: &str = "1000";
/// The games take most of the time, so what they gave is kept for as long as the players are the same.
const KEPT: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/drill-truths.json");
const PLAYERS: [&str; 3] = [
    include_str!("../../src/werewolf/table/crowd/rates.yaml"),
    include_str!("../../strategies/crowd.yaml"),
    include_str!("../../strategies/rules.yaml"),
];

/// B less A, for one game.
#[derive(Default)]
pub struct Truth {
    pub points: f64,
    /// Of `points`.
    pub variance: f64,
    pub win_rate: f64,
}

/// Each role's games are played by themselves, since a seat has only one.
pub async fn of(pair: &Pair, model: &Obedient) -> Truth {
    let mut truth = Truth::default();
    let Some(against) = pair.against else { return truth };
    for (role, seats) in SEATS {
        let [a, b] =
            [&pair.a, &pair.b].map(|side| side.iter().copied().filter(|it| it.touches(role)).collect_vec());
        // So that an edit and its reversal share their games.
        let (sides, sign) = if b.is_empty() { ([b, a], -1.0) } else { ([a, b], 1.0) };
        if sides[0] != sides[1] {
            let found = compared(pair, &sides, role, against, model).await;
            let number = |pointer| seats / 9.0 * found.pointer(pointer).and_then(Value::as_f64).unwrap();
            truth.points += sign * number("/mean_score/value");
            truth.variance += ((number("/mean_score/high") - number("/mean_score/value")) / 1.96).powi(2);
            truth.win_rate += sign * number("/win_rate/value");
        }
    }
    truth
}

async fn compared(
    pair: &Pair,
    sides: &[Vec<Change>; 2],
    role: &str,
    against: &str,
    model: &Obedient,
) -> Value {
    let [a, b] = sides.each_ref().map(|changes| pair.strategy(changes));
    let key =
        BuildHasherDefault::<DefaultHasher>::default().hash_one((&a, &b, role, against, PLAYERS)).to_string();
    let mut kept: BTreeMap<String, Value> =
        std::fs::read(KEPT).map(|bytes| serde_json::from_slice(&bytes).unwrap()).unwrap_or_default();
    if !kept.contains_key(&key) {
        let folder = model.folder();
        folder.write("a.yaml", a).write("b.yaml", b);
        let command =
            ["compare", "a.yaml", "b.yaml", "--games", PAIRS_OF_GAMES, "--role", role, "--against", against];
        kept.insert(key.clone(), crate::json(&folder, &command).await["comparison"]["difference"].take());
        std::fs::write(KEPT, serde_json::to_vec(&kept).unwrap()).unwrap();
    }
    kept[&key].clone()
}
