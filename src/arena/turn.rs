//! One question to a seat, and what came back.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tool {
    Speak,
    Vote,
    LastWords,
    Whisper,
    Divine,
    Guard,
    Attack,
    Result,
}

impl Tool {
    pub fn name(self) -> &'static str {
        match self {
            Tool::Speak => "speak",
            Tool::Vote => "vote",
            Tool::LastWords => "last_words",
            Tool::Whisper => "whisper",
            Tool::Divine => "divine",
            Tool::Guard => "guard",
            Tool::Attack => "attack",
            Tool::Result => "result",
        }
    }

    pub fn is_at_night(self) -> bool {
        matches!(self, Tool::Whisper | Tool::Divine | Tool::Guard | Tool::Attack)
    }
}

/// Seats are counted from 0, in their order at the table.
#[derive(Clone, Debug, PartialEq)]
pub struct Ask {
    pub seat: usize,
    pub tool: Tool,
    pub targets: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reply {
    Text(String),
    /// The seat returned an error, could not be reached, or crashed.
    Error(String),
    Late,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub seat: usize,
    pub tool: Tool,
    pub reply: Reply,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub millis: u64,
    /// Known only for a seat that runs in this process, as is `fallback`.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub tokens: u64,
    /// Why a fallback answered for the model.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fallback: Option<String>,
}

impl Turn {
    pub fn new(ask: &Ask, reply: Reply) -> Turn {
        Turn { seat: ask.seat, tool: ask.tool, reply, millis: 0, tokens: 0, fallback: None }
    }
}

fn is_zero(number: &u64) -> bool {
    *number == 0
}
