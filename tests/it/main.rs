//! The built binary, driven as its users and their game masters drive it.

mod support;

mod endpoints;
mod reloading;
mod serving;
mod strategies;
