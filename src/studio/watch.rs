//! The game master's calls, read from the end of the log while a page is looking.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::{Refusal, Reply, Shared, Studio};
use crate::player::{Record, record_files};
use crate::text::excerpt;

const KEPT_CALLS: usize = 500;
/// How far back in the log the first look goes.
const LOOK_BACK_BYTES: u64 = 16 << 20;

#[derive(Default)]
pub struct Calls {
    rows: VecDeque<Row>,
    /// The file last read, and where its next record will start.
    cursor: (PathBuf, u64),
}

/// A call in brief. The whole record stays on disk until it is asked for.
struct Row {
    brief: Value,
    place: (PathBuf, u64),
}

fn reader_at(path: &Path, offset: u64) -> io::Result<BufReader<File>> {
    let mut file = File::open(path)?;
    file.seek(SeekFrom::Start(offset))?;
    Ok(BufReader::new(file))
}

impl Calls {
    fn catch_up(&mut self, folder: &Path) {
        let (mut room, mut unread) = (LOOK_BACK_BYTES, Vec::new());
        for path in record_files(folder).into_iter().rev().take_while(|path| *path >= self.cursor.0) {
            let size = path.metadata().map_or(0, |file| file.len());
            let start = size.saturating_sub(room).max(if path == self.cursor.0 { self.cursor.1 } else { 0 });
            room -= size.saturating_sub(start);
            unread.push((path, start));
        }
        for (path, start) in unread.into_iter().rev() {
            let _ = self.read(path, start);
        }
    }

    fn read(&mut self, path: PathBuf, start: u64) -> io::Result<()> {
        let (mut reader, mut line) = (reader_at(&path, start)?, Vec::new());
        self.cursor = (path, start);
        while reader.read_until(b'\n', &mut line)? > 0 && line.ends_with(b"\n") {
            if let Ok(record) = serde_json::from_slice::<Record>(&line) {
                let Record { id, time, game, seat, role, day, tool, source, cause, seconds, usage, .. } =
                    &record;
                let brief = json!({
                    "id": id, "time": time, "game": game, "seat": seat, "role": role, "day": day, "tool": tool, "source": source,
                    "cause": cause, "seconds": seconds, "usage": usage, "answer": excerpt(&record.answer, 120),
                });
                self.rows.push_back(Row { brief, place: self.cursor.clone() });
                self.rows.drain(..self.rows.len().saturating_sub(KEPT_CALLS));
            }
            self.cursor.1 += line.len() as u64;
            line.clear();
        }
        Ok(())
    }
}

impl Studio {
    /// The newest call in brief.
    pub(super) fn last_call(&self) -> Option<Value> {
        let mut calls = self.calls.lock();
        block_in_place(|| calls.catch_up(self.player.folder()));
        calls.rows.back().map(|row| row.brief.clone())
    }

    pub(super) fn record(&self, id: &str) -> Result<Record, Refusal> {
        let place =
            self.calls.lock().rows.iter().find(|row| row.brief["id"] == id).map(|row| row.place.clone());
        let line = place.and_then(|(path, offset)| reader_at(&path, offset).ok()?.lines().next()?.ok());
        Ok(serde_json::from_str(&line.ok_or_else(|| {
            tr!("that call is no longer in the log", "その呼び出しは、もう記録にありません")
        })?)?)
    }
}

#[derive(Deserialize)]
pub struct Id {
    pub id: String,
}

pub async fn calls(State(studio): Shared) -> Reply {
    studio.last_call();
    Ok(Json(studio.calls.lock().rows.iter().rev().map(|row| row.brief.clone()).collect()))
}

pub async fn call(State(studio): Shared, Query(Id { id }): Query<Id>) -> Reply {
    Ok(Json(serde_json::to_value(studio.record(&id)?)?))
}
