//! What each seat earned and spent in a finished game.

use serde::Serialize;

use super::answer::SeatAnswer;
use super::deal::{Deal, DealtSeat};
use crate::werewolf::earnings::Earnings;
use crate::werewolf::engine::Engine;
use crate::werewolf::role::{Role, Side};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameScore {
    pub winner: Side,
    pub seats: Vec<SeatScore>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatScore {
    pub entrant: usize,
    pub name: String,
    pub role: Role,
    pub score: f64,
    pub faults: u32,
    #[serde(skip)]
    pub won: bool,
    /// Votes cast while on the village's side. Revotes do not count.
    #[serde(skip)]
    pub votes: u32,
    #[serde(skip)]
    pub votes_on_wolves: u32,
    #[serde(skip)]
    pub cost: CallTotals,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CallTotals {
    pub calls: u64,
    pub fallbacks: u64,
    pub tokens: u64,
    pub millis: u64,
    pub slowest_millis: u64,
}

impl CallTotals {
    pub fn of(turn: &SeatAnswer) -> CallTotals {
        let millis = turn.millis;
        let tokens = turn.tokens();
        CallTotals { calls: 1, fallbacks: turn.is_fallback().into(), tokens, millis, slowest_millis: millis }
    }
}

impl std::iter::Sum for CallTotals {
    fn sum<I: Iterator<Item = CallTotals>>(costs: I) -> CallTotals {
        costs.fold(CallTotals::default(), |sum, cost| CallTotals {
            calls: sum.calls + cost.calls,
            fallbacks: sum.fallbacks + cost.fallbacks,
            tokens: sum.tokens.saturating_add(cost.tokens),
            millis: sum.millis.saturating_add(cost.millis),
            slowest_millis: sum.slowest_millis.max(cost.slowest_millis),
        })
    }
}

/// `None` until the game is over.
pub fn score(deal: &Deal, game: &Engine, answers: &[&SeatAnswer]) -> Option<GameScore> {
    if !game.is_over() {
        return None;
    }
    let score_seat = |(me, seat): (usize, &DealtSeat)| {
        let earned = Earnings::of(game.history(), me);
        SeatScore {
            entrant: seat.entrant,
            name: seat.name.clone(),
            role: seat.role,
            score: earned.points(deal.rules.score),
            faults: earned.faults,
            won: earned.has_won,
            votes: earned.votes,
            votes_on_wolves: earned.votes_on_wolves,
            cost: answers
                .iter()
                .filter(|answer| answer.seat == me)
                .map(|answer| CallTotals::of(answer))
                .sum(),
        }
    };
    Some(GameScore { winner: game.winner()?, seats: deal.seats.iter().enumerate().map(score_seat).collect() })
}
