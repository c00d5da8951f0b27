//! What playing will cost, worked out from real prompts before any is sent.

use std::sync::Arc;

use indicatif::HumanCount;
use itertools::iproduct;

use crate::arena::{Prices, RunPlan, rehearsal};
use crate::authoring::preview;
use crate::model::Usage;
use crate::player::{Player, Request};
use crate::settings::Settings;
use crate::strategy::Strategy;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::{self, Staging};
use crate::werewolf::tool::Tool;

/// What the estimate takes a game to be: each day a seat speaks this often, then votes and acts.
const SPEECHES_A_DAY: u64 = 3;
const DAYS_AT_A_LARGE_TABLE: u32 = 5;
/// The bundled scenes' speeches are short. Repeated this often, they equal three of about 70 characters.
const REPEATS: usize = 6;

/// Of what is left of the day's budget, practice may take this much with no warning.
const HARMLESS_SHARE: f64 = 0.1;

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
    pub yen: Option<f64>,
    pub warning: Option<String>,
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

pub fn run(plan: &RunPlan) -> RunCost {
    let usage = rehearsal::usage(plan);
    RunCost {
        games: plan.total_games(),
        tokens: usage.total(),
        yen: plan.payer().and_then(|player| yen(usage, &player.live().setup().settings)),
        is_partial: plan.entrants.iter().any(|entrant| entrant.is_remote()),
        warning: plan.payer().and_then(|player| budget_warning(player, usage.total())),
    }
}

/// `None` until the user has entered prices.
pub fn yen(usage: Usage, settings: &Settings) -> Option<f64> {
    Prices::of(settings).map(|prices| prices.yen(usage))
}

/// Practice and the live player share one daily budget.
pub fn budget_warning(player: &Player, tokens: u64) -> Option<String> {
    let left = player.tokens_left_today().filter(|&left| tokens as f64 > left as f64 * HARMLESS_SHARE)?;
    let tokens = HumanCount(tokens);
    let left = HumanCount(left);
    Some(tr!(
        "Warning: this may take {tokens} of the {left} tokens that are left of today's budget (JINRO_DAILY_TOKENS). \
         The live player shares it, and answers with fallbacks once it is spent.",
        "注意: 今日の予算（JINRO_DAILY_TOKENS）の残り {left} トークンのうち、{tokens} トークンを使う見込みです。\
         この予算は本番と共通で、使い切ると本番も予備の答えになります。"
    ))
}
