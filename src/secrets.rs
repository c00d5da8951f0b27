//! Spotting an API key in text that is about to be shown, logged or sent.

use std::ops::Range;

const PREFIXES: [&str; 7] = ["sk-", "sk_", "gsk_", "AIza", "hf_", "xai-", "ABSK"];
const LABELS: [&str; 6] = ["api_key", "apikey", "api-key", "apiキー", "bearer", "_token"];

/// Given a word, and the text before it.
type KeyTest = fn(&str, &str) -> bool;

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

/// By a provider's prefix, or by the label before it.
fn is_marked_as_key(word: &str, before: &str) -> bool {
    let label = before.trim_end_matches([' ', '　', ':', '：', '=', '＝', '"', '\'']);
    let is_labelled = || {
        let tail = &label[label.floor_char_boundary(label.len().saturating_sub(12))..];
        LABELS.iter().any(|name| tail.to_lowercase().ends_with(name))
    };
    word.len() >= 16 && PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        || word.len() >= 8 && word.contains(|c: char| c.is_ascii_digit()) && is_labelled()
}

fn looks_like_key(word: &str, before: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let is_random = word.len() >= 32
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !word.contains(['-', '_']);
    is_random || is_marked_as_key(word, before)
}

fn keys(text: &str, is_key: KeyTest) -> impl Iterator<Item = Range<usize>> {
    text.split(|c| !is_key_char(c)).filter_map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        is_key(word, &text[..start]).then(|| start..start + word.len())
    })
}

/// `text` with everything that looks like a key hidden.
pub fn mask(text: &str) -> String {
    mask_by(text, looks_like_key)
}

/// For a text in which a long random word is more likely an id.
pub fn mask_marked(text: &str) -> String {
    mask_by(text, is_marked_as_key)
}

fn mask_by(text: &str, is_key: KeyTest) -> String {
    let mut masked = String::new();
    let mut done = 0;
    for key in keys(text, is_key) {
        masked += &text[done..key.start];
        masked += "***";
        done = key.end;
    }
    masked + &text[done..]
}

/// `edited` with each line that is still as `hide` showed it put back as it is in `original`.
pub fn unmask(edited: &str, original: &str, hide: impl Fn(&str) -> String) -> String {
    let mut hidden: Vec<(String, &str)> = original.split('\n').map(|line| (hide(line), line)).collect();
    hidden.retain(|(shown, line)| shown != line);
    let restored = edited.split('\n').map(|line| match hidden.iter().position(|(shown, _)| shown == line) {
        Some(at) => hidden.remove(at).1,
        None => line,
    });
    restored.collect::<Vec<_>>().join("\n")
}

pub fn holds_key(text: &str) -> bool {
    keys(text, looks_like_key).next().is_some()
}
