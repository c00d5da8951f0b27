//! Runs a reader on every recorded call.

use std::sync::Arc;

use anyhow::Result;
use chrono::{DateTime, Local};
use itertools::Itertools;
use serde_json::Value;

use super::calls::RecordedCalls;
use super::coverage::Coverage;
use crate::game::Reader;
use crate::records::{GameSorter, SeatGame, ViewedCall};
use crate::werewolf::shape::proof::{Flaw, FlawKind, LeftPlaces, Proof, flaws_between, flaws_of_ending};
use crate::werewolf::shape::{self, Occasion};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

/// A reader that fails on this many calls is not tried on more.
const MOST_FAILURES: usize = 20;

#[derive(Clone)]
pub struct SeenCall {
    pub tool: Tool,
    pub arguments: Arc<Value>,
}

#[derive(Default)]
pub struct ReaderTrial {
    /// Each with the call that it was first seen in.
    pub flaws: Vec<(Flaw, Option<SeenCall>)>,
    pub calls: usize,
    pub games: usize,
    pub left: LeftPlaces,
    pub coverage: Coverage,
    /// The game that has the most to tell, with its outcome.
    pub fullest_game: Option<View>,
}

/// What is kept of each call of a game that has not ended.
struct PastCall {
    view: Arc<View>,
    time: DateTime<Local>,
    tool: Tool,
    answer: String,
}

impl ReaderTrial {
    pub fn of_malformed(why: &str) -> ReaderTrial {
        ReaderTrial { flaws: vec![(Flaw::new(FlawKind::Malformed, why), None)], ..ReaderTrial::default() }
    }

    pub fn run(reader: &dyn Reader, calls: &RecordedCalls) -> Result<ReaderTrial> {
        let mut trial = ReaderTrial::default();
        let mut proof = Proof::new();
        let mut sorter = GameSorter::<PastCall>::default();
        let mut failures = 0;
        let mut is_in_a_game = false;
        trial.calls = calls.each(|record, tool| {
            if failures >= MOST_FAILURES {
                return;
            }
            let at = Some(SeenCall { tool, arguments: record.arguments.clone() });
            let occasion = Occasion { tool: Some(tool), given: &[], reader: Some(reader) };
            let reading = shape::read(&record.arguments, occasion);
            proof.add_call(&record.arguments, Some(tool), &reading, &at);
            if reading.declared().is_none() {
                failures += 1;
                is_in_a_game = false;
                return;
            }
            trial.coverage.add(tool, &reading.view);
            let call = ViewedCall::of_view(record, Arc::new(reading.view));
            let game = sorter.place(&call);
            let is_split = game.calls.is_empty() && is_in_a_game && is_under_way(&call);
            proof.add(is_split.then(|| Flaw::new(FlawKind::Split, "")), &at);
            proof.add(flaws_after(&game.calls, &call, tool), &at);
            let ViewedCall { record, view, .. } = &call;
            game.calls.push(PastCall {
                view: view.clone(),
                time: record.time,
                tool,
                answer: record.answer.clone(),
            });
            is_in_a_game = tool != Tool::Result;
            for game in sorter.take_ended() {
                proof.add(
                    flaws_of_ending(&game.view, &call.view).into_iter().filter(|_| game.outcome.is_some()),
                    &at,
                );
                trial.count(&game);
            }
        })?;
        sorter.take_all().iter().for_each(|game| trial.count(game));
        Ok(ReaderTrial { flaws: proof.flaws(), left: proof.left, ..trial })
    }

    fn count(&mut self, game: &SeatGame<PastCall>) {
        self.games += 1;
        let view = View { outcome: game.outcome.clone(), role: game.role, ..View::clone(&game.view) };
        let fullness = |it: &View| (it.outcome.is_some(), it.night_results().count() + it.exiles.len());
        if self.fullest_game.as_ref().is_none_or(|known| fullness(known) < fullness(&view)) {
            self.fullest_game = Some(view);
        }
    }
}

fn flaws_after(past: &[PastCall], call: &ViewedCall, tool: Tool) -> Vec<Flaw> {
    // A call is recorded when it ends, so a slow one may come after the next.
    let Some(last) = past.last().filter(|last| last.time <= call.record.time) else { return Vec::new() };
    let view = &call.view;
    let mut flaws = flaws_between(&last.view, view);
    // Wolves may whisper by day, but these are the night's alone.
    let has_dawned = matches!(last.tool, Tool::Divine | Tool::Guard | Tool::Attack) && tool == Tool::Speak;
    flaws.extend((has_dawned && last.view.day == view.day).then(|| Flaw::new(FlawKind::Misdated, "day")));
    let lacks_the_result = has_dawned && last.tool == Tool::Divine && view.divinations.is_empty();
    flaws.extend(lacks_the_result.then(|| Flaw::new(FlawKind::Missing, "divinations")));
    let was_only_whispered = |text: &String| {
        let tools = past.iter().filter(|it| it.answer == *text).map(|it| it.tool);
        tools.dedup().eq([Tool::Whisper])
    };
    let is_leaked =
        view.talks.iter().any(|it| view.me.as_ref() == Some(&it.speaker) && was_only_whispered(&it.text));
    flaws.extend(is_leaked.then(|| Flaw::new(FlawKind::Leaked, "talks")));
    flaws
}

/// Whether the seat must have been called before in this game.
fn is_under_way(call: &ViewedCall) -> bool {
    call.is_result() || call.view.talks.iter().any(|talk| call.view.me.as_ref() == Some(&talk.speaker))
}
