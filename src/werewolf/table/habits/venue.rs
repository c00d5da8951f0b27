//! Practice games, and each set of AIWolf protocol games, use the same names for different players.

use serde::{Deserialize, Serialize};

use crate::pattern::Pattern;
use crate::werewolf::view::View;

static PRACTICE_ID: Pattern = Pattern::new("^(?:g|p|final|r[0-9][a-z])[0-9]+-s[0-9]+$");
static SET_ID: Pattern = Pattern::new("^([0-9a-f]{8})-[0-9]+$");

/// Where a game was played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Venue {
    Real,
    Practice,
    Set(String),
}

impl Venue {
    pub fn of(view: &View) -> Venue {
        let id = view.game_id.as_deref().unwrap_or_default();
        match SET_ID.captures(id) {
            Some(set) if view.players.iter().any(|it| it.name.starts_with("Agent[")) => {
                Venue::Set(set[1].to_owned())
            }
            _ if PRACTICE_ID.is_match(id) => Venue::Practice,
            _ => Venue::Real,
        }
    }
}
