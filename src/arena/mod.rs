//! The practice game master: rules, seats, tournaments and their statistics.
//!
//! A [`Plan`] of [`Entrant`]s is opened as a [`Run`] in a [`Store`], and playing it gives a [`Report`].
//! Only `run`, `entrant` and `store` touch a clock, a socket or a disk.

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

pub use comparison::Comparison;
pub use entrant::{Entrant, FILLER, MAX_PARALLEL};
pub use plan::{Format, Plan, USUAL_CYCLES};
pub use record::{GameRecord, RecordedCall};
pub use report::{Report, Stop};
pub use rules::Rules;
pub use run::{Options, Progress, Run};
pub use standings::{Standing, Tally};
pub use stats::Estimate;
pub use store::Store;
