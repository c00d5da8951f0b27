//! `jinro ready` says yes only when all that it lists was seen to hold.

use std::future::ready;

use serde_json::{Value, json};

use crate::support::obedient::{Obedient, edited};
use crate::support::*;

const OPEN: &str = "JINRO_LISTEN=0.0.0.0:8000\nJINRO_TOKEN=0123456789abcdefghij";

async fn checked(folder: &Folder, more: &[&str]) -> (bool, Value) {
    let output = folder.run(&[&["ready", "--json"], more].concat()).await;
    let report = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.all()));
    (output.is_success, report)
}

fn failing(report: &Value) -> Vec<&str> {
    let lines = report["lines"].as_array().unwrap().iter().filter(|it| it["state"] == "fails");
    lines.inspect(|it| assert!(it["cure"].is_string())).map(|it| it["subject"].as_str().unwrap()).collect()
}

/// With one call from a game master in its log, and settings for the day.
async fn after_a_trial(endpoint: &Endpoint) -> Folder {
    let folder = Folder::playing("extends: recommended\n", endpoint);
    let server = folder.serve(&[]).await;
    server.call("vote", &call("占い師", 2)).await;
    server.stop().await;
    folder.set(OPEN);
    folder
}

fn plays(seen: &Seen) -> axum::response::Response {
    let prompt = seen.prompt();
    let targets = prompt.rsplit_once("名前だけを書いてください: ").map(|(_, names)| names);
    says(targets.and_then(|it| it.split(['、', '\n']).next()).unwrap_or("<say>様子を見ます。</say>"))
}

#[tokio::test]
async fn each_thing_that_is_missing_fails_with_its_cure_until_it_is_there() {
    let endpoint = Endpoint::start(|seen| ready(plays(&seen))).await;
    let (is_ready, report) = checked(&Folder::playing("extends: recommended\n", &endpoint), &[]).await;
    assert_eq!((is_ready, failing(&report)), (false, vec!["reading", "token", "address"]));

    let folder = after_a_trial(&endpoint).await;
    let (is_ready, report) = checked(&folder, &[]).await;
    assert_eq!((is_ready, failing(&report)), (true, vec![]));
    assert!(!report.to_string().contains("0123456789abcdefghij"));

    folder.set(&format!("JINRO_DAILY_TOKENS={}", report["contest_tokens"].as_u64().unwrap() / 2));
    assert_eq!(failing(&checked(&folder, &[]).await.1), ["daily_limit"]);
    folder.set(&format!("JINRO_DAILY_TOKENS={}", report["daily_limit_to_set"]));
    assert!(checked(&folder, &[]).await.0);

    folder.write("strategy.yaml", "extends: recommended\n霊媒士: 名乗る\n");
    assert_eq!(failing(&checked(&folder, &[]).await.1), ["strategy"]);
}

#[tokio::test]
async fn a_model_that_has_stopped_answering_is_not_vouched_for_by_a_kept_answer() {
    let is_down = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let switch = is_down.clone();
    let endpoint = Endpoint::start(move |seen| {
        ready(if switch.load(std::sync::atomic::Ordering::SeqCst) {
            failure(401, json!(""))
        } else {
            plays(&seen)
        })
    })
    .await;
    let folder = after_a_trial(&endpoint).await;
    assert!(checked(&folder, &[]).await.0);
    is_down.store(true, std::sync::atomic::Ordering::SeqCst);
    assert_eq!(failing(&checked(&folder, &[]).await.1), ["answers"]);
}

#[tokio::test]
async fn a_content_filter_fails_both_ready_and_doctor() {
    let filtered = json!({"error": {"code": "content_filter", "message": "The prompt was filtered"}});
    let endpoint = Endpoint::start(move |seen| {
        ready(if seen.prompt().contains("人狼") { failure(400, filtered.clone()) } else { says("2") })
    })
    .await;
    let folder = Folder::playing("extends: simple\n", &endpoint);
    let server = folder.serve(&[]).await;
    folder.set(&format!("JINRO_LISTEN={}", server.url.trim_start_matches("http://")));
    let doctor = folder.run(&["doctor"]).await;
    let faults: Vec<&str> = doctor.stdout.lines().filter(|line| line.starts_with("NG")).collect();
    assert!(!doctor.is_success && faults.len() == 2 && !doctor.stdout.contains("voted"), "{}", doctor.all());
    assert!(faults[0].contains("game's prompt") && faults[1].contains("only with a fallback"));
    assert!(failing(&checked(&folder, &[]).await.1).contains(&"answers"));
}

#[tokio::test]
async fn a_limit_on_length_or_on_rate_is_met_before_the_day() {
    let endpoint = Endpoint::start(|seen| {
        let limited = json!({"error": {"code": "rate_limit_exceeded", "message": "Rate limit"}});
        ready(if seen.index == 3 { failure(429, limited) } else { plays(&seen) })
    })
    .await;
    assert_eq!(failing(&checked(&after_a_trial(&endpoint).await, &[]).await.1), ["rate"]);

    let endpoint = Endpoint::start(|seen| {
        let too_long =
            json!({"error": {"code": "context_length_exceeded", "message": "maximum context length"}});
        ready(if seen.prompt().chars().count() > 4000 { failure(400, too_long) } else { plays(&seen) })
    })
    .await;
    assert_eq!(failing(&checked(&after_a_trial(&endpoint).await, &[]).await.1), ["answers"]);
}

#[tokio::test]
async fn check_ready_and_the_contest_format_quote_one_cost_and_spend_nothing() {
    let endpoint = Endpoint::silent().await;
    let folder = Folder::playing("extends: sample\n", &endpoint);
    let estimate = folder.run(&["ready", "--estimate", "--json"]).await.stdout;
    let tokens = estimate.parse::<Value>().unwrap()["contest_tokens"].as_u64().unwrap();
    let shown = indicatif::HumanCount(tokens.next_multiple_of(10_000)).to_string();
    assert!(folder.run(&["check"]).await.stdout.contains(&shown));
    let planned = folder.run(&["tournament", "strategy.yaml", "--format", "contest", "--estimate"]).await;
    assert!(
        planned.stdout.contains(&indicatif::HumanCount(tokens).to_string()),
        "{tokens} {}",
        planned.all()
    );
    assert!(endpoint.seen().is_empty());
}

#[tokio::test]
async fn a_candidate_is_named_only_when_the_drill_can_tell_and_otherwise_the_cheapest() {
    let model = Obedient::start().await;
    let folder = model.folder();
    folder.write("b.yaml", edited("人狼", "人狼なら正体を明かす。"));
    let (_, report) = checked(&folder, &["b.yaml", "a.yaml"]).await;
    assert_eq!(
        json!([report["choice"]["label"], report["choice"]["is_told_apart"]]),
        json!(["a.yaml", true])
    );
    assert!(report["candidates"][1]["marks"]["low"].as_f64().unwrap() > 0.0);

    folder.write("c.yaml", edited("狩人", &"よく考える。".repeat(100)));
    let (_, report) = checked(&folder, &["c.yaml", "a.yaml"]).await;
    assert_eq!(
        json!([report["choice"]["label"], report["choice"]["is_told_apart"]]),
        json!(["a.yaml", false])
    );
}

#[tokio::test]
async fn models_are_compared_under_one_strategy() {
    let endpoint = Endpoint::start(|seen| {
        ready(if seen.body["model"] == "gone" {
            failure(404, json!({"error": {"code": "model_not_found"}}))
        } else {
            plays(&seen)
        })
    })
    .await;
    let (is_ready, report) =
        checked(&after_a_trial(&endpoint).await, &["--model", "gone", "--model", "here"]).await;
    assert_eq!((is_ready, &report["choice"]["label"]), (true, &json!("strategy.yaml (here)")));
    assert!(report["candidates"][0]["fallbacks"].as_u64().unwrap() > 0);
}

#[tokio::test]
async fn an_unknown_tool_is_invalid_params() {
    let folder = Folder::new();
    let reply = folder.serve(&[]).await.rpc("tools/call", json!({"name": "dance", "arguments": {}})).await;
    assert_eq!(reply["error"]["code"], -32602);
}
