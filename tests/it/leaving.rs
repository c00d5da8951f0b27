//! Callers that give up, cancel or ask for progress, and those that come by unusual ways.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::*;

async fn until_event(stream: &mut reqwest::Response, text: &str) -> String {
    let mut read = String::new();
    while !read.contains(text) {
        read += str::from_utf8(&stream.chunk().await.unwrap().unwrap()).unwrap();
    }
    read
}

#[tokio::test]
async fn an_answer_that_nobody_waits_for_is_stopped_and_recorded_as_lost() {
    let (endpoint, vote) = (Endpoint::silent().await, tool_call(7, "vote", &call("村人", 1)));
    let folder = Folder::playing("name: x", &endpoint);
    let server = folder.serve(&[]).await;

    tokio::select! { _ = server.post("/mcp").json(&vote).send() => panic!("answered"), () = endpoint.is_asked(1) => {} }
    server.prints("LOST", 1).await;

    let cancel = async {
        endpoint.is_asked(2).await;
        let notice =
            json!({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": 7}});
        server.post("/mcp").json(&notice).send().await.unwrap();
    };
    tokio::join!(server.post("/mcp").json(&vote).send(), cancel).0.unwrap();
    server.prints("LOST", 2).await;

    let mut events = server.get("/sse").send().await.unwrap();
    let opening = until_event(&mut events, "\n\n").await;
    server
        .post(&format!("/{}", opening.split("data: ").nth(1).unwrap().trim()))
        .json(&vote)
        .send()
        .await
        .unwrap();
    endpoint.is_asked(3).await;
    drop(events);
    server.prints("LOST: the caller gave up after", 3).await;

    assert_eq!(endpoint.seen().len(), 3);
    assert_eq!(
        folder.run(&["log", "--fallbacks", "--jsonl"]).await.stdout.matches("\"source\":\"lost\"").count(),
        3
    );
}

#[tokio::test]
async fn a_caller_that_keeps_leaving_is_answered_before_it_does() {
    let (endpoint, arguments) = (Endpoint::silent().await, call("村人", 1));
    let folder = Folder::playing("name: x", &endpoint);
    let server = folder.serve(&[]).await;
    while !server.console().contains("keeps giving up") {
        let _ = tokio::time::timeout(Duration::from_secs(2), server.call("vote", &arguments)).await;
    }
    server.call("vote", &arguments).await;
    assert_eq!(folder.records().last().unwrap()["source"], "fallback");
}

#[tokio::test]
async fn progress_is_sent_when_it_is_asked_for() {
    let (endpoint, mut vote) = (Endpoint::silent().await, tool_call(1, "vote", &call("村人", 1)));
    vote["params"]["_meta"] = json!({"progressToken": "mine"});
    let folder = Folder::playing("deadline: 3", &endpoint);
    let server = folder.serve(&[]).await;
    let events = server.post("/mcp").json(&vote).send().await.unwrap().text().await.unwrap();
    assert!(events.contains("\"progressToken\":\"mine\"") && events.contains("\"result\""), "{events}");
    assert_eq!(folder.records()[0]["source"], "fallback");
}

#[tokio::test]
async fn a_batch_is_answered_as_a_batch() {
    let folder = Folder::new();
    let server = folder.write("strategy.yaml", "vote: {reply: リン}").serve(&[]).await;
    let started = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let batch = json!([started, tool_call(1, "vote", &call("村人", 1)), {"jsonrpc": "2.0", "id": 2, "method": "ping"}, 5]);
    let answers: Vec<Value> = server.post("/mcp").json(&batch).send().await.unwrap().json().await.unwrap();
    let of = |id: Value| answers.iter().find(|answer| answer["id"] == id).unwrap();
    assert_eq!(answers.len(), 3);
    assert_eq!(of(json!(1))["result"]["content"][0]["text"], "リン");
    assert!(of(json!(2))["result"].is_object() && of(Value::Null)["error"].is_object());
    assert_eq!(server.post("/mcp").json(&json!([started])).send().await.unwrap().status(), 202);
}

#[tokio::test]
async fn the_event_streams_endpoint_is_right_behind_a_proxy() {
    let folder = Folder::new();
    let server = folder.set("JINRO_TOKEN=a-long-secret").serve(&[]).await;
    for path in ["/sse?token=a-long-secret", "/sse/a-long-secret", "/sse/a-long-secret/"] {
        let opening = until_event(&mut server.get(path).send().await.unwrap(), "\n\n").await;
        let outside = reqwest::Url::parse(&format!("http://proxy.invalid/wolf{path}")).unwrap();
        assert_eq!(
            outside.join(opening.split("data: ").nth(1).unwrap().trim()).unwrap().path(),
            "/wolf/messages"
        );
    }
}

#[tokio::test]
async fn a_caller_that_drops_the_path_is_told_the_cure() {
    let folder = Folder::new();
    let server = folder.set("JINRO_TOKEN=a-long-secret\nJINRO_ALLOW_FROM=192.0.2.0/24").serve(&[]).await;
    let vote = tool_call(1, "vote", &call("村人", 1));
    assert!(server.post("/").json(&vote).send().await.unwrap().text().await.unwrap().contains("/mcp"));
    assert_eq!(server.post("/mcp").json(&vote).send().await.unwrap().status(), 401);
    server.prints("JINRO_ALLOW_FROM=127.0.0.1", 1).await;
    folder.set("JINRO_ALLOW_FROM=192.0.2.1, 127.0.0.1");
    server.prints("Reloaded", 1).await;
    assert_eq!(server.post("/mcp").json(&vote).send().await.unwrap().status(), 200);
    assert!(!server.get("/api/state").send().await.unwrap().status().is_success());
}
