//! The strategy's files: read them, check and try a draft, save it, and look back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::{Refusal, Reply, Shared, Studio};
use crate::disk;
use crate::files::Files;
use crate::game::Game;
use crate::lang::Lang;
use crate::player::{Mode, Player, Request, preview};
use crate::problem::Problem;
use crate::secrets::mask;
use crate::strategy::{DEFAULT_FILE, Live, Origin, VARIABLES};
use crate::text::digest;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;

const LISTED_VERSIONS: usize = 50;
const SHOWN_VALUE_CHARS: usize = 1200;

/// The text in the editor.
#[derive(Deserialize)]
pub struct Draft {
    /// Which of the served files, by its place in the `extends` chain. The page never names a path.
    #[serde(default)]
    pub file: usize,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Question {
    #[serde(flatten)]
    draft: Draft,
    #[serde(flatten)]
    subject: Subject,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Subject {
    Recorded { call: String },
    Scene { tool: String, role: Role, day: u32, players: usize },
}

#[derive(Deserialize)]
pub struct Saving {
    #[serde(flatten)]
    draft: Draft,
    /// The mark of the text on disk that the author last saw.
    seen: String,
}

impl Studio {
    /// The files being served. A built-in strategy stands as the file that saving it would make.
    fn paths(&self) -> Vec<PathBuf> {
        let strategy = self.player.live().setup().strategy;
        let parents = strategy.sources.iter().skip(1).filter_map(|(origin, _)| origin.path());
        [self.player.live().origin().path().unwrap_or(Path::new(DEFAULT_FILE))]
            .into_iter()
            .chain(parents)
            .map(Path::to_owned)
            .collect()
    }

    fn path(&self, file: usize) -> Result<PathBuf, Refusal> {
        Ok(self
            .paths()
            .get(file)
            .cloned()
            .ok_or_else(|| tr!("that file is no longer served", "そのファイルはもう使われていません"))?)
    }

    /// What is on disk now, or else what is being served, with any key hidden.
    fn current(&self, file: usize, path: &Path) -> Value {
        let setup = self.player.live().setup();
        let served = || setup.strategy.sources.get(file).map(|(_, text)| text.clone()).unwrap_or_default();
        let text = Files::default().read(path).unwrap_or_else(|_| served());
        let mark = digest(std::fs::read(path).unwrap_or_default());
        json!({"name": path.display().to_string(), "mark": mark, "text": mask(&setup.settings.scrub(text))})
    }

    /// The strategy as it would be if the draft were saved.
    pub(super) fn load(&self, draft: &Draft) -> Result<Result<Arc<Live>, Vec<Problem>>, Refusal> {
        let files = Files::with_draft(&self.path(draft.file)?, &draft.text);
        Ok(Live::open(Origin::File(self.path(0)?), Arc::new(Werewolf), files, None))
    }

    pub(super) fn rehearser(&self, draft: &Draft) -> Result<Arc<Player>, Refusal> {
        let live = self.load(draft)?.map_err(|problems| Problem::list(&problems))?;
        Ok(Player::new(live, self.player.folder(), Mode::Practice))
    }

    fn request(&self, subject: &Subject, language: Lang) -> Result<Request, Refusal> {
        Ok(match *subject {
            Subject::Recorded { ref call } => self.record(call)?.request(),
            Subject::Scene { ref tool, role, day, players } => {
                Request::new(tool, Staging { role, day, players, ..Staging::new(tool, language) }.arguments())
            }
        })
    }
}

pub async fn state(State(studio): Shared) -> Reply {
    let live = studio.player.live();
    let setup = live.setup();
    Ok(Json(json!({
        "name": setup.strategy.name,
        "version": setup.strategy.version,
        "files": studio.paths().iter().enumerate().map(|(file, path)| studio.current(file, path)).collect_vec(),
        "is_stale": live.problems().iter().any(Problem::is_error),
        "tools": setup.strategy.tools.keys().collect_vec(),
        "last_call": studio.last_call(),
    })))
}

pub async fn check(State(studio): Shared, Json(question): Json<Question>) -> Reply {
    block_in_place(|| {
        let live = match studio.load(&question.draft)? {
            Ok(live) => live,
            Err(problems) => return Ok(Json(json!({"problems": problems}))),
        };
        let strategy = live.setup().strategy;
        let preview = preview(&Werewolf, &strategy, studio.request(&question.subject, strategy.language)?)?;
        let vocabulary = Werewolf.vocabulary();
        let names = (vocabulary.variables.iter().chain(VARIABLES).copied())
            .chain(strategy.texts.keys().map(String::as_str));
        let variables = preview
            .variables(names)
            .into_iter()
            .map(|(name, value)| (name, value.chars().take(SHOWN_VALUE_CHARS).collect::<String>()));
        Ok(Json(
            json!({"problems": live.problems(), "tokens": preview.estimated_tokens(), "variables": variables.collect_vec(), "preview": preview}),
        ))
    })
}

pub async fn ask(State(studio): Shared, Json(question): Json<Question>) -> Reply {
    let player = block_in_place(|| studio.rehearser(&question.draft))?;
    let request = studio.request(&question.subject, player.live().setup().strategy.language)?;
    Ok(Json(serde_json::to_value(player.answer(request).await)?))
}

pub async fn save(State(studio): Shared, Json(Saving { draft, seen }): Json<Saving>) -> Reply {
    block_in_place(|| {
        let (_alone, path, live) = (studio.saving.lock(), studio.path(draft.file)?, studio.player.live());
        if let Err(problems) = studio.load(&draft)? {
            return Ok(Json(json!({"outcome": "broken", "problems": problems})));
        }
        let current = studio.current(draft.file, &path);
        if current["mark"] != seen {
            return Ok(Json(json!({"outcome": "changed", "file": current})));
        }
        let name = path.display();
        disk::replace(&path, draft.text.as_bytes())
            .map_err(|error| tr!("cannot write {name}: {error}", "{name} に書き込めません（{error}）"))?;
        live.switch(Origin::File(studio.path(0)?));
        Ok(Json(
            json!({"outcome": "saved", "file": studio.current(draft.file, &path), "version": live.setup().strategy.version}),
        ))
    })
}

#[derive(Deserialize)]
pub struct Which {
    file: usize,
}

/// The kept texts of one file, newest first.
pub async fn versions(State(studio): Shared, Query(Which { file }): Query<Which>) -> Reply {
    let ending = if file == 0 { "yaml".to_owned() } else { format!("{file}.yaml") };
    let is_of_file = |name: &str| name.split_once('.').is_some_and(|(_, rest)| rest == ending);
    let kept = studio
        .player
        .live()
        .archive()
        .map(|folder| disk::oldest_first(folder, is_of_file))
        .unwrap_or_default();
    let versions = kept.iter().rev().filter_map(|(path, metadata)| {
        let (version, time) =
            (path.file_prefix()?.to_str()?, DateTime::<Local>::from(metadata.modified().ok()?));
        Some((version, time, std::fs::read_to_string(path).ok()?))
    });
    let distinct = versions.unique_by(|(.., text)| text.clone()).take(LISTED_VERSIONS);
    Ok(Json(
        distinct
            .map(|(version, time, text)| json!({"version": version, "time": time, "text": text}))
            .collect(),
    ))
}

/// Each line with its sign: `-`, `+` or a space.
pub async fn diff(Json([old, new]): Json<[String; 2]>) -> Reply {
    let lines = block_in_place(|| {
        similar::TextDiff::configure().timeout(std::time::Duration::from_secs(1)).diff_lines(&old, &new)
    });
    Ok(Json(
        lines
            .iter_all_changes()
            .map(|change| json!([change.tag().to_string(), change.value().trim_end_matches('\n')]))
            .collect(),
    ))
}
