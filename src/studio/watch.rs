//! The game master's calls, read from the end of the log while a page is looking.

use axum::Json;
use axum::extract::{Query, State};
use serde::Deserialize;
use tokio::task::block_in_place;

use super::replies::Tried;
use super::{Refusal, RouteResult, Shared, Studio};
use crate::lab::review::reading;
use crate::player::CallRecord;
use crate::records::{CallSummary, Filter};

#[derive(Deserialize)]
pub struct Id {
    pub id: String,
}

impl Studio {
    pub(super) fn record(&self, id: &str) -> Result<CallRecord, Refusal> {
        let older = || {
            self.served(Filter { call: Some(id.to_owned()), ..Filter::default() })
                .latest(1)
                .ok()?
                .records
                .pop()
        };
        let recent = block_in_place(|| self.calls().record(id));
        let record = recent.or_else(|| block_in_place(older));
        Ok(record.ok_or_else(|| {
            tr!("that call is no longer in the log", "その呼び出しは、もう記録にありません")
        })?)
    }
}

pub async fn calls(State(studio): Shared) -> RouteResult<Vec<CallSummary>> {
    Ok(Json(block_in_place(|| studio.calls().latest().cloned().collect())))
}

pub async fn call(State(studio): Shared, Query(Id { id }): Query<Id>) -> RouteResult<Tried> {
    let record = studio.record(&id)?;
    let reading = block_in_place(|| reading(&record, Some(&studio.player.live().setup().strategy)));
    Ok(Json(Tried { record, reading, expectations: Vec::new() }))
}
