//! The practice game master: seats, tournaments and their statistics.
//!
//! A [`RunPlan`] of [`Entrant`]s is opened as a [`Run`] in a [`Store`], and playing it gives a [`RunReport`].
//! Only `run`, `entrant` and `store` touch a clock, a socket or a disk.

mod comparison;
mod deal;
mod entrant;

mod plan;
mod record;
pub mod rehearsal;
mod report;

pub mod answer;
mod run;
mod schedule;
mod score;
mod standings;
mod stats;
pub mod store;
#[cfg(test)]
mod tests;
mod verdict;

pub use comparison::GameComparison;
pub use deal::Deal;
pub use entrant::{CONTEST_TIME_LIMIT, Entrant, FILLER, MAX_PARALLEL, ProbedAnswer, is_filler};
pub use plan::{Format, RunPlan, USUAL_CYCLES};
pub use record::{GameRecord, RecordedCall};
pub use report::{RunReport, RunStop};
pub use run::{Options, Run, RunProgress};
pub use schedule::{NAMES, contest, named_for, rotate};
pub use standings::{Standing, Tally};
pub use stats::Estimate;
pub use store::Store;
pub use verdict::{Verdict, is_mostly_fallbacks};
