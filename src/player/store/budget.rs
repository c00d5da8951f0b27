//! The day's token count. It is a file of appended numbers, so restarts and other processes share it.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use chrono::{Local, NaiveDate};
use parking_lot::{Mutex, MutexGuard};

use crate::disk;
use crate::settings::Settings;

const SETTING: &str = "JINRO_DAILY_TOKENS";

pub struct DailyBudget {
    folder: PathBuf,
    today: Mutex<DayCount>,
}

#[derive(Default)]
struct DayCount {
    date: NaiveDate,
    spent: u64,
    /// How much of the day's file is counted in `spent`.
    read: u64,
}

impl DailyBudget {
    pub fn new(folder: &Path) -> DailyBudget {
        DailyBudget { folder: folder.to_owned(), today: Mutex::default() }
    }

    /// Today's tokens and their limit, where one is set.
    pub fn standing(&self, settings: &Settings) -> Option<(u64, u64)> {
        let limit = settings.number(SETTING)?.ceil() as u64;
        let (mut day, path) = self.today();
        let mut added = String::new();
        let _ = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::Start(day.read)).and_then(|_| file.read_to_string(&mut added))
        });
        let whole = &added[..added.rfind('\n').map_or(0, |end| end + 1)];
        day.read += whole.len() as u64;
        day.spent = whole.lines().filter_map(|line| line.parse().ok()).fold(day.spent, u64::saturating_add);
        Some((day.spent, limit))
    }

    /// Fails, saying so, once the day's budget is spent.
    pub fn check(&self, settings: &Settings) -> Result<(), String> {
        let Some((spent, limit)) = self.standing(settings).filter(|(spent, limit)| spent >= limit) else {
            return Ok(());
        };
        Err(tr!(
            "today's token budget is spent ({spent} of {limit}, {SETTING})",
            "今日のトークン予算を使い切りました（{spent} / {limit}、{SETTING}）"
        ))
    }

    pub fn spend(&self, tokens: u64, settings: &Settings) {
        if tokens == 0 || settings.number(SETTING).is_none() {
            return;
        }
        let (mut day, path) = self.today();
        let append = || -> io::Result<()> {
            std::fs::create_dir_all(&self.folder)?;
            OpenOptions::new()
                .create(true)
                .append(true)
                .open(path)?
                .write_all(format!("{tokens}\n").as_bytes())
        };
        if append().is_err() {
            // With no disk, the budget still holds for as long as the process runs.
            day.spent = day.spent.saturating_add(tokens);
        }
    }

    fn today(&self) -> (MutexGuard<'_, DayCount>, PathBuf) {
        let (mut day, date) = (self.today.lock(), Local::now().date_naive());
        if day.date != date {
            *day = DayCount { date, ..DayCount::default() };
            disk::keep_newest(&self.folder, 7, |name| name.starts_with("tokens-") && name.ends_with(".txt"));
        }
        (day, self.folder.join(format!("tokens-{date}.txt")))
    }
}
