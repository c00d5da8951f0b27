//! What is kept of one call: a line of `logs/calls-*.jsonl`.

use std::sync::Arc;

use chrono::{DateTime, Local};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Request;
use crate::game::{Declaration, Speech};
use crate::model::{Message, Usage};
use crate::settings::Settings;
use crate::text::excerpt;

/// A caller that has this in its request's `_meta` is told there who answered, and why.
pub const SOURCE_KEY: &str = "jinro/source";
/// Fields may be added under the same version. Each must then have a default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct CallRecord {
    pub version: u32,
    pub id: String,
    pub time: DateTime<Local>,
    pub tool: String,
    pub game: Option<String>,
    pub seat: Option<String>,
    pub role: Option<String>,
    pub day: u32,
    pub summary: String,
    pub strategy: String,
    pub strategy_version: String,
    /// The answer, or the text of the tool error.
    pub answer: String,
    /// What was sent for it, where the caller spells its targets in another way.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sent: Option<String>,
    pub source: Source,
    /// Why the model did not answer, or what went wrong on the way.
    pub cause: Option<String>,
    pub seconds: f64,
    pub usage: Usage,
    pub analysis: String,
    pub memory: String,
    /// What the model declared that its speech does.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "unknown"))]
    pub meant: Option<Value>,
    /// The same, for earlier speeches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub declared: Vec<Declaration>,
    /// The permissions that held for a speech.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub allowed: Vec<String>,
    /// From [`crate::Turn::beliefs`].
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = "unknown"))]
    pub beliefs: Option<Value>,
    pub attempts: Vec<Attempt>,
    /// The prompt for the answer, as first sent.
    pub messages: Arc<Vec<Message>>,
    #[cfg_attr(test, ts(type = "unknown"))]
    pub arguments: Arc<Value>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Model,
    /// The strategy's `reply` template.
    Reply,
    Fallback,
    /// The tool takes no answer.
    #[default]
    None,
    Error,
    /// The caller had stopped waiting.
    Lost,
}

/// Which of a call's questions a request is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    Think,
    #[default]
    Answer,
    Learn,
}

/// One request to a model.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default)]
pub struct Attempt {
    pub stage: Stage,
    pub model: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_backup: bool,
    /// Left out where they are the record's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub messages: Option<Arc<Vec<Message>>>,
    /// The content of the reply.
    pub reply: String,
    /// The whole body of the reply.
    pub raw: String,
    pub failure: Option<String>,
    /// The kind of fault for which the reply's speech was not spoken.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<String>,
    /// The endpoint refused it for coming too fast.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_rate_limited: bool,
    pub seconds: f64,
    pub usage: Usage,
}

impl Attempt {
    pub fn is_backups_answer(&self) -> bool {
        self.is_backup && self.failure.is_none()
    }
}

impl CallRecord {
    pub const VERSION: u32 = 1;

    /// The same call, to ask again.
    pub fn request(&self) -> Request {
        let request = Request::new(&self.tool, self.arguments.clone()).with_declared(self.declared.clone());
        Request { memory: Some(self.memory.clone()), ..request }
    }

    /// The answer, with what is needed to judge it.
    pub fn speech(&self) -> Speech<'_> {
        Speech {
            text: &self.answer,
            meant: self.meant.as_ref(),
            analysis: &self.analysis,
            policy: "",
            allowed: &self.allowed,
        }
    }

    /// For keeping anywhere but in the call log, which masks keys itself.
    pub fn scrubbed_meant(&self, settings: &Settings) -> Option<Value> {
        settings.scrub(self.meant.as_ref()?.to_string()).parse().ok()
    }

    pub fn line(&self) -> String {
        let CallRecord { summary, tool, seconds, strategy_version, .. } = self;
        let time = self.time.format("%H:%M:%S");
        let answer = excerpt(&self.answer, 60);
        let tokens = self.usage.total();
        let summary = excerpt(summary, 60);
        let tool = excerpt(tool, 40);
        let source = self.source.label();
        let cause = self.cause.as_ref().map(|cause| format!(": {}", excerpt(cause, 300))).unwrap_or_default();
        format!(
            "{time} {summary} {tool} → {answer} | {seconds:.1}s {tokens} tokens {strategy_version} | {source}{cause}"
        )
    }
}

impl Stage {
    /// As the purse knows requests of this stage for `tool`.
    pub fn purpose(self, tool: &str) -> String {
        format!("{tool} {self}")
    }
}

impl std::fmt::Display for Stage {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(out)
    }
}

impl Source {
    pub fn label(self) -> String {
        match self {
            Source::Model => tr!("model", "モデル"),
            Source::Reply => tr!("reply", "定型（reply）"),
            Source::Fallback => tr!("fallback", "予備の答え（fallback）"),
            Source::None => tr!("no answer due", "答えは不要"),
            Source::Error => tr!("error", "エラー"),
            Source::Lost => tr!("LOST", "届かず"),
        }
    }
}
