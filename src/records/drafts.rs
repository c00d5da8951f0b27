//! Texts of a strategy that are in no file: unsaved drafts, and versions kept under a name. None is ever pruned.

use std::io;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};

use crate::disk;

const VERSION: u32 = 1;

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

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    #[serde(flatten)]
    shelved: Draft,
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
        let files = disk::oldest_first(&self.folder, |name| name.ends_with(".json")).into_iter().rev();
        let stored =
            files.filter_map(|(path, _)| serde_json::from_slice::<Stored>(&std::fs::read(path).ok()?).ok());
        stored.filter(|it| it.version == VERSION).map(|it| it.shelved).collect()
    }

    pub fn keep(&self, shelved: Draft) -> io::Result<()> {
        disk::replace(&self.path(&shelved.id), &serde_json::to_vec(&Stored { version: VERSION, shelved })?)
    }

    pub fn remove(&self, id: &str) {
        let _ = std::fs::remove_file(self.path(id));
    }

    /// An id comes from a browser, so only its hash is made a path.
    fn path(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{}.json", crate::text::digest(id)))
    }
}
