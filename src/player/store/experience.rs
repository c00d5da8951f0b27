//! What a game has learnt in code from finished games, kept for each entry. Learning goes on between calls.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio_util::task::TaskTracker;

use crate::game::{Experience, Game, Lesson};
use crate::stored;
use crate::text::digest;

/// Lessons that come faster than they can be learnt are dropped, beyond this many.
const MOST_WAITING: u64 = 64;
/// A file in a format that is too old to use is kept, with this for its extension.
const OUTDATED: &str = "outdated";

/// A file's time and size, or `None` while it is missing.
type FileStamp = Option<(SystemTime, u64)>;

/// Holds until the file changes: another server may add to it, and the author may delete it.
#[derive(Clone)]
struct Recalled {
    experience: Option<Arc<dyn Experience>>,
    stamp: FileStamp,
}

#[derive(Clone, Copy, Default)]
struct JobCounts {
    begun: u64,
    ended: u64,
}

pub struct Experiences {
    folder: PathBuf,
    game: Arc<dyn Game>,
    tasks: TaskTracker,
    recalled: Mutex<HashMap<PathBuf, Recalled>>,
    /// Held by the one job that may read or learn.
    turn: tokio::sync::Mutex<()>,
    jobs: watch::Sender<JobCounts>,
}

impl Experiences {
    pub fn new(folder: PathBuf, game: Arc<dyn Game>, tasks: TaskTracker) -> Arc<Experiences> {
        let jobs = watch::Sender::default();
        Arc::new(Experiences {
            folder,
            game,
            tasks,
            recalled: Mutex::default(),
            turn: Default::default(),
            jobs,
        })
    }

    pub fn file(&self, key: &str) -> PathBuf {
        experience_file(&self.folder, key)
    }

    /// With every game that has ended by now, if that takes no longer than `patience`.
    pub async fn of(self: &Arc<Self>, key: &str, patience: Duration) -> Option<Arc<dyn Experience>> {
        let file = self.file(key);
        let JobCounts { begun, ended } = *self.jobs.borrow();
        if begun == ended && self.current(&file).is_none() {
            let file = file.clone();
            self.queue(move |store| drop(store.recall(&file)));
        }
        let mut jobs = self.jobs.subscribe();
        let awaited = jobs.borrow().begun;
        if awaited > ended {
            let _ = tokio::time::timeout(patience, jobs.wait_for(|jobs| jobs.ended >= awaited)).await;
        }
        self.recalled.lock().get(&file)?.experience.clone()
    }

    /// Returns at once.
    pub fn add(self: &Arc<Self>, key: &str, lesson: Lesson) {
        let file = self.file(key);
        self.queue(move |store| while !store.try_to_learn(&file, &lesson) {});
    }

    fn queue(self: &Arc<Self>, job: impl FnOnce(&Experiences) + Send + 'static) {
        let has_room = self.jobs.send_if_modified(|jobs| {
            let has_room = jobs.begun - jobs.ended < MOST_WAITING;
            jobs.begun += u64::from(has_room);
            has_room
        });
        if !has_room {
            return;
        }
        let store = self.clone();
        self.tasks.spawn(async move {
            let _turn = store.turn.lock().await;
            let working = store.clone();
            let _ = tokio::task::spawn_blocking(move || job(&working)).await;
            store.jobs.send_modify(|jobs| jobs.ended += 1);
        });
    }

    /// The folder is not locked while it learns, so it fails if another server has written in the meantime.
    fn try_to_learn(&self, file: &Path, lesson: &Lesson) -> bool {
        let before = self.recall(file);
        let is_outdated = before.experience.is_none() && before.stamp.is_some();
        let Some(experience) = lesson(before.experience) else { return true };
        let text = experience.to_text();
        let write = || {
            if stamp(file) != before.stamp {
                return Ok(None);
            }
            if is_outdated {
                std::fs::rename(file, file.with_extension(OUTDATED))?;
            }
            crate::disk::replace(file, text.as_bytes())?;
            io::Result::Ok(Some(stamp(file)))
        };
        // What cannot be written is still used, for as long as this server runs.
        let Some(stamp) = stored::locked(file, write).unwrap_or(Some(before.stamp)) else { return false };
        self.recalled.lock().insert(file.to_owned(), Recalled { experience: Some(experience), stamp });
        true
    }

    fn current(&self, file: &Path) -> Option<Recalled> {
        let stamp = stamp(file);
        let known = self.recalled.lock().get(file).cloned();
        Some(known.unwrap_or(Recalled { experience: None, stamp: None })).filter(|it| it.stamp == stamp)
    }

    fn recall(&self, file: &Path) -> Recalled {
        if let Some(current) = self.current(file) {
            return current;
        }
        let stamp = stamp(file);
        let experience = stored::read_with(file, |text| self.game.recall(text)).flatten();
        // A file that could not be read has been set aside.
        let recalled = Recalled { experience, stamp: if file.exists() { stamp } else { None } };
        self.recalled.lock().insert(file.to_owned(), recalled.clone());
        recalled
    }
}

pub fn experience_file(memory_folder: &Path, key: &str) -> PathBuf {
    memory_folder.join(format!("habits-{}.json", digest(key)))
}

fn stamp(file: &Path) -> FileStamp {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
