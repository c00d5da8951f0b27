//! The practice game master: rules, seats, tournaments and their statistics.
//!
//! A [`Plan`] of [`Entrant`]s is opened as a [`Run`] in a [`Store`], and playing it gives a [`Report`].
//! Only `run`, `entrant` and `store` touch a clock, a socket or a disk.

pub mod call_log;
mod comparison;
mod dice;
mod entrant;
pub mod estimate;
pub mod game;
mod plan;
pub mod print;
mod record;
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

pub use entrant::{Entrant, FILLER, MAX_PARALLEL};
pub use plan::{Format, Plan};
pub use record::GameRecord;
pub use report::{Report, Stop};
pub use rules::Rules;
pub use run::{Options, Progress, Run};
pub use store::Store;
