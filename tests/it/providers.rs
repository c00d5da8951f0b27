//! Retired models, token limits and other habits of providers that must not cost a turn.

use std::future::ready;

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use crate::support::*;

fn error(status: u16, message: &str) -> Response {
    failure(status, json!({"error": {"message": message}}))
}

/// `doctor`, with a player of the test's own to call.
async fn doctor(folder: &Folder, environment: &[(&str, &str)]) -> String {
    let elsewhere = Folder::new();
    let player = elsewhere.serve(&["random"]).await;
    let mut command =
        tokio::process::Command::from(folder.command(&["doctor", "--url", &format!("{}/mcp", player.url)]));
    String::from_utf8(command.envs(environment.to_vec()).output().await.unwrap().stdout).unwrap()
}

#[tokio::test]
async fn a_user_who_named_no_model_moves_on_when_ours_is_gone() {
    let endpoint = Endpoint::start(|seen: Seen| {
        ready(match seen.body["model"].as_str() {
            None => Json(json!({"data": [{"id": "gpt-6-luna"}, {"id": "other"}]})).into_response(),
            Some("gpt-6-luna") => says("リン"),
            Some(_) => error(404, "The model has been deprecated"),
        })
    })
    .await;
    let folder = Folder::playing("vote: {fallback: ミナ}", &endpoint);
    let server = folder.serve(&[]).await;
    for _ in 0..2 {
        assert_eq!(server.call("vote", &call("村人", 1)).await, "リン");
    }
    assert_eq!(endpoint.seen().len(), 3);
    server.prints("gpt-6-luna is asked instead", 1).await;
    assert!(doctor(&folder, &[]).await.contains("OK  gpt-6-luna"));

    folder.set("OPENAI_MODEL=gpt-4.1-mini");
    assert_eq!(folder.serve(&[]).await.call("vote", &call("村人", 1)).await, "ミナ");
    assert!(doctor(&folder, &[]).await.contains("The endpoint lists: gpt-6-luna, other"));
}

#[tokio::test]
async fn only_a_reply_that_ran_to_its_end_is_taken() {
    for (reason, answer) in [
        ("insufficient_system_resource", "リン"),
        ("abort", "リン"),
        ("OTHER", "リン"),
        ("end_turn", "ミナ"),
        ("eos_token", "ミナ"),
    ] {
        let reply = move |seen: Seen| {
            if seen.index == 0 {
                Json(completion("ミナ".into(), reason)).into_response()
            } else {
                says("リン")
            }
        };
        let endpoint = Endpoint::start(move |seen| ready(reply(seen))).await;
        assert_eq!(
            Folder::playing("name: x", &endpoint).serve(&[]).await.call("vote", &call("村人", 1)).await,
            answer,
            "{reason}"
        );
        assert_eq!(endpoint.seen()[0].body["stream"], false);
        assert!(endpoint.seen()[0].headers["user-agent"].to_str().unwrap().starts_with("jinro/"));
    }
}

#[tokio::test]
async fn a_token_limit_is_moved_to_what_works_and_stays_there() {
    let endpoint = Endpoint::start(|seen: Seen| {
        ready(match seen.body["max_tokens"].as_u64() {
            Some(..1000) => error(400, "Could not finish the message because max_tokens or model output limit was reached."),
            Some(..=30000) => says("リン"),
            _ => error(402, "This request requires more credits, or fewer max_tokens. You requested up to 65536 tokens, but can only afford 30000."),
        })
    })
    .await;
    for options in ["{}", "{max_tokens: 20}", "{max_tokens: 50000}"] {
        let folder = Folder::playing(
            &format!("model: {{name: m, options: {options}}}\nvote: {{fallback: ミナ}}"),
            &endpoint,
        );
        let server = folder.serve(&[]).await;
        for _ in 0..2 {
            assert_eq!(server.call("vote", &call("村人", 1)).await, "リン", "{options}");
        }
        assert_eq!(endpoint.take().len(), 3, "{options}");
    }
    assert!(doctor(&Folder::playing("name: x", &endpoint), &[]).await.contains("answered in"));
}

#[tokio::test]
async fn a_lasting_refusal_is_blamed_on_its_cause_at_once() {
    type Case = (fn() -> Response, &'static str);
    let cases: [Case; 7] = [
        (|| error(403, "Access denied due to Virtual Network/Firewall rules."), "firewall"),
        (|| failure(429, json!({"error": {"code": "enforced_spend_limit_reached"}})), "quota or credit"),
        (
            || error(429, "Quota exceeded for metric: free_tier_requests, limit: 0, model: m"),
            "quota or credit",
        ),
        (
            || {
                failure(
                    429,
                    json!([{"error": {"details": [{"violations": [{"quotaId": "RequestsPerDayPerProject"}]}, {"retryDelay": "1s"}]}}]),
                )
            },
            "quota or credit",
        ),
        (|| error(402, "You can only afford 12."), "quota or credit"),
        (|| (StatusCode::FORBIDDEN, "<html>Blocked</html>").into_response(), "firewall"),
        (|| error(404, "No endpoints found for vendor/m."), "has no model"),
    ];
    for (refusal, cause) in cases {
        let endpoint = Endpoint::start(move |_| ready(refusal())).await;
        let folder = Folder::playing("model: m", &endpoint);
        folder.serve(&[]).await.call("vote", &call("村人", 1)).await;
        assert!(folder.records()[0]["cause"].to_string().contains(cause), "{}", folder.records()[0]["cause"]);
        assert_eq!(endpoint.seen().len(), 1, "{cause}");
    }
}

#[tokio::test]
async fn keys_in_headers_and_queries_are_masked() {
    let echo = |seen: Seen| error(401, &format!("{} {:?}", seen.uri, seen.headers["x-gate"]));
    let (endpoint, folder) = (Endpoint::start(move |seen| ready(echo(seen))).await, Folder::new());
    folder.set(&format!(
        "OPENAI_BASE_URL={}?key=open-sesame\nOPENAI_HEADERS=x-gate: Basic shut-sesame",
        endpoint.url
    ));
    let server = folder.serve(&[]).await;
    server.call("vote", &call("村人", 1)).await;
    server.prints("| fallback", 1).await;
    let shown = format!("{}{:?}", server.console(), folder.records());
    assert!(shown.contains("key=***") && !shown.contains("sesame"), "{shown}");
}

#[tokio::test]
async fn doctor_says_which_setting_hides_another() {
    let endpoint = Endpoint::saying(&["2"]).await;
    let folder = Folder::playing("name: x", &endpoint);
    let report = doctor(folder.set("OPENAI_API_KEY=the-new-key"), &[("OPENAI_API_KEY", "the-old-key")]).await;
    assert!(report.contains("OPENAI_API_KEY comes from the environment, which hides"), "{report}");
    assert!(report.contains("OPENAI_BASE_URL comes from .env") && !report.contains("-key"), "{report}");
}

#[tokio::test]
async fn a_line_that_powershell_appended_is_never_lost_in_silence() {
    for first in ["OPENAI_MODEL=m\n", "OPENAI_MODEL=mm\n", "# メモ\r\nOPENAI_API_KEY=k\r\n"] {
        let appended = "JINRO_LOG_MB=5\r\n".encode_utf16().flat_map(u16::to_le_bytes);
        let output = Folder::new()
            .write(".env", first.bytes().chain(appended).collect::<Vec<u8>>())
            .run(&["check"])
            .await;
        assert!(!output.is_success && output.all().contains("as UTF-8"), "{}", output.all());
    }
}

#[tokio::test]
async fn a_cap_that_reasoning_used_up_is_learnt_once_and_raised_until_it_is_enough() {
    let endpoint = Endpoint::start(|seen: Seen| {
        let has_room = seen.body["max_tokens"].as_u64() > Some(10_000);
        ready(if has_room { says("リン") } else { Json(completion(json!(null), "length")).into_response() })
    })
    .await;
    let folder =
        Folder::playing("model: {name: m, options: {max_tokens: 20}}\nvote: {fallback: ミナ}", &endpoint);
    let server = folder.serve(&[]).await;
    for requests in [3, 1] {
        assert_eq!(
            (&*server.call("vote", &call("村人", 1)).await, endpoint.take().len()),
            ("リン", requests)
        );
    }
}

#[tokio::test]
async fn a_parameter_that_is_refused_under_another_spelling_is_dropped() {
    let endpoint = Endpoint::start(|seen: Seen| {
        let refusal =
            json!({"error": {"param": "reasoning.effort", "message": "Unsupported value: 'minimal'."}});
        ready(if seen.body["reasoning_effort"].is_null() { says("リン") } else { failure(400, refusal) })
    })
    .await;
    let strategy = "model: {name: m, options: {reasoning_effort: minimal}}\nvote: {fallback: ミナ}";
    assert_eq!(
        Folder::playing(strategy, &endpoint).serve(&[]).await.call("vote", &call("村人", 1)).await,
        "リン"
    );
}

#[tokio::test]
async fn a_limit_on_tokens_a_minute_is_waited_out_and_not_blamed_on_credit() {
    let endpoint = Endpoint::start(|seen: Seen| {
        let message = "Requests have exceeded token rate limit of your current pricing tier.";
        let refusal = failure(429, json!({"error": {"code": "insufficient_quota", "message": message}}));
        ready(if seen.index == 0 { refusal } else { says("リン") })
    })
    .await;
    let folder = Folder::playing("vote: {fallback: ミナ}", &endpoint);
    let server = folder.serve(&[]).await;
    assert_eq!(server.call("vote", &call("村人", 1)).await, "リン");
    server.prints("tokens a minute", 1).await;
    assert!(!server.console().contains("credit"));
}

#[tokio::test]
async fn an_entry_of_no_proxy_that_matches_nothing_is_warned_of() {
    for (list, is_dead) in [
        ("a.example;b.example", true),
        ("a.example b.example", true),
        ("a.example:8080", true),
        (".a.example, ::1,10.0.0.0/8", false),
    ] {
        let output = Folder::new().set(&format!("NO_PROXY={list}")).run(&["check"]).await;
        assert_eq!(output.all().contains("in NO_PROXY is ignored"), is_dead, "{list}: {}", output.all());
    }
}
