//! Finds the game in a call of any shape.

pub mod own;
mod values;

use serde::Deserialize;
use serde_json::Value;

use super::view::View;

/// The names that a strategy's `input:` may set.
#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "targets", "me", "role", "day", "phase", "game_id", "profile", "players", "alive", "role_counts", "talks",
    "votes", "exiles", "attacks", "divinations", "medium_results", "guards", "allies", "whispers",
];

/// One line of a strategy's `input:`, evaluated on this call.
pub struct Given<'a> {
    pub field: &'a str,
    pub expression: &'a str,
    pub value: &'a Value,
}

pub struct Reading {
    pub view: View,
    is_own_shape: bool,
}

impl Reading {
    /// Our own game master's call needs no explaining.
    pub fn is_own_shape(&self) -> bool {
        self.is_own_shape
    }

    /// Equal for calls that were read in the same way, so that each shape is explained once.
    pub fn fingerprint(&self) -> u64 {
        0
    }

    /// What was found where, what was not, and the `input:` lines to paste.
    pub fn explain(&self) -> String {
        String::new()
    }
}

pub fn read(call: &Value, _given: &[Given]) -> Reading {
    match own::Call::deserialize(call).ok().and_then(own::Call::into_view) {
        Some(view) => Reading { view, is_own_shape: true },
        None => {
            let rest = call.as_object().cloned().unwrap_or_default();
            Reading { view: View { rest, ..View::default() }, is_own_shape: false }
        }
    }
}
