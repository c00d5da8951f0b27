//! The call log: JSON Lines files that rotate, within a limit on the disk that they use.

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use crate::disk;
use crate::player::CallRecord;
use crate::settings::Settings;

const DEFAULT_MEGABYTES: f64 = 1024.0;
/// The limit is shared among this many files, so that a rotation drops little.
const FILES: u64 = 16;

pub struct CallLog {
    folder: PathBuf,
    current: Mutex<Option<Current>>,
}

struct Current {
    file: File,
    path: PathBuf,
    size: u64,
}

impl CallLog {
    pub fn new(folder: &Path) -> CallLog {
        CallLog { folder: folder.to_owned(), current: Mutex::default() }
    }

    pub fn append(&self, record: &CallRecord, settings: &Settings) -> io::Result<()> {
        let line = settings.scrub(serde_json::to_string(record)? + "\n");
        let limit = log_limit(settings);
        // A file may have met a limit of the system's that a new one has not.
        self.write(&line, limit).or_else(|_| self.write(&line, limit))
    }

    fn write(&self, line: &str, limit: u64) -> io::Result<()> {
        let mut slot = self.current.lock();
        // After a failed write the file is dropped, so that no record ever follows half a line.
        let kept = slot
            .take()
            .filter(|current| current.size + line.len() as u64 <= limit / FILES && current.path.exists());
        let mut current = kept.map_or_else(|| self.rotate(limit - limit / FILES), Ok)?;
        if let Err(error) = current.file.write_all(line.as_bytes()) {
            let _ = current.file.set_len(current.size);
            return Err(error);
        }
        current.size += line.len() as u64;
        *slot = Some(current);
        Ok(())
    }

    /// Deletes the oldest files until the rest fit in `room`, and starts a new one.
    fn rotate(&self, room: u64) -> io::Result<Current> {
        std::fs::create_dir_all(&self.folder)?;
        let mut used = 0;
        for (path, metadata) in disk::oldest_first(&self.folder, is_call_log).iter().rev() {
            used += metadata.len();
            if used > room || metadata.len() == 0 {
                let _ = std::fs::remove_file(path);
            }
        }
        let path =
            self.folder.join(format!("calls-{}.jsonl", chrono::Local::now().format("%Y%m%d-%H%M%S-%6f")));
        Ok(Current { file: OpenOptions::new().create(true).append(true).open(&path)?, path, size: 0 })
    }
}

/// In bytes, for all the call logs of a folder.
pub fn log_limit(settings: &Settings) -> u64 {
    (settings.number("JINRO_LOG_MB").unwrap_or(DEFAULT_MEGABYTES) * f64::from(1 << 20)) as u64
}

pub fn is_call_log(name: &str) -> bool {
    name.starts_with("calls-") && name.ends_with(".jsonl")
}
