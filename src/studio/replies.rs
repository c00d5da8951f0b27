//! What the routes send. The page's `replies.d.ts` is generated from these.

use indexmap::IndexMap;
use serde::Serialize;

use crate::arena::Progress;
use crate::model::Message;
use crate::player::Stage;
use crate::problem::Problem;
use crate::records::Brief;
use crate::werewolf::event::Event;
use crate::werewolf::role::Role;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ServedFile {
    pub name: String,
    /// Of the text on disk, so that a save can tell whether it has changed since.
    pub mark: String,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Served {
    pub name: String,
    pub version: String,
    pub files: Vec<ServedFile>,
    /// Whether the files have an error, so that an older version is playing.
    pub is_stale: bool,
    pub tools: Vec<String>,
    pub last_call: Option<Brief>,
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
    },
}

/// A line's sign (`-`, `+` or a space), and its text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiffLine(pub char, pub String);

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
    pub needs_token: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ModelSaved {
    pub message: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Ordered {
    Estimated { tokens: u64 },
    Started { id: String },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PracticeStatus {
    pub current: Option<CurrentRun>,
    pub runs: Vec<ListedRun>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CurrentRun {
    pub id: String,
    pub progress: Progress,
    pub is_running: bool,
    pub error: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListedRun {
    pub id: String,
    pub games: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RunDetail {
    /// As it was stored, by whichever release played the run.
    #[cfg_attr(test, ts(as = "Option<crate::arena::Report>"))]
    pub report: Option<serde_json::Value>,
    pub games: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameStory {
    pub id: String,
    pub seats: Vec<StorySeat>,
    pub events: Vec<Event>,
    pub fallbacks: usize,
    pub odds: Vec<OddsPoint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StorySeat {
    pub name: String,
    pub role: Role,
    pub label: String,
}

/// Each player's chance of being a wolf, as an onlooker would have put it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsPoint {
    pub day: u32,
    pub odds: IndexMap<String, f64>,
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
    use crate::player::Record;
    use crate::records::Version;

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
        <(Served, Checked, Saved, DiffLine, Version, Record)>::visit_generics(&mut found);
        <(ModelSettings, ModelSaved, Ordered, PracticeStatus, RunDetail, GameStory, Refused)>::visit_generics(
            &mut found,
        );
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
