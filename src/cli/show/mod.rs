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
    let digits = if yen < Some(10.0) { 1 } else { 0 };
    yen.map(|yen| tr!(" (about {yen:.digits$} yen)", "（約 {yen:.digits$} 円）")).unwrap_or_default()
}

fn role_name(role: Role) -> &'static str {
    role.name(lang::current())
}

fn paint(style: anstyle::Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

/// Says how to get a price in yen, where tokens will be spent and no price is set.
fn yen_hint(tokens: u64, yen: Option<f64>) -> String {
    if tokens == 0 || yen.is_some() {
        return String::new();
    }
    tr!(
        " To see yen, set JINRO_YEN_INPUT and JINRO_YEN_OUTPUT.",
        "円で見るには、JINRO_YEN_INPUT と JINRO_YEN_OUTPUT を設定してください。"
    )
}
