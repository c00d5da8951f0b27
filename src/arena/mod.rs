//! The practice game master: rules, seats, tournaments and their statistics.
//!
//! A [`Plan`] of [`Entrant`]s is opened as a [`Run`] in a [`Store`], and playing it gives a [`Report`].
//! Only `run`, `entrant` and `store` touch a clock, a socket or a disk.

mod allowance;
mod comparison;
mod dice;
mod entrant;
pub mod game;
mod plan;
mod record;
pub mod rehearsal;
mod report;
mod rules;
mod run;
mod schedule;
mod score;
mod standings;
mod stats;
pub mod store;
#[cfg(test)]
mod tests;
pub mod turn;

pub use allowance::{Allowance, Prices};
pub use comparison::GameComparison;
pub use dice::dice;
pub use entrant::{Entrant, FILLER, MAX_PARALLEL};
pub use plan::{Format, RunPlan, USUAL_CYCLES};
pub use record::{GameRecord, RecordedCall};
pub use report::{RunReport, RunStop};
pub use rules::{Rules, ScoreWeights};
pub use run::{Options, Run, RunProgress};
pub use schedule::{NAMES, rotate};
pub use standings::{Standing, Tally};
pub use stats::Estimate;
pub use store::Store;
