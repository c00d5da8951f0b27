//! Whether a game master's calls are read as they were meant, judged on one call or on the latest games.

use std::path::Path;

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::sittings::DOCTORS_GAME;
use crate::player::Record;
use crate::records::{Filter, Selection};
use crate::strategy::Strategy;
use crate::werewolf::shape::{self, Given, Occasion, Sample, Verdict};
use crate::werewolf::tool::Tool;

/// Some dozen games, which is enough for a seat to have held every role.
const CALLS_LOOKED_AT: usize = 300;
const CALLS_OF_A_GAME: usize = 40;

/// What was found where in one call, and the verdict on it.
pub fn of_call(strategy: &Strategy, call: &Value) -> String {
    of_guessed(strategy, call).unwrap_or_else(|| shape::read(call, Occasion::default()).explain())
}

/// The same, or `None` for a call in our own shape that no line of `input:` reads.
pub fn of_guessed(strategy: &Strategy, call: &Value) -> Option<String> {
    let inputs = strategy.evaluate_inputs(call);
    let reading = shape::read(call, Occasion { tool: None, given: &Given::all(&inputs) });
    let verdict = || shape::judge(&[Sample { tool: None, call, inputs: inputs.clone() }], &strategy.inputs);
    (!reading.is_own_shape() || !strategy.inputs.is_empty())
        .then(|| format!("{}\n{}", reading.explain(), verdict()))
}

/// The verdict on the last served game in each role. `None` until a game master has called.
pub fn of_games(strategy: &Strategy, log_folder: &Path) -> Option<Verdict> {
    if !crate::records::has_served_calls(log_folder) {
        return None;
    }
    let filter = Filter { prefers_served: true, ..Filter::default() };
    let selection = Selection { log_folder: log_folder.to_owned(), from: None, filter, on_skip: &drop };
    let mut records = selection.latest(CALLS_LOOKED_AT).ok()?.records;
    records.retain(|it| {
        it.game.as_deref() != Some(DOCTORS_GAME) && Tool::named(&it.tool).is_some() && !it.arguments.is_null()
    });
    let last_games: IndexMap<_, _> = records.iter().map(|it| (&it.role, (&it.game, &it.seat))).collect();
    let is_of = |game| move |it: &&Record| (&it.game, &it.seat) == game;
    let games =
        last_games.values().unique().map(|game| records.iter().filter(is_of(*game)).tail(CALLS_OF_A_GAME));
    let samples = games
        .flatten()
        .map(|it| Sample {
            tool: Tool::named(&it.tool),
            call: &it.arguments,
            inputs: strategy.evaluate_inputs(&it.arguments),
        })
        .collect_vec();
    (!samples.is_empty()).then(|| shape::judge(&samples, &strategy.inputs))
}
