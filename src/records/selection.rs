//! Finds recorded calls, wherever they are kept.

use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use chrono::{DateTime, Local, TimeDelta};
use itertools::Itertools;

use super::filter::Filter;
use super::game_id::{GameCounts, GameId, WantedGames};
use super::seat_game::{SeatGame, ViewedCall};
use super::skipped::Skipped;
use super::sorter::GameSorter;
use super::sources::{GameFile, RecordFiles, written};
use super::{call_log, practice};
use crate::arena::{Store, store};
use crate::player::CallRecord;
use crate::strategy::Strategy;

/// Some file systems keep a file's time to the nearest two seconds.
const CLOCK_SLACK: TimeDelta = TimeDelta::seconds(2);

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

impl Selection<'_> {
    /// Whether it is every served call of the log folder, and nothing else.
    pub fn is_all_served(&self) -> bool {
        let all =
            Filter { prefers_served: true, skips_fillers: self.filter.skips_fillers, ..Filter::default() };
        self.from.is_none() && self.filter == all && !call_log::files(&self.log_folder).is_empty()
    }

    /// Gives each selected call to `visit`, oldest first. Fails if there is none.
    pub fn each(&self, mut visit: impl FnMut(CallRecord) -> Result<()>) -> Result<()> {
        if self.filter.game.is_some() {
            return self.each_with_game(None, |record, _| visit(record)).map(drop);
        }
        let mut is_found = false;
        for source in self.sources()? {
            self.read(&source, &mut |record| {
                is_found = true;
                visit(record)
            })?;
        }
        if is_found { Ok(()) } else { Err(self.nothing_found()) }
    }

    /// The same, with the game that each call is from. Some, such as `doctor`'s, are from none.
    pub fn each_with_game(
        &self,
        reader: Option<&Strategy>,
        mut visit: impl FnMut(CallRecord, Option<GameId>) -> Result<()>,
    ) -> Result<GameCounts> {
        let visit = |call: Result<(ViewedCall, &mut SeatGame<()>), _>| match call {
            Ok((call, seat_game)) => visit(call.record, Some(seat_game.game.clone())),
            Err(record) => visit(record, None),
        };
        self.sort_into_games(reader, visit, drop)
    }

    /// Gives each seat's game to `finish` as it ends, with what `keep` makes of its selected calls. Calls are read
    /// as the strategy `reader` says.
    pub fn seat_games<Kept>(
        &self,
        reader: Option<&Strategy>,
        mut keep: impl FnMut(ViewedCall) -> Kept,
        mut finish: impl FnMut(SeatGame<Kept>),
    ) -> Result<GameCounts> {
        let add = |call: Result<(ViewedCall, &mut SeatGame<Kept>), _>| {
            if let Ok((call, seat_game)) = call {
                seat_game.add(call, &mut keep);
            }
            Ok(())
        };
        self.sort_into_games(reader, add, |seat_game| {
            if !seat_game.calls.is_empty() {
                finish(seat_game);
            }
        })
    }

    /// Calls that are not selected are sorted too, so that no filter changes a game's id.
    fn sort_into_games<Kept>(
        &self,
        reader: Option<&Strategy>,
        mut visit: impl FnMut(Result<(ViewedCall, &mut SeatGame<Kept>), CallRecord>) -> Result<()>,
        mut finish: impl FnMut(SeatGame<Kept>),
    ) -> Result<GameCounts> {
        let mut sorter = GameSorter::default();
        let mut wanted = self.filter.game.as_deref().map(WantedGames::new);
        let mut is_found = false;
        for source in self.sources()? {
            source.read(&self.filter, self.on_skip, &mut |record, rules| {
                let is_unwanted = |record: &CallRecord| {
                    wanted.as_ref().is_some_and(|it| !it.may_hold(record.game.as_deref()))
                };
                // A reader may find an id where none was recorded.
                if reader.is_none_or(|it| it.reader.is_none()) && is_unwanted(&record) {
                    return Ok(());
                }
                let call = ViewedCall::new(record, rules, reader);
                let record = call.as_ref().map_or_else(|record| &**record, |call| &call.record);
                if is_unwanted(record) {
                    return Ok(());
                }
                let is_admitted = self.filter.admits(record);
                let (is_wanted, call) = match call {
                    Ok(call) => {
                        let seat_game = sorter.place(&call);
                        let is_wanted =
                            wanted.as_mut().is_none_or(|it| it.holds(&seat_game.game, &call.record.id));
                        (is_wanted, Ok((call, seat_game)))
                    }
                    Err(record) => (wanted.is_none() || record.game == self.filter.game, Err(*record)),
                };
                if is_admitted && is_wanted {
                    is_found = true;
                    visit(call)?;
                }
                sorter.take_ended().into_iter().for_each(&mut finish);
                Ok(())
            })?;
        }
        sorter.take_all().into_iter().for_each(finish);
        if is_found { Ok(sorter.counts) } else { Err(self.nothing_found()) }
    }

    /// Reads from the newest file back, and no further than it must: the logs may hold a gigabyte.
    pub fn latest(&self, limit: usize) -> Result<Latest> {
        // One more than is wanted shows that there are more. An id matches one call only.
        let wanted = if self.filter.call.is_some() { 1 } else { limit.saturating_add(1) };
        let mut records = if self.filter.game.is_some() {
            tail(wanted, |visit| self.each(visit))?
        } else {
            self.newest(wanted)?
        };
        let has_more = records.len() > limit;
        records.drain(..records.len().saturating_sub(limit));
        if records.is_empty() { Err(self.nothing_found()) } else { Ok(Latest { records, has_more }) }
    }

    fn newest(&self, wanted: usize) -> Result<Vec<CallRecord>> {
        let mut records = Vec::new();
        for source in self.sources()?.iter().rev() {
            let room = wanted - records.len();
            if room == 0 {
                break;
            }
            let earlier = match source {
                RecordFiles::Served(files) => self.latest_served(files, room)?,
                _ => tail(room, |visit| self.read(source, visit))?,
            };
            records.splice(..0, earlier);
        }
        Ok(records)
    }

    /// When the newest served calls that fill about this many bytes began. `None` if that is all of them.
    pub fn start_of_newest(&self, bytes: u64) -> Option<DateTime<Local>> {
        let sources = self.sources().ok()?;
        let files = sources
            .iter()
            .filter_map(|source| if let RecordFiles::Served(files) = source { Some(files) } else { None });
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
            let last = tail(limit, |visit| self.read(&RecordFiles::Served(vec![file.clone()]), visit))?;
            kept = last.into_iter().merge_by(kept, |one, other| one.time <= other.time).collect();
            kept.drain(..kept.len().saturating_sub(limit));
        }
        Ok(kept)
    }

    fn read(&self, source: &RecordFiles, visit: Visit) -> Result<()> {
        source.read(&self.filter, self.on_skip, &mut |record, _| {
            if self.filter.admits(&record) { visit(record) } else { Ok(()) }
        })
    }

    /// The logs of served calls and the newest practice run, or what is asked for.
    fn sources(&self) -> Result<Vec<RecordFiles>> {
        match &self.from {
            Some(folder) if folder.is_dir() => return RecordFiles::in_folder(folder),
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
            return Ok(vec![RecordFiles::Practice(GameFile::new(&file))]);
        }
        let last_written = |files: &[PathBuf]| files.last().map(|file| written(file));
        let served = call_log::files(&self.log_folder);
        if self.filter.prefers_served && !served.is_empty() {
            return Ok(vec![RecordFiles::Served(served)]);
        }
        let played = runs.runs().map(|run| run.games()).max_by_key(|games| last_written(games));
        let played = played.unwrap_or_default();
        let place = if last_written(&served) < last_written(&played) { 0 } else { played.len() };
        let mut sources = played.iter().map(|file| RecordFiles::Practice(GameFile::new(file))).collect_vec();
        sources.insert(place, RecordFiles::Served(served));
        Ok(sources)
    }

    fn nothing_found(&self) -> anyhow::Error {
        let folder = self.from.as_ref().unwrap_or(&self.log_folder).display();
        anyhow!(tr!(
            "no recorded call in {folder} matches. `jinro serve` and `jinro play` record them.",
            "{folder} に、当てはまる記録がありません。記録は jinro serve や jinro play で作られます。"
        ))
    }
}

type Visit<'v> = &'v mut dyn FnMut(CallRecord) -> Result<()>;

/// The last of the records that `read` gives.
fn tail(limit: usize, read: impl FnOnce(Visit) -> Result<()>) -> Result<Vec<CallRecord>> {
    let mut tail = VecDeque::new();
    read(&mut |record| {
        tail.push_back(record);
        tail.drain(..tail.len().saturating_sub(limit));
        Ok(())
    })?;
    Ok(tail.into())
}
