//! What the model is told: the structure of a few calls, and what was wrong with its last draft.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use anyhow::Result;
use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value, json};

use super::calls::RecordedCalls;
use super::trial::{ReaderTrial, SeenCall};
use crate::text::{escape_odd_breaks, excerpt};
use crate::werewolf::shape::proof::{Flaw, FlawKind};
use crate::werewolf::shape::{Outline, Veil};
use crate::werewolf::tool::Tool;

const MOST_CALLS: usize = 8;
/// Of all the calls that are shown at first, and so of any one.
const MOST_CHARS: usize = 48_000;
/// Calls that show a flaw are added to those.
const MOST_FLAWED_CALLS: usize = 2;
const MOST_FLAWS: usize = 12;
const EXAMPLE_CHARS: usize = 400;

#[derive(Clone)]
struct ShownCall {
    tool: Tool,
    text: String,
    forms: BTreeSet<String>,
}

/// A few calls that between them show every form of entry.
pub struct Samples {
    calls: Vec<ShownCall>,
    /// Of the players in all the calls.
    names: IndexSet<String>,
}

impl ShownCall {
    fn new(tool: Tool, veil: &Veil) -> ShownCall {
        let Outline { call, forms } = veil.outline();
        ShownCall { tool, text: excerpt(&escape_odd_breaks(&call.to_string()), MOST_CHARS), forms }
    }

    fn to_json(&self) -> Value {
        json!({"tool": self.tool, "arguments": self.text})
    }
}

impl Samples {
    pub fn of(calls: &RecordedCalls) -> Result<Samples> {
        // For each form, the call with the most forms among those that have it.
        let mut richest = HashMap::<String, Rc<(usize, ShownCall)>>::new();
        let mut names = IndexSet::new();
        let mut number = 0;
        calls.each(|record, tool| {
            number += 1;
            let mut call = ShownCall::new(tool, &Veil::of(&record.arguments, &mut names));
            call.forms.extend((tool == Tool::Result).then(|| tool.name().to_owned()));
            let call = Rc::new((number, call));
            for form in &call.1.forms {
                let known = richest.entry(form.clone()).or_insert_with(|| call.clone());
                if known.1.forms.len() < call.1.forms.len() {
                    *known = call.clone();
                }
            }
        })?;
        let mut left = richest.into_values().sorted_by_key(|it| it.0).dedup_by(|a, b| a.0 == b.0).collect_vec();
        let (mut chosen, mut covered, mut room) = (Vec::new(), BTreeSet::new(), MOST_CHARS);
        while chosen.len() < MOST_CALLS {
            let novelty = |call: &ShownCall| {
                let is_first_result = call.tool == Tool::Result && !covered.contains(Tool::Result.name());
                (is_first_result, call.forms.difference(&covered).count())
            };
            left.retain(|it| novelty(&it.1).1 > 0 && it.1.text.chars().count() <= room);
            let Some(best) = left.iter().max_by_key(|it| novelty(&it.1)).cloned() else { break };
            covered.extend(best.1.forms.iter().cloned());
            room -= best.1.text.chars().count();
            chosen.push(best);
        }
        Ok(Samples { calls: chosen.iter().sorted_by_key(|it| it.0).map(|it| it.1.clone()).collect(), names })
    }

    pub fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// The arguments of the `adapt` tool. `last` is the last draft, and how it did.
    pub fn briefing(&self, hint: &str, language: &str, last: Option<(&str, &ReaderTrial)>) -> Value {
        let mut calls = self.calls.clone();
        let flaws = last.iter().flat_map(|(_, trial)| &trial.flaws).take(MOST_FLAWS);
        let flaws = flaws.map(|(flaw, call)| self.tell(flaw, call.as_ref(), &mut calls)).collect_vec();
        let (samples, more) = calls.split_at(self.calls.len());
        json!({
            "language": language,
            "hint": hint,
            "calls": samples.iter().map(ShownCall::to_json).collect_vec(),
            "more_calls": more.iter().map(ShownCall::to_json).collect_vec(),
            "draft": last.map(|(draft, _)| draft),
            "flaws": flaws,
        })
    }

    /// Adds the call that shows the flaw to `calls`, while there is room.
    fn tell(&self, flaw: &Flaw, call: Option<&SeenCall>, calls: &mut Vec<ShownCall>) -> Value {
        let Some(call) = call else { return json!({"kind": flaw.kind, "about": flaw.about}) };
        let veil = Veil::of(&call.arguments, &mut self.names.clone());
        let shown = ShownCall::new(call.tool, &veil);
        let mut place = calls.iter().position(|it| it.text == shown.text);
        // An example says all that there is to say of what is unread.
        if place.is_none() && flaw.kind != FlawKind::Unread && calls.len() < self.calls.len() + MOST_FLAWED_CALLS {
            place = Some(calls.len());
            calls.push(shown);
        }
        let about = match flaw.kind {
            FlawKind::Failed if veil.is_quoted_in(&flaw.about) => flaw.about.split(": ").next().unwrap_or_default(),
            _ => &flaw.about,
        };
        let example = (!flaw.example.is_null()).then(|| excerpt(&veil.cover(&flaw.example).to_string(), EXAMPLE_CHARS));
        json!({"kind": flaw.kind, "about": about, "example": example, "tool": call.tool, "call": place.map(|at| at + 1)})
    }
}
