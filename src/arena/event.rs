//! Everything that happens in a game, secrets included.

use serde::{Deserialize, Serialize};

use super::turn::Tool;
use crate::werewolf::role::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    #[serde(rename = "村人陣営")]
    Village,
    #[serde(rename = "人狼陣営")]
    Wolves,
}

impl Side {
    pub fn of(role: Role) -> Side {
        if role.sides_with_wolves() { Side::Wolves } else { Side::Village }
    }

    pub fn japanese(self) -> &'static str {
        match self {
            Side::Village => "村人陣営",
            Side::Wolves => "人狼陣営",
        }
    }
}

/// A night has the number of the day that it follows, so the first is night 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Event {
    pub day: u32,
    pub is_night: bool,
    #[serde(flatten)]
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Act {
    Talk {
        seat: usize,
        text: String,
    },
    LastWords {
        seat: usize,
        text: String,
    },
    Whisper {
        seat: usize,
        text: String,
    },
    Vote {
        seat: usize,
        target: usize,
        is_revote: bool,
    },
    /// `None` when a tie spared everyone.
    Exile {
        target: Option<usize>,
    },
    Divine {
        seat: usize,
        target: usize,
    },
    Guard {
        seat: usize,
        target: usize,
    },
    AttackVote {
        seat: usize,
        target: usize,
    },
    Attack {
        target: usize,
        is_blocked: bool,
    },
    Fault {
        seat: usize,
        tool: Tool,
        fault: Fault,
    },
    End {
        winner: Side,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum Fault {
    Error(String),
    Late,
    IllegalTarget(String),
    TooLong,
}

impl Fault {
    /// May quote the seat's own words.
    pub fn describe(&self) -> String {
        match self {
            Fault::Error(cause) => tr!("error: {cause}", "エラー: {cause}"),
            Fault::Late => tr!("no answer in time", "時間切れ"),
            Fault::IllegalTarget(text) => tr!("not a legal target: {text}", "選べない対象です: {text}"),
            Fault::TooLong => {
                tr!("the speech was too long, and was cut", "発言が長すぎるため、切り詰めました")
            }
        }
    }
}
