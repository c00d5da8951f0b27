//! Runs a strategy through the bundled scenes, for free: what fails, and what a game will cost.

use std::sync::Arc;

use itertools::iproduct;

use super::Werewolf;
use super::role::Role;
use super::script::{self, Staging};
use super::tool::Tool;
use crate::model::Usage;
use crate::player::{Preview, Request, preview};
use crate::settings::Settings;
use crate::strategy::Strategy;

/// What the estimate takes a game to be: each day a seat speaks this often, then votes and acts.
const SPEECHES_A_DAY: u64 = 3;
/// The script's speeches are short. Said this often, they come to three of about 70 characters.
const REPEATS: usize = 6;

fn rehearse(strategy: &Arc<Strategy>, tool: &str, staging: Staging) -> Preview {
    preview(&Werewolf, strategy, Request::new(tool, staging.arguments())).unwrap_or_default()
}

fn is_asked(tool: &str, role: Role) -> bool {
    Tool::named(tool).and_then(Tool::owner).is_none_or(|owner| owner == role)
}

/// How many scenes were rendered, and each template that failed in one, with the first such scene.
pub fn failures(strategy: &Arc<Strategy>) -> (usize, Vec<String>) {
    let all = iproduct!(script::SIZES, 1..=script::DAYS, Role::ALL, strategy.tools.keys())
        .filter(|(.., role, tool)| is_asked(tool, *role));
    let (mut count, mut failures) = (0, indexmap::IndexMap::new());
    for (players, day, role, tool) in all {
        count += 1;
        for failure in
            rehearse(strategy, tool, Staging { players, day, role, ..Staging::new(tool, strategy.language) })
                .failures
        {
            let role = role.name(crate::lang::current());
            failures
                .entry(failure)
                .or_insert_with(|| tr!("{tool}, {role}, day {day}", "{tool}、{role}、{day}日目"));
        }
    }
    (count, failures.into_iter().map(|(failure, scene)| format!("{failure} ({scene})")).collect())
}

/// The tokens that one seat spends in a game that it lives through, averaged over the roles.
pub fn tokens_per_game(strategy: &Arc<Strategy>, players: usize) -> Usage {
    let last_day = if players > script::SIZES[0] { 5 } else { script::DAYS };
    let calls = iproduct!(Role::ALL, 1..=last_day, strategy.tools.keys()).filter(|(role, day, tool)| {
        is_asked(tool, *role) && (*day == last_day || !["last_words", "result"].contains(&tool.as_str()))
    });
    let costs = calls.map(|(role, day, tool)| {
        let repeats = REPEATS * day.max(script::DAYS) as usize / script::DAYS as usize;
        let preview = rehearse(
            strategy,
            tool,
            Staging { players, day, role, repeats, ..Staging::new(tool, strategy.language) },
        );
        let times = if tool == "speak" { SPEECHES_A_DAY } else { 1 };
        let usage = preview.estimated_usage();
        (usage.prompt_tokens * times, usage.completion_tokens * times)
    });
    let (prompts, replies): (Vec<u64>, Vec<u64>) = costs.unzip();
    let mean = |all: Vec<u64>| all.iter().sum::<u64>() / Role::ALL.len() as u64;
    Usage { prompt_tokens: mean(prompts), completion_tokens: mean(replies), cached_tokens: 0 }
}

/// The price of `usage`, where the user has entered yen for a million tokens.
pub fn yen(usage: Usage, settings: &Settings) -> Option<f64> {
    let input = settings.number("JINRO_YEN_INPUT")?;
    let output = settings.number("JINRO_YEN_OUTPUT").unwrap_or(input);
    Some((usage.prompt_tokens as f64 * input + usage.completion_tokens as f64 * output) / 1e6)
}
