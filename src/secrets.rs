//! Spotting an API key in text that is about to be shown, logged or sent.

use std::ops::Range;

const PREFIXES: [&str; 7] = ["sk-", "sk_", "gsk_", "AIza", "hf_", "xai-", "ABSK"];
const LABELS: [&str; 6] = ["api_key", "apikey", "api-key", "apiキー", "bearer", "_token"];

fn is_key_char(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '-' || c == '_'
}

fn looks_like_key(word: &str, before: &str) -> bool {
    let has = |test: fn(&u8) -> bool| word.as_bytes().iter().any(test);
    let label = before.trim_end_matches([' ', '　', ':', '：', '=', '＝', '"', '\'']);
    let is_labelled = || {
        let tail = &label[label.floor_char_boundary(label.len().saturating_sub(12))..];
        LABELS.iter().any(|name| tail.to_lowercase().ends_with(name))
    };
    let is_random = word.len() >= 32
        && has(u8::is_ascii_digit)
        && has(u8::is_ascii_alphabetic)
        && !word.contains(['-', '_']);
    word.len() >= 16 && PREFIXES.iter().any(|prefix| word.starts_with(prefix))
        || is_random
        || word.len() >= 8 && has(u8::is_ascii_digit) && is_labelled()
}

fn keys(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split(|c| !is_key_char(c)).filter_map(move |word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        looks_like_key(word, &text[..start]).then(|| start..start + word.len())
    })
}

/// `text` with everything that looks like a key hidden.
pub fn mask(text: &str) -> String {
    let mut masked = String::new();
    let mut done = 0;
    for key in keys(text) {
        masked += &text[done..key.start];
        masked += "***";
        done = key.end;
    }
    masked + &text[done..]
}

pub fn holds_key(text: &str) -> bool {
    keys(text).next().is_some()
}
