//! What each release stored and accepted. A release wrote the files in `tests/cases/COMMIT`: never edit them.

mod v1c2a5bd;
mod v40b822b;

use std::path::{Path, PathBuf};

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

/// A release, by its commit.
struct Release(&'static str);

impl Release {
    fn path(&self, name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(self.0).join(name)
    }

    fn text(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        self.text(name).parse().unwrap()
    }

    fn copy_of(&self, name: &str) -> Folder {
        let folder = Folder::new();
        let root = self.path(name);
        for path in files_under(&root) {
            folder.write(path.strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        folder
    }

    /// `flags.txt` has a line for each command: its name, and then its flags.
    async fn assert_flags_are_kept(&self) {
        let folder = Folder::new();
        for line in self.text("flags.txt").lines() {
            let (command, flags) = line.split_once(' ').unwrap();
            let help = folder.run(&[command, "--help"]).await.stdout;
            for flag in flags.split(' ') {
                assert!(help.split([' ', ',', '\n']).any(|word| word == flag), "jinro {command} {flag}");
            }
        }
    }

    /// `finished-calls.txt` has a line for each call: its id, its tool, a hash of its arguments, and its answer.
    async fn assert_finished_run_gives_back_its_calls(&self, folder: &Folder) {
        let report =
            files_under(&folder.path("logs/games")).into_iter().find(|it| it.ends_with("report.json"));
        let run = report.unwrap().with_file_name("");
        let calls = folder.run(&["log", "--from", run.to_str().unwrap(), "--jsonl"]).await;
        let line = |call: &Value| {
            let hash = Sha256::digest(call["arguments"].to_string());
            let hash: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
            let [id, tool, answer] = ["id", "tool", "answer"].map(|field| call[field].as_str().unwrap());
            format!("{id} {tool} {hash} {answer}\n")
        };
        let lines: String = lines_of_json(&calls.stdout).iter().map(line).collect();
        assert_eq!(lines, self.text("finished-calls.txt"));
    }
}

/// `jinro log ID` gives back all that is in each of the folder's records.
async fn assert_call_logs_open_whole(folder: &Folder, calls: usize) {
    let stored = folder.records();
    assert_eq!(stored.len(), calls);
    for mut before in stored {
        let shown = folder.run(&["log", before["id"].as_str().unwrap(), "--jsonl"]).await;
        // It is printed in the reader's own time zone.
        before.as_object_mut().unwrap().remove("time");
        assert!(keeps(&lines_of_json(&shown.stdout)[0], &before), "{}", shown.all());
    }
}

fn lines_of_json(text: &str) -> Vec<Value> {
    text.lines().map(|line| line.parse().unwrap()).collect()
}

/// Whether `now` has all that `before` had. Fields may be added.
fn keeps(now: &Value, before: &Value) -> bool {
    match (now, before) {
        (Value::Object(now), Value::Object(before)) => {
            before.iter().all(|(key, value)| now.get(key).is_some_and(|now| keeps(now, value)))
        }
        (Value::Array(now), Value::Array(before)) => {
            now.len() == before.len() && now.iter().zip(before).all(|(now, before)| keeps(now, before))
        }
        _ => now == before,
    }
}
