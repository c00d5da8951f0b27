//! Texts of a strategy that are in no file: unsaved drafts, and versions kept under a name. None is ever pruned.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::stored::{self, Versioned};
use crate::text::{digest, hash};

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Draft {
    /// Chosen by the page.
    pub id: String,
    /// The strategy file that it is a text of.
    pub file: String,
    /// Empty for a draft.
    pub label: String,
    pub text: String,
    /// Of the file on disk when the draft was begun.
    pub mark: String,
    pub time: DateTime<Local>,
}

impl Versioned for Draft {
    const VERSION: u64 = 1;
}

pub struct Drafts {
    folder: PathBuf,
}

impl Drafts {
    pub fn new(log_folder: &Path) -> Drafts {
        Drafts { folder: log_folder.join("drafts") }
    }

    /// Newest first.
    pub fn all(&self) -> Vec<Draft> {
        self.files().iter().rev().filter_map(|(path, _)| stored::read(path)).collect()
    }

    /// Changes whenever `all()` would, and reads no draft.
    pub fn fingerprint(&self) -> String {
        let files =
            self.files().into_iter().map(|(path, metadata)| (path, metadata.len(), metadata.modified().ok()));
        format!("{:x}", hash(files.collect::<Vec<_>>()))
    }

    pub fn keep(&self, draft: Draft) -> io::Result<()> {
        stored::write(&self.path(&draft.id), &draft)
    }

    pub fn remove(&self, id: &str) {
        let _ = std::fs::remove_file(self.path(id));
    }

    fn files(&self) -> Vec<(PathBuf, Metadata)> {
        disk::oldest_first(&self.folder, |name| name.ends_with(".json"))
    }

    /// An id comes from a browser, so only its hash is made a path.
    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{}.json", digest(id)))
    }
}
