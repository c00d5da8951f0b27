//! What was recorded, read back: served calls, practice games, AIWolf logs and strategy versions.

mod aiwolf;
mod archive;
mod call_log;
mod drafts;
mod feed;
mod practice;
mod selection;
mod skipped;

pub use archive::{Archive, Version};
pub use drafts::{Draft, Drafts};
pub use feed::{CallSummary, Feed};
pub use selection::{Filter, Latest, Selection};
pub use skipped::Skipped;

pub fn has_served_calls(log_folder: &std::path::Path) -> bool {
    !call_log::files(log_folder).is_empty()
}
