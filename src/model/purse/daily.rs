//! The day's limit. Its count is a file of appended numbers, so restarts and other processes share it.

use std::path::Path;

use parking_lot::{Mutex, MutexGuard};

use super::day_file::{Added, DayFile};
use crate::settings::Settings;
use crate::stored;

const SETTING: &str = "JINRO_DAILY_TOKENS";
/// Practice may take the day's count this far towards the limit. The rest is the live player's.
pub const PRACTICE_PERCENT: u64 = 50;

pub struct DailyCount(Mutex<Count>);

struct Count {
    file: DayFile,
    /// The sum of what has been read of the file.
    in_file: u64,
    /// What this process has spent since it last read the file, or could not write to it.
    unread: u64,
    unwritten: u64,
}

impl DailyCount {
    pub fn new(log_folder: &Path) -> DailyCount {
        let file = DayFile::new(log_folder, ["tokens-", ".txt"]);
        DailyCount(Mutex::new(Count { file, in_file: 0, unread: 0, unwritten: 0 }))
    }

    /// `held` is set aside for requests in flight. `None` where no limit is set.
    pub fn left_for_practice(&self, held: u64, settings: &Settings) -> Option<u64> {
        let share = limit(settings)?.saturating_mul(PRACTICE_PERCENT) / 100;
        Some(share.saturating_sub(self.today().spent()).saturating_sub(held))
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

    pub fn spend(&self, tokens: u64) {
        let mut day = self.today();
        match day.file.append(&tokens.to_string()) {
            Ok(()) => day.unread = day.unread.saturating_add(tokens),
            // With no disk, the budget still holds for as long as the process runs.
            Err(_) => day.unwritten = day.unwritten.saturating_add(tokens),
        }
    }

    fn today(&self) -> MutexGuard<'_, Count> {
        let mut day = self.0.lock();
        if day.file.turn_to_today() {
            (day.in_file, day.unread, day.unwritten) = (0, 0, 0);
        }
        day
    }
}

pub fn limit(settings: &Settings) -> Option<u64> {
    settings.number(SETTING).map(|limit| limit.ceil() as u64)
}

impl Count {
    fn spent(&mut self) -> u64 {
        if let Ok(Added { is_afresh, lines }) = self.file.read_on() {
            let before = if is_afresh { 0 } else { self.in_file };
            self.in_file = lines.iter().map(|line| self.count(line)).fold(before, u64::saturating_add);
            self.unread = 0;
        }
        self.in_file.saturating_add(self.unread).saturating_add(self.unwritten)
    }

    /// Unlike other stored files, a damaged one is not set aside, since that would lift the limit for the day.
    fn count(&self, line: &[u8]) -> u64 {
        let digits: String = line.iter().copied().map(char::from).filter(char::is_ascii_digit).collect();
        if digits.len() < line.trim_ascii().len() {
            let path = self.file.path();
            let file = path.display();
            stored::report_once(tr!(
                "{file} has a line that is not a plain number. Only its digits are counted, so today's count may be a little off.",
                "{file} に数字以外を含む行があります。その行は数字だけを数えるため、今日の使用量が少しずれているかもしれません。"
            ));
        }
        digits.parse().unwrap_or(0)
    }
}
