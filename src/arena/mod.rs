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
pub use comparison::Comparison;
pub use dice::dice;
pub use entrant::{Entrant, FILLER, MAX_PARALLEL};
pub use plan::{Format, Plan, USUAL_CYCLES};
pub use record::{GameRecord, RecordedCall};
pub use report::{Report, Stop};
pub use rules::{Rules, Weights};
pub use run::{Options, Progress, Run};
pub use schedule::{NAMES, rotate};
pub use standings::{Standing, Tally};
pub use stats::Estimate;
pub use store::Store;
