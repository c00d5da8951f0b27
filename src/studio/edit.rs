//! A draft of the strategy: check it, try it, amend it and save it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::files::EditorText;
use super::model::of_the_form;
use super::replies::{Checked, CheckedWhole, Prompts, Saved, ServedStrategy, Tried};
use super::{Refusal, RouteResult, Shared, Studio};
use crate::authoring::{Preview, preview};
use crate::disk;
use crate::files::encode_like;
use crate::game::Game;
use crate::lab::coach::{self, CoachEdit};
use crate::lab::drill::typed::{self, TypedScene};
use crate::lab::health::health;
use crate::lab::review::{line_in, reading};
use crate::lab::{check, reading};
use crate::player::Request;
use crate::problem::Problem;
use crate::records::Drafts;
use crate::strategy::{Fuel, Origin, Strategy, VARIABLES};
use crate::text::digest;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::script::Staging;
use crate::werewolf::tool::Tool;

const SHOWN_VALUE_CHARS: usize = 1200;

#[derive(Deserialize)]
pub struct TryRequest {
    #[serde(flatten)]
    draft: EditorText,
    #[serde(flatten)]
    subject: Subject,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Subject {
    Recorded { call: String },
    Typed { scene: String },
    Scene { tool: String, role: Role, day: u32, players: usize },
}

/// A draft, and what a route needs besides.
#[derive(Deserialize)]
pub struct With<More> {
    #[serde(flatten)]
    pub draft: EditorText,
    #[serde(flatten)]
    pub more: More,
}

#[derive(Deserialize)]
pub struct Saving {
    /// The hash of the text on disk that the author last saw.
    seen: String,
}

#[derive(Deserialize)]
pub struct Amending {
    edit: CoachEdit,
}

#[derive(Deserialize)]
pub struct Asked {
    role: Option<Role>,
    tool: Tool,
}

impl Studio {
    fn request(
        &self,
        subject: &Subject,
        strategy: &Strategy,
    ) -> Result<(Request, Option<TypedScene>), Refusal> {
        Ok(match *subject {
            Subject::Recorded { ref call } => (self.record(call)?.request(), None),
            Subject::Typed { ref scene } => {
                let scene = typed::of_text(scene, &tr!("scene", "場面"), strategy)?.swap_remove(0);
                (scene.request(), Some(scene))
            }
            Subject::Scene { ref tool, role, day, players } => {
                let staging = Staging { role, day, players, ..Staging::new(tool, strategy.language) };
                (Request::new(tool, staging.arguments()), None)
            }
        })
    }
}

pub async fn state(State(studio): Shared) -> RouteResult<ServedStrategy> {
    let live = studio.player.live();
    let strategy = live.setup().strategy;
    let (health, last_call, last_result) = block_in_place(|| {
        let mut feed = studio.calls();
        let calls: Vec<_> = feed.latest().collect();
        let last_result = calls.iter().find(|call| call.tool == Tool::Result.name());
        (
            health(&studio.player, calls.iter().copied(), of_the_form),
            calls.first().copied().cloned(),
            last_result.map(|call| call.id.clone()),
        )
    });
    Ok(Json(ServedStrategy {
        name: strategy.name.clone(),
        version: strategy.version.clone(),
        folder: digest(std::path::absolute(studio.entry())?.as_os_str().as_encoded_bytes()),
        files: studio.paths().iter().enumerate().map(|(file, path)| studio.current(file, path)).collect(),
        read_at: live.read_at(),
        is_stale: live.problems().iter().any(Problem::is_error),
        drafts: Drafts::new(studio.player.folder()).fingerprint(),
        tools: strategy.tools.keys().cloned().collect(),
        last_call,
        last_result,
        trial: studio.trial.lock().as_ref().map(|trial| trial.progress()),
        health,
    }))
}

/// The draft in one scene.
pub async fn check(State(studio): Shared, Json(asked): Json<TryRequest>) -> RouteResult<Checked> {
    let abandoned = Abandoned(Fuel::default());
    let fuel = abandoned.0.clone();
    studio.aside(move |studio| checked(studio, &asked, fuel)).await
}

/// The draft in every bundled scene.
pub async fn check_whole(State(studio): Shared, Json(draft): Json<EditorText>) -> RouteResult<CheckedWhole> {
    studio
        .aside(move |studio| {
            let checkup = check::check(&studio.practice_player(&draft)?, None)?;
            let game = checkup.cost.as_ref().map(|it| &it.games[0]);
            Ok(CheckedWhole {
                scenes: checkup.scenes,
                tokens: game.map(|it| it.usage.total()),
                yen: game.and_then(|it| it.yen),
                is_guess: checkup.cost.as_ref().is_some_and(|it| it.is_guess),
                failures: [checkup.failures, checkup.doubts].concat(),
            })
        })
        .await
}

/// Stops a preview once the page no longer waits for it.
struct Abandoned(Fuel);

impl Drop for Abandoned {
    fn drop(&mut self) {
        self.0.drain();
    }
}

fn checked(studio: &Studio, asked: &TryRequest, fuel: Fuel) -> Result<Checked, Refusal> {
    let live = match studio.load(&asked.draft)? {
        Ok(player) => player.live().clone(),
        Err(problems) => return Ok(Checked { problems, ..Checked::default() }),
    };
    let strategy = live.setup().strategy;
    let request = match studio.request(&asked.subject, &strategy) {
        Ok((request, _)) => Request { fuel, ..request },
        Err(Refusal(why)) => {
            return Ok(Checked { problems: live.problems(), scene_error: Some(why), ..Checked::default() });
        }
    };
    let notice = reading::of_guessed(&strategy, &request.arguments);
    let preview = preview(&Werewolf, &strategy, request)?;
    let vocabulary = Werewolf.vocabulary();
    let names = (vocabulary.variables.iter().chain(&vocabulary.later_variables).chain(VARIABLES).copied())
        .chain(strategy.texts.keys().map(String::as_str));
    let shown =
        |(name, value): (&str, String)| (name.to_owned(), value.chars().take(SHOWN_VALUE_CHARS).collect());
    Ok(Checked {
        problems: live.problems(),
        scene_error: None,
        tokens: Some(preview.estimated_tokens()),
        variables: Some(preview.variables(names).into_iter().map(shown).collect()),
        preview: Some(prompts(preview, notice)),
    })
}

fn prompts(Preview { requests, template_answer, failures, .. }: Preview, notice: Option<String>) -> Prompts {
    let failures = failures.into_iter().map(|failure| failure.message).collect();
    Prompts { requests, template_answer, failures, notice }
}

/// A page that stops waiting stops the model too.
pub async fn ask(State(studio): Shared, Json(asked): Json<TryRequest>) -> RouteResult<Tried> {
    let player = block_in_place(|| studio.practice_player(&asked.draft))?;
    let (request, scene) = studio.request(&asked.subject, &player.live().setup().strategy)?;
    let _waiting = request.left.clone().drop_guard();
    let record = player.answer(request).await;
    let expectations = scene.iter().flat_map(|it| it.check(&record.speech())).collect();
    let reading = reading(&record, Some(&player.live().setup().strategy));
    Ok(Json(Tried { expectations, reading, record: Arc::unwrap_or_clone(record) }))
}

/// The draft's text with one edit made.
pub async fn amend(
    State(studio): Shared,
    Json(With { draft, more }): Json<With<Amending>>,
) -> RouteResult<String> {
    let language = studio.player.live().setup().strategy.language;
    Ok(Json(block_in_place(|| coach::amend(&draft.text, &more.edit, language))?))
}

/// The draft's line that governs a role's call.
pub async fn line(Json(With { draft, more }): Json<With<Asked>>) -> RouteResult<Option<usize>> {
    Ok(Json(block_in_place(|| line_in(&draft.text, more.role, more.tool))))
}

pub async fn save(
    State(studio): Shared,
    Json(With { draft, more }): Json<With<Saving>>,
) -> RouteResult<Saved> {
    block_in_place(|| {
        let _alone = studio.saving.lock();
        let (file, path) = studio.place(&draft)?;
        if let Err(problems) = studio.load(&draft)? {
            return Ok(Json(Saved::Broken { problems }));
        }
        let current = studio.current(file, &path);
        if current.mark != more.seen {
            return Ok(Json(Saved::Changed { file: current }));
        }
        // A text that never played is in no archive.
        let is_news = current.unreadable.is_some() || current.text != draft.text;
        let kept_as = if current.exists && !current.is_playing && is_news {
            studio.keep_overwritten(current)?
        } else {
            None
        };
        let name = path.display();
        disk::replace(&path, &encode_like(&std::fs::read(&path).unwrap_or_default(), &draft.text))
            .map_err(|error| tr!("cannot write {name}: {error}", "{name} に書き込めません（{error}）"))?;
        let live = studio.player.live();
        live.switch(Origin::File(studio.entry()));
        let strategy = live.setup().strategy;
        Ok(Json(Saved::Written {
            file: studio.current(file, &path),
            version: strategy.version.clone(),
            failures: check::failing_templates(&strategy),
            kept_as,
        }))
    })
}
