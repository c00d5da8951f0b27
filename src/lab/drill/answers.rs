//! Answers that were paid for, kept by their request: a file each in `logs/drills`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::game::Speech;
use crate::model::Usage;
use crate::player::{CallRecord, Source};
use crate::settings::Settings;
use crate::stored::{self, Versioned};

/// About a hundred drills.
const KEPT_ANSWERS: usize = 20_000;

/// With no disk, an answer is still not paid for twice by one process.
static UNWRITTEN: Mutex<BTreeMap<PathBuf, Answer>> = Mutex::new(BTreeMap::new());

#[derive(Clone, Serialize, Deserialize)]
pub struct Answer {
    pub text: String,
    pub source: Source,
    pub analysis: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub meant: Option<serde_json::Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<String>,
    /// Why a speech was stopped, or a fallback answered.
    pub cause: Option<String>,
    pub was_stopped: bool,
    pub usage: Usage,
    /// The model was to be asked, and no reply came at all. An outage may end, so this is not cached.
    #[serde(skip)]
    pub is_unheard: bool,
    /// It was asked just now, and not kept from before.
    #[serde(skip)]
    pub is_fresh: bool,
}

impl Versioned for Answer {
    const VERSION: u64 = 1;
}

pub struct KeptAnswers {
    folder: PathBuf,
}

impl Answer {
    pub fn speech(&self) -> Speech<'_> {
        Speech {
            text: &self.text,
            meant: self.meant.as_ref(),
            analysis: &self.analysis,
            policy: "",
            allowed: &self.allowed,
        }
    }

    pub fn of(record: &CallRecord, settings: &Settings) -> Answer {
        let last_reply = record.attempts.last().map(|attempt| &attempt.reply);
        Answer {
            text: settings.scrub(record.answer.clone()),
            source: record.source,
            analysis: settings.scrub(record.analysis.clone()),
            meant: record.scrubbed_meant(settings),
            allowed: record.allowed.clone(),
            cause: record.cause.clone().map(|cause| settings.scrub(cause)),
            was_stopped: record.attempts.iter().any(|attempt| attempt.stopped.is_some()),
            usage: record.usage,
            is_fresh: true,
            is_unheard: record.source == Source::Fallback && last_reply.is_none_or(String::is_empty),
        }
    }
}

impl KeptAnswers {
    pub fn open(log_folder: &Path) -> KeptAnswers {
        let folder = log_folder.join("drills");
        disk::keep_newest(&folder, KEPT_ANSWERS, |name| {
            name.starts_with("answer-") && name.ends_with(".json")
        });
        KeptAnswers { folder }
    }

    pub fn get(&self, key: &str) -> Option<Answer> {
        let path = self.path(key);
        stored::read(&path).or_else(|| UNWRITTEN.lock().get(&path).cloned())
    }

    pub fn keep(&self, key: &str, answer: &Answer) {
        let path = self.path(key);
        if stored::write(&path, answer).is_err() {
            UNWRITTEN.lock().insert(path, Answer { is_fresh: false, ..answer.clone() });
        }
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("answer-{key}.json"))
    }
}
