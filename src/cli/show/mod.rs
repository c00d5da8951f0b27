//! Games and results as text for a terminal.

mod grid;
mod narration;
mod results;

pub use narration::Narrator;
pub use results::report;

use crate::lang;
use crate::werewolf::role::Role;

fn role_name(role: Role) -> &'static str {
    role.name(lang::current())
}

fn paint(style: anstyle::Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
