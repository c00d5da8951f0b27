//! The checklist before the contest, for the strategy that plays and any rivals.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;

use super::replies::{TrialKind, TrialOutcome};
use super::spending::Limit;
use super::{Refusal, RouteResult, Shared, Studio, background};
use crate::authoring;
use crate::files::Files;
use crate::lab::estimate::Quote;
use crate::lab::ready::{Inspection, USUAL_TOKENS};
use crate::player::{Mode, Player};
use crate::problem::Problem;
use crate::strategy::Origin;
use crate::werewolf::Werewolf;

#[derive(Deserialize)]
pub struct ReadyOrder {
    #[serde(flatten)]
    limit: Limit,
    is_estimate: bool,
    /// Names of shipped strategies.
    #[serde(default)]
    rivals: Vec<String>,
    #[serde(default)]
    models: Vec<String>,
}

impl Studio {
    /// The files are read afresh, so that an error in them is not hidden by the last good version.
    fn candidate(&self, origin: Origin) -> Result<Arc<Player>, Refusal> {
        let mut files = Files::default();
        // A shipped strategy looks for `.env` in the working folder, and ours may be elsewhere.
        if let Ok(settings) = files.read(&self.player.live().setup().settings.path) {
            files.draft(".env".as_ref(), &settings);
        }
        let opened = authoring::open(origin, Arc::new(Werewolf), files, self.player.folder(), Mode::Practice);
        Ok(opened.map_err(|problems| Problem::list(&problems))?)
    }
}

/// Gives the cost for an estimate, and otherwise starts.
pub async fn start(State(studio): Shared, Json(order): Json<ReadyOrder>) -> RouteResult<Option<Quote>> {
    let allowance = studio.allowance(&order.limit)?.or_usual(USUAL_TOKENS);
    let live = studio.player.live();
    let read_at = serde_json::json!(live.read_at()).as_str().unwrap_or_default().to_owned();
    let origins = [live.origin()].into_iter().chain(order.rivals.into_iter().map(Origin::Shipped));
    let players = origins.map(|origin| studio.candidate(origin)).collect::<Result<Vec<_>, _>>()?;
    let mut inspection = Inspection::new(&players, &order.models, allowance)?;
    inspection.bound = studio.has_mcp.then_some(studio.address);
    if order.is_estimate {
        return Ok(Json(Some(background::wait_for(move || Ok(inspection.estimate().quote)).await?)));
    }
    studio.begin(TrialKind::Ready, read_at, order.limit.account(allowance), async move |trial| {
        Ok(TrialOutcome::Ready(Box::new(inspection.run(&trial.account, &|stage| trial.show(stage)).await?)))
    })
}
