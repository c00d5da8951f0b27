//! One scene that a strategy can be asked, with what is known of the truth behind it.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value;

use super::expectation::Expectation;
use crate::player::Request;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::playout::Truth;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

#[derive(Clone)]
pub struct DrillScene {
    /// A recorded call's id, a typed scene's file and line, or a practice game and its call's number.
    pub id: String,
    /// Scenes of one game share their luck, and so count as one piece of evidence.
    pub game: String,
    pub origin: SceneOrigin,
    pub role: Role,
    pub tool: Tool,
    /// The roles that the other living players claim.
    pub claimed: Vec<Role>,
    pub truth: Arc<Truth>,
    pub expectations: Vec<Expectation>,
    /// How many of one seat's calls in one game this scene stands for.
    pub weight: f64,
    /// Made when wanted, as thousands of whole calls would fill the memory.
    pub call: Arc<dyn Fn() -> (Arc<Value>, Arc<View>) + Send + Sync>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum SceneOrigin {
    Typed,
    Recorded,
    Practice,
}

/// Rare moments on which games turn. The pool keeps as many of each as of ordinary ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum TurningPoint {
    LastThree,
    CalledWolf,
    ResultDue,
    TwoSeers,
}

impl DrillScene {
    /// With an empty memory, so that an answer depends on nothing but its scene.
    pub fn request(&self) -> Request {
        let (arguments, view) = (self.call)();
        let request = Request::new(self.tool.name(), arguments).with_declared(view.declared.clone());
        Request { memory: Some(String::new()), ..request }
    }
}

impl TurningPoint {
    pub fn at(table: &Table, tool: Tool) -> Option<TurningPoint> {
        if table.living() <= 3 {
            Some(TurningPoint::LastThree)
        } else if table.is_called_wolf() {
            Some(TurningPoint::CalledWolf)
        } else if tool == Tool::Speak && table.owes_fake_result() {
            Some(TurningPoint::ResultDue)
        } else {
            (table.seer_claimants() > 1).then_some(TurningPoint::TwoSeers)
        }
    }

    pub fn label(self) -> String {
        match self {
            TurningPoint::LastThree => tr!("the last three", "残り3人"),
            TurningPoint::CalledWolf => tr!("called a wolf", "黒を出された"),
            TurningPoint::ResultDue => tr!("a fake result is due", "偽の結果を伝える番"),
            TurningPoint::TwoSeers => tr!("two seers", "占い師が2人"),
        }
    }
}
