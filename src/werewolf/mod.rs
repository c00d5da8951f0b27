//! Werewolf as values: a game's history, a seat's view of it, and what can be read from the table.

pub mod event;
mod game;
pub mod history;
pub mod improvised;
pub mod narration;
mod recollection;
pub mod role;
pub mod scene;
pub mod script;
#[cfg(test)]
pub mod secrecy;
mod served;
pub mod shape;
pub mod shipped;
pub mod table;
pub mod tool;
mod variables;
pub mod view;
mod vocabulary;

pub use game::{Werewolf, summary, view_of};
