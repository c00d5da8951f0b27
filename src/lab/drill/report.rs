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
    /// The parts that show a gap by themselves.
    pub clear_parts: Vec<ClearPart>,
    /// The keys and variables that the edit touches, and that a drill cannot test.
    pub untested: Vec<String>,
    /// Scenes that met an outage, and the latest one's cause.
    pub left_out: usize,
    pub outage: Option<String>,
    /// All that must be said beside the verdict.
    pub remarks: Vec<String>,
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
    /// B less A, in points for one game. Points off for faults are not in it, unless `is_by_faults`.
    pub gap: Estimate,
    /// The same in points off, so it is below zero where B has more faults.
    pub faults: Estimate,
    pub is_by_faults: bool,
    /// Some scene that the edit changes was judged.
    pub is_tested: bool,
    /// What the drill was narrowed to. With a role, a game is one in that role.
    pub role: Option<Role>,
    pub tool: Option<Tool>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ClearPart {
    /// `None` for all roles together.
    pub role: Option<Role>,
    pub tool: Tool,
    pub verdict: Verdict,
    pub gap: Estimate,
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
    /// What has been taken off `points` for faults that a game master would not count.
    pub points_off: f64,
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

impl DrillComparison {
    pub fn has_more_faults(&self) -> bool {
        self.faults.high < 0.0
    }
}

impl ScoredAnswer {
    pub(super) fn take_off(&mut self, points: f64, fault: String) {
        self.points -= points;
        self.points_off += points;
        self.faults.push(fault);
    }
}

impl SceneResult {
    /// The second answer's points less the first's.
    pub fn gap(&self) -> f64 {
        self.answers[1].points - self.answers[0].points
    }

    pub(super) fn gap_in_faults(&self) -> f64 {
        self.answers[0].points_off - self.answers[1].points_off
    }

    pub(super) fn gap_in_play(&self) -> f64 {
        self.gap() - self.gap_in_faults()
    }

    pub fn is_typed(&self) -> bool {
        self.origin == SceneOrigin::Typed
    }

    pub fn is_recorded(&self) -> bool {
        self.origin == SceneOrigin::Recorded
    }
}
