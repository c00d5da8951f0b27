//! An MCP server that plays Werewolf from a YAML file of prompts.
//!
//! The server itself knows no game. To serve another, implement [`Game`] and pass it to [`serve`], as
//! `examples/crossword` does.

#![warn(missing_docs)]

#[macro_use]
mod lang;

// The generic server.
mod game;
mod mcp;
mod model;
mod player;
mod strategy;

// What it stands on.
mod console;
mod descriptors;
mod disk;
mod files;
mod names;
mod problem;
mod prose;
mod secrets;
mod settings;
mod text;

// Werewolf, and the faces of it all.
mod aiwolf;
mod arena;
mod cli;
mod lab;
mod records;
mod studio;
mod werewolf;

pub use cli::{run, serve};
pub use game::{Call, Game, Turn, Vocabulary};
/// The template engine, whose values a [`Game`] supplies.
pub use minijinja;
