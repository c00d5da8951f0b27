//! Has a reader written for the saved strategy, and writes it there once the user accepts it.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::replies::{TrialKind, TrialOutcome};
use super::spending::Limit;
use super::{RouteResult, Shared, background};
use crate::lab::adapt::{self, Adapter, RecordedCalls};
use crate::lab::estimate::Quote;
use crate::player::{Mode, Player};
use crate::strategy::Origin;

#[derive(Deserialize)]
pub struct AdaptOrder {
    #[serde(flatten)]
    limit: Limit,
    is_estimate: bool,
    #[serde(default)]
    hint: String,
    /// For this alone.
    model: Option<String>,
}

#[derive(Deserialize)]
pub struct Acceptance {
    /// Of the trial that the page shows.
    id: u32,
}

/// Gives the cost for an estimate, and otherwise starts.
pub async fn start(State(studio): Shared, Json(order): Json<AdaptOrder>) -> RouteResult<Option<Quote>> {
    let allowance = studio.allowance(&order.limit)?.or_usual(adapt::USUAL_TOKENS);
    let player = Player::new(studio.player.live().clone(), studio.player.folder(), Mode::Practice);
    let calls = RecordedCalls { log_folder: player.folder().to_owned(), from: None };
    let adapter = block_in_place(|| Adapter::new(player, calls, &order.hint, order.model, allowance))?;
    if order.is_estimate {
        return Ok(Json(Some(background::wait_for(move || background::run_here(adapter.cost())).await?)));
    }
    studio.begin(TrialKind::Adapt, String::new(), order.limit.account(allowance), async move |trial| {
        let adaptation = Box::new(adapter.run(&trial.account, |stage| trial.show(stage)).await?);
        Ok(TrialOutcome::Adapt { sections: adaptation.sections(), adaptation })
    })
}

/// The reader is the one that was proved, and never a text from the page. Gives the file that it went in.
pub async fn accept(State(studio): Shared, Json(Acceptance { id }): Json<Acceptance>) -> RouteResult<String> {
    let status = studio.trial.lock().as_ref().map(|trial| trial.status.lock().clone());
    let outcome = status.filter(|status| status.id == id).and_then(|status| status.outcome);
    let reader = match outcome.as_deref() {
        Some(TrialOutcome::Adapt { adaptation, .. }) => adaptation.reader.as_ref(),
        _ => None,
    };
    let reader = reader.ok_or_else(|| {
        tr!(
            "That reader is no longer on offer. Ask for it again, which costs nothing.",
            "その「読み取り」は、もう残っていません。もう一度作ってください（無料です）。"
        )
    })?;
    block_in_place(|| {
        let _alone = studio.saving.lock();
        let live = studio.player.live();
        // What is on disk may be newer than what plays, and nothing of it may be lost.
        live.reload(Default::default());
        if live.problems().iter().any(|problem| problem.is_error()) {
            Err(tr!("Mend the strategy's errors first.", "先に、作戦のエラーを直してください。"))?;
        }
        let path = adapt::apply(&studio.player, reader)?;
        live.switch(Origin::File(studio.entry()));
        Ok(Json(path.display().to_string()))
    })
}
