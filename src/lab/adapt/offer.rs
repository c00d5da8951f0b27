//! The last reader that was proved, kept until the user accepts it.

use std::path::PathBuf;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::draft;
use crate::lab::saving;
use crate::player::Player;
use crate::stored::{self, Versioned};

#[derive(Clone, Serialize, Deserialize)]
pub struct Offer {
    pub reader: String,
    /// A hash of the hint that it was written with.
    pub hint: String,
}

impl Versioned for Offer {
    const VERSION: u64 = 1;
}

fn file_of(player: &Player) -> PathBuf {
    player.folder().join("adapt.json")
}

impl Offer {
    pub fn kept(player: &Player) -> Option<Offer> {
        stored::read(&file_of(player))
    }

    /// Without it, the kept answers lead to the same reader for as long as the calls are the same.
    pub fn keep(&self, player: &Player) {
        let _ = stored::write(&file_of(player), self);
    }
}

/// Gives the file that was written.
pub fn apply(player: &Player, reader: &str) -> Result<PathBuf> {
    let (path, text) = draft::placed(reader, player)?;
    saving::write(player, &path, &text)?;
    Ok(path)
}
