//! What a seat remembers within one game, and the notes that last across games.

use std::collections::BTreeSet;
use std::path::PathBuf;

use indexmap::IndexMap;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::game::Turn;
use crate::player::Mode;
use crate::prose::fit;
use crate::stored::{self, Versioned};
use crate::text::digest;

const MAX_SEATS: usize = 512;
const MAX_MEMOS: usize = 6;
const MAX_MEMO_CHARS: usize = 2000;
const MAX_NOTES_CHARS: usize = 4000;

#[derive(Clone, Serialize, Deserialize)]
struct Memo {
    day: u32,
    last_day: u32,
    /// How many events the game had had.
    events: usize,
    /// The hash of those events.
    #[serde(rename = "mark")]
    trail_hash: Option<u64>,
    /// A game master may use an id again, for another table or deal.
    names: BTreeSet<String>,
    role: Option<usize>,
    text: String,
}

impl Memo {
    /// Whether this call carries on the game that the memo was made in. When unsure, it does not.
    fn precedes(&self, turn: &Turn) -> bool {
        let hash = self.events.checked_sub(1).and_then(|last| turn.trail.get(last));
        let names: BTreeSet<String> = turn.names.iter().cloned().collect();
        let is_same_table = names.is_subset(&self.names) || names.is_superset(&self.names);
        let is_same_role = self.role.zip(turn.role).is_none_or(|(then, now)| then == now);
        is_same_table
            && is_same_role
            && self.day <= turn.day
            && (turn.game.is_some() || hash.is_some() && hash == self.trail_hash.as_ref())
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct SeatFile {
    memos: Vec<Memo>,
}

impl Versioned for SeatFile {
    const VERSION: u64 = 1;
}

pub struct Memory {
    folder: PathBuf,
    mode: Mode,
    /// The least recently written first.
    seats: Mutex<IndexMap<String, Vec<Memo>>>,
    practice_notes: Mutex<Option<String>>,
}

impl Memory {
    pub fn new(folder: PathBuf, mode: Mode) -> Memory {
        Memory { folder, mode, seats: Mutex::default(), practice_notes: Mutex::default() }
    }

    /// The analyses that have not expired, oldest first.
    pub fn recall(&self, turn: &Turn) -> String {
        let memos = self.memos(&self.seats.lock(), turn);
        let live = memos.iter().filter(|memo| memo.precedes(turn) && turn.day <= memo.last_day);
        live.map(|memo| memo.text.as_str()).collect::<Vec<_>>().join("\n\n")
    }

    pub fn remember(&self, turn: &Turn, text: &str, days: u32) {
        let Some(seat) = &turn.seat else { return };
        let mut seats = self.seats.lock();
        let mut memos = self.memos(&seats, turn);
        // With no game id, one key may serve several games at once, each with its own memos.
        memos.retain(|memo| {
            if memo.precedes(turn) {
                turn.day <= memo.last_day
            } else {
                turn.game.is_none() && memo.trail_hash.is_some()
            }
        });
        memos.push(Memo {
            day: turn.day,
            last_day: turn.day.saturating_add(days),
            events: turn.trail.len(),
            trail_hash: turn.trail.last().copied(),
            names: turn.names.iter().cloned().collect(),
            role: turn.role,
            text: fit(text, MAX_MEMO_CHARS),
        });
        memos.drain(..memos.len().saturating_sub(MAX_MEMOS));
        let is_new = seats.shift_remove(seat).is_none();
        seats.insert(seat.clone(), memos.clone());
        if seats.len() > MAX_SEATS {
            seats.shift_remove_index(0);
        }
        // Other calls must not wait for the disk.
        drop(seats);
        if let Some(path) = self.seat_file(seat) {
            let _ = stored::write(&path, &SeatFile { memos });
            if is_new {
                disk::keep_newest(&self.folder, MAX_SEATS, |name| {
                    name.starts_with("seat-") && name.ends_with(".json")
                });
            }
        }
    }

    pub fn forget(&self, turn: &Turn) {
        if let Some(seat) = &turn.seat {
            self.seats.lock().shift_remove(seat);
            let _ = self.seat_file(seat).map(std::fs::remove_file);
        }
    }

    fn memos(&self, seats: &IndexMap<String, Vec<Memo>>, turn: &Turn) -> Vec<Memo> {
        let Some(seat) = &turn.seat else { return Vec::new() };
        let on_disk = || Some(stored::read::<SeatFile>(&self.seat_file(seat)?)?.memos);
        seats.get(seat).cloned().or_else(on_disk).unwrap_or_default()
    }

    /// Names come from other people, so only their hash goes into a path.
    fn seat_file(&self, seat: &str) -> Option<PathBuf> {
        (self.mode == Mode::Serving).then(|| self.folder.join(format!("seat-{}.json", digest(seat))))
    }

    fn notes_file(&self, strategy: &str) -> PathBuf {
        self.folder.join(format!("notes-{}.txt", digest(strategy)))
    }

    /// Read afresh each time, since the author may edit or delete the file.
    pub fn notes(&self, strategy: &str) -> String {
        let stored = || stored::read(&self.notes_file(strategy));
        fit(&self.practice_notes.lock().clone().or_else(stored).unwrap_or_default(), MAX_NOTES_CHARS)
    }

    pub fn set_notes(&self, strategy: &str, notes: &str) {
        let notes = fit(notes, MAX_NOTES_CHARS);
        match self.mode {
            Mode::Serving => drop(stored::write(&self.notes_file(strategy), &notes)),
            Mode::Practice => *self.practice_notes.lock() = Some(notes),
        }
    }
}
