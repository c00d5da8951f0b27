//! What release 40b822b stored and accepted. It wrote the files in `tests/cases/40b822b`: never edit them.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use jinro::minijinja::Value as TemplateValue;
use jinro::{Call, Game, Turn, Vocabulary};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::support::*;

const FIXED_TOURNAMENT: &str =
    "tournament fixed.yaml fixed.yaml fixed.yaml fixed.yaml fixed.yaml --players 5 --games 5 --seed 7 --json";

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/40b822b").join(name)
}

fn frozen_text(name: &str) -> String {
    std::fs::read_to_string(frozen(name)).unwrap()
}

/// A copy of a user's folder: a served strategy with its records, a finished run and an interrupted one.
fn stored_folder() -> Folder {
    let (folder, root) = (Folder::new(), frozen("folder"));
    for path in files_under(&root) {
        folder.write(path.strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
    }
    folder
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

#[tokio::test]
async fn its_call_log_opens_whole() {
    let folder = stored_folder();
    let stored = folder.records();
    assert_eq!(stored.len(), 3);
    for mut before in stored {
        let shown = folder.run(&["log", before["id"].as_str().unwrap(), "--jsonl"]).await;
        // It is printed in the reader's own time zone.
        before.as_object_mut().unwrap().remove("time");
        assert!(keeps(&lines_of_json(&shown.stdout)[0], &before), "{}", shown.all());
    }
}

#[tokio::test]
async fn its_memory_and_notes_reach_the_next_prompt() {
    let (folder, endpoint) = (stored_folder(), Endpoint::saying(&["ハルト"]).await);
    let server = folder.set(&format!("OPENAI_BASE_URL={}", endpoint.url)).serve(&[]).await;
    server.call("vote", &folder.read("speak.json").parse().unwrap()).await;
    let prompt = endpoint.seen()[0].prompt();
    for kept in ["カイさんの投票が不自然だ。", "ミナは初日に静かなら人狼が多い。"]
    {
        assert!(prompt.contains(kept), "{prompt}");
    }
}

#[tokio::test]
async fn its_archived_versions_are_listed() {
    let (folder, token) = (stored_folder(), "studio-token-0123456789");
    let archived = [folder.read("strategy.yaml"), folder.read("parent.yaml")];
    folder.write("strategy.yaml", "extends: parent").write("parent.yaml", "name: edited");
    let server = folder.set(&format!("JINRO_STUDIO_TOKEN={token}")).serve(&[]).await;
    for (file, text) in archived.iter().enumerate() {
        let request = server.get(&format!("/api/versions?file={file}")).bearer_auth(token);
        let versions: Vec<Value> = request.send().await.unwrap().json().await.unwrap();
        assert!(versions.iter().any(|version| version["text"] == *text), "{versions:?}");
    }
}

#[tokio::test]
async fn its_finished_run_gives_back_every_call_to_the_letter() {
    let folder = stored_folder();
    let report = files_under(&folder.path("logs/games")).into_iter().find(|it| it.ends_with("report.json"));
    let run = report.unwrap().with_file_name("");
    let calls = folder.run(&["log", "--from", run.to_str().unwrap(), "--jsonl"]).await;
    let line = |call: &Value| {
        let hash = Sha256::digest(call["arguments"].to_string());
        let hash: String = hash[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let [id, tool, answer] = ["id", "tool", "answer"].map(|field| call[field].as_str().unwrap());
        format!("{id} {tool} {hash} {answer}\n")
    };
    let lines: String = lines_of_json(&calls.stdout).iter().map(line).collect();
    assert_eq!(lines, frozen_text("finished-calls.txt"));
}

#[tokio::test]
async fn its_interrupted_run_goes_on_to_the_games_that_it_would_have_played() {
    let played = stored_folder().run(&FIXED_TOURNAMENT.split(' ').collect::<Vec<_>>()).await;
    assert!(played.stderr.contains("Resuming with 2 of 5 games played"), "{}", played.stderr);
    let expected = frozen_text("uninterrupted-games.json").parse().unwrap();
    assert!(keeps(&played.stdout.parse::<Value>().unwrap()["games"], &expected));
}

#[tokio::test]
async fn its_shipped_and_documented_strategies_load_and_render() {
    let (folder, strategies) = (Folder::new(), files_under(&frozen("strategies")));
    assert!(strategies.len() > 20);
    folder.run(&["init"]).await;
    for path in strategies {
        let checked =
            folder.write("old.yaml", std::fs::read(&path).unwrap()).run(&["check", "old.yaml"]).await;
        assert!(checked.is_success, "{}: {}", path.display(), checked.all());
    }
}

#[tokio::test]
async fn its_commands_keep_their_flags() {
    let folder = Folder::new();
    for line in frozen_text("flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = folder.run(&[command, "--help"]).await.stdout;
        for flag in flags.split(' ') {
            assert!(help.split_whitespace().any(|word| word == flag), "jinro {command} {flag}");
        }
    }
}

/// Uses every public item with the type that it was released with, the crossword's among them.
struct Released;

impl Game for Released {
    fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.roles = vec![&["鬼", "it"]];
        vocabulary.tools = vec![&["tag"]];
        vocabulary.variables = vec!["round"];
        vocabulary.numbers = vec!["round"];
        vocabulary.state = vec!["round"];
        vocabulary.inputs = vec!["round"];
        vocabulary
    }

    fn shipped(&self, _name: &str) -> Option<&'static str> {
        None
    }

    fn turn(&self, call: &Call) -> Result<Turn, String> {
        let _: (&str, &Value, &str, &Value) = (call.tool, call.arguments, call.language, call.vars);
        let _: &[(&str, &str, Value)] = call.inputs;
        let mut turn = Turn::default();
        turn.variables = Some(Box::new(|_: &str, shrink: u32| Some(TemplateValue::from(shrink))));
        turn.role = Some(0_usize);
        turn.me = Some(String::new());
        turn.targets = vec![String::new()];
        turn.names = vec![String::new()];
        turn.verbs = &["tag"];
        turn.game = Some(String::new());
        turn.day = Turn::SMALLEST;
        turn.seat = Some(String::new());
        turn.trail = vec![0_u64];
        turn.is_last = false;
        turn.summary = String::new();
        turn.notice = Some((0_u64, String::new()));
        Ok(turn)
    }
}

const _: [fn() -> ExitCode; 2] = [jinro::run, || jinro::serve(Released, "tag")];
