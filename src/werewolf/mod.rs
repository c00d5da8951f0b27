//! Werewolf as values: roles, the view of a call, and what can be read from the table.

mod game;
pub mod rehearsal;
pub mod role;
pub mod scene;
pub mod shape;
pub mod shipped;
pub mod table;
mod variables;
pub mod view;

pub use game::{Werewolf, summary};
