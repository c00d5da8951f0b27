//! Answers that were paid for, kept by their request: a file each in `logs/drills`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::disk;
use crate::game::Speech;
use crate::model::{Usage, is_gateway_error};
use crate::player::{CallRecord, Source, Stage};
use crate::settings::Settings;
use crate::stored::{self, Versioned};
use crate::text::excerpt;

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
    /// It is known that the model itself gave it. Earlier releases also kept what came of an outage.
    #[serde(default)]
    pub is_own: bool,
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
            is_own: true,
        }
    }
}

/// Why the record shows an outage, and not what the strategy makes of its model. It has this many steps of `think`.
pub fn outage(record: &CallRecord, thoughts: usize) -> Option<String> {
    let attempts = &record.attempts;
    let taken = || attempts.iter().filter(|it| it.failure.is_none());
    let first_failure = || attempts.iter().find_map(|it| it.failure.clone()).or(record.cause.clone());
    let gateway_error = attempts.iter().map(|it| &it.reply).find(|reply| is_gateway_error(reply));
    if attempts.iter().any(|it| it.is_backup && !it.reply.is_empty()) {
        let why = first_failure().unwrap_or_default();
        Some(tr!("the backup model answered: {why}", "予備のモデルが答えました: {why}"))
    } else if let Some(error) = gateway_error.filter(|_| record.source != Source::Model) {
        Some(excerpt(error, 200))
    } else if record.source != Source::Model && attempts.last().is_none_or(|it| it.reply.is_empty()) {
        Some(record.cause.clone().unwrap_or_default())
    } else if taken().filter(|it| it.stage == Stage::Think).count() < thoughts {
        Some(format!("think: {}", first_failure().unwrap_or_default()))
    } else {
        None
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
        let is_sound = |it: &Answer| {
            let has_thought = it.cause.as_ref().is_none_or(|cause| !cause.starts_with("think: "));
            it.is_own || has_thought && (it.source == Source::Model || it.was_stopped)
        };
        stored::read(&path).filter(is_sound).or_else(|| UNWRITTEN.lock().get(&path).cloned())
    }

    pub fn keep(&self, key: &str, answer: &Answer) {
        let path = self.path(key);
        if stored::write(&path, answer).is_err() {
            UNWRITTEN.lock().insert(path, Answer { is_fresh: false, ..answer.clone() });
        }
    }

    pub fn forget(&self, key: &str) {
        let _ = std::fs::remove_file(self.path(key));
        UNWRITTEN.lock().remove(&self.path(key));
    }

    fn path(&self, key: &str) -> PathBuf {
        self.folder.join(format!("answer-{key}.json"))
    }
}
