//! Judges a strategy, or an edit, by single answers in scenes, at a small part of what whole games cost.

mod answers;
mod contender;
mod expectation;
pub mod judge;
mod pool;
mod queue;
mod report;
mod sampling;
mod scene;
mod session;
pub mod typed;

pub use contender::{Contender, previous};
pub use pool::{Pool, SceneFilter, TYPED_FOLDER};
pub use report::{DrillReport, DrillStop, SceneResult, ScoredAnswer};
pub use session::{Drill, DrillCost, USUAL_TOKENS};
