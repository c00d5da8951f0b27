//! Reads the logs of served calls. Each process writes a file of its own, so they overlap in time.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::iter::Peekable;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::skipped::Skipped;
use crate::disk;
use crate::player::{CallRecord, is_call_log};
use crate::text::repair_json;

/// The call logs in a log folder, the last written last.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    disk::oldest_first(folder, is_call_log).into_iter().map(|(path, _)| path).collect()
}

/// The records of one file, in the order that they were written.
pub struct Records {
    path: PathBuf,
    file: BufReader<File>,
    line: Vec<u8>,
    number: usize,
    /// Where the line that was read last starts.
    pub offset: u64,
}

impl Records {
    /// Lines are numbered from `offset`.
    pub fn open(path: &Path, offset: u64) -> io::Result<Records> {
        let mut file = File::open(path)?;
        if offset > 0 {
            file.seek(SeekFrom::Start(offset))?;
        }
        Ok(Records { path: path.to_owned(), file: BufReader::new(file), line: Vec::new(), number: 0, offset })
    }

    /// Whether the line that was read last has no end yet, as while it is being written.
    pub fn is_in_mid_line(&self) -> bool {
        !self.line.ends_with(b"\n")
    }
}

impl Iterator for Records {
    type Item = Result<CallRecord, Skipped>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.offset += self.line.len() as u64;
            self.number += 1;
            self.line.clear();
            if self.file.read_until(b'\n', &mut self.line).ok()? == 0 {
                return None;
            }
            if !self.line.trim_ascii().is_empty() {
                break;
            }
        }
        let file = self.path.clone();
        let line = self.number;
        Some(match serde_json::from_str::<CallRecord>(&repair_json(&self.line)) {
            Ok(record) if (1..=CallRecord::VERSION).contains(&record.version) => Ok(record),
            Ok(CallRecord { version: 1.., .. }) => Err(Skipped::FromNewerRelease { file, line }),
            _ => Err(Skipped::Damaged { file, line }),
        })
    }
}

/// A place between two lines of a file.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct LogPosition {
    pub offset: u64,
    pub lines_before: usize,
}

/// Where a record stands.
#[derive(Clone)]
pub struct LogSpan {
    pub file: Arc<Path>,
    pub start: LogPosition,
    pub end: LogPosition,
}

struct SpannedRecords {
    file: Arc<Path>,
    records: Records,
}

impl SpannedRecords {
    fn open(path: &Path, from: LogPosition) -> io::Result<SpannedRecords> {
        let records = Records { number: from.lines_before, ..Records::open(path, from.offset)? };
        Ok(SpannedRecords { file: path.into(), records })
    }
}

impl Iterator for SpannedRecords {
    type Item = Result<(CallRecord, LogSpan), Skipped>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = self.records.next()?;
        let Records { offset, number, ref line, .. } = self.records;
        let start = LogPosition { offset, lines_before: number - 1 };
        let end = LogPosition { offset: offset + line.len() as u64, lines_before: number };
        Some(record.map(|record| (record, LogSpan { file: self.file.clone(), start, end })))
    }
}

/// The records of several files in order of time. A file is opened only when its first record is due.
pub struct Merged {
    /// Each with the time of its first record, the latest first.
    waiting: Vec<(Option<DateTime<Local>>, PathBuf, LogPosition)>,
    open: Vec<Peekable<SpannedRecords>>,
}

impl Merged {
    /// Each file is read from where `start_of` says.
    pub fn new(files: &[PathBuf], start_of: impl Fn(&Path) -> LogPosition) -> Merged {
        let waiting = |path: &PathBuf| {
            let from = start_of(path);
            let first = Records::open(path, from.offset).ok().and_then(|records| records.flatten().next());
            (first.map(|record| record.time), path.clone(), from)
        };
        Merged { waiting: files.iter().map(waiting).sorted().rev().collect(), open: Vec::new() }
    }
}

impl Iterator for Merged {
    type Item = Result<(CallRecord, LogSpan), Skipped>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.open.retain_mut(|records| records.peek().is_some());
            // What cannot be read has no time, and so comes at once.
            let times = self.open.iter_mut().map(|records| Some(records.peek()?.as_ref().ok()?.0.time));
            let first = times.zip(0..).min();
            let is_due = |(start, ..): &mut (_, _, _)| first.is_none_or(|(time, _)| *start < time);
            let Some((_, path, from)) = self.waiting.pop_if(is_due) else {
                return self.open[first?.1].next();
            };
            match SpannedRecords::open(&path, from) {
                Ok(records) => self.open.push(records.peekable()),
                Err(error) => return Some(Err(Skipped::File(cannot_read(&path, error)))),
            }
        }
    }
}

pub fn cannot_read(path: &Path, error: io::Error) -> anyhow::Error {
    anyhow::Error::new(error).context(tr!("cannot read {}", "{} を読めません", path.display()))
}
