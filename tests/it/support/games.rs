//! AIWolf logs, as `jinro log` reads them: every call of every seat, with what was answered.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{Folder, files_under};

#[derive(Deserialize)]
pub struct LoggedCall {
    pub game: String,
    pub strategy: String,
    pub seat: String,
    /// In Japanese.
    pub role: String,
    pub day: u32,
    pub tool: String,
    pub answer: String,
    pub arguments: Value,
}

pub struct LoggedGame {
    pub path: PathBuf,
    pub calls: Vec<LoggedCall>,
}

impl LoggedCall {
    pub fn is_village_side(&self) -> bool {
        !["人狼", "狂人"].contains(&self.role.as_str())
    }
}

impl LoggedGame {
    /// The `.log` files at any depth.
    pub async fn all_in(folder: &Path) -> Vec<LoggedGame> {
        let mut games = Vec::new();
        for path in files_under(&std::path::absolute(folder).unwrap()) {
            if path.extension().is_some_and(|extension| extension == "log") {
                let read = Folder::new().run(&["log", "--jsonl", "--from", path.to_str().unwrap()]).await;
                assert!(read.is_success && read.stderr.is_empty(), "{}", read.stderr);
                let calls = read.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
                games.push(LoggedGame { path, calls });
            }
        }
        assert!(!games.is_empty(), "no .log file in {}", folder.display());
        games
    }

    /// The practice games that were played in `folder`.
    pub async fn practised_in(folder: &Folder) -> Vec<LoggedGame> {
        let path = folder.path("logs/games");
        let read = folder.run(&["log", "--jsonl", "--from", path.to_str().unwrap()]).await.stdout;
        let calls = read.lines().map(|line| serde_json::from_str::<LoggedCall>(line).unwrap());
        let games = calls.into_group_map_by(|call| call.game.clone());
        games.into_values().map(|calls| LoggedGame { path: path.clone(), calls }).collect()
    }

    /// Each seat's last call, which holds all that it came to know.
    pub fn results(&self) -> impl Iterator<Item = &LoggedCall> {
        self.calls.iter().filter(|call| call.tool == "result")
    }

    pub fn village_votes(&self) -> impl Iterator<Item = &LoggedCall> {
        self.calls.iter().filter(|call| call.tool == "vote" && call.is_village_side())
    }

    pub fn is_wolf(&self, name: &str) -> bool {
        self.results().any(|call| call.seat == name && call.role == "人狼")
    }
}
