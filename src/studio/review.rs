//! Real games: their results, one game's story, and whether the game master's calls are read.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use tokio::task::block_in_place;

use super::practise::gone;
use super::replies::{ReviewedGame, TrialKind, TrialOutcome};
use super::spending::Limit;
use super::{RouteResult, Shared, Studio, background};
use crate::lab::estimate::Quote;
use crate::lab::explain::{self, Explainer};
use crate::lab::reading;
use crate::lab::review::{Review, Reviewed, review};
use crate::records::{Filter, Selection, has_served_calls};
use crate::werewolf::shape::ReadingVerdict;

#[derive(Deserialize)]
pub struct SeatGameQuery {
    id: String,
    seat: Option<String>,
}

#[derive(Deserialize)]
pub struct ExplainOrder {
    #[serde(flatten)]
    game: SeatGameQuery,
    #[serde(flatten)]
    limit: Limit,
    is_estimate: bool,
    /// For this alone.
    model: Option<String>,
}

impl Studio {
    pub(super) fn served(&self, filter: Filter) -> Selection<'static> {
        let filter = Filter { prefers_served: true, ..filter };
        Selection { log_folder: self.player.folder().to_owned(), from: None, filter, on_skip: &drop }
    }

    /// One at a time, and apart from the editor's work, which must never wait for it.
    async fn reviewing<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Studio) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self.reviews.clone().lock_owned().await;
        background::wait_for(move || {
            let _turn = turn;
            work(&self)
        })
        .await
    }

    fn told(&self, SeatGameQuery { id, seat }: &SeatGameQuery) -> Result<Reviewed> {
        let selection = self.served(Filter { game: Some(id.clone()), ..Filter::default() });
        let games = review(&selection, Some(&self.player.live().setup().strategy))?.games;
        games.into_iter().find(|game| game.seat == *seat).ok_or_else(|| anyhow!(gone()))
    }
}

/// `null` until a game master has called.
pub async fn games(State(studio): Shared) -> RouteResult<Option<Review>> {
    let review = studio.reviewing(|studio| {
        if !has_served_calls(studio.player.folder()) {
            return Ok(None);
        }
        let strategy = studio.player.live().setup().strategy;
        Ok(review(&studio.served(Filter::default()), Some(&strategy)).ok())
    });
    Ok(Json(review.await?))
}

pub async fn game(State(studio): Shared, Query(wanted): Query<SeatGameQuery>) -> RouteResult<ReviewedGame> {
    let told = studio.reviewing(move |studio| {
        let mut game = studio.told(&wanted)?;
        let whole = game.whole.take().ok_or_else(|| anyhow!(gone()))?;
        Ok(ReviewedGame { game, story: whole.telling, calls: whole.calls })
    });
    Ok(Json(told.await?))
}

/// Gives the cost for an estimate, and otherwise starts.
pub async fn explain(State(studio): Shared, Json(order): Json<ExplainOrder>) -> RouteResult<Option<Quote>> {
    let allowance = studio.allowance(&order.limit)?.or_usual(explain::USUAL_TOKENS);
    let explainer = studio
        .clone()
        .reviewing(move |studio| Explainer::new(&studio.player, &mut studio.told(&order.game)?, order.model));
    let explainer = explainer.await?;
    if order.is_estimate {
        return Ok(Json(Some(block_in_place(|| explainer.cost(allowance)))));
    }
    studio.begin(TrialKind::Explain, String::new(), order.limit.account(allowance), async move |trial| {
        Ok(TrialOutcome::Explain(explainer.run(&trial.account).await?))
    })
}

pub async fn reading(State(studio): Shared) -> RouteResult<Option<ReadingVerdict>> {
    studio
        .aside(|studio| {
            let records = reading::last_games(&mut studio.calls());
            Ok(reading::of_games(&studio.player.live().setup().strategy, &records))
        })
        .await
}
