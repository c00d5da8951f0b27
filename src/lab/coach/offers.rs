//! The last coaching's edits, kept until the user picks one, and the way back.

use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::amend::{CoachEdit, amend};
use super::report::Coaching;
use crate::entry::EntryId;
use crate::lab::changes::{DiffLine, diff, reverted};
use crate::lab::saving;
use crate::player::Player;
use crate::records::Archive;
use crate::stored::{self, Versioned};
use crate::strategy::DEFAULT_FILE;

const MOST_APPLIED: usize = 20;

#[derive(Clone, Serialize, Deserialize)]
struct Offers {
    /// The strategy that they are for, as it was named.
    strategy: String,
    /// `None` for a built-in strategy, and in an earlier release's file.
    entry: Option<EntryId>,
    edits: Vec<CoachEdit>,
    /// The whole report, to show again.
    #[serde(default)]
    coaching: Option<Value>,
    /// Those that have not been undone, of any strategy, oldest first. `None` in an earlier release's file.
    #[serde(default)]
    applied: Option<Vec<AppliedEdit>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct AppliedEdit {
    entry: EntryId,
    before: String,
    after: String,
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

/// A coaching that has nothing to offer leaves the earlier offers as they are.
pub fn keep(player: &Player, coaching: &Coaching) -> Result<()> {
    Ok(stored::update(&offers_file(player), |earlier: Option<Offers>| {
        if coaching.edits.is_empty() {
            return Ok(None);
        }
        Ok(Some(Offers {
            strategy: player.live().origin().label(),
            entry: entry_of(player),
            edits: coaching.edits.iter().map(|it| it.edit.clone()).collect(),
            coaching: Some(serde_json::json!(coaching)),
            applied: Some(earlier.and_then(|it| it.applied).unwrap_or_default()),
        }))
    })?)
}

/// The last coaching of this strategy, as `--json` printed it.
pub fn last_coaching(player: &Player) -> Option<Value> {
    stored::read::<Offers>(&offers_file(player)).filter(|offers| offers.are_for(player))?.coaching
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
    let before = strategy.sources[0].1.clone();
    let after = amend(&before, &edit, strategy.language).map_err(Error::msg)?;
    let (path, changes) = write(player, &after)?;
    let made = AppliedEdit { entry: EntryId::new(&path, player.folder()), before, after };
    change_applied(player, |applied| {
        applied.push(made.clone());
        applied.drain(..applied.len().saturating_sub(MOST_APPLIED));
    })?;
    Ok((path, changes))
}

/// Takes back the last edit that was applied to this file, and keeps whatever else has been written since.
pub fn undo(player: &Player) -> Result<(PathBuf, Vec<DiffLine>)> {
    let nothing_applied = || {
        tr!(
            "no edit of the coach's is left to undo in this file. Earlier versions are in the studio, under Copies.",
            "このファイルには、取り消せるコーチの提案がありません。前の版は、スタジオの「版とひな形」にあります。"
        )
    };
    let offers = stored::read::<Offers>(&offers_file(player));
    let Some(applied) = offers.as_ref().and_then(|it| it.applied.as_ref()) else {
        let before = version_before(player).filter(|_| offers.is_none_or(|it| it.are_for(player)));
        let written = write(player, &before.with_context(nothing_applied)?)?;
        return change_applied(player, |_| {}).map(|()| written);
    };
    let entry = entry_of(player);
    let at =
        applied.iter().rposition(|it| entry.as_ref() == Some(&it.entry)).with_context(nothing_applied)?;
    let now = &player.live().setup().strategy.sources[0].1;
    let text = reverted(now, &applied[at].before, &applied[at].after).with_context(|| {
        tr!(
            "the lines that the coach changed have been edited since, so nothing was undone. Mend them by hand.",
            "コーチが直した行がそのあと書き変えられているため、何も戻していません。手で直してください。"
        )
    })?;
    let written = write(player, &text)?;
    change_applied(player, |applied| {
        if at < applied.len() {
            applied.remove(at);
        }
    })?;
    Ok(written)
}

/// What `--undo` has always put back, and still does where there is no note of what was applied.
fn version_before(player: &Player) -> Option<String> {
    let archive = Archive::new(player.folder());
    let strategy = player.live().setup().strategy;
    let version = archive.before(player.live().origin().path()?, &strategy)?;
    archive.texts(&version).into_iter().next().filter(|text| *text != strategy.sources[0].1)
}

fn change_applied(player: &Player, change: impl Fn(&mut Vec<AppliedEdit>)) -> Result<()> {
    Ok(stored::update(&offers_file(player), |offers: Option<Offers>| {
        Ok(offers.map(|mut offers| {
            change(offers.applied.get_or_insert_default());
            offers
        }))
    })?)
}

fn write(player: &Player, text: &str) -> Result<(PathBuf, Vec<DiffLine>)> {
    let origin = player.live().origin();
    let path = origin.path().unwrap_or(Path::new(DEFAULT_FILE));
    saving::write(player, path, text)?;
    Ok((path.to_owned(), diff(&player.live().setup().strategy.sources[0].1, text)))
}
