//! About how many tokens a plan will spend, from the real prompts of a few rehearsed games.

use rand::seq::IndexedRandom;

use super::deal::Deal;
use super::plan::RunPlan;
use crate::dice::dice;
use crate::model::Usage;
use crate::werewolf::engine::Reply;

/// The length of a rehearsed speech, which is Japanese and so about as many tokens.
const SPEECH_CHARS: usize = 120;
/// A speech of a seat with no model.
const SHORT_SPEECH_CHARS: usize = 30;
const REHEARSED_BATCHES: usize = 9;

/// Counts only the strategies that run in this process: what other players spend is not known.
pub fn usage(plan: &RunPlan) -> Usage {
    if !plan.entrants.iter().any(|seat| seat.asks_model()) {
        return Usage::default();
    }
    let rehearsed = plan.batches().into_iter().take(REHEARSED_BATCHES).flatten();
    let costs: Vec<Usage> = rehearsed.map(|game| rehearse(plan, game.deal)).collect();
    let all: Usage = costs.iter().copied().sum();
    let scaled = |tokens| tokens * plan.total_games() as u64 / costs.len() as u64;
    Usage {
        prompt_tokens: scaled(all.prompt_tokens),
        completion_tokens: scaled(all.completion_tokens),
        cached_tokens: 0,
    }
}

fn rehearse(plan: &RunPlan, deal: Deal) -> Usage {
    let mut dice = dice(deal.seed, "rehearsal");
    let mut game = deal.start();
    let mut usage = Usage::default();
    while !game.is_over() {
        let mut replies = Vec::new();
        for ask in game.asks() {
            let seat = &plan.entrants[deal.seats[ask.seat].entrant];
            usage = usage + seat.estimate_usage(ask.tool, || game.scene(&ask).arguments());
            let length = if seat.waits() { SPEECH_CHARS } else { SHORT_SPEECH_CHARS };
            let choice = ask.targets.choose(&mut dice).map(|target| game.name(*target).to_owned());
            replies.push(Reply::Text(choice.unwrap_or_else(|| "あ".repeat(length))));
        }
        game.answer(&replies);
    }
    usage
}
