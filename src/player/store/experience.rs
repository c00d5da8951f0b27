//! What a game has learnt in code from finished games, kept for each entry.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::game::Lesson;
use crate::stored::{self, Versioned};
use crate::text::digest;

#[derive(Serialize, Deserialize)]
struct ExperienceFile {
    learnt: Value,
}

impl Versioned for ExperienceFile {
    const VERSION: u64 = 1;
}

/// A file's time and size, or `None` while it is missing.
type FileStamp = Option<(SystemTime, u64)>;

/// Holds until the file changes: another server may add to it, and the author may delete it.
#[derive(Clone)]
struct CachedExperience {
    learnt: Arc<Value>,
    stamp: FileStamp,
    /// It holds games that could not be written to the file.
    is_ahead: bool,
}

pub struct Experience {
    folder: PathBuf,
    cache: Mutex<HashMap<PathBuf, CachedExperience>>,
}

impl Experience {
    pub fn new(folder: PathBuf) -> Experience {
        Experience { folder, cache: Mutex::default() }
    }

    /// Null until something has been learnt under this key.
    pub fn of(&self, key: &str) -> Arc<Value> {
        let file = self.file(key);
        if let Some(cached) = self.cached(&file) {
            return cached.learnt;
        }
        let stamp = stamp(&file);
        let learnt = Arc::new(stored::read::<ExperienceFile>(&file).map_or(Value::Null, |it| it.learnt));
        self.cache.lock().insert(file, CachedExperience { learnt: learnt.clone(), stamp, is_ahead: false });
        learnt
    }

    pub fn add(&self, key: &str, lesson: &Lesson) {
        let file = self.file(key);
        let written = stored::update(&file, |stored: Option<ExperienceFile>| {
            let learnt = match self.cached(&file).filter(|cached| cached.is_ahead) {
                Some(ahead) => lesson(&ahead.learnt)?,
                None => lesson(&stored.map_or(Value::Null, |it| it.learnt))?,
            };
            Ok(learnt.map(|learnt| ExperienceFile { learnt }))
        });
        if written.is_ok() {
            self.cache.lock().remove(&file);
        } else if let Ok(Some(learnt)) = lesson(&self.of(key)) {
            let ahead = CachedExperience { learnt: Arc::new(learnt), stamp: stamp(&file), is_ahead: true };
            self.cache.lock().insert(file, ahead);
        }
    }

    fn cached(&self, file: &Path) -> Option<CachedExperience> {
        let stamp = stamp(file);
        self.cache.lock().get(file).filter(|cached| cached.stamp == stamp).cloned()
    }

    fn file(&self, key: &str) -> PathBuf {
        self.folder.join(format!("habits-{}.json", digest(key)))
    }
}

fn stamp(file: &Path) -> FileStamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
