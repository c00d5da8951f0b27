//! `jinro schema`: the JSON Schema of a strategy.

use super::common::print;
use crate::authoring::json_schema;
use crate::game::Game;
use crate::werewolf::Werewolf;

pub fn run() -> anyhow::Result<()> {
    print(&format!("{:#}", json_schema(&Werewolf.vocabulary())))
}
