//! About how many tokens a plan will spend, from the real prompts of a few rehearsed games.

use std::sync::Arc;

use itertools::Itertools;
use rand::seq::IndexedRandom;

use super::deal::Deal;
use super::entrant::Entrant;
use super::plan::{Format, RunPlan};
use super::record::GameRecord;
use super::schedule::{self, contest};
use crate::dice::dice;
use crate::model::Usage;
use crate::model::purse::Forecast;
use crate::werewolf::engine::{Engine, Reply};
use crate::werewolf::rules::Rules;

/// The length of a rehearsed speech, which is Japanese and so about as many tokens.
const SPEECH_CHARS: usize = 120;
/// A speech of a seat with no model.
const SHORT_SPEECH_CHARS: usize = 30;
const REHEARSED_BATCHES: usize = 9;
/// One game's cost rests on how long the seat lives, so a run of one game is rehearsed this often.
const TAKES_OF_ONE_GAME: usize = 12;

#[derive(Default)]
pub struct Rehearsed {
    pub likely: Forecast,
    /// Of the takes. With many games, luck evens out, and there is one take.
    pub dearest: Usage,
}

/// What is left to pay, given the games that have `begun`. Counts only the strategies that run in this process:
/// what other players spend is not known.
pub fn rest_of(plan: &RunPlan, begun: impl Iterator<Item = GameRecord>) -> Rehearsed {
    if plan.payer().is_none() {
        return Rehearsed::default();
    }
    let mut to_begin = plan.total_games();
    let unfinished =
        begun.inspect(|_| to_begin = to_begin.saturating_sub(1)).filter(|it| !it.game().is_over());
    let unfinished = unfinished.collect_vec();
    if plan.format == Format::Contest {
        let likely =
            whole_contest(plan).scaled((to_begin + unfinished.len()) as f64 / plan.total_games() as f64);
        return Rehearsed { likely, dearest: likely.usage };
    }
    let batches = plan.batches().into_iter().take(if to_begin > 0 { REHEARSED_BATCHES } else { 0 });
    let deals = batches.flatten().map(|game| game.deal).collect_vec();
    let cost_of = |take| {
        let sampled: Forecast = deals.iter().map(|deal| rehearse(plan, deal, deal.start(), take)).sum();
        let resumed = unfinished.iter().map(|it| rehearse(plan, &it.header.deal, it.game().clone(), take));
        sampled.scaled(to_begin as f64 / deals.len().max(1) as f64) + resumed.sum()
    };
    let takes = (0..if plan.total_games() == 1 { TAKES_OF_ONE_GAME } else { 1 }).map(cost_of).collect_vec();
    Rehearsed {
        likely: takes.iter().copied().sum::<Forecast>().scaled(1.0 / takes.len() as f64),
        dearest: takes.iter().map(|it| it.usage).max_by_key(Usage::total).unwrap_or_default(),
    }
}

/// Every entrant that asks a model is taken to reach the final, as far as it has room.
fn whole_contest(plan: &RunPlan) -> Forecast {
    let payers = plan.entrants.iter().filter(|it| it.asks_model()).collect_vec();
    let finalists = (contest::FINALISTS as f64 / payers.len() as f64).min(1.0);
    let of_entrant = |(count, entrant): (usize, &&Arc<Entrant>)| {
        let [qualifier, last] = [&plan.rules, &plan.final_rules].map(|rules| one_game(entrant, rules));
        let games = qualifier.scaled(contest::GAMES_OF_ONE_QUALIFIER as f64)
            + last.scaled(finalists * contest::FINAL_GAMES as f64);
        games.scaled(count as f64)
    };
    payers.iter().dedup_by_with_count(|a, b| a.label() == b.label()).map(of_entrant).sum()
}

/// What one seat spends in a game among players that talk as models do, over one cycle of the roles.
pub fn one_game(entrant: &Entrant, rules: &Rules) -> Forecast {
    let seats = rules.players();
    let deals = schedule::rotate(rules, &Vec::from_iter(0..seats), seats, 1, "g");
    let payer = |place: usize| (place == 0).then_some(entrant);
    let games = deals.iter().map(|deal| play_at_random(deal, deal.start(), 0, payer, |_| true));
    games.sum::<Forecast>().scaled(1.0 / deals.len() as f64)
}

fn rehearse(plan: &RunPlan, deal: &Deal, game: Engine, take: usize) -> Forecast {
    play_at_random(
        deal,
        game,
        take,
        |place| Some(&*plan.entrants[place]).filter(|it| it.asks_model()),
        |place| plan.entrants[place].waits(),
    )
}

/// `payer` and `talks_at_length` are given an entrant's place in the run.
fn play_at_random<'e>(
    deal: &Deal,
    mut game: Engine,
    take: usize,
    payer: impl Fn(usize) -> Option<&'e Entrant>,
    talks_at_length: impl Fn(usize) -> bool,
) -> Forecast {
    let mut dice = dice(deal.seed, &format!("rehearsal {take}"));
    let mut cost = Forecast::default();
    while !game.is_over() {
        let mut replies = Vec::new();
        for ask in game.asks() {
            let place = deal.seats[ask.seat].entrant;
            if let Some(payer) = payer(place) {
                cost = cost + payer.forecast(ask.tool, || game.scene(&ask).arguments());
            }
            let length = if talks_at_length(place) { SPEECH_CHARS } else { SHORT_SPEECH_CHARS };
            let choice = ask.targets.choose(&mut dice).map(|target| game.name(*target).to_owned());
            replies.push(Reply::Text(choice.unwrap_or_else(|| "あ".repeat(length))));
        }
        game.answer(&replies);
    }
    cost
}
