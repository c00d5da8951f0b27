//! Holds a reading against itself and against the rules of the game.

mod impossible;
mod missing;

use serde_json::Value;

use super::roster::CallRoster;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

pub struct Checks<'a> {
    pub view: &'a View,
    pub roster: &'a CallRoster,
    /// Whether a part has a place in the call, be it an empty one.
    pub has_found: &'a dyn Fn(&str) -> bool,
    pub tool: Option<Tool>,
    /// What was not read.
    pub left: Vec<&'a Value>,
}

impl Checks<'_> {
    fn is_vote(&self) -> bool {
        is_vote(self.tool)
    }

    fn is_over(&self) -> bool {
        self.tool == Some(Tool::Result) || self.view.outcome.is_some()
    }
}

/// A call whose tool is not known is taken for a vote, the commonest that has targets.
pub fn is_vote(tool: Option<Tool>) -> bool {
    tool.is_none_or(|it| it == Tool::Vote)
}
