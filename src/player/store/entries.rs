//! Keeps apart what is learnt by different entries that have the same `name`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use super::experience::experience_file;
use crate::entry::EntryId;
use crate::player::Mode;
use crate::stored::{self, Versioned};
use crate::strategy::Strategy;
use crate::text::digest;

/// The entries that have been served under one name, in the order in which they were first served.
#[derive(Default, Serialize, Deserialize)]
struct Namesakes {
    entries: Vec<Namesake>,
}

impl Versioned for Namesakes {
    const VERSION: u64 = 1;
}

#[derive(Serialize, Deserialize)]
struct Namesake {
    /// `None` for one from an earlier release's list, which had only the names of files.
    id: Option<EntryId>,
    file_name: String,
    key: String,
}

pub struct Entries {
    log_folder: PathBuf,
    mode: Mode,
    /// By a strategy's name and file.
    keys: Mutex<HashMap<(String, PathBuf), String>>,
}

impl Entries {
    pub fn new(log_folder: &Path, mode: Mode) -> Entries {
        Entries { log_folder: log_folder.to_owned(), mode, keys: Mutex::default() }
    }

    /// What notes and experience are kept under. For the first entry that was served under a name, it is that name.
    pub fn key(&self, strategy: &Strategy) -> String {
        let Some(path) = strategy.sources[0].0.path() else { return strategy.name.clone() };
        let mut keys = self.keys.lock();
        keys.entry((strategy.name.clone(), path.to_owned()))
            .or_insert_with(|| self.look_up(&strategy.name, path))
            .clone()
    }

    fn look_up(&self, name: &str, path: &Path) -> String {
        let list = Namesakes::file(&self.log_folder, name);
        let id = EntryId::new(path, &self.log_folder);
        if self.mode == Mode::Serving {
            let _ = stored::update(&list, |stored| {
                let mut namesakes = stored.unwrap_or_else(|| Namesakes::of_earlier_release(&list, name));
                self.enter(&mut namesakes, name, path, &id);
                Ok(Some(namesakes))
            });
        }
        let namesakes = Namesakes::read(&self.log_folder, name);
        // A file that has never been served is taken for a draft of the first entry, and shares its key.
        namesakes.position(&id).map_or(name, |at| &namesakes.entries[at].key).to_owned()
    }

    /// A file that was moved or renamed takes the place that it had.
    fn enter(&self, namesakes: &mut Namesakes, name: &str, path: &Path, id: &EntryId) {
        let is_gone = |entry: &Namesake| match &entry.id {
            Some(id) => !id.exists(&self.log_folder),
            None => !path.with_file_name(&entry.file_name).exists(),
        };
        let moved = namesakes.entries.iter().position(|it| it.file_name == id.file_name() && is_gone(it));
        let renamed = namesakes.entries.first().is_some_and(is_gone).then_some(0);
        let entry = |key| Namesake { id: Some(id.clone()), file_name: id.file_name().to_owned(), key };
        match namesakes.position(id).or(moved).or(renamed) {
            Some(at) => namesakes.entries[at] = entry(namesakes.entries[at].key.clone()),
            None if namesakes.entries.is_empty() => namesakes.entries.push(entry(name.to_owned())),
            None => namesakes.entries.push(entry(format!("{name}\n{}", id.as_str()))),
        }
    }
}

/// Where each entry that was served under this name keeps what it has learnt.
pub fn experience_files(log_folder: &Path, name: &str) -> Vec<PathBuf> {
    let keys = Namesakes::read(log_folder, name).entries.into_iter().map(|it| it.key);
    let keys = std::iter::once(name.to_owned()).chain(keys).unique();
    keys.map(|key| experience_file(&log_folder.join("memory"), &key)).collect()
}

impl Namesakes {
    fn file(log_folder: &Path, name: &str) -> PathBuf {
        log_folder.join("memory").join(format!("entries-{}.json", digest(name)))
    }

    fn read(log_folder: &Path, name: &str) -> Namesakes {
        let list = Namesakes::file(log_folder, name);
        stored::read(&list).unwrap_or_else(|| Namesakes::of_earlier_release(&list, name))
    }

    /// From the `.txt` beside `list`: a line for its version, then the name of each file.
    fn of_earlier_release(list: &Path, name: &str) -> Namesakes {
        let text: String = stored::read(&list.with_extension("txt")).unwrap_or_default();
        let entry = |(at, file_name): (usize, &str)| Namesake {
            id: None,
            file_name: file_name.to_owned(),
            key: if at == 0 { name.to_owned() } else { format!("{name}\n{file_name}") },
        };
        Namesakes { entries: text.lines().skip(1).enumerate().map(entry).collect() }
    }

    fn position(&self, id: &EntryId) -> Option<usize> {
        let by_id = self.entries.iter().position(|it| it.id.as_ref() == Some(id));
        by_id.or_else(|| self.entries.iter().position(|it| it.id.is_none() && it.file_name == id.file_name()))
    }
}
