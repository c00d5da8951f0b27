//! What the model is told: the structure of a few calls, and what was wrong with its last draft.

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::calls::RecordedCalls;
use super::trial::{ReaderTrial, SeenCall};
use crate::text::{escape_odd_breaks, excerpt};
use crate::werewolf::shape::proof::{Flaw, FlawKind};
use crate::werewolf::shape::{Familiar, Veil};
use crate::werewolf::tool::Tool;

const MOST_CALLS: usize = 12;
/// Past this, the calls have no steady structure.
const MOST_FORMS: usize = 2000;
/// Of all the calls that are shown at first, and so of any one.
const MOST_CHARS: usize = 48_000;
/// Calls that show a flaw are added to those.
const MOST_FLAWED_CALLS: usize = 2;
const MOST_FLAWS: usize = 12;
const EXAMPLE_CHARS: usize = 400;

#[derive(Clone, PartialEq, Serialize)]
struct ShownCall {
    tool: Tool,
    arguments: String,
}

/// A call that may be worth showing.
struct CandidateCall {
    number: usize,
    tool: Tool,
    arguments: Arc<Value>,
    forms: BTreeSet<String>,
}

/// A few calls that between them show every form of entry.
pub struct Samples {
    calls: Vec<ShownCall>,
    familiar: Familiar,
}

impl ShownCall {
    fn new(tool: Tool, veil: &Veil, known: &BTreeSet<String>) -> ShownCall {
        ShownCall {
            tool,
            arguments: excerpt(&escape_odd_breaks(&veil.outline(known).to_string()), MOST_CHARS),
        }
    }
}

/// The model sees at least one call of each.
fn moment_of(tool: Tool) -> String {
    match tool {
        Tool::Result | Tool::Vote => tool.name().to_owned(),
        _ => format!("at night: {}", tool.is_at_night()),
    }
}

impl Samples {
    pub fn of(calls: &RecordedCalls) -> Result<Samples> {
        // For each form, the call with the most forms among those that have it.
        let mut richest = HashMap::<String, Rc<CandidateCall>>::new();
        let mut familiar = Familiar::default();
        let mut number = 0;
        calls.each(|record, tool| {
            number += 1;
            let veil = Veil::of(&record.arguments, &mut familiar);
            familiar
                .own_speeches
                .extend((tool.takes_speech() && !record.answer.is_empty()).then(|| record.answer.clone()));
            let forms = veil.forms().into_iter().chain([moment_of(tool)]).collect();
            let call = Rc::new(CandidateCall { number, tool, arguments: record.arguments, forms });
            for form in &call.forms {
                let has_room = richest.len() < MOST_FORMS;
                if richest.get(form).map_or(has_room, |known| known.forms.len() < call.forms.len()) {
                    richest.insert(form.clone(), call.clone());
                }
            }
        })?;
        let mut left =
            richest.into_values().unique_by(|it| it.number).sorted_by_key(|it| it.number).collect_vec();
        let (mut shown, mut covered, mut room) = (Vec::new(), BTreeSet::new(), MOST_CHARS);
        while shown.len() < MOST_CALLS {
            let novelty = |call: &CandidateCall| {
                (!covered.contains(&moment_of(call.tool)), call.forms.difference(&covered).count())
            };
            left.retain(|call| novelty(call).1 > 0);
            let Some(best) = left.iter().position_max_by_key(|call| novelty(call)) else { break };
            let best = left.remove(best);
            // Later calls may have shown where the speech of this one is.
            let call = ShownCall::new(best.tool, &Veil::of(&best.arguments, &mut familiar), &covered);
            if let Some(rest) = room.checked_sub(call.arguments.chars().count()) {
                room = rest;
                covered.extend(best.forms.iter().cloned());
                shown.push(call);
            }
        }
        Ok(Samples { calls: shown, familiar })
    }

    pub fn is_empty(&self) -> bool {
        self.calls.is_empty()
    }

    /// The arguments of the `adapt` tool. `last` is the last draft, and how it did.
    pub fn briefing(&self, hint: &str, language: &str, last: Option<(&str, &ReaderTrial)>) -> Value {
        let mut calls = self.calls.clone();
        let flaws = last.iter().flat_map(|(_, trial)| &trial.flaws).take(MOST_FLAWS);
        let flaws = flaws.map(|(flaw, call)| self.tell(flaw, call.as_ref(), &mut calls)).collect_vec();
        json!({
            "language": language,
            "hint": hint,
            "calls": calls,
            "draft": last.map(|(draft, _)| draft),
            "flaws": flaws,
        })
    }

    /// Adds the call that shows the flaw to `calls`, while there is room.
    fn tell(&self, flaw: &Flaw, call: Option<&SeenCall>, calls: &mut Vec<ShownCall>) -> Value {
        let Some(call) = call else { return json!({"kind": flaw.kind, "about": flaw.about}) };
        let veil = Veil::of(&call.arguments, &mut self.familiar.clone());
        let shown = ShownCall::new(call.tool, &veil, &BTreeSet::new());
        let mut place = calls.iter().position(|it| *it == shown);
        if place.is_none() && calls.len() < self.calls.len() + MOST_FLAWED_CALLS {
            place = Some(calls.len());
            calls.push(shown);
        }
        let about = match flaw.kind {
            FlawKind::Failed if veil.is_quoted_in(&flaw.about) => {
                flaw.about.split(": ").next().unwrap_or_default()
            }
            _ => &flaw.about,
        };
        let example =
            (!flaw.example.is_null()).then(|| excerpt(&veil.cover(&flaw.example).to_string(), EXAMPLE_CHARS));
        json!({"kind": flaw.kind, "about": about, "example": example, "tool": call.tool, "call": place.map(|at| at + 1)})
    }
}
