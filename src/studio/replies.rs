//! What the routes send. The page's `replies.d.ts` is generated from these.

use std::sync::Arc;

use chrono::{DateTime, Local, Utc};
use serde::Serialize;

use crate::arena::RunProgress;
use crate::lab::adapt::Adaptation;
use crate::lab::coach::Coaching;
use crate::lab::drill;
use crate::lab::estimate::Quote;
use crate::lab::health::Health;
use crate::lab::ready::Readiness;
use crate::lab::review::Reviewed;
use crate::lab::review::explanation::Explanation;
use crate::lab::telling::GameStory;
use crate::model::Message;
use crate::model::purse::Paid;
use crate::player::{CallRecord, Stage};
use crate::problem::Problem;
use crate::records::{CallSummary, Version};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServedFile {
    pub name: String,
    /// Of the text on disk, so that a save can tell whether it has changed since.
    pub mark: String,
    /// Otherwise the text is that of a built-in strategy.
    pub exists: bool,
    /// Whether this very text answers the next call.
    pub is_playing: bool,
    /// Why the file on disk is no text. Then `text` is the last that played.
    pub unreadable: Option<String>,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServedStrategy {
    pub name: String,
    pub version: String,
    /// Tells this strategy from another that was served at the same address.
    pub folder: String,
    pub files: Vec<ServedFile>,
    /// When the strategy and `.env` were last read. What the page has worked out from them holds until this changes.
    pub read_at: DateTime<Local>,
    /// Whether the files have an error, so that an older version is playing.
    pub is_stale: bool,
    /// Changes when the drafts and named versions do.
    pub drafts: String,
    pub tools: Vec<String>,
    pub last_call: Option<CallSummary>,
    /// The id of the last call that ended a game.
    pub last_result: Option<String>,
    /// The id of the last drill, coaching or the like, and whether it is still running.
    pub trial: Option<(u32, bool)>,
    pub health: Health,
}

/// A draft with an error has only its problems.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Checked {
    pub problems: Vec<Problem>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tokens: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variables: Option<Vec<(String, String)>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub preview: Option<Prompts>,
    /// What is wrong with a typed scene.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scene_error: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CheckedWhole {
    pub scenes: usize,
    pub failures: Vec<String>,
    /// What a game of nine takes.
    pub tokens: Option<u64>,
    pub yen: Option<f64>,
    pub is_guess: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Tried {
    #[serde(flatten)]
    pub record: CallRecord,
    /// How a speech was read.
    pub reading: Option<String>,
    /// Each that a typed scene has, and whether it was met.
    pub expectations: Vec<(String, bool)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedVersion {
    #[serde(flatten)]
    pub version: Version,
    /// A line that tells it from the one before.
    pub change: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewedGame {
    pub game: Reviewed,
    pub story: GameStory,
    pub calls: Vec<CallSummary>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SpentToday {
    pub live: Spent,
    pub practice: Spent,
    /// In tokens, where the day has a limit.
    pub left_for_practice: Option<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spent {
    pub tokens: u64,
    pub yen: Option<f64>,
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TrialStatus {
    pub id: u32,
    pub kind: TrialKind,
    pub is_running: bool,
    /// The text that is being tested, or for the checklist, the `read_at` of its files.
    pub text: String,
    pub stage: String,
    #[serde(flatten)]
    pub paid: Paid,
    pub outcome: Option<Arc<TrialOutcome>>,
    pub error: Option<String>,
}

#[derive(Clone, Copy, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum TrialKind {
    #[default]
    Drill,
    Coach,
    Adapt,
    Explain,
    Ready,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TrialOutcome {
    Drill(Box<drill::DrillReport>),
    Coach(Coaching),
    Explain(Explanation),
    Ready(Box<Readiness>),
    Adapt {
        #[serde(flatten)]
        adaptation: Box<Adaptation>,
        /// Each title, and its lines.
        sections: Vec<(String, Vec<String>)>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prompts {
    pub requests: Vec<(Stage, Vec<Message>)>,
    pub template_answer: Option<String>,
    pub failures: Vec<String>,
    pub notice: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Saved {
    Broken {
        problems: Vec<Problem>,
    },
    /// Somebody else has changed the file.
    Changed {
        file: ServedFile,
    },
    #[serde(rename = "saved")]
    Written {
        file: ServedFile,
        version: String,
        /// Of templates. There the fallback will answer.
        failures: Vec<String>,
        /// A copy of the file that was replaced, if that was not in UTF-8 and never played.
        kept_as: Option<String>,
    },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModelSettings {
    pub is_missing: bool,
    pub url: Option<String>,
    pub model: Option<String>,
    pub offered_model: &'static str,
    pub has_key: bool,
    pub mcp_url: Option<String>,
    pub is_loopback: bool,
    pub public_url: Option<String>,
    /// Whether the settings say to listen to other machines.
    pub is_open: bool,
    pub needs_token: bool,
    /// The model that the strategy names, which wins over this one.
    pub own_model: Option<String>,
    pub yen_input: Option<f64>,
    pub yen_output: Option<f64>,
    pub yen_cached: Option<f64>,
    pub daily_tokens: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModelSaved {
    pub message: String,
    pub own_model: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Ordered {
    Estimated(Quote),
    Started { id: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeStatus {
    pub current: Option<CurrentRun>,
    pub runs: Vec<ListedRun>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CurrentRun {
    pub id: String,
    pub progress: RunProgress,
    pub is_running: bool,
    pub error: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedRun {
    pub id: String,
    pub games: usize,
    pub is_finished: bool,
    pub started: Option<DateTime<Utc>>,
    /// The strategies in its first games.
    pub labels: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunDetail {
    /// As it was stored, by whichever release played the run.
    #[cfg_attr(test, ts(as = "Option<crate::arena::RunReport>"))]
    pub report: Option<serde_json::Value>,
    pub games: Vec<String>,
    /// For each game: the strategy that it tries, and in which role.
    pub titles: Vec<String>,
    /// What would resume it, if it is an unfinished comparison from the studio.
    #[cfg_attr(test, ts(type = "object | null"))]
    pub order: Option<serde_json::Value>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeptScene {
    pub name: String,
    pub mark: String,
    /// `None` if the file is no text.
    pub text: Option<String>,
    pub summary: String,
    pub error: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Refused {
    pub error: String,
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use ts_rs::{Config, TS, TypeVisitor};

    use super::*;
    use crate::lab::changes::DiffLine;
    use crate::lab::palette::Palette;
    use crate::lab::review::Review;
    use crate::records::Draft;
    use crate::werewolf::shape::ReadingVerdict;

    /// The declaration of each type that has been met, by its name.
    struct Declarations(Config, BTreeMap<String, String>);

    impl TypeVisitor for Declarations {
        fn visit<T: TS + 'static + ?Sized>(&mut self) {
            let is_ours = T::output_path().is_some();
            if is_ours && self.1.insert(T::ident(&self.0), T::decl(&self.0)).is_none() {
                T::visit_dependencies(self);
            }
        }
    }

    #[test]
    fn the_pages_types_are_those_of_the_replies() {
        let mut found = Declarations(Config::new().with_large_int("number"), BTreeMap::new());
        <(ServedStrategy, Checked, Saved, DiffLine, Version, CallRecord)>::visit_generics(&mut found);
        <(ModelSettings, ModelSaved, Ordered, PracticeStatus, RunDetail, GameStory, Refused)>::visit_generics(
            &mut found,
        );
        <(CheckedWhole, Tried, ListedVersion, Draft, Palette, KeptScene)>::visit_generics(&mut found);
        <(Review, ReviewedGame, ReadingVerdict, Quote, TrialStatus, SpentToday)>::visit_generics(&mut found);
        let declarations: String = found.1.into_values().map(|declaration| declaration + "\n").collect();
        let text = format!(
            "// Generated from the Rust types. To update: UPDATE_TYPES=1 cargo test --lib studio\n\n{declarations}"
        );
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/studio/page/replies.d.ts");
        if std::env::var_os("UPDATE_TYPES").is_some() {
            std::fs::write(path, &text).unwrap();
        }
        let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(committed == text, "run: UPDATE_TYPES=1 cargo test --lib studio");
    }
}
