//! What a game has learnt in code from finished games, kept for each strategy under its name.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};

use crate::disk;
use crate::game::Lesson;
use crate::text::digest;

const VERSION: u32 = 1;

pub struct Experience {
    folder: PathBuf,
    /// By strategy, with whether it has been seen on disk, where the author may then delete it.
    known: Mutex<HashMap<String, (Arc<Value>, bool)>>,
}

impl Experience {
    pub fn new(folder: PathBuf) -> Experience {
        Experience { folder, known: Mutex::default() }
    }

    fn file(&self, strategy: &str) -> PathBuf {
        self.folder.join(format!("habits-{}.json", digest(strategy)))
    }

    fn stored(&self, strategy: &str) -> Option<Value> {
        let mut stored: Value = serde_json::from_slice(&std::fs::read(self.file(strategy)).ok()?).ok()?;
        (stored["version"] == VERSION).then(|| stored["learnt"].take())
    }

    pub fn of(&self, strategy: &str) -> Arc<Value> {
        let mut known = self.known.lock();
        match known.get(strategy) {
            Some((learnt, is_stored)) if !is_stored || self.file(strategy).exists() => learnt.clone(),
            _ => {
                let stored = self.stored(strategy);
                let is_stored = stored.is_some();
                let learnt = Arc::new(stored.unwrap_or_default());
                known.insert(strategy.to_owned(), (learnt.clone(), is_stored));
                learnt
            }
        }
    }

    pub fn add(&self, strategy: &str, lesson: &Lesson) {
        let before = self.of(strategy);
        let mut known = self.known.lock();
        let latest = known.get(strategy).map_or(&before, |(learnt, _)| learnt);
        let Some(learnt) = lesson(latest) else { return };
        let file = json!({"version": VERSION, "learnt": learnt}).to_string();
        let is_stored = disk::replace(&self.file(strategy), file.as_bytes()).is_ok();
        known.insert(strategy.to_owned(), (Arc::new(learnt), is_stored));
    }
}
