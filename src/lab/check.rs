//! Runs a strategy through the bundled scenes, and any call of the user's, with no model asked.

use std::sync::Arc;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use serde_json::Value;

use super::cases::{self, CaseCheck};
use super::estimate::{self, ContestCost};
use crate::authoring::{Preview, preview};
use crate::lang;
use crate::player::{Player, Request};
use crate::strategy::{RenderError, RenderFault, Strategy};
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::{self, Staging};

pub struct Checkup {
    /// How many scenes were rendered.
    pub scenes: usize,
    /// Each template that failed, as `FILE:LINE: why`. There the fallback would answer.
    pub failures: Vec<String>,
    /// Templates that read `input` and failed on the bundled scenes, perhaps only because they expect another shape.
    pub doubts: Vec<String>,
    pub cases: Vec<CaseCheck>,
    /// How the user's own call was read.
    pub reading: Option<String>,
    /// `None` for a strategy that uses no model.
    pub cost: Option<ContestCost>,
}

/// Fails with the tool error that `call` would get.
pub fn check(player: &Arc<Player>, call: Option<Value>) -> Result<Checkup, String> {
    let strategy = &player.live().setup().strategy;
    let (scenes, cases, staged) = render_all(strategy);
    let (doubts, mut failures) = staged.into_iter().partition::<Vec<_>, _>(|failure| failure.reads_input);
    let mut reading = None;
    if let Some(call) = call.map(Arc::new) {
        let ask = |tool: &String| preview(&Werewolf, strategy, Request::new(tool, call.clone()));
        let previews: Vec<Preview> = strategy.tools.keys().map(ask).try_collect()?;
        reading = Some(super::reading::of_call(strategy, &call));
        add_new(&mut failures, previews.into_iter().flat_map(|preview| preview.failures));
    }
    let can_be_priced =
        strategy.uses_model() && failures.iter().all(|it| it.fault != RenderFault::TooMuchWork);
    let cost = can_be_priced.then(|| estimate::contest(player));
    let messages = |errors: Vec<RenderError>| errors.into_iter().map(|error| error.message).collect();
    Ok(Checkup { scenes, failures: messages(failures), doubts: messages(doubts), cases, reading, cost })
}

/// The `failures` and the `doubts` of a checkup, with no more work than they take.
pub fn failing_templates(strategy: &Arc<Strategy>) -> Vec<String> {
    render_all(strategy).2.into_iter().map(|error| error.message).collect()
}

/// In the bundled scenes, and in one for each case of the author's.
fn render_all(strategy: &Arc<Strategy>) -> (usize, Vec<CaseCheck>, Vec<RenderError>) {
    let (scenes, mut staged) = rehearse(strategy);
    let is_endless = staged.iter().any(|failure| failure.fault == RenderFault::TooMuchWork);
    let (cases, in_cases) = if is_endless { Default::default() } else { cases::check(strategy) };
    add_new(&mut staged, in_cases);
    (scenes, cases, staged)
}

/// Skips a failure that is already known, perhaps with a scene named after its message.
fn add_new(known: &mut Vec<RenderError>, failures: impl IntoIterator<Item = RenderError>) {
    for failure in failures {
        if !known.iter().any(|it| it.message.starts_with(&failure.message)) {
            known.push(failure);
        }
    }
}

/// How many scenes were rendered, and each template that failed in one, with the first such scene.
fn rehearse(strategy: &Arc<Strategy>) -> (usize, Vec<RenderError>) {
    let mut count = 0;
    let mut failures = IndexMap::new();
    for (players, day, role, tool) in
        iproduct!(script::SIZES, 1..=script::DAYS, Role::ALL, strategy.tools.keys())
    {
        let staging = Staging { players, day, role, ..Staging::new(tool, strategy.language) };
        if !staging.can_happen() {
            continue;
        }
        count += 1;
        let preview =
            preview(&Werewolf, strategy, Request::new(tool, staging.arguments())).unwrap_or_default();
        let role = role.name(lang::current());
        let is_endless = preview.failures.iter().any(|failure| failure.fault == RenderFault::TooMuchWork);
        for failure in preview.failures {
            let message =
                tr!("{} ({tool}, {role}, day {day})", "{} ({tool}、{role}、{day}日目)", failure.message);
            failures.entry(failure.message.clone()).or_insert(RenderError { message, ..failure });
        }
        // A template that hit the work limit would be as slow in each of the remaining scenes.
        if is_endless {
            break;
        }
    }
    (count, failures.into_values().collect())
}
