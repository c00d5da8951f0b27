//! The last coaching's edits, kept until the user picks one, and the way back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};

use super::amend::{CoachEdit, amend};
use crate::entry::EntryId;
use crate::lab::changes::{DiffLine, diff};
use crate::lab::saving;
use crate::player::Player;
use crate::records::Archive;
use crate::stored::{self, Versioned};
use crate::strategy::DEFAULT_FILE;

#[derive(Clone, Serialize, Deserialize)]
struct Offers {
    /// The strategy that they are for, as it was named.
    strategy: String,
    /// `None` for a built-in strategy, and in an earlier release's file.
    entry: Option<EntryId>,
    edits: Vec<CoachEdit>,
}

impl Versioned for Offers {
    const VERSION: u64 = 1;
}

impl Offers {
    fn are_for(&self, player: &Player) -> bool {
        match &self.entry {
            Some(entry) => entry_of(player).as_ref() == Some(entry),
            None => self.strategy == player.live().origin().label(),
        }
    }
}

fn entry_of(player: &Player) -> Option<EntryId> {
    player.live().origin().path().map(|path| EntryId::new(path, player.folder()))
}

fn offers_file(player: &Player) -> PathBuf {
    player.folder().join("coach.json")
}

pub fn keep(player: &Player, edits: Vec<CoachEdit>) -> Result<()> {
    let offers = Offers { strategy: player.live().origin().label(), entry: entry_of(player), edits };
    Ok(stored::write(&offers_file(player), &offers)?)
}

/// Makes the edit of this number, counted from 1, in the file as it is now. Gives the file and the changes.
pub fn apply(player: &Player, number: usize) -> Result<(PathBuf, Vec<DiffLine>)> {
    let offers = stored::read::<Offers>(&offers_file(player)).filter(|offers| offers.are_for(player));
    let edit = offers.and_then(|it| it.edits.into_iter().nth(number.checked_sub(1)?)).with_context(|| {
        tr!(
            "there is no edit {number} for this strategy. `jinro coach` proposes some.",
            "この作戦への提案 {number} はありません。提案は jinro coach で作ります。"
        )
    })?;
    let strategy = player.live().setup().strategy;
    let text = &strategy.sources[0].1;
    anyhow::ensure!(
        !edit.old.is_empty() || !text.contains(&edit.new),
        tr!("that edit is already in the file.", "その提案は、すでにファイルに入っています。")
    );
    write(player, &amend(text, &edit, strategy.language).map_err(Error::msg)?)
}

/// Puts back the version before the present one.
pub fn undo(player: &Player) -> Result<(PathBuf, Vec<DiffLine>)> {
    let archive = Archive::new(player.folder());
    let origin = player.live().origin();
    let before = origin.path().and_then(|path| archive.before(path, &player.live().setup().strategy));
    let text = before.and_then(|version| archive.texts(&version).into_iter().next());
    write(player, &text.with_context(|| tr!("there is no earlier version.", "前の版がありません。"))?)
}

fn write(player: &Player, text: &str) -> Result<(PathBuf, Vec<DiffLine>)> {
    let origin = player.live().origin();
    let path = origin.path().unwrap_or(Path::new(DEFAULT_FILE));
    saving::write(player, path, text)?;
    Ok((path.to_owned(), diff(&player.live().setup().strategy.sources[0].1, text)))
}
