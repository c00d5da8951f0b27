//! Texts of the strategy besides the editor's: earlier versions, drafts, starting points, and the user's own files.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use chrono::Local;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::files::EditorText;
use super::replies::{ListedVersion, ServedFile};
use super::{Refusal, RouteResult, Shared, Studio};
use crate::files::{Files, decode};
use crate::lab::changes::{self, DiffLine};
use crate::lab::export::export;
use crate::lab::palette::{self, Palette};
use crate::records::{Archive, Draft, Drafts, Version};
use crate::settings::is_env_text;
use crate::text::excerpt;

const LISTED_VERSIONS: usize = 200;

#[derive(Deserialize)]
pub struct Which {
    file: usize,
}

#[derive(Deserialize)]
pub struct DraftChange {
    id: String,
    /// With none, whatever has this id is removed.
    keep: Option<Draft>,
}

impl Studio {
    fn drafts(&self) -> Drafts {
        Drafts::new(self.player.folder())
    }

    /// Gives the name of a copy of the bytes, where a draft could not hold them for sure.
    pub(super) fn keep_overwritten(&self, file: ServedFile) -> Result<Option<String>, Refusal> {
        let ServedFile { name, mark, text, unreadable, .. } = file;
        let is_utf8 = std::fs::read_to_string(&name).is_ok();
        let copy = (unreadable.is_some() || !is_utf8).then(|| format!("{name}.{mark}.bak"));
        if let Some(copy) = &copy {
            std::fs::copy(&name, copy)
                .map_err(|error| tr!("cannot write {copy}: {error}", "{copy} に書き込めません（{error}）"))?;
        }
        let label = tr!("before it was overwritten", "上書きされる前のファイル");
        if unreadable.is_none() {
            self.drafts().keep(Draft {
                id: mark.clone(),
                file: name,
                label,
                text,
                mark,
                time: Local::now(),
            })?;
        }
        Ok(copy)
    }
}

/// The texts of one file that have played, the latest first.
pub async fn versions(
    State(studio): Shared,
    Query(Which { file }): Query<Which>,
) -> RouteResult<Vec<ListedVersion>> {
    block_in_place(|| {
        let archive = Archive::new(studio.player.folder());
        let all: Vec<Version> = archive.versions(&studio.entry(), file).take(LISTED_VERSIONS).collect();
        let listed = |version: &Version| {
            let before = all.iter().filter(|it| it.time < version.time).max_by_key(|it| it.time);
            let change = before.map(|it| changes::gist(&it.text, &version.text)).unwrap_or_default();
            ListedVersion { version: version.clone(), change }
        };
        Ok(Json(all.iter().map(listed).collect()))
    })
}

pub async fn drafts(State(studio): Shared) -> RouteResult<Vec<Draft>> {
    Ok(Json(block_in_place(|| studio.drafts().all())))
}

pub async fn keep_draft(
    State(studio): Shared,
    Json(DraftChange { id, keep }): Json<DraftChange>,
) -> RouteResult<()> {
    match keep {
        Some(it) => studio.drafts().keep(Draft {
            id,
            label: excerpt(&it.label, 60),
            text: studio.hide_keys(it.text),
            ..it
        })?,
        None => studio.drafts().remove(&id),
    }
    Ok(Json(()))
}

pub async fn diff(Json([old, new]): Json<[String; 2]>) -> RouteResult<Vec<DiffLine>> {
    Ok(Json(block_in_place(|| changes::diff(&old, &new))))
}

pub async fn palette() -> RouteResult<Palette> {
    Ok(Json(palette::palette()))
}

/// A file of the user's, in whatever encoding it was saved.
pub async fn open(State(studio): Shared, bytes: Bytes) -> RouteResult<String> {
    let text = decode(&bytes)?;
    if is_env_text(&text) {
        Err(tr!(
            "That is a settings file, which may hold a key. Choose a strategy.",
            "これは設定ファイルで、キーが入っていることがあります。作戦のファイルを選んでください。"
        ))?;
    }
    Ok(Json(studio.hide_keys(text)))
}

/// The draft as one file that needs no local parent. One that does not load is given as it is.
pub async fn download(State(studio): Shared, Json(draft): Json<EditorText>) -> RouteResult<String> {
    studio
        .aside(move |studio| match studio.load(&draft)? {
            Ok(player) => Ok(export(
                &player.live().setup().strategy,
                Files::with_draft(&studio.place(&draft)?.1, &draft.text),
            )?),
            Err(_) => Ok(studio.hide_keys(draft.text)),
        })
        .await
}
