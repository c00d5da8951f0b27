//! Finds whole names in a text, never one that is part of a longer word.

use std::ops::Range;

/// Kanji that may touch a name in kanji without making it another name.
const AFTER_A_NAME: &[&str] = &["氏", "君", "様", "殿", "一択", "以外", "先生"];
const BEFORE_A_NAME: &[&str] = &["今日", "今夜", "今晩", "本日", "今回", "結論"];

#[derive(PartialEq)]
enum Script {
    Latin,
    Katakana,
    Kanji,
    /// Hiragana and punctuation, where words have no visible ends.
    Other,
}

fn script(c: char) -> Script {
    match c {
        'ァ'..='ヺ' | 'ー' => Script::Katakana,
        '一'..='鿿' | '々' => Script::Kanji,
        'ぁ'..='ゟ' => Script::Other,
        _ if c.is_alphanumeric() && c < '\u{2e80}' || c == '_' => Script::Latin,
        _ => Script::Other,
    }
}

/// Where each of `names` stands in `text`, in order, with its index. All are already folded.
pub fn mentions(text: &str, names: &[String], verbs: &[&str]) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    for (index, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        found.extend(text.match_indices(name.as_str()).map(|(at, _)| (at..at + name.len(), index)));
    }
    found.sort_by_key(|(range, _)| (range.start, std::cmp::Reverse(range.end)));
    let mut reached = 0;
    found.retain(|(range, _)| {
        let is_inside_another = range.start < reached;
        reached = reached.max(range.end);
        !is_inside_another && stands_alone(text, range, verbs)
    });
    found
}

fn stands_alone(text: &str, range: &Range<usize>, verbs: &[&str]) -> bool {
    let (before, name, after) = (&text[..range.start], &text[range.clone()], &text[range.end..]);
    let joins = |edge: Option<char>, next: Option<char>| {
        edge.zip(next).is_some_and(|(edge, next)| {
            script(edge) != Script::Other && script(edge) == script(next) || next.is_ascii_digit()
        })
    };
    let is_suffix = AFTER_A_NAME.iter().chain(verbs).any(|word| !word.is_ascii() && after.starts_with(word));
    let is_prefix = BEFORE_A_NAME.iter().any(|word| before.ends_with(word));
    (is_prefix || !joins(name.chars().next(), before.chars().next_back()))
        && (is_suffix || !joins(name.chars().next_back(), after.chars().next()))
}
