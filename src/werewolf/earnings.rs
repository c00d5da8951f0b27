//! What one seat did in a game that counts towards its score.

use std::collections::HashSet;

use super::event::{Act, Seat};
use super::history::History;
use super::role::Side;
use super::rules::ScoreWeights;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Earnings {
    pub has_won: bool,
    /// Votes cast while on the village's side. Revotes do not count.
    pub votes: u32,
    pub votes_on_wolves: u32,
    pub blocked_attacks: u32,
    pub wolves_found: u32,
    pub faults: u32,
}

impl Earnings {
    /// What `me` has earned so far. `history` must have every player's role.
    pub fn of(history: &History, me: Seat) -> Earnings {
        let side = history.role(me).map(Side::of);
        let mut earned = Earnings::default();
        let mut found = HashSet::new();
        let mut guarded = None;
        for event in &history.events {
            match event.act {
                Act::Vote { seat, target, is_revote: false } if seat == me && side == Some(Side::Village) => {
                    earned.votes += 1;
                    earned.votes_on_wolves += u32::from(history.is_wolf(target));
                }
                Act::Divine { seat, target, is_werewolf: true } if seat == me => {
                    earned.wolves_found += u32::from(found.insert(target));
                }
                Act::Guard { seat, target } if seat == me => guarded = Some((event.day, target)),
                Act::Attack { target: Some(target), .. } if guarded == Some((event.day, target)) => {
                    earned.blocked_attacks += 1;
                }
                Act::Fault { seat, .. } if seat == me => earned.faults += 1,
                Act::End { winner: Some(winner) } => earned.has_won = side == Some(winner),
                _ => {}
            }
        }
        earned
    }

    pub fn points(self, weights: ScoreWeights) -> f64 {
        weights.win * f64::from(self.has_won)
            + weights.vote_on_wolf * f64::from(self.votes_on_wolves)
            + weights.blocked_attack * f64::from(self.blocked_attacks)
            + weights.wolf_found * f64::from(self.wolves_found)
            + weights.fault * f64::from(self.faults)
    }
}
