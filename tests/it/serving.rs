//! The transports, and who is let in.

use std::process::Stdio;

use futures::StreamExt;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use crate::support::*;

fn vote_request() -> Value {
    json!({"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "vote", "arguments": call("村人", 1)}})
}

async fn status(request: reqwest::RequestBuilder) -> u16 {
    request.json(&vote_request()).send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn an_empty_folder_plays_all_eight_tools_on_fallbacks() {
    let folder = Folder::new();
    let server = folder.serve(&[]).await;
    let listed = server.rpc("tools/list", json!({})).await;
    let names: Vec<&str> = listed["result"]["tools"]
        .as_array()
        .unwrap()
        .iter()
        .map(|tool| tool["name"].as_str().unwrap())
        .collect();
    assert_eq!(names, ["speak", "vote", "last_words", "whisper", "divine", "guard", "attack", "result"]);
    for tool in ["vote", "divine", "guard", "attack"] {
        assert!(TARGETS.contains(&&*server.call(tool, &call("人狼", 2)).await), "{tool}");
    }
    for tool in ["speak", "last_words", "whisper"] {
        assert!(!server.call(tool, &json!({})).await.is_empty(), "{tool}");
    }
    assert_eq!(server.call("result", &json!({})).await, "");
    assert!(server.try_call("voet", &json!({})).await.unwrap_err().contains("`vote`"));
    server.prints("no model is set", 8).await;
}

#[tokio::test]
async fn a_call_is_sent_printed_and_recorded() {
    let endpoint = Endpoint::saying(&["ミナ"]).await;
    let folder = Folder::playing("name: x\nmodel: {name: m1, options: {temperature: 0.5}}\n", &endpoint);
    let server = folder.set("OPENAI_API_KEY=sk-secret-secret-secret").serve(&[]).await;
    assert_eq!(server.call("vote", &call("占い師", 2)).await, "ミナ");

    let seen = &endpoint.seen()[0];
    assert_eq!(
        seen.body.as_object().unwrap().keys().collect::<Vec<_>>(),
        ["model", "messages", "stream", "temperature"]
    );
    assert_eq!((seen.uri.path(), &seen.body["model"]), ("/v1/chat/completions", &json!("m1")));
    assert_eq!(seen.headers["authorization"], "Bearer sk-secret-secret-secret");

    let record = &folder.records()[0];
    let version = record["strategy_version"].as_str().unwrap();
    assert_eq!(
        (&record["version"], &record["source"], &record["arguments"]),
        (&json!(1), &json!("model"), &call("占い師", 2))
    );
    assert_eq!(
        (&record["messages"], &record["attempts"][0]["reply"]),
        (&seen.body["messages"], &json!("ミナ"))
    );
    assert_eq!(folder.read(&format!("logs/strategies/{version}.yaml")), folder.read("strategy.yaml"));
    server.prints("day 2 アオイ (seer) vote → ミナ", 1).await;
    server.prints(&format!("110 tokens {version} | model"), 1).await;
}

#[tokio::test]
async fn careless_requests_are_served() {
    let folder = Folder::new();
    let server = folder.serve(&[]).await;
    let url = format!("{}/mcp/", server.url);
    for accept in ["application/json", "*/*", "text/event-stream", ""] {
        let request = http()
            .post(&url)
            .header("mcp-session-id", "stale")
            .header("accept", accept)
            .body(vote_request().to_string());
        let body = request.send().await.unwrap().text().await.unwrap();
        assert!(TARGETS.iter().any(|target| body.contains(target)), "{accept}: {body}");
        assert_eq!(body.starts_with("event: message"), accept == "text/event-stream");
    }
    let half_emoji = vote_request().to_string().replace("おはよう", r"\\ud83d \ud83d\ude00 \ude00\ud83d");
    assert_eq!(server.post("/mcp").body(half_emoji).send().await.unwrap().status(), 200);
    let talk = &folder.records().pop().unwrap()["arguments"]["commonState"]["talks"][0]["text"];
    assert_eq!(talk, "\\ud83d 😀 \u{fffd}\u{fffd}ございます。");
}

#[tokio::test]
async fn foreign_hosts_and_origins_are_refused_on_loopback() {
    let folder = Folder::new();
    let server = folder.serve(&["--allow-host", "tunnel.test"]).await;
    assert_eq!(status(server.post("/mcp").header("host", "tunnel.test:443")).await, 200);
    assert_eq!(status(server.post("/mcp").header("origin", "http://localhost:6274")).await, 200);
    assert_eq!(status(server.post("/mcp").header("host", "gm.test")).await, 403);
    assert_eq!(status(server.get("/sse").header("host", "gm.test")).await, 403);
    for origin in ["https://evil.test", "null", "http://localhost.evil.test"] {
        assert_eq!(status(server.post("/mcp").header("origin", origin)).await, 403);
    }
    server.prints("--allow-host gm.test", 1).await;
}

#[tokio::test]
async fn an_open_port_takes_any_host_and_warns() {
    let folder = Folder::new();
    let server = folder.serve(&["--listen", "0.0.0.0:0"]).await;
    assert_eq!(status(server.post("/mcp").header("host", "player7.corp.test:8000")).await, 200);
    assert_eq!(status(server.post("/mcp").header("origin", "https://evil.test")).await, 403);
    server.prints("Set JINRO_TOKEN", 1).await;
}

#[tokio::test]
async fn the_token_goes_in_a_header_or_the_url() {
    let folder = Folder::new();
    let server = folder.set("JINRO_TOKEN=open-sesame-123").serve(&[]).await;
    for path in ["/mcp", "/mcp/wrong", "/mcp?token=open-sesame-12"] {
        assert_eq!(status(server.post(path)).await, 401, "{path}");
    }
    assert_eq!(status(server.get("/sse")).await, 401);
    assert_eq!(status(server.post("/mcp").bearer_auth("open-sesame-123")).await, 200);
    assert_eq!(status(server.post("/mcp/open-sesame-123")).await, 200);
    assert_eq!(status(server.post("/mcp?token=open-sesame-123")).await, 200);
    assert_eq!(status(server.get("/healthz")).await, 200);
    assert!(!server.console().contains("sesame"));
}

#[tokio::test]
async fn legacy_sse_answers_on_its_stream() {
    let folder = Folder::new();
    let server = folder.serve(&[]).await;
    let response = server.get("/sse").send().await.unwrap();
    let mut events = sse_stream::SseStream::from_bytes_stream(response.bytes_stream())
        .map(|event| event.unwrap().data.unwrap());
    assert_eq!(status(server.post(&format!("/{}", events.next().await.unwrap()))).await, 202);
    let answer: Value = serde_json::from_str(&events.next().await.unwrap()).unwrap();
    assert!(TARGETS.contains(&answer["result"]["content"][0]["text"].as_str().unwrap()));
    assert_eq!(status(server.post("/messages?sessionId=stale")).await, 404);
}

#[tokio::test]
async fn stdio_answers_all_that_it_read_and_prints_only_protocol() {
    let endpoint = Endpoint::saying(&["リン"]).await;
    let folder = Folder::playing("名前：補正される\n", &endpoint);
    let mut command = tokio::process::Command::from(folder.command(&["serve", "--stdio"]));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let input = format!("not json\n\"{}\"\n\n{}\n", "x".repeat(5 << 20), vote_request());
    child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
    let stdout = String::from_utf8(child.wait_with_output().await.unwrap().stdout).unwrap();
    let lines: Vec<Value> = stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        (lines.len(), &lines[0]["error"]["code"], &lines[1]["error"]["code"]),
        (3, &json!(-32700), &json!(-32600))
    );
    assert_eq!((&lines[2]["id"], &lines[2]["result"]["content"][0]["text"]), (&json!(7), &json!("リン")));
}

#[tokio::test]
async fn requests_past_a_limit_are_refused_and_the_server_goes_on() {
    let folder = Folder::new();
    let server = folder.serve(&[]).await;
    assert_eq!(server.post("/mcp").body(" ".repeat(5 << 20)).send().await.unwrap().status(), 413);
    let nested = |depth| (0..depth).fold(json!(1), |inner, _| json!({"a": inner}));
    assert!(server.try_call("speak", &nested(70)).await.unwrap_err().contains("64 levels"));
    let endless = vote_request()
        .to_string()
        .replace("\"g1\"", &format!("{}{}", "[".repeat(100_000), "]".repeat(100_000)));
    assert_eq!(server.post("/mcp").body(endless).send().await.unwrap().status(), 400);
    assert!(server.try_call("speak", &nested(60)).await.is_ok());
}

#[tokio::test]
async fn a_port_in_use_is_explained() {
    let folder = Folder::new();
    let server = folder.serve(&[]).await;
    let second = folder.run(&["serve", "--listen", &server.url]).await;
    assert!(!second.is_success && second.stderr.contains("already in use"), "{}", second.stderr);
}

#[tokio::test]
async fn a_log_that_cannot_be_written_fails_no_call() {
    let folder = Folder::new();
    let server = folder.write("logs", "a file, not a folder").serve(&[]).await;
    assert!(TARGETS.contains(&&*server.call("vote", &call("村人", 1)).await));
    server.prints("Cannot write the log", 1).await;
}

#[tokio::test]
async fn logs_rotate_within_their_limit() {
    let folder = Folder::new();
    let server = folder.set("JINRO_LOG_MB=1").serve(&[]).await;
    for _ in 0..60 {
        server.call("result", &long_call(150)).await;
    }
    let files =
        std::fs::read_dir(folder.path("logs")).unwrap().map(|entry| entry.unwrap().metadata().unwrap());
    let size: u64 = files.filter(std::fs::Metadata::is_file).map(|file| file.len()).sum();
    assert!((800_000..=1 << 20).contains(&size), "{size}");
}

#[cfg(unix)]
#[tokio::test]
async fn sigterm_lets_the_call_in_flight_finish() {
    let released = tokio_util::sync::CancellationToken::new();
    let gate = released.clone();
    let endpoint =
        Endpoint::start(move |_| futures::FutureExt::map(gate.clone().cancelled_owned(), |()| says("リン")))
            .await;
    let folder = Folder::playing("name: x\n", &endpoint);
    let mut server = folder.serve(&[]).await;
    let stop = async {
        eventually(|| endpoint.seen().pop()).await.unwrap();
        std::process::Command::new("sh")
            .args(["-c", &format!("kill {}", server.child.id())])
            .status()
            .unwrap();
        server.prints("Stopping", 1).await;
        released.cancel();
    };
    let arguments = call("村人", 1);
    assert_eq!(tokio::join!(server.call("vote", &arguments), stop).0, "リン");
    assert!(eventually(|| server.child.try_wait().unwrap()).await.unwrap().success());
}

#[tokio::test]
async fn a_strategy_declares_tools_and_prompts_of_its_own() {
    let folder = Folder::new();
    folder.write(
        "strategy.yaml",
        "extends: none\ntools:\n  add:\n    description: Adds\n    input_schema: {required: [a]}\n    reply: '{{ input.a + 1 }}'\n\
         prompts:\n  hello:\n    arguments: {who: A name}\n    prompt: Hello {{ input.who }}\n",
    );
    let server = folder.serve(&[]).await;
    let tools = &server.rpc("tools/list", json!({})).await["result"]["tools"];
    assert_eq!(
        *tools,
        json!([{"name": "add", "description": "Adds", "inputSchema": {"required": ["a"], "type": "object"}}])
    );
    assert_eq!(server.call("add", &json!({"a": 2})).await, "3");
    assert!(server.try_call("add", &json!({})).await.is_err());
    let prompt =
        server.rpc("prompts/get", json!({"name": "hello", "arguments": {"who": "{{ 1 + 1 }}"}})).await;
    assert_eq!(prompt["result"]["messages"][0]["content"]["text"], "Hello {{ 1 + 1 }}");
}
