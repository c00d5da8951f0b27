//! Judges a strategy, or an edit, by single answers in scenes, at a small part of what whole games cost.

mod answers;
mod contender;
mod expectation;
pub mod judge;
mod pool;
mod progress;
mod queue;
mod relevance;
mod remarks;
mod report;
mod scene;
mod session;
pub mod typed;
mod unseen;
mod weighing;

pub use contender::{Contender, Unanswered, previous};
pub use pool::{Pool, SceneFilter, TYPED_FOLDER};
pub use report::{DrillReport, DrillStop, SceneResult, ScoredAnswer};
pub use session::{Drill, DrillCost, USUAL_TOKENS};
