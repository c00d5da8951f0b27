//! What went wrong on the way to an answer that did arrive.

use serde::Serialize;

use crate::player::{Attempt, CallRecord, Source, Stage};

#[derive(Clone)]
pub struct Mishap {
    pub kind: MishapKind,
    pub cause: String,
}

/// The worst first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum MishapKind {
    /// No request got a reply, so the fallback answered.
    Unanswered,
    /// The fallback answered for another reason, such as a failing template or the daily limit.
    Fallback,
    Backup,
    /// A request failed, and a later one was answered.
    Retried,
}

impl Mishap {
    pub fn of(record: &CallRecord) -> Option<Mishap> {
        let attempts = || record.attempts.iter().filter(|it| it.stage == Stage::Answer);
        let got_no_reply = |attempt: &&Attempt| attempt.failure.is_some() && attempt.reply.is_empty();
        let first_failure = attempts().find(got_no_reply).and_then(|it| it.failure.clone());
        let (kind, cause) = match record.source {
            Source::Fallback if first_failure.is_some() && attempts().all(|it| got_no_reply(&it)) => {
                (MishapKind::Unanswered, record.cause.clone())
            }
            Source::Fallback => (MishapKind::Fallback, record.cause.clone()),
            Source::Model if attempts().any(Attempt::is_backups_answer) => {
                (MishapKind::Backup, attempts().find_map(|it| it.failure.clone()))
            }
            Source::Model => (MishapKind::Retried, Some(first_failure?)),
            _ => return None,
        };
        Some(Mishap { kind, cause: cause.unwrap_or_default() })
    }
}
