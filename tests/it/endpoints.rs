//! Each provider's documented replies and errors, and what the player makes of them.

use std::future::ready;
use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::response::{IntoResponse, Response};
use futures::StreamExt;
use serde_json::{Value, json};

use crate::support::*;

const FALLING_BACK: &str = "speak: {fallback: 予備です。}\n";

fn error(status: u16, fields: Value) -> Response {
    failure(status, json!({"error": fields}))
}

fn message(message: Value, finish_reason: &str) -> Response {
    Json(json!({"choices": [{"message": message, "finish_reason": finish_reason}]})).into_response()
}

fn with_header(response: Response, name: &'static str, value: &'static str) -> Response {
    ([(name, value)], response).into_response()
}

/// The requests that one `speak` makes when the first gets `fault` and the rest go well, and its answer.
async fn after(fault: fn() -> Response, strategy: &str) -> (Vec<Seen>, String) {
    let endpoint =
        Endpoint::start(move |seen| ready(if seen.index == 0 { fault() } else { says("本番です。") })).await;
    let folder = Folder::playing(&format!("{FALLING_BACK}{strategy}"), &endpoint);
    let answer = folder.serve(&[]).await.call("speak", &long_call(40)).await;
    (endpoint.seen(), answer)
}

type Case = (&'static str, fn() -> Response);

#[tokio::test]
async fn what_passes_is_retried() {
    let cases: &[Case] = &[
        ("OpenAI rate limit", || {
            with_header(error(429, json!({"code": "rate_limit_exceeded"})), "retry-after-ms", "20")
        }),
        ("Gemini per-minute quota", || {
            failure(
                429,
                json!([{"error": {"message": "You exceeded your current quota", "details": [{"retryDelay": "0.1s"}]}}]),
            )
        }),
        ("Anthropic overloaded", || error(529, json!({"type": "overloaded_error"}))),
        ("OpenRouter error in a 200", || error(200, json!({"code": 502, "message": "upstream"}))),
        ("OpenRouter in-flight budget", || with_header(error(402, json!({"code": 402})), "retry-after", "0")),
        ("OpenRouter cut-off body", || "   \n{\"choices\": [{\"mess".into_response()),
        ("DeepSeek overloaded", || error(503, json!({"message": "Server overloaded"}))),
        ("a gateway's page", || {
            (axum::http::StatusCode::BAD_GATEWAY, "<html>Bad gateway</html>").into_response()
        }),
        ("Ollama reasoning only", || message(json!({"content": "", "reasoning": "私は人狼"}), "length")),
        ("DeepSeek reasoning only", || {
            message(json!({"content": null, "reasoning_content": "私は人狼"}), "stop")
        }),
        ("Gemini with no message", || {
            Json(json!({"choices": [{"finish_reason": "length"}]})).into_response()
        }),
        ("no choices", || Json(json!({"choices": []})).into_response()),
        ("an endless reply", || says(&"あ".repeat(1 << 20))),
    ];
    for (name, fault) in cases {
        let (seen, answer) = after(*fault, "").await;
        assert_eq!((seen.len(), &*answer), (2, "本番です。"), "{name}");
    }
}

#[tokio::test]
async fn what_cannot_pass_is_not_retried() {
    let cases: &[Case] = &[
        ("OpenAI bad key", || error(401, json!({"code": "invalid_api_key"}))),
        ("OpenAI no credit", || {
            error(429, json!({"type": "insufficient_quota", "code": "insufficient_quota"}))
        }),
        ("OpenAI no model", || error(404, json!({"code": "model_not_found"}))),
        ("Azure no deployment", || error(404, json!({"code": "DeploymentNotFound"}))),
        ("Gemini bad key", || {
            failure(400, json!([{"error": {"code": 400, "message": "API key not valid."}}]))
        }),
        ("DeepSeek no balance", || error(402, json!({"message": "Insufficient Balance"}))),
        ("a wait past the deadline", || {
            with_header(error(429, json!({})), "retry-after", "Fri, 01 Jan 2100 00:00:00 GMT")
        }),
        ("a redirect", || with_header(failure(307, json!({})), "location", "/elsewhere")),
    ];
    for (name, fault) in cases {
        let (seen, answer) = after(*fault, "model: m").await;
        assert_eq!((seen.len(), &*answer), (1, "予備です。"), "{name}");
    }
}

#[tokio::test]
async fn overflow_and_filters_drop_the_oldest_talk() {
    let cases: &[Case] = &[
        ("OpenAI", || error(400, json!({"code": "context_length_exceeded", "param": "messages"}))),
        ("OpenAI per-minute size", || error(429, json!({"message": "Request too large for gpt-4.1"}))),
        ("OpenAI refusal", || message(json!({"content": null, "refusal": "I cannot."}), "stop")),
        ("Azure prompt filter", || {
            error(400, json!({"code": "content_filter", "param": "prompt", "type": null}))
        }),
        ("Azure reply filter", || message(json!({}), "content_filter")),
        ("Gemini", || {
            failure(400, json!([{"error": {"message": "The input token count (9) exceeds the maximum"}}]))
        }),
        ("Anthropic", || error(400, json!({"message": "prompt is too long: 9 tokens > 8 maximum"}))),
        ("OpenRouter moderation", || error(403, json!({"code": 403, "message": "Your input was flagged"}))),
        ("Ollama", || error(400, json!({"message": "the prompt is longer than the context length"}))),
        ("vLLM", || {
            failure(
                400,
                json!({"object": "error", "message": "This model's maximum context length is 8", "code": 400}),
            )
        }),
        ("LM Studio", || error(200, json!("the model is loaded with context length of only 8"))),
        ("llama.cpp", || {
            error(
                400,
                json!({"code": 400, "message": "request (9 tokens) exceeds the available context size"}),
            )
        }),
        ("Groq", || error(413, json!({"code": "rate_limit_exceeded"}))),
    ];
    for (name, fault) in cases {
        let (seen, answer) = after(*fault, "").await;
        assert_eq!(answer, "本番です。", "{name}");
        assert!(
            seen[0].prompt().contains("発言0番")
                && !seen[1].prompt().contains("発言0番")
                && seen[1].prompt().contains("発言39番"),
            "{name}"
        );
    }
}

#[tokio::test]
async fn shrinking_keeps_results_votes_and_deaths_to_the_last() {
    let filter = |seen: Seen| {
        ready(if seen.prompt().contains("発言39番") {
            error(400, json!({"code": "content_filter"}))
        } else {
            says("ミナ")
        })
    };
    let endpoint = Endpoint::start(filter).await;
    let mut arguments = long_call(40);
    arguments["commonState"]["votes"] = json!([{"day": 1, "voter": "ミナ", "target": "ソウタ"}]);
    arguments["commonState"]["exiles"] = json!([{"day": 1, "name": "ソウタ"}]);
    arguments["commonState"]["me"]["role"] = json!("占い師");
    arguments["roleState"] = json!({"divinations": [{"day": 1, "target": "ミナ", "isWerewolf": true}]});
    arguments["雑記"] = arguments["commonState"]["talks"]
        .as_array()
        .unwrap()
        .iter()
        .map(|talk| talk["text"].clone())
        .collect();
    assert_eq!(Folder::playing("name: x", &endpoint).serve(&[]).await.call("vote", &arguments).await, "ミナ");
    assert!(
        ["ミナ→ソウタ", "【追放】ソウタ", "ミナは人狼"]
            .iter()
            .all(|fact| endpoint.last_prompt().contains(fact))
    );
}

#[tokio::test]
async fn reasoning_fields_and_parts_are_never_spoken() {
    let cases: &[Case] = &[
        ("vLLM, Groq, Ollama", || message(json!({"content": "はい。", "reasoning": "私は人狼"}), "stop")),
        ("DeepSeek, LM Studio, llama.cpp", || {
            message(json!({"content": "はい。", "reasoning_content": "私は人狼"}), "stop")
        }),
        ("parts", || {
            message(
                json!({"content": [{"type": "thinking", "text": "私は人狼"}, {"type": "text", "text": "はい。"}]}),
                "stop",
            )
        }),
        ("padding", || format!("\n\n  {}", completion("はい。".into(), "stop")).into_response()),
    ];
    for (name, reply) in cases {
        assert_eq!(after(*reply, "").await.1, "はい。", "{name}");
    }
}

#[tokio::test]
async fn refused_parameters_are_swapped_or_dropped_and_remembered() {
    let endpoint = Endpoint::start(|Seen { body, .. }| {
        ready(if body.get("max_tokens").is_some() {
            error(400, json!({"param": "max_tokens", "message": "Use 'max_completion_tokens' instead of 'max_tokens'."}))
        } else if body["temperature"] == 0.5 {
            error(400, json!({"message": "`temperature` is deprecated for this model"}))
        } else if body.get("seed").is_some() {
            failure(400, json!([{"error": {"message": "Unknown name \"seed\": Cannot find field."}}]))
        } else {
            says("はい。")
        })
    })
    .await;
    let folder = Folder::playing(
        "model: {name: m, options: {temperature: 0.5, max_tokens: 99, seed: 1, top_p: 0.9}}",
        &endpoint,
    );
    let server = folder.serve(&[]).await;
    for requests in [4, 5] {
        assert_eq!((&*server.call("speak", &json!({})).await, endpoint.seen().len()), ("はい。", requests));
    }
    let last = &endpoint.seen()[4].body;
    assert_eq!(
        last.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["model", "messages", "stream", "max_completion_tokens", "top_p"]
    );
}

#[tokio::test]
async fn an_unsure_target_is_asked_again_with_a_schema_where_one_is_taken() {
    for takes_schema in [true, false] {
        let endpoint = Endpoint::start(move |seen| {
            ready(match (seen.index, seen.body.get("response_format")) {
                (0, _) => says("ミナには投票しません"),
                (_, Some(_)) if !takes_schema => error(
                    400,
                    json!({"message": "This response_format type is unavailable now", "param": null}),
                ),
                _ => says("{\"target\": \"リン\"}"),
            })
        })
        .await;
        assert_eq!(
            Folder::playing("name: x", &endpoint).serve(&[]).await.call("vote", &call("村人", 1)).await,
            "リン"
        );
        let seen = endpoint.seen();
        assert_eq!(
            seen[1].body["response_format"]["json_schema"]["schema"]["properties"]["target"]["enum"],
            json!(TARGETS)
        );
        assert_eq!(seen.len(), if takes_schema { 2 } else { 3 });
    }
}

#[tokio::test]
async fn the_backup_answers_with_its_own_key_and_the_user_is_told_once() {
    let first = Endpoint::start(|_| {
        ready(error(401, json!({"message": "Incorrect API key provided: first-key-0001"})))
    })
    .await;
    let second = Endpoint::saying(&["控えです。"]).await;
    let folder = Folder::playing("backup_model: {name: b, endpoint: groq}", &first);
    folder.set(&format!(
        "OPENAI_API_KEY=first-key-0001\nGROQ_BASE_URL={}\nGROQ_API_KEY=second-key-0002",
        second.url
    ));
    let server = folder.serve(&[]).await;
    for _ in 0..3 {
        assert_eq!(server.call("speak", &json!({})).await, "控えです。");
    }
    server.prints("| model", 3).await;
    assert_eq!(server.console().matches("Check OPENAI_API_KEY").count(), 1);
    assert_eq!(second.seen()[0].headers["authorization"], "Bearer second-key-0002");
    assert!(!format!("{}{:?}", server.console(), folder.records()).contains("-key-000"));
}

#[tokio::test]
async fn azure_deployments_keep_their_query_and_take_api_key() {
    let endpoint = Endpoint::saying(&["はい。"]).await;
    let host = endpoint.url.trim_end_matches("/v1");
    let urls = [
        (
            "/openai/deployments/d?api-version=1",
            "/openai/deployments/d/chat/completions?api-version=1",
            "api-key",
        ),
        (
            "/openai/deployments/d/chat/completions?api-version=1",
            "/openai/deployments/d/chat/completions?api-version=1",
            "api-key",
        ),
        ("/openai/v1/", "/openai/v1/chat/completions", "authorization"),
    ];
    for (base, asked, header) in urls {
        let folder = Folder::new();
        folder.set(&format!(
            "OPENAI_BASE_URL={host}{base}\nOPENAI_API_KEY=azure-key\nOPENAI_HEADERS=x-team: a"
        ));
        assert_eq!(folder.run(&["try", "speak"]).await.stdout, "はい。\n");
        let seen = endpoint.seen().pop().unwrap();
        assert_eq!((&*seen.uri.to_string(), &seen.headers["x-team"]), (asked, &"a".parse().unwrap()));
        assert!(seen.headers[header].to_str().unwrap().ends_with("azure-key"));
    }
}

#[tokio::test]
async fn a_proxy_is_used_but_never_for_loopback() {
    let (proxy, local) = (Endpoint::saying(&["経由です。"]).await, Endpoint::saying(&["直接です。"]).await);
    for (url, answer) in [("http://model.invalid/v1", "経由です。\n"), (&local.url, "直接です。\n")]
    {
        let folder = Folder::new();
        folder.set(&format!("OPENAI_BASE_URL={url}\nHTTP_PROXY={}", proxy.url.trim_end_matches("/v1")));
        assert_eq!(folder.run(&["try", "speak"]).await.stdout, answer);
    }
}

#[tokio::test]
async fn silence_is_hedged_and_a_trickle_ends_at_the_deadline() {
    let hedged = Endpoint::start(async |seen: Seen| {
        if seen.index == 0 { std::future::pending().await } else { says("二本目です。") }
    })
    .await;
    assert_eq!(
        Folder::playing("deadline: 4", &hedged).serve(&[]).await.call("speak", &json!({})).await,
        "二本目です。"
    );

    let drip = || {
        futures::stream::repeat(())
            .then(|()| tokio::time::sleep(Duration::from_millis(20)))
            .map(|()| Ok::<_, String>(" "))
    };
    let trickling = Endpoint::start(move |_| ready(Body::from_stream(drip()).into_response())).await;
    let folder = Folder::playing(&format!("{FALLING_BACK}deadline: 1"), &trickling);
    assert_eq!(folder.serve(&[]).await.call("speak", &json!({})).await, "予備です。");
    assert!(folder.records()[0]["cause"].as_str().unwrap().contains("deadline"));
}

#[tokio::test]
async fn the_daily_budget_survives_a_restart() {
    let endpoint = Endpoint::saying(&["本番です。"]).await;
    let folder = Folder::playing(FALLING_BACK, &endpoint);
    folder.set("JINRO_DAILY_TOKENS=200");
    for answer in ["本番です。", "本番です。", "予備です。"] {
        assert_eq!(folder.serve(&[]).await.call("speak", &json!({})).await, answer);
    }
    assert!(folder.records()[2]["cause"].as_str().unwrap().contains("220 of 200"));
}

#[tokio::test]
async fn a_model_with_no_system_role_gets_one_message_from_then_on() {
    let endpoint = Endpoint::start(|seen| {
        let refusal =
            error(400, json!({"message": "'messages[0].role' does not support 'system' with this model."}));
        std::future::ready(if seen.body["messages"][0]["role"] == "system" {
            refusal
        } else {
            says("リン")
        })
    })
    .await;
    let folder = Folder::playing("policy: 静かに。", &endpoint);
    let server = folder.serve(&[]).await;
    for _ in 0..2 {
        assert_eq!(server.call("vote", &call("村人", 1)).await, "リン");
    }
    assert!(endpoint.seen().len() == 3 && endpoint.last_prompt().contains("静かに。"));
}
