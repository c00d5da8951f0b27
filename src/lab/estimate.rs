//! What playing will cost, worked out from real prompts before any is sent.

use std::sync::Arc;

use indicatif::HumanCount;
use serde::Serialize;

use crate::arena::{Entrant, RunPlan, Store, contest, named_for, rehearsal};
use crate::model::Usage;
use crate::model::purse::{Allowance, Forecast, PRACTICE_PERCENT, Prices};
use crate::player::Player;
use crate::settings::Settings;
use crate::strategy::Setup;
use crate::werewolf::rules::Rules;

/// An offered limit is this many times the dearest rehearsal. Speeches may be longer than those, and where no usage
/// is reported, a request counts at its worst.
const HEADROOM: f64 = 2.0;
/// With room besides for the worst case of the last request.
const LAST_REQUEST: Usage = Usage::of(15_000, 5_000);

/// What one seat spends in a game, averaged over the roles.
pub struct GameCost {
    pub players: usize,
    pub usage: Usage,
    /// Where the user has entered prices.
    pub yen: Option<f64>,
}

/// For one entrant that reaches the final.
pub struct ContestCost {
    /// A qualifier's, and a final's.
    pub games: [GameCost; 2],
    pub usage: Usage,
    pub yen: Option<f64>,
    pub is_guess: bool,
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

pub fn contest(player: &Arc<Player>) -> ContestCost {
    let Setup { strategy, settings, .. } = player.live().setup();
    let entrant = Entrant::of(String::new(), player.clone());
    let rehearsed = |players| {
        let rules = Rules::for_players(players).expect("the contest's tables have presets");
        rehearsal::one_game(&entrant, &named_for(strategy.language, rules))
    };
    let [qualifier, last] = [contest::BLOCK, contest::FINALISTS].map(rehearsed);
    let Forecast { usage, is_guess } =
        qualifier.scaled(contest::GAMES_OF_ONE_QUALIFIER as f64) + last.scaled(contest::FINAL_GAMES as f64);
    let game = |players, Forecast { usage, .. }| GameCost { players, usage, yen: yen(usage, &settings) };
    let games = [game(contest::BLOCK, qualifier), game(contest::FINALISTS, last)];
    ContestCost { games, usage, yen: yen(usage, &settings), is_guess }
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
