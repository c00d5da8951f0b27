//! What was recorded, read back: served calls, practice games, AIWolf logs and strategy versions.

mod aiwolf;
mod archive;
mod bookmark;
mod call_log;
mod drafts;
mod feed;
mod filter;
mod game_id;
mod mishap;
mod practice;
mod seat_game;
mod selection;
mod skipped;
mod sorter;
mod sources;

pub use archive::{Archive, Version};
pub use bookmark::Bookmark;
pub use drafts::{Draft, Drafts};
pub use feed::{CallSummary, Feed};
pub use filter::Filter;
pub use game_id::{GameCounts, GameId};
pub use mishap::MishapKind;
pub use seat_game::{SeatGame, ViewedCall};
pub use selection::{Latest, Selection};
pub use skipped::Skipped;
pub use sorter::{DOCTORS_GAME, GameSorter, view_at};

pub fn has_served_calls(log_folder: &std::path::Path) -> bool {
    !call_log::files(log_folder).is_empty()
}
