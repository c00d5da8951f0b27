//! What each seat earned and spent in a finished game.

use serde::Serialize;

use super::game::Engine;
use super::turn::SeatAnswer;
use crate::werewolf::event::Act;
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
    /// First ballots cast from the village's side.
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
        let (millis, tokens) = (turn.millis, turn.tokens());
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
pub fn score(game: &Engine, turns: &[&SeatAnswer]) -> Option<GameScore> {
    let winner = game.winner().filter(|_| game.is_over())?;
    let seats = (0..game.deal().seats.len()).map(|seat| score_seat(game, turns, seat, winner));
    Some(GameScore { winner, seats: seats.collect() })
}

fn score_seat(game: &Engine, turns: &[&SeatAnswer], me: usize, winner: Side) -> SeatScore {
    let (place, weights) = (&game.deal().seats[me], game.deal().rules.score);
    let is_wolf = |seat| game.role(seat) == Role::Werewolf;
    let (mut votes, mut votes_on_wolves, mut blocked, mut faults) = (0, 0, 0, 0);
    let mut wolves_found = std::collections::HashSet::new();
    let mut guarded = None;
    for event in game.events() {
        match event.act {
            Act::Vote { seat, target, is_revote: false } if seat == me && !place.role.sides_with_wolves() => {
                votes += 1;
                votes_on_wolves += u32::from(is_wolf(target));
            }
            Act::Divine { seat, target, .. } if seat == me && is_wolf(target) => {
                wolves_found.insert(target);
            }
            Act::Guard { seat, target } if seat == me => guarded = Some((event.day, target)),
            Act::Attack { target: Some(target), .. } if guarded == Some((event.day, target)) => blocked += 1,
            Act::Fault { seat, .. } if seat == me => faults += 1,
            _ => {}
        }
    }
    let won = Side::of(place.role) == winner;
    let score = weights.win * f64::from(u8::from(won))
        + weights.vote_on_wolf * f64::from(votes_on_wolves)
        + weights.blocked_attack * f64::from(blocked)
        + weights.wolf_found * wolves_found.len() as f64
        + weights.fault * f64::from(faults);
    let cost = turns.iter().filter(|turn| turn.seat == me).map(|turn| CallTotals::of(turn)).sum();
    let (entrant, name, role) = (place.entrant, place.name.clone(), place.role);
    SeatScore { entrant, name, role, score, faults, won, votes, votes_on_wolves, cost }
}
