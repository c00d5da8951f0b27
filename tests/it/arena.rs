//! Practice games: every kind of seat, faults, seeds, resuming, and the records.

use std::collections::BTreeMap;

use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};

use crate::support::{Endpoint, Folder, says};

const SMALL: &str = "roles: {人狼: 1, 占い師: 1, 村人: 3}\ntalk_rounds: 1\n";

async fn report(folder: &Folder, args: &[&str]) -> Value {
    let output = folder.run(&[args, &["--json"]].concat()).await;
    assert!(output.is_success, "{}", output.all());
    serde_json::from_str(&output.stdout).unwrap()
}

fn standing(report: &Value, entrant: usize) -> &Value {
    report["standings"].as_array().unwrap().iter().find(|standing| standing["entrant"] == entrant).unwrap()
}

async fn logged(folder: &Folder, args: &[&str]) -> Vec<Value> {
    let output = folder.run(&[&["log", "--jsonl"], args].concat()).await;
    output.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An MCP server that gives each call's `result`, or with `None` never answers it.
async fn scripted_player(answer: fn(&Value) -> Option<Value>) -> String {
    let handle = move |Json(request): Json<Value>| async move {
        let result = match request["method"].as_str() {
            Some("initialize") => Some(json!({
                "protocolVersion": "2025-03-26", "capabilities": {}, "serverInfo": {"name": "script", "version": "1"},
            })),
            Some("tools/call") => answer(&request["params"]),
            _ => return StatusCode::ACCEPTED.into_response(),
        };
        let Some(result) = result else { return std::future::pending().await };
        Json(json!({"jsonrpc": "2.0", "id": request["id"], "result": result})).into_response()
    };
    Endpoint::serve(Router::new().route("/v1", post(handle))).await
}

#[tokio::test]
async fn a_game_plays_with_no_arguments_and_its_calls_replay() {
    let folder = Folder::new();
    let played = folder.run(&["play"]).await;
    assert!(played.is_success && played.stdout.contains("Day 1"), "{}", played.all());
    assert!(played.stdout.contains("The village wins.") || played.stdout.contains("The wolves win."));

    let votes = logged(&folder, &["--tool", "vote", "--day", "1"]).await;
    assert_eq!(votes.len(), 9);
    let shown = folder.run(&["log", votes[0]["id"].as_str().unwrap()]).await;
    assert!(shown.stdout.contains("availableTargets"), "{}", shown.all());
    let replayed = folder.run(&["replay", "rules", "--tool", "vote", "--day", "1"]).await;
    assert!(replayed.stdout.contains("0 of 9 answers changed"), "{}", replayed.all());
}

#[tokio::test]
async fn a_seed_fixes_a_tournament_in_which_roles_rotate_evenly() {
    let folder = Folder::new();
    let args = ["tournament", "random", "rules", "--players", "5", "--games", "10", "--seed"];
    let first = report(&folder, &[&args[..], &["7", "--parallel", "1"]].concat()).await;
    assert_eq!(first, report(&folder, &[&args[..], &["7", "--parallel", "5"]].concat()).await);
    assert_ne!(first["games"], report(&folder, &[&args[..], &["8"]].concat()).await["games"]);

    let mut roles = BTreeMap::new();
    for seat in first["games"].as_array().unwrap().iter().flat_map(|game| game["seats"].as_array().unwrap()) {
        assert!(seat.as_object().unwrap().keys().eq(["entrant", "name", "role", "score", "faults"]));
        assert_eq!(seat["faults"], 0);
        *roles.entry(seat["role"].as_str().unwrap()).or_insert(0) += usize::from(seat["entrant"] == 0);
    }
    assert_eq!(roles, BTreeMap::from([("人狼", 2), ("狂人", 2), ("占い師", 2), ("村人", 4)]));
    assert_eq!(first["fallbacks"], 0);
}

#[tokio::test]
async fn every_transport_plays_as_the_strategy_does_in_process_and_no_token_is_kept() {
    const TOKEN: &str = "open-sesame-123";
    let (host, folder) = (Folder::new(), Folder::new());
    let server = host.set(&format!("JINRO_TOKEN={TOKEN}")).serve(&["random"]).await;
    let url = |path: &str| format!("{}{path}", server.url.replace("://", &format!("://{TOKEN}@")));
    let command = format!("'{}' serve random --stdio --log-dir child", env!("CARGO_BIN_EXE_jinro"));
    let options = ["--players", "5", "--games", "5"];

    let remote =
        report(&folder, &[&["tournament", &url("/mcp"), &url("/sse"), &command][..], &options].concat())
            .await;
    let calls = logged(&folder, &[]).await;
    let local =
        report(&folder, &[&["tournament", "random", "random", "random"][..], &options].concat()).await;
    assert_eq!(remote["games"], local["games"]);
    assert!(calls.iter().any(|call| call["strategy"].as_str().unwrap().ends_with("/sse")));
    assert!(!json!([remote, calls]).to_string().contains(TOKEN));
}

#[tokio::test]
async fn broken_seats_get_faults_and_the_game_goes_on() {
    let rude =
        scripted_player(|_| Some(json!({"content": [{"type": "text", "text": "\u{1b}[2J".repeat(200)}]})))
            .await;
    let failing = scripted_player(|_| Some(json!({"content": [], "isError": true}))).await;
    let silent = scripted_player(|_| None).await;
    let crashing = format!("'{}' --version", env!("CARGO_BIN_EXE_jinro"));
    let folder = Folder::new();
    folder.write("table.yaml", format!("{SMALL}timeout: 0.3\n"));
    let seats = [&rude, &failing, &silent, &crashing].map(String::as_str);

    let played = folder.run(&[&["play", "--rules", "table.yaml", "--seed", "1"][..], &seats].concat()).await;
    assert!(played.is_success && played.stderr.contains("cannot be reached"), "{}", played.all());
    assert!(played.stdout.contains("no answer in time") && !played.stdout.contains('\u{1b}'));
    let report =
        report(&folder, &[&["tournament", "--rules", "table.yaml", "--games", "1"][..], &seats].concat())
            .await;
    assert!(standing(&report, 0)["faults"].as_u64() > Some(0));
    for entrant in 1..4 {
        assert_eq!(standing(&report, entrant)["faults"], standing(&report, entrant)["calls"]);
    }
    assert_eq!(standing(&report, 4)["faults"], 0);
}

#[tokio::test]
async fn a_run_stops_at_the_token_limit_and_resumes_without_asking_twice() {
    let endpoint = Endpoint::start(|_| std::future::ready(says("ハルト"))).await;
    let strategy = "extends: random\nspeak: Say something.\n";
    let (folder, unbroken) = (Folder::playing(strategy, &endpoint), Folder::playing(strategy, &endpoint));
    let args = ["tournament", "strategy.yaml", "--players", "5", "--games", "15", "--parallel", "1"];

    let estimate = folder.run(&[&args[..], &["--estimate"]].concat()).await;
    assert!(estimate.stdout.contains("Estimate: about") && endpoint.seen().is_empty(), "{}", estimate.all());
    let stopped = report(&folder, &[&args[..], &["--max-tokens", "3000"]].concat()).await;
    assert_eq!(stopped["stopped"], "token_limit");
    assert!((1..=3000 / 110).contains(&endpoint.seen().len()));

    let resumed = report(&folder, &args).await;
    let asked = endpoint.seen().len();
    assert_eq!(standing(&resumed, 0)["tokens"], asked * 110);
    assert_eq!(report(&unbroken, &args).await["games"], resumed["games"]);
    assert_eq!(endpoint.seen().len(), asked * 2);
}

#[tokio::test]
async fn fallbacks_are_flagged_beside_a_comparison() {
    let output = Folder::new().run(&["compare", "simple", "simple", "--players", "5", "--games", "5"]).await;
    for expected in ["A alone won 0, B alone 0", "No verdict", "fallbacks answered", "no model is set"] {
        assert!(output.stdout.contains(expected), "{}", output.all());
    }
}

#[tokio::test]
async fn a_comparison_finds_the_better_seat() {
    // The one seat that can vote decides each exile.
    let folder = Folder::new();
    folder.write("table.yaml", "roles: {人狼: 1, 占い師: 2}\ntalk_rounds: 0\n");
    let mute = scripted_player(|_| Some(json!({"content": []}))).await;
    let options = ["--against", &mute, "--against", &mute, "--rules", "table.yaml", "--games", "60"];
    let comparison =
        &report(&folder, &[&["compare", &mute, "rules"][..], &options].concat()).await["comparison"];
    assert_eq!(comparison["verdict"], "better", "{comparison}");
    assert!(comparison["difference"]["win_rate"]["low"].as_f64() > Some(0.0));
}

#[tokio::test]
async fn bad_input_is_refused_before_anything_is_played() {
    let folder = Folder::new();
    folder.write("typo.yaml", "talk_round: 1").write("broken.yaml", "speak: '{{ nothing }}'");
    for (args, expected) in [
        (&["play", "--players", "7"][..], "no preset for 7"),
        (&["play", "--rules", "typo.yaml"], "typo.yaml: unknown field `talk_round`"),
        (&["play", "--players", "5", "--role", "medium"], "no medium"),
        (&["play", "missing.yaml"], "no such file"),
        (&["play", "broken.yaml"], "broken.yaml:1"),
        (&["play", "no-such-program --key sesame99"], "no-such-program: a seat is"),
        (&["tournament", "--games", "0"], "from 1 to 10000"),
        (&["tournament", "--format", "contest", "--rules", "5"], "qualifiers"),
    ] {
        let output = folder.run(args).await;
        assert!(!output.is_success && output.stderr.contains(expected), "{args:?}: {}", output.all());
    }
    assert!(!folder.path("logs").exists());
}

#[tokio::test]
async fn a_rules_file_may_come_from_notepad_and_an_ime() {
    let folder = Folder::new();
    let typed = "\u{feff}roles：\r\n　人狼：１\r\n　村人：３\r\n";
    folder.write("table.yaml", typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let report = report(&folder, &["tournament", "--rules", "table.yaml", "--games", "1"]).await;
    assert_eq!(report["games"][0]["seats"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn a_command_is_never_asked_by_two_games_at_once() {
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;
    static OPEN: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let endpoint = Endpoint::start(async |_| {
        MOST.fetch_max(OPEN.fetch_add(1, SeqCst) + 1, SeqCst);
        tokio::time::sleep(std::time::Duration::from_millis(20)).await;
        OPEN.fetch_sub(1, SeqCst);
        says("こんにちは。")
    })
    .await;
    let folder = Folder::playing("extends: rules\nspeak: 話す。", &endpoint);
    let command = format!("'{}' serve --stdio", env!("CARGO_BIN_EXE_jinro"));
    assert!(folder.run(&["tournament", &command, "--players", "5", "--games", "5"]).await.is_success);
    assert_eq!(MOST.load(SeqCst), 1);
}
