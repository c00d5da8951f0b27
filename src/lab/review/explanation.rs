//! A model's opinion of one game, as it is kept.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::lines::StrategyLine;
use crate::disk;
use crate::records::GameId;
use crate::stored::{self, Versioned};
use crate::text::digest;

const FOLDER: &str = "explanations";

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Explanation {
    /// Whose opinion it is.
    pub model: String,
    /// What decided the game.
    pub points: Vec<CitedPoint>,
    pub lines: Vec<LineVerdict>,
    /// How many points and verdicts cited nothing that exists.
    pub dropped: usize,
    /// How many of the seat's calls there were by then.
    pub calls: usize,
}

impl Versioned for Explanation {
    const VERSION: u64 = 1;
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CitedPoint {
    pub text: String,
    /// Never empty.
    pub citations: Vec<Citation>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct LineVerdict {
    pub line: StrategyLine,
    pub heed: Heed,
    pub note: String,
    /// Of a call that the line was sent in. `None` only with [`Heed::NoOccasion`].
    pub citation: Option<Citation>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Heed {
    Followed,
    Ignored,
    /// What the line speaks of never came up.
    NoOccasion,
}

/// A speech, or one of our calls, in the record's own words.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Citation {
    pub day: u32,
    pub speaker: String,
    pub text: String,
    /// The id of the call, where it is ours.
    pub call: Option<String>,
}

pub struct KeptExplanations {
    folder: PathBuf,
}

impl KeptExplanations {
    pub fn new(log_folder: &Path) -> KeptExplanations {
        KeptExplanations { folder: log_folder.join(FOLDER) }
    }

    pub fn keep(&self, game: &GameId, seat: Option<&str>, explanation: &Explanation) -> io::Result<()> {
        stored::write(&self.file(game, seat), explanation)
    }

    /// Gives a function that finds a game's, with no look at the disk for the many that have none.
    pub fn finder(&self) -> impl Fn(&GameId, Option<&str>) -> Option<Explanation> {
        let files: HashMap<_, _> = disk::oldest_first(&self.folder, |_| true).into_iter().collect();
        move |game, seat| stored::read(files.get_key_value(&self.file(game, seat))?.0)
    }

    fn file(&self, game: &GameId, seat: Option<&str>) -> PathBuf {
        self.folder.join(format!("{}.json", digest(format!("{game}\n{}", seat.unwrap_or_default()))))
    }
}
