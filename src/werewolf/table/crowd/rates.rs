//! The numbers of `rates.yaml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::signs::Sign;
use crate::werewolf::role::Role;
use crate::werewolf::table::odds::EvidenceWeights;

pub static RATES: LazyLock<Rates> = LazyLock::new(|| {
    serde_yaml::from_str(include_str!("rates.yaml")).expect("the file is fixed, and tested")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rates {
    pub claims: Vec<ClaimRate>,
    pub fake_black: f64,
    pub suspects: f64,
    pub promises: f64,
    pub keeps_promise: f64,
    pub vote: Pulls,
    pub divine: Pulls,
    pub guard: Pulls,
    pub attack: Pulls,
    pub styles: Vec<CrowdStyle>,
    pub confession: f64,
    weights: serde_json::Value,
}

#[derive(Deserialize)]
pub struct ClaimRate {
    pub role: Role,
    pub claim: Role,
    pub by_day: [f64; 3],
}

#[derive(Deserialize)]
pub struct CrowdStyle {
    pub opinions: f64,
    pub results: f64,
    pub claims: f64,
}

/// The logarithm of each sign's pull.
#[derive(Deserialize)]
#[serde(from = "BTreeMap<Sign, f64>")]
pub struct Pulls(pub Vec<(Sign, f64)>);

impl From<BTreeMap<Sign, f64>> for Pulls {
    fn from(pulls: BTreeMap<Sign, f64>) -> Pulls {
        Pulls(pulls.into_iter().map(|(sign, pull)| (sign, pull.ln())).collect())
    }
}

impl Rates {
    pub fn weights(&self) -> EvidenceWeights {
        EvidenceWeights::new(&self.weights)
    }
}
