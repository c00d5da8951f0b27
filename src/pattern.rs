//! Regular expressions for sentences. They are compiled on first use, and may name a word list, as `<not>`.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use regex::Regex;

use crate::text::regex;

/// Word lists by name. A word is itself a pattern, and may name other lists.
pub struct Words(HashMap<String, Vec<String>>);

static COMMON: LazyLock<Words> = LazyLock::new(|| Words::parse(include_str!("words.yaml")));

impl Words {
    pub fn parse(yaml: &str) -> Words {
        Words(serde_yaml::from_str(yaml).expect("word lists are fixed, and tested"))
    }

    pub fn with(mut self, name: &str, words: impl IntoIterator<Item = impl Into<String>>) -> Words {
        self.0.insert(name.to_owned(), words.into_iter().map(Into::into).collect());
        self
    }

    /// `source` with each list written out. A name that is not here is looked up among the common lists.
    fn expand(&self, source: &str) -> String {
        let mut parts = source.split('<');
        let mut expanded = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let names_a_group = expanded.ends_with("(?");
            match part.split_once('>') {
                Some((name, rest)) if !names_a_group => {
                    let words = self.0.get(name).or_else(|| COMMON.0.get(name));
                    let words = words.unwrap_or_else(|| panic!("there is no word list <{name}>"));
                    expanded += &format!("(?:{}){rest}", self.expand(&words.join("|")));
                }
                _ => expanded += &format!("<{part}"),
            }
        }
        expanded
    }
}

/// For a pattern that is put together at run time: `source` with the common lists written out.
pub fn expand(source: &str) -> String {
    COMMON.expand(source)
}

pub struct Pattern {
    source: &'static str,
    words: &'static LazyLock<Words>,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    /// With the common word lists alone.
    pub const fn new(source: &'static str) -> Pattern {
        Pattern::with(&COMMON, source)
    }

    /// A line break in `source`, and the indentation after it, are only layout.
    pub const fn with(words: &'static LazyLock<Words>, source: &'static str) -> Pattern {
        Pattern { source, words, compiled: OnceLock::new() }
    }
}

impl std::ops::Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let source: String = self.source.lines().map(str::trim_start).collect();
            // Unicode classes are slow to compile, and keep the regex crate from its fastest engine.
            regex(&self.words.expand(&source).replace(r"\b", r"(?-u:\b)").replace(r"\w", "[a-z0-9]"))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_may_name_another_and_a_group_keeps_its_name() {
        static WORDS: LazyLock<Words> = LazyLock::new(|| Words::parse("go: [行か<not>, stay]"));
        let pattern = Pattern::with(&WORDS, "^(?<go>今日は、?<go>)$");
        assert_eq!(&pattern.captures("今日は行かない").unwrap()["go"], "今日は行かない");
        assert!(!pattern.is_match("今日は行か"));
    }
}
