//! Which entry a strategy file is. A department may enter several, and all may be called `strategy.yaml`.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::disk::folder_of;

/// The relative path from the log folder to a strategy file. It is the same however the file was named on
/// the command line, and after the two have been moved together.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntryId(String);

impl EntryId {
    pub fn new(file: &Path, log_folder: &Path) -> EntryId {
        // A symlink is an entry of its own, whichever file it points to today.
        let file = real_path(folder_of(file)).join(file.file_name().unwrap_or_default());
        let way = pathdiff::diff_paths(&file, real_path(log_folder)).unwrap_or(file);
        EntryId(way.iter().map(|part| part.to_string_lossy()).join("/"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Older stored files identify an entry by this alone.
    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    pub fn exists(&self, log_folder: &Path) -> bool {
        real_path(log_folder).join(&self.0).exists()
    }
}

/// With symlinks resolved, as far as the folder exists yet.
fn real_path(folder: &Path) -> PathBuf {
    folder.canonicalize().unwrap_or_else(|_| match folder.file_name() {
        Some(name) => real_path(folder_of(folder)).join(name),
        None => folder.to_owned(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_has_one_id_and_its_namesake_another() {
        let home = tempfile::tempdir().unwrap();
        std::fs::create_dir(home.path().join("a")).unwrap();
        let id = |file: &str| EntryId::new(&home.path().join(file), &home.path().join("logs"));
        assert_eq!(id("a/strategy.yaml").as_str(), "../a/strategy.yaml");
        assert_eq!(id("a/../a/./strategy.yaml"), id("a/strategy.yaml"));
        assert_ne!(id("b/strategy.yaml"), id("a/strategy.yaml"));
    }
}
