//! Whether a game master's calls are read as they were meant, judged on one call or on the latest games.

use itertools::Itertools;
use serde_json::Value;

use crate::player::CallRecord;
use crate::records::{CallSummary, DOCTORS_GAME, Feed};
use crate::strategy::Strategy;
use crate::werewolf::shape::{self, Given, Occasion, ReadingVerdict, Sample};
use crate::werewolf::tool::Tool;

const CALLS_OF_A_GAME: usize = 40;

/// What was found where in one call, and the verdict on it.
pub fn of_call(strategy: &Strategy, call: &Value) -> String {
    of_guessed(strategy, call).unwrap_or_else(|| shape::read(call, Occasion::default()).explain())
}

/// The same, or `None` for a call in our own shape that no line of `input:` reads.
pub fn of_guessed(strategy: &Strategy, call: &Value) -> Option<String> {
    let inputs = strategy.evaluate_inputs(call);
    let reading =
        shape::read(call, Occasion { tool: None, given: &Given::all(&inputs), reader: strategy.reader() });
    if reading.is_own_shape() && strategy.inputs.is_empty() {
        return None;
    }
    let verdict = shape::judge(
        &[Sample { tool: None, call, inputs: inputs.clone() }],
        &strategy.inputs,
        strategy.reader(),
    );
    Some(format!("{}\n{verdict}", reading.explain()))
}

/// The verdict on some recorded calls. `None` until a game master has called.
pub fn of_games(strategy: &Strategy, records: &[CallRecord]) -> Option<ReadingVerdict> {
    let samples = records.iter().map(|it| Sample {
        tool: Tool::named(&it.tool),
        call: &it.arguments,
        inputs: strategy.evaluate_inputs(&it.arguments),
    });
    (!records.is_empty()).then(|| shape::judge(&samples.collect_vec(), &strategy.inputs, strategy.reader()))
}

/// The calls of the last served game in each role, oldest first within each.
pub fn last_games(feed: &mut Feed) -> Vec<CallRecord> {
    let is_real =
        |it: &&CallSummary| it.game.as_deref() != Some(DOCTORS_GAME) && Tool::named(&it.tool).is_some();
    let calls = feed.latest().filter(is_real).cloned().collect_vec();
    let games = calls.iter().unique_by(|it| &it.role).map(|it| (&it.game, &it.seat)).unique();
    let of_game = |game| {
        calls.iter().filter(move |it| (&it.game, &it.seat) == game).take(CALLS_OF_A_GAME).collect_vec()
    };
    let records = games.flat_map(|game| of_game(game).into_iter().rev()).filter_map(|it| feed.record(&it.id));
    records.filter(|it| !it.arguments.is_null()).collect()
}
