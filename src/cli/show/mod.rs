//! Games and results as text for a terminal.

mod adapt;
mod coach;
mod curve;
mod drill;
mod explanation;
mod grid;
mod money;
mod narration;
mod ready;
mod results;
mod review;
mod scouting;

pub use adapt::{adapt_cost, adapted};
pub use coach::{changes, coach_cost, coached};
pub use drill::{cost, drilled};
pub use explanation::explain_cost;
pub use money::{contest_cost, paid, price, quoted, so_far};
pub use narration::Narrator;
pub use ready::{readiness, ready_cost};
pub use results::report;
pub use review::{explained, game_title, overview, stories, verdict_on};

use crate::lang;
use crate::werewolf::role::Role;

fn role_name(role: Role) -> &'static str {
    role.name(lang::current())
}

fn paint(style: anstyle::Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
