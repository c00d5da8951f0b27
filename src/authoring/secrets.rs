//! Spotting an API key in text that is about to be shown, logged or sent.

use std::ops::Range;

use super::Finding;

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
    let (mut masked, mut done) = (String::new(), 0);
    for key in keys(text) {
        masked += &text[done..key.start];
        masked += "***";
        done = key.end;
    }
    masked + &text[done..]
}

/// An error for each line that holds one of the `known` secrets, or anything that looks like a key.
pub fn find_secrets(source: &str, known: &[String]) -> Vec<Finding> {
    let holds_key =
        |line: &str| keys(line).next().is_some() || known.iter().any(|secret| line.contains(secret));
    let message = || {
        tr!(
            "this looks like an API key. A strategy is shared, logged and sent to the model: delete the key here, and put it in `.env` as OPENAI_API_KEY=…",
            "API キーらしい文字列があります。作戦ファイルは記録され、モデルにも送られます。ここからは消して、.env に OPENAI_API_KEY=… と書いてください。"
        )
    };
    (1..)
        .zip(source.lines())
        .filter(|(_, line)| holds_key(line))
        .map(|(at, _)| Finding::error(at, message()))
        .collect()
}
