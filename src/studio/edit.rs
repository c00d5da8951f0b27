//! The strategy's files: read them, check and try a draft, save it, and look back.

use crate::lab::reading;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, State};
use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Deserialize;
use tokio::task::{block_in_place, spawn_blocking};

use super::replies::{Checked, DiffLine, Prompts, Saved, Served, ServedFile};
use super::{Refusal, Reply, Shared, Studio};
use crate::disk;
use crate::files::Files;
use crate::game::Game;
use crate::lang::{self, Lang};
use crate::player::{Mode, Player, Preview, Record, Request, preview};
use crate::problem::Problem;
use crate::records::{Archive, Version};
use crate::secrets::mask;
use crate::strategy::{DEFAULT_FILE, Fuel, Live, Origin, VARIABLES};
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
    fn current(&self, file: usize, path: &Path) -> ServedFile {
        let setup = self.player.live().setup();
        let served = || setup.strategy.sources.get(file).map(|(_, text)| text.clone()).unwrap_or_default();
        let text = Files::default().read(path).unwrap_or_else(|_| served());
        let mark = digest(std::fs::read(path).unwrap_or_default());
        ServedFile { name: path.display().to_string(), mark, text: mask(&setup.settings.scrub(text)) }
    }

    /// The strategy as it would be if the draft were saved.
    pub(super) fn load(&self, draft: &Draft) -> Result<Result<Arc<Live>, Vec<Problem>>, Refusal> {
        let files = Files::with_draft(&self.path(draft.file)?, &draft.text);
        Ok(Live::open(Origin::File(self.path(0)?), Arc::new(Werewolf), files))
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

pub async fn state(State(studio): Shared) -> Reply<Served> {
    let live = studio.player.live();
    let strategy = live.setup().strategy;
    Ok(Json(Served {
        name: strategy.name.clone(),
        version: strategy.version.clone(),
        files: studio.paths().iter().enumerate().map(|(file, path)| studio.current(file, path)).collect(),
        is_stale: live.problems().iter().any(Problem::is_error),
        tools: strategy.tools.keys().cloned().collect(),
        last_call: studio.last_call(),
    }))
}

pub async fn check(State(studio): Shared, Json(question): Json<Question>) -> Reply<Checked> {
    let abandoned = Abandoned(Fuel::default());
    let fuel = abandoned.0.clone();
    // One at a time, so that typing never takes more than one core from a game.
    let turn = studio.previewing.clone().lock_owned().await;
    let language = lang::current();
    let checking = move || {
        let _turn = turn;
        lang::with(language, || checked(&studio, &question, fuel))
    };
    Ok(Json(spawn_blocking(checking).await??))
}

/// Stops a preview once the page no longer waits for it.
struct Abandoned(Fuel);

impl Drop for Abandoned {
    fn drop(&mut self) {
        self.0.drain();
    }
}

fn checked(studio: &Studio, question: &Question, fuel: Fuel) -> Result<Checked, Refusal> {
    let live = match studio.load(&question.draft)? {
        Ok(live) => live,
        Err(problems) => return Ok(Checked { problems, ..Checked::default() }),
    };
    let strategy = live.setup().strategy;
    let request = Request { fuel, ..studio.request(&question.subject, strategy.language)? };
    let notice = reading::of_guessed(&strategy, &request.arguments);
    let preview = preview(&Werewolf, &strategy, request)?;
    let vocabulary = Werewolf.vocabulary();
    let names = (vocabulary.variables.iter().chain(&vocabulary.later_variables).chain(VARIABLES).copied())
        .chain(strategy.texts.keys().map(String::as_str));
    let shown =
        |(name, value): (&str, String)| (name.to_owned(), value.chars().take(SHOWN_VALUE_CHARS).collect());
    Ok(Checked {
        problems: live.problems(),
        tokens: Some(preview.estimated_tokens()),
        variables: Some(preview.variables(names).into_iter().map(shown).collect()),
        preview: Some(prompts(preview, notice)),
    })
}

fn prompts(Preview { requests, template_answer, failures, .. }: Preview, notice: Option<String>) -> Prompts {
    let failures = failures.into_iter().map(|failure| failure.message).collect();
    Prompts { requests, template_answer, failures, notice }
}

pub async fn ask(State(studio): Shared, Json(question): Json<Question>) -> Reply<Arc<Record>> {
    let player = block_in_place(|| studio.rehearser(&question.draft))?;
    let request = studio.request(&question.subject, player.live().setup().strategy.language)?;
    Ok(Json(player.answer(request).await))
}

pub async fn save(State(studio): Shared, Json(Saving { draft, seen }): Json<Saving>) -> Reply<Saved> {
    block_in_place(|| {
        let _alone = studio.saving.lock();
        let path = studio.path(draft.file)?;
        if let Err(problems) = studio.load(&draft)? {
            return Ok(Json(Saved::Broken { problems }));
        }
        let current = studio.current(draft.file, &path);
        if current.mark != seen {
            return Ok(Json(Saved::Changed { file: current }));
        }
        let name = path.display();
        disk::replace(&path, draft.text.as_bytes())
            .map_err(|error| tr!("cannot write {name}: {error}", "{name} に書き込めません（{error}）"))?;
        let live = studio.player.live();
        live.switch(Origin::File(studio.path(0)?));
        let version = live.setup().strategy.version.clone();
        Ok(Json(Saved::Written { file: studio.current(draft.file, &path), version }))
    })
}

#[derive(Deserialize)]
pub struct Which {
    file: usize,
}

/// The kept texts of one file, newest first.
pub async fn versions(State(studio): Shared, Query(Which { file }): Query<Which>) -> Reply<Vec<Version>> {
    Ok(Json(
        Archive::new(studio.player.folder()).versions(&studio.path(0)?, file).take(LISTED_VERSIONS).collect(),
    ))
}

pub async fn diff(Json([old, new]): Json<[String; 2]>) -> Reply<Vec<DiffLine>> {
    let input = InternedInput::new(old.as_str(), new.as_str());
    let diff = block_in_place(|| Diff::compute(Algorithm::Histogram, &input));
    let mut lines = Vec::new();
    let mut add = |sign, tokens: &[_]| {
        let texts = tokens.iter().map(|&token| input.interner[token].trim_end_matches('\n'));
        lines.extend(texts.map(|text| DiffLine(sign, text.to_owned())));
    };
    let mut done = 0;
    for hunk in diff.hunks() {
        add(' ', &input.before[done..hunk.before.start as usize]);
        done = hunk.before.end as usize;
        add('-', &input.before[hunk.before.start as usize..done]);
        add('+', &input.after[hunk.after.start as usize..hunk.after.end as usize]);
    }
    add(' ', &input.before[done..]);
    Ok(Json(lines))
}
