//! The built binary, driven as its users and their game masters drive it.

mod support;

mod aiwolf;
mod arena;
mod crossword;
mod endpoints;
mod reloading;
mod serving;
mod shipped;
mod strategies;
