//! Holds a reading against itself and against the rules of the game.

mod impossible;
mod missing;

use super::provenance::Provenance;
use super::roster::CallRoster;
use crate::werewolf::view::View;

pub struct Checks<'a> {
    pub view: &'a View,
    pub roster: &'a CallRoster,
    pub provenance: &'a Provenance,
    pub is_vote: bool,
}

/// Empties a part that is no longer trusted.
pub fn forget(view: &mut View, part: &str) {
    match part {
        "role" => view.role = None,
        "day" => view.day = 0,
        "talks" => view.talks.clear(),
        "whispers" => view.whispers.clear(),
        "votes" => view.votes.clear(),
        "exiles" => view.exiles.clear(),
        "attacks" => view.attacks.clear(),
        "divinations" => view.divinations.clear(),
        "medium_results" => view.medium_results.clear(),
        "guards" => view.guards.clear(),
        "allies" => view.allies.clear(),
        "role_counts" => view.role_counts.clear(),
        _ => {}
    }
}
