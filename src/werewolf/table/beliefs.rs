//! What a seat's odds rested on besides its call. It is recorded, so that a review can work out the same odds.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::odds::{EvidenceWeights, Fit};
use super::roster::Seat;
use super::{BASE_WEIGHTS, Table};
use crate::werewolf::view::View;

/// Far beyond any fit that habits give, so that only a damaged record is changed by it.
const LARGEST_FIT: f64 = 20.0;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Beliefs {
    /// By the player's name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    habits: BTreeMap<String, Fit>,
    /// The strategy's `vars.weights`, where they are not the base's.
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Value>,
}

impl Table {
    /// `None` where the odds were the plain ones. `weights` are those that the table was made with.
    pub fn beliefs(&self, weights: &Value) -> Option<Value> {
        let named = |(seat, fit): &(Seat, Fit)| {
            (self.name(*seat).to_owned(), fit.map(|it| (it * 1000.0).round() / 1000.0))
        };
        let beliefs = Beliefs {
            habits: self.habit_fits.get().into_iter().flatten().map(named).collect(),
            weights: (self.weights != *BASE_WEIGHTS && !weights.is_null()).then(|| weights.clone()),
        };
        let is_plain = beliefs.habits.is_empty() && beliefs.weights.is_none();
        (!is_plain).then(|| serde_json::json!(beliefs))
    }

    /// With the odds that the seat had when `beliefs` were recorded.
    pub fn as_believed(view: Arc<View>, beliefs: Option<&Value>) -> Table {
        let Beliefs { habits, weights } =
            beliefs.and_then(|it| Beliefs::deserialize(it).ok()).unwrap_or_default();
        let weights = weights.map_or(*BASE_WEIGHTS, |weights| EvidenceWeights::new(&weights));
        let table = Table::with_weights(view, weights, crate::lang::current());
        if !habits.is_empty() {
            let seated = |(name, fit): (&String, &Fit)| {
                Some((table.roster().seat(name)?, fit.map(|it| it.clamp(-LARGEST_FIT, LARGEST_FIT))))
            };
            table.habit_fits.get_or_init(|| habits.iter().filter_map(seated).collect());
        }
        table
    }
}
