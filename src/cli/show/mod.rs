//! Games and results as text for a terminal.

mod coach;
mod drill;
mod grid;
mod narration;
mod results;
mod review;

pub use coach::{changes, coach_cost, coached};
pub use drill::{cost, drilled};
pub use narration::Narrator;
pub use results::report;
pub use review::{game_title, overview, stories};

use crate::lang;
use crate::werewolf::role::Role;

/// The price in brackets, to go after a count of tokens. Empty if it is not known.
pub fn price(yen: Option<f64>) -> String {
    yen.map(|yen| tr!(" (about {yen:.0$} yen)", "（約 {yen:.0$} 円）", yen_digits(yen))).unwrap_or_default()
}

pub fn yen_digits(yen: f64) -> usize {
    usize::from(yen < 10.0)
}

fn role_name(role: Role) -> &'static str {
    role.name(lang::current())
}

fn paint(style: anstyle::Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}
