//! Real games: their results, one game's story, and whether the game master's calls are read.

use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;

use super::practise::gone;
use super::replies::ReviewedGame;
use super::watch::Id;
use super::{Refusal, RouteResult, Shared, Studio};
use crate::disk;
use crate::lab::drill::{TYPED_FOLDER, typed};
use crate::lab::reading;
use crate::lab::review::{Review, review};
use crate::records::{CallSummary, Filter, Selection, has_served_calls};
use crate::text::digest;
use crate::werewolf::shape::ReadingVerdict;

#[derive(Deserialize)]
pub struct SeatGameQuery {
    id: String,
    seat: Option<String>,
}

#[derive(Deserialize)]
pub struct SceneText {
    text: String,
}

impl Studio {
    pub(super) fn served(&self, filter: Filter) -> Selection<'static> {
        let filter = Filter { prefers_served: true, ..filter };
        Selection { log_folder: self.player.folder().to_owned(), from: None, filter, on_skip: &drop }
    }

    /// Gives the new file's name. It comes from the text, so that keeping twice makes one file.
    fn keep_scene(&self, text: &str) -> Result<String, Refusal> {
        typed::of_text(text, &tr!("scene", "場面"), &self.player.live().setup().strategy)?;
        let name = format!("{TYPED_FOLDER}/{}.yaml", digest(text));
        disk::replace(
            &disk::folder_of(&self.entry()).join(&name),
            self.hide_keys(text.to_owned()).as_bytes(),
        )?;
        *self.quoted_pool.lock() = None;
        Ok(name)
    }
}

/// `null` until a game master has called.
pub async fn games(State(studio): Shared) -> RouteResult<Option<Review>> {
    studio
        .aside(|studio| {
            if !has_served_calls(studio.player.folder()) {
                return Ok(None);
            }
            let strategy = studio.player.live().setup().strategy;
            Ok(review(&studio.served(Filter::default()), Some(&strategy)).ok())
        })
        .await
}

pub async fn game(
    State(studio): Shared,
    Query(SeatGameQuery { id, seat }): Query<SeatGameQuery>,
) -> RouteResult<ReviewedGame> {
    studio
        .aside(move |studio| {
            let selection = studio.served(Filter { game: Some(id.clone()), ..Filter::default() });
            let games = review(&selection, Some(&studio.player.live().setup().strategy))?.games;
            let found = games
                .into_iter()
                .find(|game| game.seat == seat)
                .and_then(|mut game| Some((game.telling.take()?, game)));
            let (story, game) = found.ok_or_else(gone)?;
            let mut calls = Vec::new();
            selection.each(|record| {
                if game.calls.contains(&record.id) {
                    calls.push(CallSummary::new(record, Some(game.id.clone())));
                }
                Ok(())
            })?;
            Ok(ReviewedGame { game, story, calls })
        })
        .await
}

pub async fn reading(State(studio): Shared) -> RouteResult<Option<ReadingVerdict>> {
    studio
        .aside(|studio| {
            let records = reading::last_games(&mut studio.calls());
            Ok(reading::of_games(&studio.player.live().setup().strategy, &records))
        })
        .await
}

/// A recorded call as the text of a scene.
pub async fn scene(State(studio): Shared, Query(Id { id }): Query<Id>) -> RouteResult<String> {
    Ok(Json(typed::keep(&studio.record(&id)?)))
}

/// Puts a scene where every drill will ask it.
pub async fn keep_scene(
    State(studio): Shared,
    Json(SceneText { text }): Json<SceneText>,
) -> RouteResult<String> {
    studio.aside(move |studio| studio.keep_scene(&text)).await
}
