//! One typed line: how far it is indented, and whether it starts with a key or a bullet.

use super::wording::is_conditional;
use crate::ime::{indent_width, is_space};

#[derive(Clone, Copy)]
pub struct TypedLine<'a> {
    pub number: usize,
    pub indent: &'a str,
    /// The line after its indent.
    pub text: &'a str,
}

/// A line that may be `key: value`.
pub struct KeyLine<'a> {
    /// As typed, with any quotes.
    pub key: &'a str,
    pub value: &'a str,
    /// Whether YAML itself would see a key here: a half-width colon, then a space or nothing.
    pub is_yaml: bool,
    /// Whether there is also no stray space around the colon.
    pub is_clean: bool,
}

impl<'a> TypedLine<'a> {
    pub fn new(number: usize, line: &'a str) -> TypedLine<'a> {
        let text = line.trim_start_matches(is_space);
        TypedLine { number, indent: &line[..line.len() - text.len()], text }
    }

    pub fn width(&self) -> usize {
        self.indent.chars().map(indent_width).sum()
    }

    /// The half-width spaces at the start, which are all that YAML counts.
    pub fn spaces(&self) -> usize {
        self.indent.len() - self.indent.trim_start_matches(' ').len()
    }

    /// The line less `columns` of its indent.
    pub fn outdented(&self, columns: usize) -> String {
        let mut taken = 0;
        let kept = self.indent.chars().skip_while(|&c| {
            let is_taken = taken < columns;
            taken += indent_width(c);
            is_taken
        });
        kept.chain(self.text.chars()).collect()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with(['#', '＃'])
    }

    pub fn is_content(&self) -> bool {
        !self.text.is_empty() && !self.is_comment()
    }

    /// What follows the dash of a list item.
    pub fn item(&self) -> Option<&'a str> {
        let after = self.text.strip_prefix('-')?;
        (after.is_empty() || after.starts_with(is_space)).then(|| after.trim_matches(is_space))
    }

    pub fn entry(&self) -> Option<KeyLine<'a>> {
        let quote = self.text.chars().next().filter(|c| matches!(c, '"' | '\''));
        let start = quote.and_then(|quote| self.text[1..].find(quote)).map_or(0, |end| end + 2);
        let (at, colon) = self.text[start..].char_indices().find(|(_, c)| matches!(c, ':' | '：'))?;
        let before = &self.text[..start + at];
        let after = &self.text[start + at + colon.len_utf8()..];
        let key = before.trim_end_matches(is_space);
        let value = after.trim_matches(is_space);
        let is_name = !key.is_empty()
            && key.chars().count() <= 64
            && key.chars().all(|c| {
                c.is_alphanumeric()
                    || matches!(c, '_' | '＿' | '-' | '.' | '$' | '<' | '/' | '・')
                    || is_space(c)
                    || "、，,'’「」（）()＋+".contains(c) && is_conditional(key)
            })
            && self.item().is_none();
        let is_yaml = colon == ':' && (after.is_empty() || after.starts_with([' ', '\t']));
        let is_clean = is_yaml && before.trim_end_matches(' ') == key && after.trim_matches(' ') == value;
        (is_name || start > 0 && key.len() == start).then_some(KeyLine { key, value, is_yaml, is_clean })
    }
}

impl KeyLine<'_> {
    pub fn name(&self) -> &str {
        self.key.trim_matches(['"', '\''])
    }
}

/// Splits at the first `#` that follows a space or starts the text, as YAML does.
pub fn split_comment(text: &str) -> (&str, &str) {
    let is_comment = |&(at, _): &(usize, &str)| at == 0 || text[..at].ends_with([' ', '\t']);
    let at = text.match_indices('#').find(is_comment).map_or(text.len(), |(at, _)| at);
    (text[..at].trim_end_matches(is_space), &text[at..])
}
