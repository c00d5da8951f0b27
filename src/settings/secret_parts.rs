//! Which parts of the settings must never be shown.

use reqwest::Url;

/// Shorter secrets are placeholders such as `none`, and hiding those would mangle ordinary text.
const SHORTEST_SECRET: usize = 8;
const LONGEST_WORD: usize = 12;
const PLACEHOLDERS: [&str; 4] = ["lm-studio", "lmstudio", "not-needed", "llama.cpp"];
/// Headers and query parameters that say who is asking or how, and grant no access.
const HARMLESS: [&str; 6] = ["version", "referer", "title", "agent", "content-type", "accept"];

pub fn is_token(name: &str) -> bool {
    name.starts_with("JINRO_") && name.ends_with("_TOKEN")
}

pub fn secrets_in(name: &str, value: &str) -> Vec<String> {
    let mut secrets = if name.ends_with("_API_KEY") || is_token(name) && !is_word(value) {
        vec![value.to_owned()]
    } else if name.ends_with("_HEADERS") {
        let headers = value.split(';').filter_map(|header| header.split_once(':'));
        // The last word, as in `Bearer KEY`.
        credentials(headers).filter_map(|value| value.split(' ').next_back()).map(str::to_owned).collect()
    } else if name.ends_with("_BASE_URL") || name.to_uppercase().ends_with("_PROXY") {
        Url::parse(value).map(|url| in_url(&url)).unwrap_or_default()
    } else {
        Vec::new()
    };
    secrets.retain(|secret| secret.len() >= SHORTEST_SECRET && !PLACEHOLDERS.contains(&secret.as_str()));
    secrets
}

/// The secrets in a URL's query and password, both as written and percent-decoded.
fn in_url(url: &Url) -> Vec<String> {
    let query = url.query().unwrap_or_default().split('&').filter_map(|pair| pair.split_once('='));
    let decoded = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    credentials(query).chain(url.password()).flat_map(|text| [text.to_owned(), decoded(text)]).collect()
}

fn credentials<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> impl Iterator<Item = &'a str> {
    let is_harmless = |name: &str| HARMLESS.iter().any(|ending| name.trim().to_lowercase().ends_with(ending));
    let is_named_secret =
        |name: &str| ["key", "token", "auth", "secret"].iter().any(|word| name.to_lowercase().contains(word));
    let secret = pairs
        .filter(move |(name, value)| is_named_secret(name) || !is_harmless(name) && !is_word(value.trim()));
    secret.map(|(_, value)| value.trim())
}

/// To hide an ordinary word would mangle the record, and show from its gaps what the word is.
fn is_word(token: &str) -> bool {
    token.len() <= LONGEST_WORD && token.chars().skip(1).all(|c| c.is_ascii_lowercase())
}
