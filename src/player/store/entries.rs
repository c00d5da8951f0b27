//! Keeps apart what is learnt by strategy files of one folder that have the same `name`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use crate::disk;
use crate::player::Mode;
use crate::strategy::Strategy;
use crate::text::digest;

/// The first line of a list of files.
const FORMAT: &str = "version 1";

pub struct Entries {
    folder: PathBuf,
    mode: Mode,
    keys: Mutex<HashMap<(String, PathBuf), String>>,
}

impl Entries {
    pub fn new(folder: PathBuf, mode: Mode) -> Entries {
        Entries { folder, mode, keys: Mutex::default() }
    }

    /// What notes are kept under: the name for the first file that played under it, and for others their file too.
    pub fn key(&self, strategy: &Strategy) -> String {
        let Some(path) = strategy.sources[0].0.path() else { return strategy.name.clone() };
        let mut keys = self.keys.lock();
        keys.entry((strategy.name.clone(), path.to_owned()))
            .or_insert_with(|| self.enter(&strategy.name, path))
            .clone()
    }

    fn enter(&self, name: &str, path: &Path) -> String {
        let list = self.folder.join(format!("entries-{}.txt", digest(name)));
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let stored = std::fs::read_to_string(&list).unwrap_or_default();
        let mut files: Vec<String> = stored.lines().skip(1).map(str::to_owned).collect();
        if !files.iter().any(|it| *it == file) && self.mode == Mode::Serving {
            // A file that was renamed keeps its notes.
            match files.first_mut().filter(|first| !path.with_file_name(first).exists()) {
                Some(first) => *first = file.to_string(),
                None => files.push(file.to_string()),
            }
            let _ = disk::replace(&list, format!("{FORMAT}\n{}\n", files.join("\n")).as_bytes());
        }
        // A copy that has never been served is a draft of the first.
        if files.iter().skip(1).any(|it| *it == file) { format!("{name}\n{file}") } else { name.to_owned() }
    }
}
