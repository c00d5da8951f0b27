//! Werewolf as values: roles, the view of a call, and what can be read from the table.

pub mod role;
pub mod shape;
pub mod table;
pub mod view;
