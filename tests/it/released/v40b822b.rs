//! What release 40b822b stored and accepted.

use std::process::ExitCode;

use jinro::minijinja::Value as TemplateValue;
use jinro::{Call, Game, Turn, Vocabulary};
use serde_json::Value;

use super::{Release, assert_call_logs_open_whole, keeps};
use crate::support::*;

const RELEASE: Release = Release("40b822b");
const FIXED_TOURNAMENT: &str =
    "tournament fixed.yaml fixed.yaml fixed.yaml fixed.yaml fixed.yaml --players 5 --games 5 --seed 7 --json";

/// A copy of a user's folder: a served strategy with its records, a finished run and an interrupted one.
fn stored_folder() -> Folder {
    RELEASE.copy_of("folder")
}

#[tokio::test]
async fn its_call_log_opens_whole() {
    assert_call_logs_open_whole(&stored_folder(), 3).await;
}

#[tokio::test]
async fn its_memory_and_notes_reach_the_next_prompt() {
    let folder = stored_folder();
    let endpoint = Endpoint::saying(&["ハルト"]).await;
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
    let folder = stored_folder();
    let token = "studio-token-0123456789";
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
    RELEASE.assert_finished_run_gives_back_its_calls(&stored_folder()).await;
}

#[tokio::test]
async fn its_interrupted_run_goes_on_to_the_games_that_it_would_have_played() {
    let played = stored_folder().run(&FIXED_TOURNAMENT.split(' ').collect::<Vec<_>>()).await;
    assert!(played.stderr.contains("Resuming with 2 of 5 games played"), "{}", played.stderr);
    let expected = RELEASE.json("uninterrupted-games.json");
    assert!(keeps(&played.stdout.parse::<Value>().unwrap()["games"], &expected));
}

#[tokio::test]
async fn its_shipped_and_documented_strategies_load_and_render() {
    let folder = Folder::new();
    let strategies = files_under(&RELEASE.path("strategies"));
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
    RELEASE.assert_flags_are_kept().await;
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
