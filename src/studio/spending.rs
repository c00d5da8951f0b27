//! The limit that the page sends with an order, and what today has cost.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;
use tokio::task::block_in_place;

use super::replies::{Spent, SpentToday};
use super::{Refusal, RouteResult, Shared, Studio};
use crate::lab::estimate::yen;
use crate::model::Usage;
use crate::model::purse::{Account, Allowance};

#[derive(Deserialize)]
pub struct Limit {
    max_tokens: Option<u64>,
    max_yen: Option<f64>,
    /// The quote said that it costs nothing, so the user was not asked.
    #[serde(default)]
    is_free: bool,
}

impl Limit {
    pub(super) fn account(&self, allowance: Allowance) -> Arc<Account> {
        Account::new(if self.is_free { allowance.used_up() } else { allowance })
    }
}

impl Studio {
    pub(super) fn allowance(&self, limit: &Limit) -> Result<Allowance, Refusal> {
        if limit.max_tokens == Some(0) || limit.max_yen == Some(0.0) {
            Err(tr!("With a limit of 0, nothing can be asked.", "上限が 0 では、何も試せません。"))?;
        }
        Ok(Allowance::new(limit.max_tokens, limit.max_yen, &self.player.live().setup().settings)?)
    }
}

pub async fn today(State(studio): Shared) -> RouteResult<SpentToday> {
    let settings = studio.player.live().setup().settings;
    let purse = studio.player.purse();
    let (today, left_for_practice) = block_in_place(|| (purse.today(), purse.left_for_practice(&settings)));
    let spent = |usage: Usage| Spent { tokens: usage.total(), yen: yen(usage, &settings) };
    Ok(Json(SpentToday { live: spent(today.live), practice: spent(today.practice), left_for_practice }))
}
