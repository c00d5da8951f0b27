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

// What its authors need besides.
mod authoring;

// Shared utilities.
mod console;
mod copying;
mod descriptors;
mod dice;
mod disk;
mod entry;
mod files;
mod ime;
mod names;
mod pattern;
mod problem;
mod prose;
mod secrets;
mod settings;
mod stored;
mod text;

// Werewolf, the tools for practising it, and the user interfaces.
mod aiwolf;
mod arena;
mod cli;
mod lab;
mod records;
mod studio;
mod werewolf;

pub use cli::{run, serve};
pub use game::{
    Call, Censor, ClosedField, Declaration, Experience, Game, Group, Lesson, Objection, Order, Reader,
    Speech, Turn, Vocabulary,
};
/// The template engine, whose values a [`Game`] supplies.
pub use minijinja;
