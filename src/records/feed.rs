//! The newest served calls in brief, kept up with as the logs grow.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use chrono::{DateTime, Local};
use serde::Serialize;

use super::call_log::{self, Records};
use crate::model::Usage;
use crate::player::{CallRecord, Source};
use crate::text::excerpt;

const KEPT_CALLS: usize = 500;
/// How much that is unread one look takes in, the newest first.
const LOOK_BACK_BYTES: u64 = 16 << 20;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallSummary {
    pub id: String,
    pub time: DateTime<Local>,
    pub game: Option<String>,
    pub seat: Option<String>,
    pub role: Option<String>,
    pub day: u32,
    pub tool: String,
    pub source: Source,
    pub cause: Option<String>,
    pub seconds: f64,
    pub usage: Usage,
    pub answer: String,
}

impl From<CallRecord> for CallSummary {
    fn from(record: CallRecord) -> CallSummary {
        let CallRecord {
            id, time, game, seat, role, day, tool, source, cause, seconds, usage, answer, ..
        } = record;
        CallSummary {
            id,
            time,
            game,
            seat,
            role,
            day,
            tool,
            source,
            cause,
            seconds,
            usage,
            answer: excerpt(&answer, 120),
        }
    }
}

/// The whole record stays on disk until it is asked for.
struct Row {
    brief: CallSummary,
    file: PathBuf,
    offset: u64,
}

pub struct Feed {
    folder: PathBuf,
    /// Oldest first.
    rows: Vec<Row>,
    /// For each file, where its next record will start.
    cursors: HashMap<PathBuf, u64>,
}

impl Feed {
    pub fn new(log_folder: &Path) -> Feed {
        Feed { folder: log_folder.to_owned(), rows: Vec::new(), cursors: HashMap::new() }
    }

    /// Newest first.
    pub fn latest(&mut self) -> impl Iterator<Item = &CallSummary> {
        self.catch_up();
        self.rows.iter().rev().map(|row| &row.brief)
    }

    /// One of the latest calls in full, unless its file has been deleted since.
    pub fn record(&mut self, id: &str) -> Option<CallRecord> {
        self.catch_up();
        let row = self.rows.iter().find(|row| row.brief.id == id)?;
        Records::open(&row.file, row.offset).ok()?.next()?.ok()
    }

    fn catch_up(&mut self) {
        let cursors = std::mem::take(&mut self.cursors);
        let mut room = LOOK_BACK_BYTES;
        for file in call_log::files(&self.folder).into_iter().rev() {
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            let start = size.saturating_sub(room).max(cursors.get(&file).copied().unwrap_or(0));
            room -= size.saturating_sub(start);
            let next = if start < size { self.read(&file, start) } else { start };
            self.cursors.insert(file, next);
        }
        self.rows.sort_by_key(|row| row.brief.time);
        self.rows.drain(..self.rows.len().saturating_sub(KEPT_CALLS));
    }

    /// Gives where to go on from.
    fn read(&mut self, file: &Path, start: u64) -> u64 {
        let Ok(mut records) = Records::open(file, start) else { return start };
        while let Some(record) = records.next()
            && !records.is_in_mid_line()
        {
            if let Ok(record) = record {
                self.rows.push(Row { brief: record.into(), file: file.to_owned(), offset: records.offset });
            }
        }
        records.offset
    }
}
