//! The day's token count. It is a file of appended numbers, so restarts and other processes share it.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use chrono::{Local, NaiveDate};
use parking_lot::{Mutex, MutexGuard};

use crate::settings::Settings;
use crate::{disk, stored};

const SETTING: &str = "JINRO_DAILY_TOKENS";
const KEPT_DAYS: usize = 7;

pub struct DailyBudget {
    folder: PathBuf,
    today: Mutex<DayCount>,
}

#[derive(Default)]
struct DayCount {
    date: NaiveDate,
    file: PathBuf,
    /// The sum of the first `bytes_read` of the file.
    in_file: u64,
    bytes_read: u64,
    /// What this process has spent since it last read the file, or could not write to it.
    unread: u64,
    unwritten: u64,
}

impl DailyBudget {
    pub fn new(folder: &Path) -> DailyBudget {
        DailyBudget { folder: folder.to_owned(), today: Mutex::default() }
    }

    /// `None` where no limit is set.
    pub fn left_today(&self, settings: &Settings) -> Option<u64> {
        Some(limit(settings)?.saturating_sub(self.today().spent()))
    }

    /// Fails, saying so, once the day's budget is spent.
    pub fn check(&self, settings: &Settings) -> Result<(), String> {
        let Some(limit) = limit(settings) else { return Ok(()) };
        let spent = self.today().spent();
        if spent < limit {
            return Ok(());
        }
        Err(tr!(
            "today's token budget is spent ({spent} of {limit}, {SETTING})",
            "今日のトークン予算を使い切りました（{spent} / {limit}、{SETTING}）"
        ))
    }

    pub fn spend(&self, tokens: u64, settings: &Settings) {
        if tokens == 0 || limit(settings).is_none() {
            return;
        }
        let mut day = self.today();
        match append(&day.file, tokens) {
            Ok(()) => day.unread = day.unread.saturating_add(tokens),
            // With no disk, the budget still holds for as long as the process runs.
            Err(_) => day.unwritten = day.unwritten.saturating_add(tokens),
        }
    }

    fn today(&self) -> MutexGuard<'_, DayCount> {
        let mut day = self.today.lock();
        let date = Local::now().date_naive();
        if day.date != date {
            *day = DayCount {
                date,
                file: self.folder.join(format!("tokens-{date}.txt")),
                ..DayCount::default()
            };
            disk::keep_newest(&self.folder, KEPT_DAYS, |name| {
                name.starts_with("tokens-") && name.ends_with(".txt")
            });
        }
        day
    }
}

fn limit(settings: &Settings) -> Option<u64> {
    settings.number(SETTING).map(|limit| limit.ceil() as u64)
}

fn append(file: &Path, tokens: u64) -> io::Result<()> {
    std::fs::create_dir_all(disk::folder_of(file))?;
    OpenOptions::new().create(true).append(true).open(file)?.write_all(format!("{tokens}\n").as_bytes())
}

impl DayCount {
    fn spent(&mut self) -> u64 {
        if self.read_new_lines().is_ok() {
            self.unread = 0;
        }
        self.in_file.saturating_add(self.unread).saturating_add(self.unwritten)
    }

    fn read_new_lines(&mut self) -> io::Result<()> {
        let mut file = File::open(&self.file)?;
        if file.metadata()?.len() < self.bytes_read {
            // The user has edited it, and it is counted afresh.
            self.in_file = 0;
            self.bytes_read = 0;
        }
        let mut added = Vec::new();
        file.seek(SeekFrom::Start(self.bytes_read))?;
        file.read_to_end(&mut added)?;
        for line in added.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n")) {
            self.bytes_read += line.len() as u64;
            self.in_file = self.in_file.saturating_add(self.count(line));
        }
        Ok(())
    }

    /// Unlike other stored files, a damaged one is not set aside, since that would lift the limit for the day.
    fn count(&self, line: &[u8]) -> u64 {
        let digits: String = line.iter().copied().map(char::from).filter(char::is_ascii_digit).collect();
        if digits.len() < line.trim_ascii().len() {
            let file = self.file.display();
            stored::report_once(tr!(
                "{file} has a line that is not a plain number. Only its digits are counted, so today's count may be a little off.",
                "{file} に数字以外を含む行があります。その行は数字だけを数えるため、今日の使用量が少しずれているかもしれません。"
            ));
        }
        digits.parse().unwrap_or(0)
    }
}
