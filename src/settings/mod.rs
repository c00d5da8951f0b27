//! Settings from the environment and `.env`. The environment wins. Keys live only here.

pub mod address;
mod env_file;
mod secret_parts;

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::path::{Path, PathBuf};

use self::env_file::networks;
pub use self::env_file::{is_env_text, no_proxy_fault, with_settings};
use self::secret_parts::{is_token, secrets_in};
use crate::disk::folder_of;
use crate::files::Files;
use crate::problem::Problem;
use crate::text::{hide, number};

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
        let secrets =
            file.iter().chain(&environment).flat_map(|(name, value)| secrets_in(name, value)).collect();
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

    /// Where `name` was set, for the user. `None` if it was not.
    pub fn origin(&self, name: &str) -> Option<String> {
        let file = self.path.display();
        Some(match (self.environment.get(name), self.file.get(name)) {
            (Some(used), Some(hidden)) if used != hidden => tr!(
                "{name} comes from the environment, which hides the other value in {file}. To use that one: unset {name}",
                "{name} は環境変数の値を使っていて、{file} にある別の値は無視されています。{file} の値を使うには unset {name} を実行します"
            ),
            (Some(_), _) => tr!("{name} comes from the environment", "{name} は環境変数の値です"),
            (None, Some(_)) => tr!("{name} comes from {file}", "{name} は {file} の値です"),
            (None, None) => return None,
        })
    }

    /// Whether `JINRO_ALLOW_FROM` lets this address in with no token.
    pub fn allows(&self, address: IpAddr) -> bool {
        self.get("JINRO_ALLOW_FROM")
            .and_then(networks)
            .into_iter()
            .flatten()
            .any(|network| network.contains(&address))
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
