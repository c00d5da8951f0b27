//! An MCP server that plays Werewolf from a YAML file of prompts.

#[macro_use]
mod lang;

mod aiwolf;
mod arena;
mod werewolf;
