//! The strategy's `vars.weights`: how much each kind of evidence counts.

use serde_json::Value;

/// No weight may rule an assignment out, or in: a sentence can always be misread.
const SMALLEST: f64 = 1e-6;
const LARGEST: f64 = 1e6;

/// The logarithm of each weight. The base strategy holds the values and says what each means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EvidenceWeights {
    pub true_claim: f64,
    pub possessed_claims_seer: f64,
    pub fake_claim: f64,
    pub village_lie: f64,
    pub confession: f64,
    pub fake_white: f64,
    pub fake_black: f64,
    pub wolf_accuses_wolf: f64,
    pub wolf_votes_wolf: f64,
    pub wolf_suspects_wolf: f64,
    pub suspected: f64,
    pub victim_suspected: f64,
    pub guarded_in_peace: f64,
    pub true_reason: f64,
    pub slip: f64,
    pub broken_promise: f64,
    pub impossible_result: f64,
    /// Not a logarithm: the share of its weight that each further accuser of one player keeps, in a day.
    pub next_accuser: f64,
}

impl EvidenceWeights {
    /// A weight that is missing, or is not a number, is 1: that evidence counts for nothing.
    pub fn new(values: &Value) -> EvidenceWeights {
        let weight =
            |key: &str| values[key].as_f64().map_or(0.0, |value| value.clamp(SMALLEST, LARGEST).ln());
        EvidenceWeights {
            true_claim: weight("true_claim"),
            possessed_claims_seer: weight("possessed_claims_seer"),
            fake_claim: weight("fake_claim"),
            village_lie: weight("village_lie"),
            confession: weight("confession"),
            fake_white: weight("fake_white"),
            fake_black: weight("fake_black"),
            wolf_accuses_wolf: weight("wolf_accuses_wolf"),
            wolf_votes_wolf: weight("wolf_votes_wolf"),
            wolf_suspects_wolf: weight("wolf_suspects_wolf"),
            suspected: weight("suspected"),
            victim_suspected: weight("victim_suspected"),
            guarded_in_peace: weight("guarded_in_peace"),
            true_reason: weight("true_reason"),
            slip: weight("slip"),
            broken_promise: weight("broken_promise"),
            impossible_result: weight("impossible_result"),
            next_accuser: weight("next_accuser").exp().min(1.0),
        }
    }
}
