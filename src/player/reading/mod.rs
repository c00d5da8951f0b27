//! From what a model wrote to what may be answered.

mod speech;
mod tags;
mod target;
#[cfg(test)]
mod tests;

pub use speech::{Spoken, Unspoken, Untagged, asks_for_labels, read_speech};
pub use tags::{SAY, disarmed, divide, without_meant};
pub use target::read_target;
