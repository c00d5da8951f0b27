//! The live player comes first: while it asks its model, it holds a lock that practice in any process can see.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;

use crate::disk::folder_of;

/// How long practice stays quiet after the live player has met a rate limit.
const QUIET: Duration = Duration::from_secs(15);
/// Practice holds the lock for microseconds, to look. A live call goes on without it sooner than wait longer.
const TRIES: u32 = 20;
const BETWEEN_TRIES: Duration = Duration::from_micros(100);

pub struct RightOfWay {
    path: PathBuf,
    /// One open file serves all of this process's calls.
    taken: Mutex<Weak<Option<File>>>,
}

/// The system lets go of the lock when the last of these is dropped, or the process dies.
pub struct LiveCall {
    _lock: Arc<Option<File>>,
}

impl RightOfWay {
    pub fn new(folder: &Path) -> RightOfWay {
        RightOfWay { path: folder.join("live.lock"), taken: Mutex::default() }
    }

    pub fn take(&self) -> LiveCall {
        let mut taken = self.taken.lock();
        let lock = taken.upgrade().unwrap_or_else(|| Arc::new(open_lock(&self.path).inspect(share)));
        *taken = Arc::downgrade(&lock);
        LiveCall { _lock: lock }
    }

    pub fn keep_a_while(&self) {
        let call = self.take();
        tokio::spawn(async move {
            tokio::time::sleep(QUIET).await;
            drop(call);
        });
    }

    /// Only one process may look at a time, or each would take the other for the live player.
    pub fn is_taken(&self) -> bool {
        self.taken.lock().strong_count() > 0
            || File::open(&self.path)
                .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
    }
}

fn share(file: &File) {
    for _ in 0..TRIES {
        if !matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
            return;
        }
        std::thread::sleep(BETWEEN_TRIES);
    }
}

/// An empty file to lock, which is made if it is missing.
pub fn open_lock(path: &Path) -> Option<File> {
    let create = || std::fs::create_dir_all(folder_of(path)).and_then(|()| File::create(path));
    File::open(path).or_else(|_| create()).ok()
}
