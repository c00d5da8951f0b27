//! The newest served calls in brief, kept up with as the logs grow.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chrono::{DateTime, Local};
use serde::Serialize;

use super::call_log::{self, Records};
use super::game_id::GameId;
use super::mishap::Mishap;
use super::seat_game::ViewedCall;
use super::sorter::GameSorter;
use crate::model::Usage;
use crate::player::{CallRecord, Source};
use crate::strategy::Strategy;
use crate::text::excerpt;

const KEPT_CALLS: usize = 500;
/// The most unread log that one update reads. Anything older is skipped.
const LOOK_BACK_BYTES: u64 = 16 << 20;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CallSummary {
    pub id: String,
    pub time: DateTime<Local>,
    /// The game's own id.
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
    #[serde(skip)]
    pub mishap: Option<Mishap>,
}

impl CallSummary {
    pub fn new(record: CallRecord, game: Option<String>) -> CallSummary {
        let mishap = Mishap::of(&record);
        let CallRecord { id, time, seat, role, day, tool, source, cause, seconds, usage, answer, .. } =
            record;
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
            mishap,
        }
    }
}

/// The whole record stays on disk until it is asked for.
struct Row {
    summary: CallSummary,
    game: Option<GameId>,
    file: PathBuf,
    offset: u64,
}

pub struct Feed {
    folder: PathBuf,
    /// Oldest first.
    rows: Vec<Row>,
    /// For each file, where its next record will start.
    cursors: HashMap<PathBuf, u64>,
    games: GameSorter<()>,
    /// The strategy whose reader the calls are read with.
    reader: Option<Arc<Strategy>>,
}

/// A call that has been read, and is not yet sorted into its game.
struct NewCall {
    time: DateTime<Local>,
    mishap: Option<Mishap>,
    call: Result<ViewedCall, Box<CallRecord>>,
    file: PathBuf,
    offset: u64,
}

impl Feed {
    pub fn new(log_folder: &Path) -> Feed {
        Feed {
            folder: log_folder.to_owned(),
            rows: Vec::new(),
            cursors: HashMap::new(),
            games: GameSorter::default(),
            reader: None,
        }
    }

    /// Starts again if `strategy` has another reader than the calls were read with.
    pub fn read_as(&mut self, strategy: &Arc<Strategy>) -> &mut Feed {
        let source_of = |strategy: &Arc<Strategy>| strategy.reader.as_ref().map(|it| it.source.clone());
        if self.reader.as_ref().and_then(source_of) != source_of(strategy) {
            *self = Feed {
                reader: strategy.reader.as_ref().map(|_| strategy.clone()),
                ..Feed::new(&self.folder)
            };
        }
        self
    }

    /// Newest first.
    pub fn latest(&mut self) -> impl Iterator<Item = &CallSummary> {
        self.catch_up();
        self.rows.iter().rev().map(|row| &row.summary)
    }

    /// One of the latest calls in full, unless its file has been deleted since.
    pub fn record(&mut self, id: &str) -> Option<CallRecord> {
        self.catch_up();
        let row = self.rows.iter().find(|row| row.summary.id == id)?;
        Records::open(&row.file, row.offset).ok()?.next()?.ok()
    }

    fn catch_up(&mut self) {
        let mut new_calls = self.read_new_calls();
        if new_calls.is_empty() {
            return;
        }
        new_calls.sort_by_key(|new| new.time);
        for NewCall { call, mishap, file, offset, .. } in new_calls {
            let game = call.as_ref().ok().map(|call| self.games.place(call).game.clone());
            self.games.take_ended();
            let record = call.map_or_else(|record| *record, |call| call.record);
            let given = record.game.clone();
            let summary = CallSummary { mishap, ..CallSummary::new(record, given) };
            self.rows.push(Row { summary, game, file, offset });
        }
        self.rows.sort_by_key(|row| row.summary.time);
        self.rows.drain(..self.rows.len().saturating_sub(KEPT_CALLS));
        for row in &mut self.rows {
            if let Some(game) = &row.game {
                row.summary.game = Some(self.games.counts.shortest(game));
            }
        }
    }

    fn read_new_calls(&mut self) -> Vec<NewCall> {
        let cursors = std::mem::take(&mut self.cursors);
        let mut room = LOOK_BACK_BYTES;
        let mut new_calls = Vec::new();
        for file in call_log::files(&self.folder).into_iter().rev() {
            let size = file.metadata().map_or(0, |metadata| metadata.len());
            let start = size.saturating_sub(room).max(cursors.get(&file).copied().unwrap_or(0));
            room -= size.saturating_sub(start);
            let next =
                if start < size { read(&file, start, self.reader.as_deref(), &mut new_calls) } else { start };
            self.cursors.insert(file, next);
        }
        new_calls
    }
}

/// Gives the offset at which the next read should start.
fn read(file: &Path, start: u64, reader: Option<&Strategy>, new_calls: &mut Vec<NewCall>) -> u64 {
    let Ok(mut records) = Records::open(file, start) else { return start };
    while let Some(record) = records.next()
        && !records.is_in_mid_line()
    {
        let Ok(record) = record else { continue };
        let time = record.time;
        let mishap = Mishap::of(&record);
        // The prompts and the arguments are most of a record, and are read again when it is wanted whole.
        let record = CallRecord { messages: Arc::default(), attempts: Vec::new(), ..record };
        let mut call = ViewedCall::new(record, &Arc::default(), reader);
        if let Ok(call) = &mut call {
            call.record.arguments = Arc::default();
        }
        new_calls.push(NewCall { time, mishap, call, file: file.to_owned(), offset: records.offset });
    }
    records.offset
}
