//! What playing will cost, worked out from real prompts before any is sent.

use std::sync::Arc;

use indicatif::HumanCount;
use itertools::iproduct;
use serde::Serialize;

use crate::arena::{RunPlan, Store, rehearsal};
use crate::authoring::preview;
use crate::model::Usage;
use crate::model::purse::{Allowance, Forecast, PRACTICE_PERCENT, Prices, Purse};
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

/// An offered limit is this many times the dearest rehearsal. Speeches may be longer than those, and where no usage
/// is reported, a request counts at its worst.
const HEADROOM: f64 = 2.0;
/// With room besides for the worst case of the last request.
const LAST_REQUEST: Usage = Usage::of(15_000, 5_000);

/// What one seat spends in a game that it lives through, averaged over the roles.
pub struct GameCost {
    pub players: usize,
    pub usage: Usage,
    pub is_guess: bool,
    /// Where the user has entered prices.
    pub yen: Option<f64>,
}

/// What a run will likely pay from here on, and the limits that it will stop at.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Quote {
    pub tokens: u64,
    pub yen: Option<f64>,
    /// The model has no recorded usage to go on.
    pub is_guess: bool,
    /// In tokens.
    pub limit: Option<u64>,
    pub yen_limit: Option<f64>,
    pub warning: Option<String>,
}

impl Quote {
    pub fn new(Forecast { usage, is_guess }: Forecast, allowance: Allowance, payer: &Player) -> Quote {
        Quote {
            tokens: usage.total(),
            yen: yen(usage, &payer.live().setup().settings),
            is_guess,
            limit: allowance.tokens,
            yen_limit: allowance.yen(),
            warning: share_warning(payer, usage.total()),
        }
    }
}

pub fn game(strategy: &Arc<Strategy>, settings: &Settings, purse: &Purse, players: usize) -> GameCost {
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
        calls.push(purse.forecast(&preview.purchases(settings, true)).scaled(times as f64));
    }
    let Forecast { usage, is_guess } =
        calls.into_iter().sum::<Forecast>().scaled(1.0 / Role::ALL.len() as f64);
    GameCost { players, usage, is_guess, yen: yen(usage, settings) }
}

/// Leaves out what `store` has of the run. With `offers_limit`, an `allowance` that has none gets one that is ample.
pub fn run(plan: &RunPlan, store: Option<&Store>, mut allowance: Allowance, offers_limit: bool) -> Quote {
    let Some(payer) = plan.payer() else { return Quote::default() };
    let rehearsed = rehearsal::rest_of(plan, store.into_iter().flat_map(|store| store.begun(plan)));
    if offers_limit && !allowance.is_limited() {
        allowance = allowance.ample_for(rehearsed.dearest.scaled(HEADROOM) + LAST_REQUEST);
    }
    Quote::new(rehearsed.likely, allowance, payer)
}

/// `None` until the user has entered prices.
pub fn yen(usage: Usage, settings: &Settings) -> Option<f64> {
    Prices::of(settings).map(|prices| prices.yen(usage))
}

/// Practice and the live player share one daily budget.
fn share_warning(player: &Player, tokens: u64) -> Option<String> {
    let left = player.purse().left_for_practice(&player.live().setup().settings).filter(|_| tokens > 0)?;
    let left = HumanCount(left);
    let rest = 100 - PRACTICE_PERCENT;
    Some(tr!(
        "Practice stops after {left} more tokens today: the last {rest}% of JINRO_DAILY_TOKENS is kept for live play.",
        "今日の練習に使えるのは、あと {left} トークンです。1日の上限（JINRO_DAILY_TOKENS）の最後の {rest}% は、本番のために残します。"
    ))
}
