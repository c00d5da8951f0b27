//! Which of the recorded calls are wanted.

use std::path::Path;

use crate::arena::{GameRecord, is_filler};
use crate::player::{CallRecord, Source};
use crate::werewolf::role::Role;

/// A call must match every field that is set.
#[derive(Default, PartialEq)]
pub struct Filter {
    pub call: Option<String>,
    /// A game's own id, or the game master's.
    pub game: Option<String>,
    pub tool: Option<String>,
    pub role: Option<Role>,
    pub seat: Option<String>,
    pub day: Option<u32>,
    pub strategy: Option<String>,
    /// Leaves out practice games, where calls have been served.
    pub prefers_served: bool,
    /// Only calls that ended in a fallback or an error.
    pub only_fallbacks: bool,
    /// Leaves out the seats that only filled a practice table, unless one is asked for.
    pub skips_fillers: bool,
}

impl Filter {
    /// Its game is not looked at, as that is known only from the calls before it.
    pub(super) fn admits(&self, record: &CallRecord) -> bool {
        self.call.as_ref().is_none_or(|id| record.id == *id)
            && self.seat.as_ref().is_none_or(|name| record.seat.as_ref() == Some(name))
            && self.tool.as_ref().is_none_or(|tool| record.tool == *tool)
            && self.role.is_none_or(|role| record.role.as_deref().and_then(Role::parse) == Some(role))
            && self.strategy.as_ref().is_none_or(|name| is_of(record, name))
            && self.day.is_none_or(|day| record.day == day)
            && (!self.only_fallbacks
                || matches!(record.source, Source::Fallback | Source::Error | Source::Lost))
    }

    pub(super) fn skips_fillers_of(&self, game: &GameRecord) -> bool {
        let has_others = game.header.labels.iter().any(|label| !is_filler(label));
        self.skips_fillers
            && self.seat.is_none()
            && self.strategy.is_none()
            && self.call.is_none()
            && has_others
    }
}

/// A served call records its strategy's name and version. A practice call records the strategy's file.
fn is_of(record: &CallRecord, name: &str) -> bool {
    let file = Path::new(&record.strategy);
    record.strategy == name
        || record.strategy_version == name
        || file.file_stem().is_some_and(|stem| stem == name)
}
