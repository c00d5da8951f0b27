//! From what a model wrote to what may be answered.

mod mentions;
mod reasoning;
mod speech;
mod target;
#[cfg(test)]
mod tests;

pub use reasoning::without_reasoning;
pub use speech::{fit, read_speech};
pub use target::read_target;

/// The JSON that a reply consists of, inside any code fence.
fn as_json(text: &str) -> Option<serde_json::Value> {
    let inside = text.trim().trim_matches('`');
    let inside = inside.strip_prefix("json").unwrap_or(inside).trim();
    serde_json::from_str(inside).ok().filter(|_| inside.starts_with(['{', '[', '"']))
}
