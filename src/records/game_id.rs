//! A recorded game's own id. Game masters use theirs again, and some give none.

use std::collections::HashMap;
use std::fmt;

use serde::{Deserialize, Serialize};

const SEPARATOR: char = '@';

/// Written as `GIVEN@CALL`, or as the call's id alone where the game master gave none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId {
    /// The game master's id.
    pub given: Option<String>,
    pub first_call: String,
}

impl fmt::Display for GameId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.given {
            Some(given) => write!(out, "{given}{SEPARATOR}{}", self.first_call),
            None => out.write_str(&self.first_call),
        }
    }
}

/// How many games have had each of the game master's ids.
#[derive(Default)]
pub struct GameCounts(HashMap<String, usize>);

impl GameCounts {
    pub fn count(&mut self, game: &GameId) {
        if let Some(given) = &game.given {
            *self.0.entry(given.clone()).or_default() += 1;
        }
    }

    /// The id as users see it: the game master's, for as long as that names no other game.
    pub fn shortest(&self, game: &GameId) -> String {
        match &game.given {
            Some(given) if self.0.get(given) == Some(&1) => given.clone(),
            _ => game.to_string(),
        }
    }
}

/// The games that a user asked for: one by its own id, or all that had an id of the game master's.
pub struct WantedGames<'a> {
    typed: &'a str,
    found: Option<GameId>,
}

impl<'a> WantedGames<'a> {
    pub fn new(typed: &'a str) -> Self {
        WantedGames { typed, found: None }
    }

    /// Whether a call that names this game can belong to them. A cheap test, to skip parsing the others.
    pub fn may_hold(&self, given: Option<&str>) -> bool {
        let own_given = self.typed.rsplit_once(SEPARATOR).map(|(given, _)| given);
        given.is_none_or(|given| given == self.typed || Some(given) == own_given)
    }

    /// Whether this call is one of theirs. Any call of a game may stand in its id, as the first may have been
    /// deleted with an old log.
    pub fn holds(&mut self, game: &GameId, call: &str) -> bool {
        let by_this_call = GameId { given: game.given.clone(), first_call: call.to_owned() };
        if by_this_call.to_string() == self.typed {
            self.found = Some(game.clone());
        }
        game.given.as_deref() == Some(self.typed) || self.found.as_ref() == Some(game)
    }
}
