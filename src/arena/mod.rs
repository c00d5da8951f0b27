//! The practice game master: rules, seats, tournaments and their statistics.

mod call;
mod comparison;
mod dice;
mod event;
mod game;
mod record;
mod rules;
mod schedule;
mod score;
mod standings;
mod stats;
#[cfg(test)]
mod tests;
mod turn;
