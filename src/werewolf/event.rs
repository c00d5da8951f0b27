//! Everything that happens in a game, secrets included.

use serde::Serialize;

use super::role::Side;
use super::tool::Tool;

/// A place at the table, counted from 0.
pub type Seat = usize;

/// A night has the number of the day that it follows, so the first is night 0.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameEvent {
    pub day: u32,
    pub is_night: bool,
    #[serde(flatten)]
    pub act: Act,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Act {
    Talk {
        seat: Seat,
        text: String,
    },
    LastWords {
        seat: Seat,
        text: String,
    },
    Whisper {
        seat: Seat,
        text: String,
    },
    Vote {
        seat: Seat,
        target: Seat,
        is_revote: bool,
    },
    Exile {
        /// `None` when a tie spared everyone.
        target: Option<Seat>,
        /// What a medium learns, where the history knows it.
        is_werewolf: Option<bool>,
    },
    Divine {
        seat: Seat,
        target: Seat,
        is_werewolf: bool,
    },
    Guard {
        seat: Seat,
        target: Seat,
    },
    AttackVote {
        seat: Seat,
        target: Seat,
    },
    Attack {
        /// `None` when all that is known is that nobody died.
        target: Option<Seat>,
        is_blocked: bool,
    },
    /// A death whose cause is not known.
    Gone {
        target: Seat,
    },
    Fault {
        seat: Seat,
        tool: Tool,
        fault: Foul,
    },
    End {
        /// `None` for a game that was broken off.
        winner: Option<Side>,
    },
}

impl Act {
    /// Who leaves the game by this.
    pub fn death(&self) -> Option<Seat> {
        match *self {
            Act::Exile { target, .. } | Act::Attack { target, is_blocked: false } => target,
            Act::Gone { target } => Some(target),
            _ => None,
        }
    }
}

/// An answer that a game master does not accept.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "detail", rename_all = "snake_case")]
pub enum Foul {
    Error(String),
    Late,
    IllegalTarget(String),
    TooLong,
}

impl Foul {
    /// May quote the seat's own words.
    pub fn describe(&self) -> String {
        match self {
            Foul::Error(cause) => tr!("error: {cause}", "エラー: {cause}"),
            Foul::Late => tr!("no answer in time", "時間切れ"),
            Foul::IllegalTarget(text) => tr!("not a legal target: {text}", "選べない対象です: {text}"),
            Foul::TooLong => {
                tr!("the speech was too long, and was cut", "発言が長すぎるため、切り詰めました")
            }
        }
    }
}
