//! What playing will cost, worked out from real prompts before any is sent.

use std::sync::Arc;

use itertools::iproduct;

use crate::arena::{Plan, rehearsal};
use crate::model::Usage;
use crate::player::{Request, preview};
use crate::settings::Settings;
use crate::strategy::Strategy;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::{self, Staging};
use crate::werewolf::tool::Tool;

/// What the estimate takes a game to be: each day a seat speaks this often, then votes and acts.
const SPEECHES_A_DAY: u64 = 3;
const DAYS_AT_A_LARGE_TABLE: u32 = 5;
/// The script's speeches are short. Said this often, they come to three of about 70 characters.
const REPEATS: usize = 6;

/// What one seat spends in a game that it lives through, averaged over the roles.
pub struct GameCost {
    pub players: usize,
    pub usage: Usage,
    /// Where the user has entered prices.
    pub yen: Option<f64>,
}

pub struct RunCost {
    pub games: usize,
    pub tokens: u64,
    /// Whether URLs or commands play too, whose spending is not known.
    pub is_partial: bool,
}

pub fn game(strategy: &Arc<Strategy>, settings: &Settings, players: usize) -> GameCost {
    let last_day = if players > script::SIZES[0] { DAYS_AT_A_LARGE_TABLE } else { script::DAYS };
    let mut calls = Vec::new();
    for (role, day, tool) in iproduct!(Role::ALL, 1..=last_day, strategy.tools.keys()) {
        let repeats = REPEATS * day.max(script::DAYS) as usize / script::DAYS as usize;
        let staging = Staging { players, day, role, repeats, ..Staging::new(tool, strategy.language) };
        let times = match staging.tool {
            _ if !staging.can_happen() => continue,
            Tool::LastWords | Tool::Result if day < last_day => continue,
            Tool::Speak => SPEECHES_A_DAY,
            _ => 1,
        };
        let preview =
            preview(&Werewolf, strategy, Request::new(tool, staging.arguments())).unwrap_or_default();
        calls.extend((0..times).map(|_| preview.estimated_usage()));
    }
    let all: Usage = calls.into_iter().sum();
    let roles = Role::ALL.len() as u64;
    let usage = Usage {
        prompt_tokens: all.prompt_tokens / roles,
        completion_tokens: all.completion_tokens / roles,
        cached_tokens: 0,
    };
    GameCost { players, usage, yen: yen(usage, settings) }
}

pub fn run(plan: &Plan) -> RunCost {
    RunCost {
        games: plan.total_games(),
        tokens: rehearsal::tokens(plan),
        is_partial: plan.entrants.iter().any(|entrant| entrant.is_remote()),
    }
}

fn yen(usage: Usage, settings: &Settings) -> Option<f64> {
    let input = settings.number("JINRO_YEN_INPUT")?;
    let output = settings.number("JINRO_YEN_OUTPUT").unwrap_or(input);
    Some((usage.prompt_tokens as f64 * input + usage.completion_tokens as f64 * output) / 1e6)
}
