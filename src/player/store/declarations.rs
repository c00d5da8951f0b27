//! What a serving seat's speeches meant, for when they come back in later calls.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use lru::LruCache;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::game::Declaration;
use crate::stored::{self, Versioned};
use crate::text::digest;

const MAX_SEATS: NonZeroUsize = NonZeroUsize::new(512).unwrap();
const MAX_SPEECHES: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
struct SpeechFile {
    speeches: Vec<Declaration>,
}

impl Versioned for SpeechFile {
    const VERSION: u64 = 1;
}

pub struct Declarations {
    folder: PathBuf,
    /// Only the seats whose file could not be written.
    unwritten: Mutex<LruCache<String, SpeechFile>>,
}

impl Declarations {
    pub fn new(folder: PathBuf) -> Declarations {
        Declarations { folder, unwritten: Mutex::new(LruCache::sparse(MAX_SEATS)) }
    }

    /// Oldest first. `seat` is a [`Turn::seat`](crate::game::Turn::seat).
    pub fn of(&self, seat: &str) -> Vec<Declaration> {
        let unwritten = self.unwritten.lock().get(seat).cloned();
        unwritten.or_else(|| stored::read(&self.file(seat))).unwrap_or_default().speeches
    }

    /// Notes what the seat's words `text` mean now, which may be nothing that was declared.
    pub fn note(&self, seat: &str, text: &str, declaration: Option<Declaration>) {
        let amended = |mut speeches: Vec<Declaration>| {
            speeches.retain(|earlier| earlier.text != text);
            speeches.extend(declaration.clone());
            speeches.drain(..speeches.len().saturating_sub(MAX_SPEECHES));
            SpeechFile { speeches }
        };
        let file = self.file(seat);
        let is_new = !file.exists();
        let is_on_disk = !self.unwritten.lock().contains(seat);
        let update = |stored: Option<SpeechFile>| Ok(Some(amended(stored.unwrap_or_default().speeches)));
        if !is_on_disk || stored::update(&file, update).is_err() {
            let speeches = amended(self.of(seat));
            self.unwritten.lock().put(seat.to_owned(), speeches);
        } else if is_new {
            disk::keep_newest(&self.folder, MAX_SEATS.get(), |name| {
                name.starts_with("meant-") && name.ends_with(".json")
            });
        }
    }

    /// Names come from other people, so only their hash goes into a path.
    fn file(&self, seat: &str) -> PathBuf {
        self.folder.join(format!("meant-{}.json", digest(seat)))
    }
}
