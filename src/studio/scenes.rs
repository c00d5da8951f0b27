//! The scenes that every drill asks: kept, listed, corrected and deleted.

use std::path::{Path, PathBuf};

use axum::Json;
use axum::extract::{Query, State};
use itertools::Itertools;
use serde::Deserialize;

use super::files::mark_of;
use super::replies::KeptScene;
use super::watch::Id;
use super::{Refusal, RouteResult, Shared, Studio};
use crate::disk::{self, name_of};
use crate::files::{encode_like, read_text};
use crate::lab::drill::TYPED_FOLDER;
use crate::lab::drill::typed::{self, TypedScene};
use crate::secrets::{mask_marked, unmask};

#[derive(Deserialize)]
pub struct SceneText {
    text: String,
}

#[derive(Deserialize)]
pub struct SceneChange {
    /// It is only ever compared with the names on disk.
    name: String,
    /// The mark of the file that the author last saw.
    seen: String,
    /// With none, the file is deleted.
    text: Option<String>,
}

impl Studio {
    fn scenes_folder(&self) -> PathBuf {
        disk::folder_of(&self.entry()).join(TYPED_FOLDER)
    }

    fn scenes_in(&self, text: &str, name: &str) -> anyhow::Result<Vec<TypedScene>> {
        typed::of_text(text, name, &self.player.live().setup().strategy)
    }

    /// A game's long id stays.
    fn scene_without_keys(&self, text: &str) -> String {
        mask_marked(&self.player.live().setup().settings.scrub(text.to_owned()))
    }

    /// Gives the file's name. Keeping twice makes one file.
    fn keep_scene(&self, text: &str) -> Result<String, Refusal> {
        let title = self.scenes_in(text, &tr!("scene", "場面"))?[0].title();
        let text = self.scene_without_keys(text);
        let folder = self.scenes_folder();
        let same = typed::files_in(&folder).into_iter().find(|file| read_text(file).as_ref() == Ok(&text));
        let numbered = (2..).map(|number| format!("{title}-{number}"));
        let mut paths =
            [title.clone()].into_iter().chain(numbered).map(|it| folder.join(format!("{it}.yaml")));
        let path = same.or_else(|| paths.find(|it| !it.exists())).unwrap_or_default();
        disk::replace(&path, text.as_bytes())?;
        *self.quoted_pool.lock() = None;
        Ok(format!("{TYPED_FOLDER}/{}", name_of(&path)))
    }

    fn listed_scene(&self, path: &Path) -> KeptScene {
        let name = name_of(path);
        let text = read_text(path).map(|text| self.scene_without_keys(&text));
        let scenes = text.clone().and_then(|text| self.scenes_in(&text, &name).map_err(|it| it.to_string()));
        let described =
            |scene: &TypedScene| [scene.title()].into_iter().chain(scene.expectations()).join(" · ");
        KeptScene {
            mark: mark_of(path),
            text: text.ok(),
            summary: scenes.iter().flatten().map(described).join(" / "),
            error: scenes.err(),
            name,
        }
    }

    fn change_scene(&self, SceneChange { name, seen, text }: SceneChange) -> Result<(), Refusal> {
        let is_meant = |path: &PathBuf| name_of(path) == name && mark_of(path) == seen;
        let path = typed::files_in(&self.scenes_folder()).into_iter().find(is_meant).ok_or_else(|| {
            tr!(
                "That scene was changed elsewhere. Open the list again.",
                "その場面は、ほかの場所で書き換えられています。一覧を開き直してください。"
            )
        })?;
        *self.quoted_pool.lock() = None;
        let Some(text) = text else { return Ok(std::fs::remove_file(path)?) };
        self.scenes_in(&text, &name)?;
        let hide = |text: &str| self.scene_without_keys(text);
        let text = unmask(&hide(&text), &read_text(&path)?, hide);
        Ok(disk::replace(&path, &encode_like(&std::fs::read(&path)?, &text))?)
    }
}

/// A recorded call as the text of a scene.
pub async fn of_call(State(studio): Shared, Query(Id { id }): Query<Id>) -> RouteResult<String> {
    Ok(Json(typed::keep(&studio.record(&id)?)))
}

pub async fn keep(State(studio): Shared, Json(SceneText { text }): Json<SceneText>) -> RouteResult<String> {
    studio.aside(move |studio| studio.keep_scene(&text)).await
}

pub async fn list(State(studio): Shared) -> RouteResult<Vec<KeptScene>> {
    studio
        .aside(|studio| {
            Ok(typed::files_in(&studio.scenes_folder()).iter().map(|it| studio.listed_scene(it)).collect())
        })
        .await
}

pub async fn change(State(studio): Shared, Json(change): Json<SceneChange>) -> RouteResult<()> {
    studio.aside(move |studio| studio.change_scene(change)).await
}
