//! What was recorded, read back: served calls, practice games, AIWolf logs and strategy versions.

mod aiwolf;
mod archive;
mod call_log;
mod feed;
mod practice;
mod selection;
mod shelf;
mod skipped;

pub use archive::{Archive, Version};
pub use feed::{Brief, Feed};
pub use selection::{Filter, Latest, Selection};
pub use shelf::{Shelf, Shelved};
pub use skipped::Skipped;

pub fn has_served_calls(log_folder: &std::path::Path) -> bool {
    !call_log::files(log_folder).is_empty()
}
