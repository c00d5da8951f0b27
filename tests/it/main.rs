//! The built binary, driven as its users and their game masters drive it.

mod support;

mod adapt;
mod aiwolf;
mod arena;
mod caching;
mod coach;
mod commands;
mod crossword;
mod crowd;
mod declaring;
mod doctor;
mod drills;
mod endpoints;
mod entries;
mod explaining;
mod identity;
mod leaving;
mod project;
mod providers;
mod purse;
mod reading;
mod recommended;
mod released;
mod reloading;
mod review;
mod rooms;
mod serving;
mod shipped;
mod speech;
mod stalls;
mod stored;
mod strategies;
mod studio;
mod verdicts;
mod why;
