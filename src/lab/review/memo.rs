//! The results of one game's play-outs, kept so that they are worked out once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::call::PlayedGame;
use crate::disk;
use crate::stored::{self, Versioned};
use crate::text::digest;

/// All that is here can be worked out again.
pub const FOLDER: &str = "reviews";
/// Raise it whenever a game would be judged otherwise than before.
pub const METHOD: u32 = 1;
const PREFIX: &str = "playouts-";
const KEPT_GAMES: usize = 20_000;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Results {
    by_question: BTreeMap<String, Value>,
}

impl Versioned for Results {
    const VERSION: u64 = 1;
}

pub struct KeptPlayouts {
    /// `None` where there is no log folder: a look at somebody's logs makes none.
    file: Option<PathBuf>,
    results: Results,
    has_grown: bool,
}

impl KeptPlayouts {
    pub fn of(game: &PlayedGame, log_folder: &Path) -> KeptPlayouts {
        let answers = game.calls.iter().map(|it| (&it.record.id, &it.record.answer)).collect_vec();
        let key = digest(format!("{METHOD} {answers:?} {:?} {:?}", game.view, game.cast()));
        let file = log_folder.is_dir().then(|| log_folder.join(FOLDER).join(format!("{PREFIX}{key}.json")));
        KeptPlayouts {
            results: file.as_deref().and_then(stored::read).unwrap_or_default(),
            file,
            has_grown: false,
        }
    }

    pub fn recall<T: Serialize + DeserializeOwned>(
        &mut self,
        question: &str,
        work_out: impl FnOnce() -> T,
    ) -> T {
        if let Some(known) = self.results.by_question.get(question).and_then(|it| T::deserialize(it).ok()) {
            return known;
        }
        let result = work_out();
        self.results.by_question.insert(question.to_owned(), serde_json::json!(result));
        self.has_grown = true;
        result
    }

    /// A failed write only costs time.
    pub fn save(self) {
        if let Some(file) = self.file.filter(|_| self.has_grown) {
            let _ = stored::write(&file, &self.results);
        }
    }
}

pub fn drop_the_oldest(log_folder: &Path) {
    disk::keep_newest(&log_folder.join(FOLDER), KEPT_GAMES, |name| name.starts_with(PREFIX));
}
