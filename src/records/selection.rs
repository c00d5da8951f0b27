//! Finds recorded calls, wherever they are kept.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};
use chrono::{DateTime, Local, TimeDelta};
use itertools::Itertools;

use super::call_log::{self, Merged, cannot_read};
use super::skipped::Skipped;
use super::{aiwolf, practice};
use crate::aiwolf::GameLog;
use crate::arena::{FILLER, GameRecord, Store, store};
use crate::files::{decode, read_text};
use crate::player::{CallRecord, Source};
use crate::werewolf::role::Role;

/// Some file systems keep a file's time to the nearest two seconds.
const CLOCK_SLACK: TimeDelta = TimeDelta::seconds(2);
/// Both kinds of game start with this much ASCII, even in UTF-16.
const START_BYTES: u64 = 26;

/// What is given must match.
#[derive(Default)]
pub struct Filter {
    pub call: Option<String>,
    pub game: Option<String>,
    pub tool: Option<String>,
    pub role: Option<Role>,
    pub seat: Option<String>,
    pub day: Option<u32>,
    pub strategy: Option<String>,
    /// Like `game`, but lets through the calls that name none.
    pub perhaps_game: Option<String>,
    /// Leaves out practice games, where calls have been served.
    pub prefers_served: bool,
    /// Only calls that ended in a fallback or an error.
    pub only_fallbacks: bool,
    /// Leaves out the seats that only filled a practice table, unless one is asked for.
    pub skips_fillers: bool,
}

pub struct Selection<'a> {
    pub log_folder: PathBuf,
    /// A file or a folder to read in place of the log folder.
    pub from: Option<PathBuf>,
    pub filter: Filter,
    /// Hears of all that cannot be read.
    pub on_skip: &'a dyn Fn(Skipped),
}

/// The last few of the selected calls, oldest first.
pub struct Latest {
    pub records: Vec<CallRecord>,
    pub has_more: bool,
}

/// Files whose calls are read together.
enum RecordFiles {
    Served(Vec<PathBuf>),
    Practice(PathBuf),
    Aiwolf(PathBuf),
}

impl Selection<'_> {
    /// Gives each selected call to `visit`, oldest first. Fails if there is none.
    pub fn each(&self, mut visit: impl FnMut(CallRecord) -> Result<()>) -> Result<()> {
        let mut is_found = false;
        for shelf in self.shelves()? {
            self.read(&shelf, &mut |record| {
                is_found = true;
                visit(record)
            })?;
        }
        if is_found { Ok(()) } else { Err(self.nothing_found()) }
    }

    /// Reads from the newest file back, and no further than it must: the logs may hold a gigabyte.
    pub fn latest(&self, limit: usize) -> Result<Latest> {
        // One more than is wanted shows that there are more. An id is had by one call only.
        let wanted = if self.filter.call.is_some() { 1 } else { limit.saturating_add(1) };
        let mut records = Vec::new();
        for shelf in self.shelves()?.iter().rev() {
            let room = wanted - records.len();
            if room == 0 {
                break;
            }
            let earlier = match shelf {
                RecordFiles::Served(files) => self.latest_served(files, room)?,
                _ => self.tail(shelf, room)?,
            };
            records.splice(..0, earlier);
        }
        let has_more = records.len() > limit;
        records.drain(..records.len().saturating_sub(limit));
        if records.is_empty() { Err(self.nothing_found()) } else { Ok(Latest { records, has_more }) }
    }

    /// When the newest served calls that fill about this many bytes began. `None` if that is all of them.
    pub fn start_of_newest(&self, bytes: u64) -> Option<DateTime<Local>> {
        let shelves = self.shelves().ok()?;
        let files = shelves
            .iter()
            .filter_map(|shelf| if let RecordFiles::Served(files) = shelf { Some(files) } else { None });
        let mut room = bytes;
        for file in files.flatten().sorted_by_cached_key(|file| written(file)).rev() {
            let size = file.metadata().ok()?.len();
            if size > room {
                return Some(call_log::Records::open(file, size - room).ok()?.flatten().next()?.time);
            }
            room -= size;
        }
        None
    }

    fn latest_served(&self, files: &[PathBuf], limit: usize) -> Result<Vec<CallRecord>> {
        let mut kept: Vec<CallRecord> = Vec::new();
        for file in files.iter().sorted_by_cached_key(|file| written(file)).rev() {
            let is_too_old = |oldest: &CallRecord| written(file) + CLOCK_SLACK < oldest.time;
            if kept.len() == limit && (self.filter.call.is_some() || is_too_old(&kept[0])) {
                break;
            }
            let tail = self.tail(&RecordFiles::Served(vec![file.clone()]), limit)?;
            kept = tail.into_iter().merge_by(kept, |one, other| one.time <= other.time).collect();
            kept.drain(..kept.len().saturating_sub(limit));
        }
        Ok(kept)
    }

    fn tail(&self, shelf: &RecordFiles, limit: usize) -> Result<Vec<CallRecord>> {
        let mut tail = VecDeque::new();
        self.read(shelf, &mut |record| {
            tail.push_back(record);
            tail.drain(..tail.len().saturating_sub(limit));
            Ok(())
        })?;
        Ok(tail.into())
    }

    fn read(&self, shelf: &RecordFiles, visit: &mut dyn FnMut(CallRecord) -> Result<()>) -> Result<()> {
        let mut offer = |record| if self.filter.admits(&record) { visit(record) } else { Ok(()) };
        match shelf {
            RecordFiles::Served(files) => {
                Merged::new(files).filter_map(|read| read.map_err(self.on_skip).ok()).try_for_each(offer)?;
            }
            RecordFiles::Practice(file) => match store::read(file) {
                Ok(game) => {
                    let skips = self.filter.skips_fillers_of(&game);
                    for record in practice::records(&game, &store::game_id(file)) {
                        if !(skips && record.strategy == FILLER) {
                            offer(record)?;
                        }
                    }
                }
                Err(why) => (self.on_skip)(Skipped::File(why)),
            },
            RecordFiles::Aiwolf(file) => match read_text(file) {
                Ok(text) => {
                    let log = GameLog::parse(&text);
                    for &line in &log.skipped {
                        (self.on_skip)(Skipped::Damaged { file: file.clone(), line });
                    }
                    aiwolf::records(&log, &store::game_id(file), written(file)).try_for_each(offer)?;
                }
                Err(why) => (self.on_skip)(Skipped::File(anyhow!(why))),
            },
        }
        Ok(())
    }

    /// The logs of served calls and the newest practice run, or what is asked for.
    fn shelves(&self) -> Result<Vec<RecordFiles>> {
        match &self.from {
            Some(folder) if folder.is_dir() => return shelves_in(folder),
            Some(file) => return Ok(vec![RecordFiles::of(file)?]),
            None => {}
        }
        let runs = Store::new(&self.log_folder);
        let holding = |call: &String| {
            let mut games = runs.runs().flat_map(|run| run.games());
            games.find(|file| call.starts_with(&practice::id_prefix(&store::game_id(file))))
        };
        let Filter { call, game, .. } = &self.filter;
        if let Some(file) = call.as_ref().and_then(holding).or_else(|| runs.find(game.as_ref()?)) {
            return Ok(vec![RecordFiles::Practice(file)]);
        }
        let last_written = |files: &[PathBuf]| files.last().map(|file| written(file));
        let served = call_log::files(&self.log_folder);
        if self.filter.prefers_served && !served.is_empty() {
            return Ok(vec![RecordFiles::Served(served)]);
        }
        let played = runs.runs().map(|run| run.games()).max_by_key(|games| last_written(games));
        let played = played.unwrap_or_default();
        let place = if last_written(&served) < last_written(&played) { 0 } else { played.len() };
        let mut shelves = played.into_iter().map(RecordFiles::Practice).collect_vec();
        shelves.insert(place, RecordFiles::Served(served));
        Ok(shelves)
    }

    fn nothing_found(&self) -> anyhow::Error {
        let folder = self.from.as_ref().unwrap_or(&self.log_folder).display();
        anyhow!(tr!(
            "no recorded call in {folder} matches. `jinro serve` and `jinro play` record them.",
            "{folder} に、当てはまる記録がありません。記録は jinro serve や jinro play で作られます。"
        ))
    }
}

impl RecordFiles {
    /// A file is known by how it starts, since people rename them.
    fn of(path: &Path) -> Result<RecordFiles> {
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(START_BYTES).read_to_end(&mut start))
            .map_err(|error| cannot_read(path, error))?;
        let start = decode(&start).unwrap_or_default();
        Ok(if GameRecord::recognises(&start) {
            RecordFiles::Practice(path.to_owned())
        } else if GameLog::recognises(&start) {
            RecordFiles::Aiwolf(path.to_owned())
        } else {
            RecordFiles::Served(vec![path.to_owned()])
        })
    }
}

fn shelves_in(folder: &Path) -> Result<Vec<RecordFiles>> {
    let is_record = |name: &str| name.ends_with(".jsonl") || name.ends_with(".log");
    let (mut shelves, mut served) = (Vec::new(), Vec::new());
    for file in crate::disk::oldest_first(folder, is_record).into_iter().map(|(file, _)| file).sorted() {
        match RecordFiles::of(&file)? {
            // Any program's output may be called `.log`.
            RecordFiles::Served(_) if file.extension().is_some_and(|ending| ending == "log") => {}
            RecordFiles::Served(files) => served.extend(files),
            game => shelves.push(game),
        }
    }
    if !served.is_empty() {
        shelves.push(RecordFiles::Served(served));
    }
    // A folder with no records of its own may be one of sets or runs.
    if shelves.is_empty() {
        let entries = folder.read_dir().into_iter().flatten().flatten();
        for inner in
            entries.filter(|it| it.file_type().is_ok_and(|kind| kind.is_dir())).map(|it| it.path()).sorted()
        {
            shelves.extend(shelves_in(&inner)?);
        }
    }
    Ok(shelves)
}

impl Filter {
    fn admits(&self, record: &CallRecord) -> bool {
        self.call.as_ref().is_none_or(|id| record.id == *id)
            && self.game.as_ref().is_none_or(|id| record.game.as_ref() == Some(id))
            && self.seat.as_ref().is_none_or(|name| record.seat.as_ref() == Some(name))
            && self.tool.as_ref().is_none_or(|tool| record.tool == *tool)
            && self.role.is_none_or(|role| record.role.as_deref().and_then(Role::parse) == Some(role))
            && self
                .perhaps_game
                .as_ref()
                .zip(record.game.as_ref())
                .is_none_or(|(wanted, game)| wanted == game)
            && self.strategy.as_ref().is_none_or(|name| is_of(record, name))
            && self.day.is_none_or(|day| record.day == day)
            && (!self.only_fallbacks
                || matches!(record.source, Source::Fallback | Source::Error | Source::Lost))
    }

    fn skips_fillers_of(&self, game: &GameRecord) -> bool {
        let has_others = game.header.labels.iter().any(|label| label != FILLER);
        self.skips_fillers
            && self.seat.is_none()
            && self.strategy.is_none()
            && self.call.is_none()
            && has_others
    }
}

/// A served call bears its strategy's `name` and version, and a practice game's its file.
fn is_of(record: &CallRecord, name: &str) -> bool {
    let file = Path::new(&record.strategy);
    record.strategy == name
        || record.strategy_version == name
        || file.file_stem().is_some_and(|stem| stem == name)
}

fn written(file: &Path) -> DateTime<Local> {
    file.metadata().and_then(|metadata| metadata.modified()).unwrap_or(SystemTime::UNIX_EPOCH).into()
}
