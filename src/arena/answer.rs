//! A seat's answer in a practice game, and how it came by it.

use serde::{Deserialize, Serialize};

use crate::model::Usage;
use crate::player::Source;
use crate::werewolf::engine::{Ask, Reply};
use crate::werewolf::tool::Tool;

/// What follows `millis` is known only of a strategy that runs in this process.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SeatAnswer {
    pub seat: usize,
    pub tool: Tool,
    pub reply: Reply,
    pub millis: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
    /// Why the model did not answer, or what went wrong on the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub analysis: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub memory: String,
}

impl SeatAnswer {
    pub fn new(ask: &Ask, reply: Reply) -> SeatAnswer {
        let (seat, tool, analysis, memory) = (ask.seat, ask.tool, String::new(), String::new());
        SeatAnswer { seat, tool, reply, millis: 0, source: None, cause: None, usage: None, analysis, memory }
    }

    pub fn tokens(&self) -> u64 {
        self.usage.map_or(0, |usage| usage.total())
    }

    pub fn is_fallback(&self) -> bool {
        self.source == Some(Source::Fallback)
    }
}
