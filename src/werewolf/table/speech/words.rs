//! The game's word lists, for every pattern that reads a sentence about Werewolf.

use std::sync::LazyLock;

use crate::pattern::{Pattern, Words};
use crate::werewolf::role::{Role, RoleFacts};

static JAPANESE: LazyLock<Words> = LazyLock::new(|| lists(include_str!("japanese.yaml")));
static ENGLISH: LazyLock<Words> = LazyLock::new(|| lists(include_str!("english.yaml")));

pub const fn ja(source: &'static str) -> Pattern {
    Pattern::with(&JAPANESE, source)
}

pub const fn en(source: &'static str) -> Pattern {
    Pattern::with(&ENGLISH, source)
}

fn lists(yaml: &str) -> Words {
    let called = |is_wanted: fn(Role) -> bool, names: fn(&RoleFacts) -> Vec<&'static str>| {
        Role::ALL.into_iter().filter(move |role| is_wanted(*role)).flat_map(move |role| names(role.facts()))
    };
    let japanese = |facts: &RoleFacts| [facts.spoken, facts.clipped].concat();
    let unclipped = |facts: &RoleFacts| facts.spoken.to_vec();
    let english = |facts: &RoleFacts| facts.spoken_in_english.to_vec();
    Words::parse(yaml)
        // The characters that `markers` puts for another player's name, and for the speaker's own.
        .with("name", [r"[\u{E000}-\u{E0FE}]"])
        .with("self", [r"\u{E0FF}"])
        .with("inclause", [r"[^\u{E000}-\u{E0FF}、,]"])
        .with("powers", called(Role::has_power, japanese))
        .with("others", called(|role| !role.has_power(), japanese))
        .with("roles", called(|_| true, japanese))
        .with("village_roles", called(|role| !role.sides_with_wolves(), unclipped))
        .with("wolf_roles", called(Role::sides_with_wolves, unclipped))
        .with("english_roles", called(|_| true, english))
        .with("english_wolf_roles", called(Role::sides_with_wolves, english))
}
