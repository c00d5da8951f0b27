//! Small text tools that several modules share.

use std::borrow::Cow;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use regex::Regex;
use sha2::{Digest, Sha256};
use unicode_normalization::UnicodeNormalization;

/// Removes differences of width and case.
pub fn fold(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).collect()
}

/// A word less its case, width and separators.
pub fn squeeze(typed: &str) -> String {
    let folded = if typed.is_ascii() { typed.to_ascii_lowercase() } else { fold(typed) };
    folded.replace([' ', '_', '-'], "")
}

/// Reads a number that is not negative, as people type it: `２，０００`, `200万`, `1万5千`, `60円`.
pub fn number(text: &str) -> Option<f64> {
    let folded = fold(text).replace([',', '_', ' '], "");
    let amount = folded.trim().trim_start_matches('¥');
    let amount = ["円", "yen", "トークン", "tokens"]
        .iter()
        .find_map(|unit| amount.strip_suffix(unit))
        .unwrap_or(amount);
    counted(amount, &[('億', 1e8), ('万', 1e4), ('千', 1e3), ('百', 1e2)])
        .filter(|value| value.is_finite() && *value >= 0.0)
}

/// `powers` has the largest first.
fn counted(text: &str, powers: &[(char, f64)]) -> Option<f64> {
    let Some(((sign, power), lesser)) = powers.split_first() else { return text.parse().ok() };
    let Some((times, rest)) = text.split_once(*sign) else { return counted(text, lesser) };
    let times = if times.is_empty() && *power < 1e4 { 1.0 } else { counted(times, lesser)? };
    Some(times * power + if rest.is_empty() { 0.0 } else { counted(rest, lesser)? })
}

/// Whether a character can move the cursor, break a line or turn the text around.
pub fn is_unprintable(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe on a terminal. Line breaks and tabs stay.
pub fn printable(text: &str) -> String {
    text.chars().filter(|&c| c == '\n' || c == '\t' || !is_unprintable(c)).collect()
}

/// One safe line of at most `limit` characters.
pub fn excerpt(text: &str, limit: usize) -> String {
    let mut chars = text.trim().chars().map(|c| if is_unprintable(c) { ' ' } else { c });
    let mut line: String = chars.by_ref().take(limit).collect();
    if chars.next().is_some() {
        line.push('…');
    }
    line
}

/// Adds somebody's words in quotes on one line, so that they cannot pass for another line or speaker.
pub fn push_quoted(out: &mut String, text: &str) {
    // Looking at bytes first is several times faster, and nearly all speech needs nothing.
    let needs_care = |byte| matches!(byte, ..0x20 | b'"' | b'\\' | 0x7f | 0xc2 | 0xe2);
    out.push('"');
    if text.bytes().fold(false, |found, byte| found | needs_care(byte)) {
        text.chars().for_each(|c| match c {
            '"' | '\\' => out.extend(['\\', c]),
            '\n' => out.push_str("\\n"),
            _ => out.push(if is_unprintable(c) { ' ' } else { c }),
        });
    } else {
        out.push_str(text);
    }
    out.push('"');
}

/// JSON lets a string hold these line breaks raw, and a model would read them as the start of a line.
pub fn escape_odd_breaks(json: &str) -> String {
    json.replace(['\u{85}', '\u{2028}', '\u{2029}'], "\\n")
}

/// Compiles a pattern that is written in the source, and so cannot fail once a test has used it.
pub fn regex(source: &str) -> Regex {
    Regex::new(source).expect("a fixed pattern is valid")
}

/// `text` with each of `secrets` hidden.
pub fn hide<'a>(mut text: String, secrets: impl IntoIterator<Item = &'a String>) -> String {
    for secret in secrets {
        if memchr::memmem::find(text.as_bytes(), secret.as_bytes()).is_some() {
            text = text.replace(secret, "***");
        }
    }
    text
}

/// The JSON pointer to the field `name` of the object at `parent`.
pub fn child_pointer(parent: &str, name: &str) -> String {
    format!("{parent}/{}", name.replace('~', "~0").replace('/', "~1"))
}

/// A short name for some content, the same on every machine and in every release.
pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    Sha256::digest(bytes)[..6].iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A number for any value, the same in every run of one build.
pub fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// A rough count for when no endpoint has counted: four ASCII characters, or one other, a token.
pub fn estimate_tokens(text: &str) -> u64 {
    let quarters: u64 = text.chars().map(|c| if c.is_ascii() { 1 } else { 4 }).sum();
    quarters.div_ceil(4)
}

/// The candidate that `typed` is most likely a slip for.
pub fn nearest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = fold(typed);
    let allowed = typed.chars().count().div_ceil(3);
    let distances = candidates.into_iter().map(|name| (strsim::osa_distance(&typed, &fold(name)), name));
    let close = distances.filter(|(distance, name)| *distance <= allowed && *distance < name.chars().count());
    close.min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// " Did you mean …?", or nothing when no candidate is near.
pub fn suggestion<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, candidates)
        .map_or_else(String::new, |name| tr!(" Did you mean `{name}`?", "「{name}」ですか？"))
}

/// JSON in which half an emoji, escaped (`\ud83d`) or as raw bytes, has become U+FFFD.
/// A JavaScript program makes such a string whenever it cuts text by length.
pub fn repair_json(json: &[u8]) -> Cow<'_, str> {
    let unit =
        |json: &str, at: usize| u16::from_str_radix(json.get(at..at + 6)?.strip_prefix("\\u")?, 16).ok();
    let mut repaired = encoding_rs::UTF_8.decode_with_bom_removal(json).0;
    let mut at = 0;
    while let Some(offset) = repaired.as_bytes().get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        at += offset;
        match (unit(&repaired, at), unit(&repaired, at + 6)) {
            (Some(0xd800..0xdc00), Some(0xdc00..0xe000)) => at += 10,
            (Some(0xd800..0xe000), _) => repaired.to_mut().replace_range(at..at + 6, "\\ufffd"),
            _ => {}
        }
        at += 2;
    }
    repaired
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_people_type_them() {
        let read = ["２，０００", "200万", "1万5千", "1.5億", "60円", "¥0.5", "3000万トークン"].map(number);
        assert_eq!(read, [2e3, 2e6, 15e3, 1.5e8, 60.0, 0.5, 3e7].map(Some));
        assert_eq!(["たくさん", "万", "-1", "1万万", "inf", ""].map(number), [None; 6]);
    }
}
