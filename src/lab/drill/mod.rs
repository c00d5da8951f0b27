//! Judges a strategy, or an edit, by single answers in scenes, at a small part of what whole games cost.

mod answers;
mod contender;
mod exercise;
mod expectation;
pub mod judge;
mod pool;
mod question;
mod report;
mod sampling;
mod session;
pub mod typed;

pub use contender::{Contender, previous};
pub use pool::{Choice, Pool, TYPED_FOLDER};
pub use report::{Answered, Case, Report, Stop, Verdict};
pub use session::{Cost, Drill, Progress, USUAL_TOKENS};
