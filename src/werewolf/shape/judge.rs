//! The verdict on some recorded calls.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::given::Given;
use super::reading::{Occasion, read_after};
use super::trace::Trace;
use super::verdict::{FaultList, ReadingVerdict};
use crate::game::Reader;
use crate::werewolf::tool::Tool;

/// A seer's line has nothing to read until the seat has been a seer.
const OF_ONE_ROLE: [&str; 5] = ["divinations", "medium_results", "guards", "allies", "whispers"];

/// A call, and the values that the strategy's `input:` lines give in it.
pub struct Sample<'a> {
    pub tool: Option<Tool>,
    pub call: &'a Value,
    pub inputs: Vec<(&'a str, &'a str, Value)>,
}

/// `lines` are the strategy's `input:`. The samples are in the order that they were asked.
pub fn judge(samples: &[Sample], lines: &[(String, String)], reader: Option<&dyn Reader>) -> ReadingVerdict {
    let mut faults = FaultList::default();
    let mut traces = HashMap::new();
    let mut used = HashSet::new();
    let mut has_value = HashSet::new();
    for Sample { tool, call, inputs } in samples {
        let given = Given::all(inputs);
        let reading = read_after(call, Occasion { tool: *tool, given: &given, reader }, |view| {
            traces.remove(&(view.game_id.clone(), view.me.clone()))
        });
        traces.insert((reading.view.game_id.clone(), reading.view.me.clone()), Trace::of(&reading.view));
        faults.add(&reading.faults, reading.declared().is_some());
        has_value.extend(given.iter().map(|line| (line.field, line.expression)));
        used.extend(
            given.iter().filter(|line| reading.has_used(line)).map(|line| (line.field, line.expression)),
        );
    }
    let is_idle = |line: &(&str, &str)| {
        let is_awaited = OF_ONE_ROLE.contains(&line.0) && !faults.has(line.0) && !has_value.contains(line);
        !line.0.contains('.') && !used.contains(line) && !is_awaited
    };
    let idle = lines.iter().map(|(field, expression)| (&**field, &**expression)).filter(is_idle);
    let warning = |(field, expression)| {
        tr!(
            "`{field}: {expression}` under `input:` reads nothing in these calls.",
            "input: の「{field}: {expression}」は、これらの呼び出しから何も読み取れていません。"
        )
    };
    let warnings = idle.map(warning).collect();
    ReadingVerdict { warnings, ..faults.verdict() }
}
