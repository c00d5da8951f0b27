//! Who sits where in one practice game, with which role and under which rules.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::werewolf::engine::Engine;
use crate::werewolf::history::{History, Member};
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;

/// With the replies, this decides a whole game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deal {
    /// The `gameId` that the seats are sent.
    pub game_id: String,
    pub seed: u64,
    pub rules: Rules,
    pub seats: Vec<DealtSeat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DealtSeat {
    pub entrant: usize,
    pub name: String,
    pub role: Role,
}

impl Deal {
    /// Whether entrant 0 plays in this game, and has `role` if one is given.
    pub(super) fn seats_first_entrant_as(&self, role: Option<Role>) -> bool {
        self.seats.iter().any(|seat| seat.entrant == 0 && role.is_none_or(|role| seat.role == role))
    }

    pub fn start(&self) -> Engine {
        let members = self.seats.iter().map(|seat| Member::new(&seat.name, seat.role)).collect();
        Engine::new(
            History::dealt(Some(self.game_id.clone()), members),
            Arc::new(self.rules.clone()),
            self.seed,
        )
    }
}
