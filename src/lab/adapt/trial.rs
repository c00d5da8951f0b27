//! Runs a reader on every recorded call.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use chrono::{DateTime, Local};
use serde_json::Value;

use super::calls::RecordedCalls;
use crate::game::Reader;
use crate::records::{GameSorter, SeatGame, ViewedCall};
use crate::werewolf::role::Role;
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
    pub roles: BTreeSet<Role>,
    pub tools: BTreeSet<Tool>,
    /// The game that has the most to tell, with its outcome.
    pub fullest_game: Option<View>,
}

/// A game's last call so far.
struct LastCall {
    view: Arc<View>,
    time: DateTime<Local>,
    tool: Tool,
}

impl ReaderTrial {
    pub fn of_malformed(why: &str) -> ReaderTrial {
        ReaderTrial { flaws: vec![(Flaw::new(FlawKind::Malformed, why), None)], ..ReaderTrial::default() }
    }

    pub(crate) fn run(reader: &dyn Reader, calls: &RecordedCalls) -> Result<ReaderTrial> {
        let mut trial = ReaderTrial::default();
        let mut proof = Proof::new();
        let mut sorter = GameSorter::<LastCall>::default();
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
            trial.tools.insert(tool);
            trial.roles.extend(reading.view.role);
            let call = ViewedCall::of_view(record, Arc::new(reading.view));
            let game = sorter.place(&call);
            match game.calls.pop() {
                // A call is recorded when it ends, so a slow one may come after the next.
                Some(last) if last.time <= call.record.time => {
                    proof.add(flaws_between(&last.view, &call.view), &at);
                    // Wolves may whisper by day, but these are the night's alone.
                    let has_dawned =
                        matches!(last.tool, Tool::Divine | Tool::Guard | Tool::Attack) && tool == Tool::Speak;
                    let is_undawned = has_dawned && last.view.day == call.view.day;
                    proof.add(is_undawned.then(|| Flaw::new(FlawKind::Misdated, "day")), &at);
                }
                None if is_in_a_game && is_under_way(&call) => {
                    proof.add([Flaw::new(FlawKind::Split, "")], &at)
                }
                _ => {}
            }
            game.calls.push(LastCall { view: call.view.clone(), time: call.record.time, tool });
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

    fn count(&mut self, game: &SeatGame<LastCall>) {
        self.games += 1;
        let view = View { outcome: game.outcome.clone(), role: game.role, ..View::clone(&game.view) };
        let fullness = |it: &View| (it.outcome.is_some(), it.night_results().count() + it.exiles.len());
        if self.fullest_game.as_ref().is_none_or(|known| fullness(known) < fullness(&view)) {
            self.fullest_game = Some(view);
        }
    }
}

/// Whether the seat must have been called before in this game.
fn is_under_way(call: &ViewedCall) -> bool {
    call.is_result() || call.view.talks.iter().any(|talk| call.view.me.as_ref() == Some(&talk.speaker))
}
