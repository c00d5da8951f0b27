//! Reads the served games on from where an earlier reading stopped.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::call_log::{self, LogPosition, LogSpan, Merged};
use super::game_id::GameId;
use super::seat_game::{SeatGame, ViewedCall};
use super::skipped::Skipped;
use super::sorter::GameSorter;
use crate::disk::name_of;
use crate::strategy::Strategy;
use crate::text::digest;
use crate::werewolf::tool::Tool;

/// The newest games are always read again, as another of our seats may yet be called in them.
const NEWEST_GAMES: usize = 4;
/// A game with no result is taken to be over once this many others have begun since its last call.
const ABANDONED_AFTER: usize = 100;
const FINGERPRINT_BYTES: u64 = 1024;

/// All games before it are settled: no later call can belong to them.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    /// By the file's name.
    files: BTreeMap<String, FileMark>,
    /// The calls of settled games that stand after where their file is read on from.
    settled_calls: BTreeSet<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct FileMark {
    read_on_from: LogPosition,
    /// How far the file has been read, and a hash of the bytes just before there.
    end: u64,
    fingerprint: Option<String>,
}

/// One game's calls, of all its seats.
#[derive(Default)]
struct GameCalls {
    spans: Vec<(String, LogSpan)>,
    /// How many games had begun by its last call.
    last_called: usize,
}

impl Bookmark {
    /// Whether the logs have only grown since.
    pub fn holds_in(&self, log_folder: &Path) -> bool {
        let is_unchanged = |(name, mark): (&String, &FileMark)| {
            mark.fingerprint.is_some() && fingerprint(&log_folder.join(name), mark.end) == mark.fingerprint
        };
        self.files.iter().all(is_unchanged)
    }

    /// Like [`super::Selection::seat_games`], for every game after the bookmark. The bookmark is moved on. Gives the
    /// games that are not settled yet, and so will come again.
    pub fn read_on<Kept>(
        &mut self,
        log_folder: &Path,
        reader: Option<&Strategy>,
        on_skip: &dyn Fn(Skipped),
        mut keep: impl FnMut(ViewedCall) -> Kept,
        mut finish: impl FnMut(SeatGame<Kept>),
    ) -> HashSet<GameId> {
        let start_of =
            |file: &Path| self.files.get(&name_of(file)).map(|it| it.read_on_from).unwrap_or_default();
        let records = Merged::new(&call_log::files(log_folder), start_of);
        let rules = Arc::default();
        let mut sorter = GameSorter::default();
        let mut games = IndexMap::<GameId, GameCalls>::new();
        let mut settled = Vec::new();
        let mut games_skipped = 0;
        let mut ends = HashMap::new();
        let mut without_result = HashSet::new();
        let mut finish = |seat_game: SeatGame<Kept>| {
            if seat_game.outcome.is_none() {
                without_result.insert(seat_game.game.clone());
            }
            finish(seat_game);
        };
        for (record, span) in records.filter_map(|read| read.map_err(on_skip).ok()) {
            ends.insert(span.file.clone(), span.end);
            let id = record.id.clone();
            if self.settled_calls.contains(&id) {
                games_skipped += usize::from(record.tool == Tool::Result.name());
                settled.push((id, span));
            } else if let Ok(call) = ViewedCall::new(record, &rules, reader) {
                let seat_game = sorter.place(&call);
                games.entry(seat_game.game.clone()).or_default().spans.push((id, span));
                games[&seat_game.game].last_called = games.len() + games_skipped;
                seat_game.add(call, &mut keep);
                sorter.take_ended().into_iter().for_each(&mut finish);
            }
        }
        sorter.take_all().into_iter().for_each(finish);

        let count = games.len() + games_skipped;
        let mut unsettled = HashSet::new();
        let mut to_read_again = Vec::new();
        for (game, calls) in games {
            let patience = if without_result.contains(&game) { ABANDONED_AFTER } else { NEWEST_GAMES };
            if count - calls.last_called < patience {
                unsettled.insert(game);
                to_read_again.extend(calls.spans.into_iter().map(|(_, span)| span));
            } else {
                settled.extend(calls.spans);
            }
        }
        self.move_on(ends, &to_read_again, settled);
        unsettled
    }

    fn move_on(
        &mut self,
        ends: HashMap<Arc<Path>, LogPosition>,
        to_read_again: &[LogSpan],
        settled: Vec<(String, LogSpan)>,
    ) {
        for (file, end) in ends {
            let first = to_read_again.iter().filter(|span| span.file == file).map(|span| span.start).min();
            let fingerprint = fingerprint(&file, end.offset);
            let mark = FileMark { read_on_from: first.unwrap_or(end), end: end.offset, fingerprint };
            self.files.insert(name_of(&file), mark);
        }
        let comes_again = |span: &LogSpan| span.start >= self.files[&name_of(&span.file)].read_on_from;
        self.settled_calls =
            settled.into_iter().filter(|(_, span)| comes_again(span)).map(|(id, _)| id).collect();
    }
}

fn fingerprint(path: &Path, end: u64) -> Option<String> {
    let mut bytes = vec![0; end.min(FINGERPRINT_BYTES) as usize];
    let mut file = File::open(path).ok()?;
    file.seek(SeekFrom::Start(end - bytes.len() as u64)).ok()?;
    file.read_exact(&mut bytes).ok()?;
    Some(digest(bytes))
}
