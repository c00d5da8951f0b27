//! Werewolf as values: a game's history, a seat's view of it, and what can be read from the table.

mod allow;
pub mod earnings;
pub mod engine;
pub mod event;
mod game;
pub mod history;
pub mod improvised;
pub mod narration;
mod orders;
mod recollection;
pub mod role;
pub mod rules;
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

pub use game::{ServedWerewolf, Werewolf, summary, view_of};
