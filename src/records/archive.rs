//! Every strategy version that has played: its file as `VERSION.yaml`, each parent as `VERSION.N.yaml`, and
//! the entries that have held it as `VERSION.json`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::entry::EntryId;
use crate::stored::{self, Versioned};
use crate::strategy::Strategy;

const KEPT_FILES: usize = 2000;

pub struct Archive {
    log_folder: PathBuf,
    folder: PathBuf,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Version {
    pub version: String,
    /// When it was first loaded.
    pub time: DateTime<Local>,
    pub text: String,
}

/// When each entry last loaded one version.
#[derive(Default, Serialize, Deserialize)]
struct Holders {
    entries: BTreeMap<EntryId, DateTime<Local>>,
}

impl Versioned for Holders {
    const VERSION: u64 = 1;
}

impl Archive {
    pub fn new(log_folder: &Path) -> Archive {
        Archive { log_folder: log_folder.to_owned(), folder: log_folder.join("strategies") }
    }

    /// A failed write is no reason not to play.
    pub fn keep(&self, strategy: &Strategy) {
        // Written before the text: a version with no holders counts as every entry's (see `last_loaded`).
        let entry = strategy.sources[0].0.path().map(|path| EntryId::new(path, &self.log_folder));
        let _ = stored::update(&self.file(&strategy.version, "json"), |holders| {
            let mut holders: Holders = holders.unwrap_or_default();
            holders.entries.extend(entry.clone().map(|entry| (entry, Local::now())));
            Ok(Some(holders))
        });
        for (depth, (origin, text)) in strategy.sources.iter().enumerate() {
            if depth == 0 || origin.path().is_some() {
                // Left alone if it is there, since the file's time is the version's.
                let _ = stored::update(&self.file(&strategy.version, &ending(depth)), |kept| match kept {
                    None => Ok(Some(text.clone())),
                    Some(kept) if kept == *text => Ok(None),
                    Some(_) => Err(stored::damaged()),
                });
            }
        }
        disk::keep_newest(&self.folder, KEPT_FILES, |name| {
            [".yaml", ".json", ".of"].iter().any(|ending| name.ends_with(ending))
                && name.bytes().take(12).all(|byte| byte.is_ascii_hexdigit())
        });
    }

    /// The text of a version's file, and of each of its parents that is not built in.
    pub fn texts(&self, version: &str) -> Vec<String> {
        (0..).map_while(|depth| self.read(version, &ending(depth))).collect()
    }

    /// The name of the file that a version was last loaded from, where that was noted.
    pub fn file_name_of(&self, version: &str) -> Option<String> {
        let holders: Holders = self.read(version, "json").unwrap_or_default();
        match holders.entries.iter().max_by_key(|(_, time)| **time) {
            Some((entry, _)) => Some(entry.file_name().to_owned()),
            None => self.read::<String>(version, "of")?.lines().last().map(str::to_owned),
        }
    }

    /// The different texts that the file at `depth` in the `extends` chain of `entry` has had, newest first.
    pub fn versions(&self, entry: &Path, depth: usize) -> impl Iterator<Item = Version> {
        self.loaded(entry, depth).unique_by(|version| version.text.clone())
    }

    /// The newest version of `entry` whose own files differ from those of `now`.
    pub fn before(&self, entry: &Path, now: &Strategy) -> Option<String> {
        let own = now.sources.iter().filter(|(origin, _)| origin.path().is_some()).map(|(_, text)| text);
        self.loaded(entry, 0).map(|it| it.version).find(|version| self.texts(version).iter().ne(own.clone()))
    }

    /// The last loaded first.
    fn loaded(&self, entry: &Path, depth: usize) -> impl Iterator<Item = Version> {
        let entry = EntryId::new(entry, &self.log_folder);
        let is_at_depth = |name: &str| name.split_once('.').is_some_and(|(_, rest)| rest == ending(depth));
        let mut loaded = Vec::new();
        for (path, _) in disk::oldest_first(&self.folder, is_at_depth) {
            let version = path.file_prefix().unwrap_or_default().to_string_lossy().into_owned();
            if let Some(last_loaded) = self.last_loaded(&version, &entry) {
                loaded.push((last_loaded, version, path));
            }
        }
        loaded.sort_by_key(|(last_loaded, ..)| *last_loaded);
        loaded.into_iter().rev().filter_map(|(_, version, path)| {
            Some(Version { version, time: modified(&path)?, text: stored::read(&path)? })
        })
    }

    /// `None` if the version is not one of this entry's.
    fn last_loaded(&self, version: &str, entry: &EntryId) -> Option<DateTime<Local>> {
        let holders: Option<Holders> = self.read(version, "json");
        let mut namesakes =
            holders.iter().flat_map(|it| &it.entries).filter(|(id, _)| id.file_name() == entry.file_name());
        if let Some((_, time)) = namesakes.clone().find(|(id, _)| *id == entry) {
            return Some(*time);
        }
        if namesakes.next().is_some() {
            return None;
        }
        // Earlier releases noted the bare names of its files in `VERSION.of`, or nothing at all.
        match self.read::<String>(version, "of") {
            Some(names) if names.lines().any(|name| name == entry.file_name()) => {
                modified(&self.file(version, "of"))
            }
            None if holders.is_none_or(|it| it.entries.is_empty()) => modified(&self.file(version, "yaml")),
            _ => None,
        }
    }

    /// `version` may come from a record, so only a hash is made a path.
    fn read<T: stored::Storable>(&self, version: &str, ending: &str) -> Option<T> {
        if !version.bytes().all(|byte| byte.is_ascii_hexdigit()) {
            return None;
        }
        stored::read(&self.file(version, ending))
    }

    fn file(&self, version: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{version}.{ending}"))
    }
}

fn ending(depth: usize) -> String {
    if depth == 0 { "yaml".to_owned() } else { format!("{depth}.yaml") }
}

fn modified(file: &Path) -> Option<DateTime<Local>> {
    Some(file.metadata().ok()?.modified().ok()?.into())
}
