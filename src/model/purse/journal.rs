//! What every process has set aside and paid: a line for each in `purse/DATE.ndjson`.

use std::collections::HashMap;
use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::day_file::DayFile;
use super::sizes::{PaidRequest, Sizes};
use crate::model::Usage;
use crate::{files, stored};

const VERSION: u64 = 1;
/// A quote asks thousands of times, and need not read the file for each.
const FRESH_FOR: Duration = Duration::from_millis(200);

pub struct PurseJournal {
    file: DayFile,
    lock_file: PathBuf,
    /// Marks this process's lines, which it has counted already.
    writer: u32,
    last_read: Option<Instant>,
    /// By ticket. What a process that crashed had set aside stays so for the day, as it may have been billed.
    holds: HashMap<u64, u64>,
    today: DayTotals,
    /// By model.
    sizes: HashMap<String, Sizes>,
}

#[derive(Clone, Copy, Default)]
pub struct DayTotals {
    pub live: Usage,
    pub practice: Usage,
}

#[derive(Serialize, Deserialize)]
struct Line {
    version: u64,
    writer: u32,
    ticket: u64,
    #[serde(flatten)]
    entry: Entry,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Held(u64),
    Paid(Receipt),
}

#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub model: String,
    pub is_live: bool,
    pub usage: Usage,
    /// `None` where no reply came, or it says nothing of other replies.
    pub sample: Option<PaidRequest>,
}

/// Keeps other processes from setting anything aside, until it is dropped.
pub struct Alone {
    _lock: Option<File>,
}

impl PurseJournal {
    pub fn new(folder: &Path) -> PurseJournal {
        PurseJournal {
            file: DayFile::new(folder, ["", ".ndjson"]),
            lock_file: folder.join("journal.lock"),
            writer: rand::random(),
            last_read: None,
            holds: HashMap::new(),
            today: DayTotals::default(),
            sizes: HashMap::new(),
        }
    }

    /// Also reads what the others have written. `None` while one of them has the lock.
    pub fn lock_out_others(&mut self) -> Option<Alone> {
        let lock = super::right_of_way::open_lock(&self.lock_file);
        // Any other error means a folder or a file system without locks, where this process's count still holds.
        if let Some(Err(TryLockError::WouldBlock)) = lock.as_ref().map(File::try_lock) {
            return None;
        }
        self.read_others();
        Some(Alone { _lock: lock })
    }

    pub fn fresh(&mut self) -> &PurseJournal {
        if self.last_read.is_none_or(|read| read.elapsed() > FRESH_FOR) {
            self.read_others();
        }
        self
    }

    pub fn held(&self) -> u64 {
        self.holds.values().copied().fold(0, u64::saturating_add)
    }

    pub fn today(&self) -> DayTotals {
        self.today
    }

    pub fn sizes(&self, model: &str) -> &Sizes {
        static UNKNOWN: Sizes = Sizes::new();
        self.sizes.get(model).unwrap_or(&UNKNOWN)
    }

    pub fn has_paid_for(&self, model: &str) -> bool {
        self.sizes.contains_key(model)
    }

    pub fn hold(&mut self, ticket: u64, tokens: u64) {
        self.write(ticket, Entry::Held(tokens));
    }

    pub fn pay(&mut self, ticket: u64, payment: Receipt) {
        if payment.usage.total() > 0 || self.holds.contains_key(&ticket) {
            self.write(ticket, Entry::Paid(payment));
        }
    }

    fn write(&mut self, ticket: u64, entry: Entry) {
        self.turn_to_today();
        let line = Line { version: VERSION, writer: self.writer, ticket, entry };
        // With no disk, this process still counts its own.
        let _ = self.file.append(&serde_json::to_string(&line).unwrap_or_default());
        self.count(line);
    }

    fn turn_to_today(&mut self) {
        if self.file.turn_to_today() {
            self.holds.clear();
            self.today = DayTotals::default();
        }
    }

    fn read_others(&mut self) {
        self.turn_to_today();
        if self.last_read.replace(Instant::now()).is_none() {
            for path in self.file.earlier() {
                for line in self.parse(&std::fs::read(&path).unwrap_or_default(), &path) {
                    if let Entry::Paid(payment) = line.entry {
                        self.learn(payment);
                    }
                }
            }
        }
        let Ok(added) = self.file.read_on() else { return };
        // What is left of a file that was cut has been counted.
        if !added.is_afresh {
            self.parse(&added.lines.concat(), &self.file.path())
                .into_iter()
                .for_each(|line| self.count(line));
        }
    }

    /// The lines of other processes. Since the file is only ever added to, a damaged line can stay in it.
    fn parse(&self, bytes: &[u8], path: &Path) -> Vec<Line> {
        let text = files::decode(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into_owned());
        let read = |text: &str| {
            let line = serde_json::from_str::<Line>(text).ok().filter(|line| line.version == VERSION);
            if line.is_none() {
                let file = path.display();
                stored::report_once(tr!(
                    "{file} has a line that cannot be read. What it says was spent is left out of the day's cost.",
                    "{file} に読めない行があります。その行の使用量は、その日の費用に入りません。"
                ));
            }
            line
        };
        let lines = text.lines().filter(|line| !line.trim().is_empty()).filter_map(read);
        lines.filter(|line| line.writer != self.writer).collect()
    }

    fn count(&mut self, Line { ticket, entry, .. }: Line) {
        match entry {
            Entry::Held(tokens) => drop(self.holds.insert(ticket, tokens)),
            Entry::Paid(payment) => {
                self.holds.remove(&ticket);
                let sum = if payment.is_live { &mut self.today.live } else { &mut self.today.practice };
                *sum = *sum + payment.usage;
                self.learn(payment);
            }
        }
    }

    fn learn(&mut self, Receipt { model, usage, sample, .. }: Receipt) {
        if usage.total() > 0 {
            let sizes = self.sizes.entry(model).or_insert_with(Sizes::new);
            sample.into_iter().for_each(|sample| sizes.add(sample, usage));
        }
    }
}
