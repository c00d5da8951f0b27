//! What a drill found, as `--json` prints it.

use serde::Serialize;

use super::scene::{SceneOrigin, TurningPoint};
use crate::arena::{Estimate, Verdict};
use crate::model::Usage;
use crate::werewolf::role::Role;
use crate::werewolf::table::mistakes::MomentKind;
use crate::werewolf::tool::Tool;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillReport {
    /// A and B, or the one strategy, `rules` and `random`. Every list of answers or scores is in this order.
    pub labels: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub comparison: Option<DrillComparison>,
    /// By role and tool.
    pub parts: Vec<DrillPart>,
    /// Every scene that was asked: those that changed most, or the worst answers, first.
    pub scenes: Vec<SceneResult>,
    /// Scenes that were not asked, as A and B would send the same.
    pub ties: usize,
    /// Paid this time. Answers that were kept cost nothing.
    pub tokens: u64,
    pub yen: Option<f64>,
    /// With the answers that were kept.
    #[serde(skip)]
    pub used: Usage,
    /// The purse would not pay for a scene.
    #[serde(skip)]
    pub is_cut_short: bool,
    pub stopped: DrillStop,
    /// What the endpoint's failure was, or why the purse would pay no more.
    pub cause: Option<String>,
    pub seed: u64,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillComparison {
    pub verdict: Verdict,
    /// B less A, in points for one game.
    pub gap: Estimate,
    /// Where the verdict and the gap are of one part, and the rest showed nothing clear.
    pub role: Option<Role>,
    pub tool: Option<Tool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum DrillStop {
    Verdict,
    /// Every scene was asked, or as many as one drill takes.
    Scenes,
    Budget,
    Interrupted,
    DeadEndpoint,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DrillPart {
    pub role: Role,
    pub tool: Tool,
    pub scenes: usize,
    /// For one strategy: the mean points of each label.
    #[serde(rename = "marks")]
    pub scores: Vec<f64>,
    /// For two: this part's share of the gap.
    pub gap: Option<f64>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SceneResult {
    pub id: String,
    pub origin: SceneOrigin,
    pub role: Role,
    pub tool: Tool,
    pub day: u32,
    pub seat: String,
    pub turning_point: Option<TurningPoint>,
    pub last_talks: Vec<String>,
    /// Those of a typed scene, each with how it was understood.
    pub expectations: Vec<String>,
    pub answers: Vec<ScoredAnswer>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ScoredAnswer {
    pub text: String,
    /// How a speech was read.
    pub reading: Option<String>,
    /// Of the player whom it chose.
    pub true_role: Option<Role>,
    pub points: f64,
    pub faults: Vec<String>,
    #[serde(skip)]
    pub mistakes: Vec<MomentKind>,
    pub is_fallback: bool,
    /// `None` where nothing was expected.
    pub meets_expectations: Option<bool>,
    /// `None` where there was no result to tell.
    #[serde(skip)]
    pub keeps_back: Option<bool>,
}

impl SceneResult {
    /// The second answer's points less the first's.
    pub fn gap(&self) -> f64 {
        self.answers[1].points - self.answers[0].points
    }

    pub fn is_typed(&self) -> bool {
        self.origin == SceneOrigin::Typed
    }

    pub fn is_recorded(&self) -> bool {
        self.origin == SceneOrigin::Recorded
    }
}
