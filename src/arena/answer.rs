//! A seat's answer in a practice game, and how it came by it.

use serde::{Deserialize, Serialize};

use crate::model::Usage;
use crate::player::Source;
use crate::werewolf::engine::{Ask, Reply};
use crate::werewolf::tool::Tool;

/// The fields after `millis` are known only for a strategy that runs in this process.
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
    /// As in a call's record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meant: Option<serde_json::Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<String>,
}

impl SeatAnswer {
    pub fn new(ask: &Ask, reply: Reply) -> SeatAnswer {
        SeatAnswer {
            seat: ask.seat,
            tool: ask.tool,
            reply,
            millis: 0,
            source: None,
            cause: None,
            usage: None,
            analysis: String::new(),
            memory: String::new(),
            meant: None,
            allowed: Vec::new(),
        }
    }

    pub fn tokens(&self) -> u64 {
        self.usage.map_or(0, |usage| usage.total())
    }

    pub fn is_fallback(&self) -> bool {
        self.source == Some(Source::Fallback)
    }
}
