//! Settings from the environment and `.env`. The environment wins. Keys live only here.

mod env_file;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use self::env_file::with_settings;
use crate::disk::folder_of;
use crate::files::Files;
use crate::problem::Problem;
use crate::text::{hide, number};

/// Shorter secrets are placeholders such as `none`, and hiding those would mangle ordinary text.
const SHORTEST_SECRET: usize = 8;
const LONGEST_WORD: usize = 12;
const PLACEHOLDERS: [&str; 4] = ["lm-studio", "lmstudio", "not-needed", "llama.cpp"];

#[derive(Clone, Default)]
pub struct Settings {
    /// The `.env` that was read, or where one would be written.
    pub path: PathBuf,
    file: BTreeMap<String, String>,
    environment: BTreeMap<String, String>,
    secrets: Vec<String>,
}

impl Settings {
    /// Reads the `.env` beside the strategy, or else the one in the working folder.
    pub fn load(strategy: Option<&Path>, files: &mut Files) -> (Settings, Vec<Problem>) {
        let folders = strategy.map(folder_of).into_iter().chain([Path::new("")]);
        let mut places = folders.flat_map(|folder| [".env", ".env.txt"].map(|name| folder.join(name)));
        let path = places.find(|place| files.exists(place)).unwrap_or_else(|| ".env".into());
        let path = path.strip_prefix(".").map_or(path.clone(), Path::to_owned);
        let (file, problems) = env_file::read_env(&path, files);
        let environment = std::env::vars_os()
            .filter_map(|(name, value)| Some((name.into_string().ok()?, value.to_str()?.trim().to_owned())))
            .collect();
        (Settings::new(path, file, environment), problems)
    }

    pub fn new(
        path: PathBuf,
        mut file: BTreeMap<String, String>,
        mut environment: BTreeMap<String, String>,
    ) -> Settings {
        file.retain(|_, value| !value.is_empty());
        environment.retain(|_, value| !value.is_empty());
        let secrets = (file.iter().chain(&environment))
            .filter(|(name, value)| {
                let is_secret = name.ends_with("_API_KEY") || is_token(name) && !is_word(value);
                is_secret && value.len() >= SHORTEST_SECRET && !PLACEHOLDERS.contains(&value.as_str())
            })
            .map(|(_, value)| value.clone())
            .collect();
        Settings { path, file, environment, secrets }
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.environment.get(name).or(self.file.get(name)).map(String::as_str)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.get(name).and_then(number)
    }

    /// Whether the environment sets `name`, so that editing `.env` cannot change it.
    pub fn is_pinned(&self, name: &str) -> bool {
        self.environment.contains_key(name)
    }

    pub fn secrets(&self) -> &[String] {
        &self.secrets
    }

    /// `text` with every configured key and token hidden.
    pub fn scrub(&self, text: String) -> String {
        hide(text, &self.secrets)
    }

    /// An endpoint's reply with its keys hidden. It is never sent our tokens, so what looks like one is speech.
    pub fn scrub_reply(&self, text: String) -> String {
        let is_ours = |secret: &String| {
            self.file.iter().chain(&self.environment).any(|(name, value)| is_token(name) && value == secret)
        };
        hide(text, self.secrets.iter().filter(|secret| !is_ours(secret)))
    }
}

fn is_token(name: &str) -> bool {
    name.starts_with("JINRO_") && name.ends_with("_TOKEN")
}

/// To hide an ordinary word would mangle the record, and show from its gaps what the word is.
fn is_word(token: &str) -> bool {
    token.len() <= LONGEST_WORD && token.chars().skip(1).all(|c| c.is_ascii_lowercase())
}
