//! Regular expressions that are compiled on first use and may name shared word lists, as `<name>`.

use std::sync::{LazyLock, OnceLock};

use itertools::Itertools;
use regex::Regex;

use crate::text::regex;
use crate::werewolf::role::{Role, RoleFacts};

/// Word lists by name. A list may use those after it.
pub type WordLists = &'static [(&'static str, &'static str)];

/// `<name>` is any other player, `<self>` the speaker's own name, and `<inclause>` a character that is
/// neither a name nor a comma.
const MARKERS: WordLists = &[
    ("<name>", r"[\u{E000}-\u{E0FE}]"),
    ("<self>", r"\u{E0FF}"),
    ("<inclause>", r"[^\u{E000}-\u{E0FF}、,]"),
];

/// Lists that any pattern may name, of what players call the roles.
static ROLE_WORDS: LazyLock<[(&str, String); 7]> = LazyLock::new(|| {
    let words = |is_wanted: fn(Role) -> bool, of: fn(&RoleFacts) -> Vec<&'static str>| {
        Role::ALL.into_iter().filter(|role| is_wanted(*role)).flat_map(|role| of(role.facts())).join("|")
    };
    let japanese = |facts: &RoleFacts| [facts.spoken, facts.clipped].concat();
    let unclipped = |facts: &RoleFacts| facts.spoken.to_vec();
    let english = |facts: &RoleFacts| facts.spoken_in_english.to_vec();
    [
        ("<powers>", words(Role::has_power, japanese)),
        ("<others>", words(|role| !role.has_power(), japanese)),
        ("<roles>", words(|_| true, japanese)),
        ("<village_roles>", words(|role| !role.sides_with_wolves(), unclipped)),
        ("<wolf_roles>", words(Role::sides_with_wolves, unclipped)),
        ("<english_roles>", words(|_| true, english)),
        ("<english_wolf_roles>", words(Role::sides_with_wolves, english)),
    ]
});

pub struct Pattern {
    source: &'static str,
    vocabulary: WordLists,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Pattern {
        Pattern::with(&[], source)
    }

    /// A line break in `source`, and the indentation after it, are only layout.
    pub const fn with(vocabulary: WordLists, source: &'static str) -> Pattern {
        Pattern { source, vocabulary, compiled: OnceLock::new() }
    }

    pub fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let roles = ROLE_WORDS.iter().map(|(name, words)| (*name, words.as_str()));
            let lists = self.vocabulary.iter().chain(MARKERS).copied().chain(roles);
            let source = lists.fold(self.source.to_owned(), |source, (name, words)| {
                source.replace(name, &format!("(?:{words})"))
            });
            let source: String = source.lines().map(str::trim_start).collect();
            // Unicode classes are slow to compile, and keep the regex crate from its fastest engine.
            let source = source.replace(r"\b", r"(?-u:\b)").replace(r"\w", "[a-z0-9]");
            regex(&source)
        })
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }
}
