//! From what a model wrote to what may be answered.

mod speech;
mod tags;
mod target;
#[cfg(test)]
mod tests;

pub use speech::{Unspoken, Untagged, read_speech};
pub use tags::{SAY, disarmed, divide};
pub use target::read_target;
