//! What one seat knows at one call, whatever shape the game master sent it in.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::role::Role;

/// Fields of an entry that were not recognised. They still reach the model.
pub type Extra = Map<String, Value>;

/// Lists are in the order things happened. A day that the call does not give is 0. A night has the
/// number of the day that it follows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    pub game_id: Option<String>,
    pub me: Option<String>,
    pub role: Option<Role>,
    /// The character that this seat is asked to play.
    pub profile: Option<String>,
    pub day: u32,
    pub phase: Option<String>,
    /// The legal answers, spelt exactly as the game master spelt them, without repeats.
    pub targets: Vec<String>,
    pub players: Vec<Player>,
    /// Empty when the call does not say.
    pub role_counts: BTreeMap<Role, usize>,
    pub talks: Vec<Talk>,
    pub votes: Vec<Vote>,
    pub exiles: Vec<Naming>,
    pub attacks: Vec<Naming>,
    pub divinations: Vec<Finding>,
    pub medium_results: Vec<Finding>,
    pub guards: Vec<Naming>,
    /// The other wolves, for a seat that is told them.
    pub allies: Vec<String>,
    pub whispers: Vec<Talk>,
    pub outcome: Option<Outcome>,
    /// The call less all that was recognised, in its own shape.
    pub rest: Extra,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Player {
    pub name: String,
    pub alive: bool,
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Talk {
    pub day: u32,
    pub speaker: String,
    pub text: String,
    pub extra: Extra,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Vote {
    pub day: u32,
    pub voter: String,
    pub target: String,
    pub extra: Extra,
}

/// An exile, an attack or a guard. `name` is `None` when it fell on nobody.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Naming {
    pub day: u32,
    pub name: Option<String>,
    pub extra: Extra,
}

/// A seer's or a medium's own result.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Finding {
    pub day: u32,
    pub target: String,
    pub is_werewolf: bool,
    pub extra: Extra,
}

/// How the game ended, in the game master's words.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    pub winner: String,
    /// Each player's name and true role.
    pub roles: Vec<(String, String)>,
}
