//! The result of a run, as `--json` prints it and the studio draws it.

use serde::Serialize;

use super::comparison::{self, GameComparison};
use super::plan::{Format, RunPlan};
use super::schedule::contest;
use super::score::GameScore;
use super::standings::{Standing, standings};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunReport {
    /// The finished games, in the order of the schedule.
    pub games: Vec<GameScore>,
    /// For the contest: the qualifiers'.
    pub standings: Vec<Standing>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub final_standings: Vec<Standing>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<GameComparison>,
    pub seed: u64,
    pub planned_games: usize,
    /// Why the run ended before its last game.
    pub stopped: Option<RunStop>,
    /// Calls in these games that a fallback answered for the model.
    pub fallbacks: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RunStop {
    Interrupted,
    TokenLimit,
    DeadEndpoint,
}

impl RunReport {
    /// `batches` holds the scores of each batch that was played to its end.
    pub fn new(plan: &RunPlan, batches: Vec<Vec<GameScore>>, stopped: Option<RunStop>) -> RunReport {
        let labels = plan.labels();
        let comparison = matches!(plan.format, Format::Pairs { .. }).then(|| {
            let pairs: Vec<[GameScore; 2]> =
                batches.iter().filter_map(|pair| pair.clone().try_into().ok()).collect();
            comparison::compare(&pairs, &labels, plan.cycle())
        });
        let games: Vec<GameScore> = batches.into_iter().flatten().collect();
        let first_final = if plan.format == Format::Contest { contest::QUALIFYING_GAMES } else { usize::MAX };
        let (main, finals) = games.split_at(first_final.min(games.len()));
        RunReport {
            standings: standings(main, &labels),
            final_standings: standings(finals, &labels),
            fallbacks: games.iter().flat_map(|game| &game.seats).map(|seat| seat.cost.fallbacks).sum(),
            comparison,
            seed: plan.seed,
            planned_games: plan.total_games(),
            stopped,
            games,
        }
    }
}
