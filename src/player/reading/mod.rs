//! From what a model wrote to what may be answered.

mod reasoning;
mod speech;
mod target;
#[cfg(test)]
mod tests;

pub use reasoning::without_reasoning;
pub use speech::{fit, read_speech};
pub use target::read_target;
