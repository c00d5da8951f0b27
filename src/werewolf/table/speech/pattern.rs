//! Regular expressions that are compiled on first use and may name shared word lists, as `<name>`.

use std::sync::OnceLock;

use regex::Regex;

use crate::text::regex;

/// Word lists by name. A list may use those after it.
pub type WordLists = &'static [(&'static str, &'static str)];

/// `<name>` is any other player, `<self>` the speaker's own name, and `<inclause>` a character that is
/// neither a name nor a comma.
const MARKERS: WordLists = &[
    ("<name>", r"[\u{E000}-\u{E0FE}]"),
    ("<self>", r"\u{E0FF}"),
    ("<inclause>", r"[^\u{E000}-\u{E0FF}、,]"),
];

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
            let lists = self.vocabulary.iter().chain(MARKERS);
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
