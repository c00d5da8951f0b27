//! The strategies that are built into the binary.

use crate::lang::Lang;

macro_rules! embed {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../strategies/", $name, ".yaml")))),*]
    };
}

/// Each one's name and text.
#[rustfmt::skip]
pub const STRATEGIES: &[(&str, &str)] = embed![
    "base.ja",
    "base.en",
    "random",
    "recommended",
    "recommended.en",
    "simple",
    "simple.en",
    "hybrid",
    "two-stage",
    "rules",
    "crowd",
    "sample",
    "protocol",
    "starter.ja",
    "starter.en",
];

/// The seats that play as real contests' agents do.
pub const CROWD: &str = "crowd";
pub const BASE: &str = STRATEGIES[0].1;
/// With the topics, by which the lints tell what an author's sentence speaks of.
pub const CONDITIONS: &str = concat!(
    include_str!("../../strategies/base.conditions.yaml"),
    include_str!("../../strategies/base.topics.yaml")
);
/// The prompts of the coach and of `review --explain`, in Japanese and in English.
pub const COACH: [&str; 2] = [
    include_str!("../../strategies/base.coach.ja.yaml"),
    include_str!("../../strategies/base.coach.en.yaml"),
];
/// The prompt that has a model write a reader.
pub const ADAPT: &str = include_str!("../../strategies/base.adapt.yaml");

/// The text that a new author begins with.
pub fn starter(language: Lang) -> &'static str {
    match language {
        Lang::Ja => include_str!("../../strategies/starter.ja.yaml"),
        Lang::En => include_str!("../../strategies/starter.en.yaml"),
    }
}
