//! Where a player outside this process is, and how to name it without giving away a secret.

use std::path::Path;

use anyhow::{Result, anyhow};
use reqwest::Url;

use crate::text::hide;

/// A part of a URL's path this long is taken for a token.
const SHORTEST_PATH_TOKEN: usize = 16;
/// Hiding anything shorter would mangle ordinary text.
const SHORTEST_SECRET: usize = 6;

#[derive(Clone)]
pub enum SeatAddress {
    Url(Url),
    /// A program and its arguments. No shell reads them.
    Command(Vec<String>),
}

impl SeatAddress {
    pub fn url(text: &str) -> Result<SeatAddress> {
        let url = Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https"));
        url.map(SeatAddress::Url).ok_or_else(|| {
            anyhow!(tr!(
                "a seat's URL must look like http://HOST:PORT/mcp",
                "プレイヤーの URL は http://ホスト:ポート/mcp の形で書いてください"
            ))
        })
    }

    pub fn command(text: &str) -> Result<SeatAddress> {
        if Path::new(text).is_file() {
            return Ok(SeatAddress::Command(vec![text.to_owned()]));
        }
        // On Windows a backslash separates folders, and escapes nothing.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        shlex::split(&text).filter(|words| !words.is_empty()).map(SeatAddress::Command).ok_or_else(|| {
            anyhow!(tr!(
                "a seat's command is empty, or has an unclosed quote",
                "プレイヤーのコマンドが空か、引用符が閉じていません"
            ))
        })
    }

    /// False for a command whose program is not there.
    pub fn is_startable(&self) -> bool {
        !matches!(self, SeatAddress::Command(words) if rmcp::transport::which_command(&words[0]).is_err())
    }

    /// A URL less its credentials and query, or a program with the files among its arguments.
    pub fn label(&self) -> String {
        match self {
            SeatAddress::Url(url) => {
                self.scrub(format!("{}{}", url.origin().ascii_serialization(), url.path()))
            }
            SeatAddress::Command(words) => {
                let files = words[1..].iter().filter(|word| Path::new(word).is_file());
                words[..1].iter().chain(files).map(String::as_str).collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// All of it, secrets too. Only its hash may be kept.
    pub fn identity(&self) -> String {
        match self {
            SeatAddress::Url(url) => url.to_string(),
            SeatAddress::Command(words) => words.join("\n"),
        }
    }

    /// `text` less anything in this address that may be a key or a token.
    pub fn scrub(&self, text: String) -> String {
        let secrets: Vec<String> = match self {
            SeatAddress::Url(url) => {
                let after_route =
                    url.path().split('/').skip_while(|part| !["mcp", "sse"].contains(part)).skip(1);
                let in_path =
                    url.path().split('/').filter(|part| part.len() >= SHORTEST_PATH_TOKEN).chain(after_route);
                let as_sent =
                    url.query().into_iter().chain([url.username()]).chain(url.password()).chain(in_path);
                let decoded =
                    url.query_pairs().map(|(_, value)| value.into_owned()).chain(split_token(url).1);
                as_sent.map(str::to_owned).chain(decoded).collect()
            }
            SeatAddress::Command(words) => {
                let values = words[1..]
                    .iter()
                    .map(|word| word.split_once('=').map_or(word.as_str(), |(_, value)| value));
                values
                    .filter(|value| !value.starts_with('-') && !is_a_file_name(value))
                    .map(str::to_owned)
                    .collect()
            }
        };
        hide(text, secrets.iter().filter(|secret| secret.len() >= SHORTEST_SECRET))
    }
}

/// A missing file is worth naming in an error.
fn is_a_file_name(word: &str) -> bool {
    Path::new(word).exists() || Path::new(word).extension().is_some_and(|ending| ending.len() <= "yaml".len())
}

/// `http://TOKEN@host/mcp` is a bearer token. A user with a password stays, for basic authentication.
pub fn split_token(url: &Url) -> (Url, Option<String>) {
    let mut bare = url.clone();
    if url.username().is_empty() || url.password().is_some() || bare.set_username("").is_err() {
        return (bare, None);
    }
    (bare, Some(percent_encoding::percent_decode_str(url.username()).decode_utf8_lossy().into_owned()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_and_errors_hold_no_secret() {
        let url =
            SeatAddress::url("http://me:hunter22@127.0.0.1:9/0123456789abcdef/mcp?token=sesame99").unwrap();
        assert_eq!(url.label(), "http://127.0.0.1:9/***/mcp");
        assert_eq!(url.scrub("hunter22 and sesame99 were refused".into()), "*** and *** were refused");
        assert_eq!(
            SeatAddress::url("http://127.0.0.1:9/mcp/sesame99").unwrap().label(),
            "http://127.0.0.1:9/mcp/***"
        );
        let command = SeatAddress::command("player Cargo.toml --key=sesame99 'two words'").unwrap();
        assert_eq!(command.label(), "player Cargo.toml");
        assert_eq!(command.scrub("bad key sesame99".into()), "bad key ***");
    }
}
