//! Models that cache a prompt only up to a breakpoint.

use std::future::ready;

use serde_json::{Value, json};

use crate::support::*;

async fn asked(model: &str, endpoint: &Endpoint) -> Vec<Seen> {
    let folder = Folder::playing(&format!("model: {model}"), endpoint);
    let server = folder.serve(&[]).await;
    let mut arguments = long_call(40);
    assert_eq!(server.call("speak", &arguments).await, "ミナ");
    let talks = arguments["commonState"]["talks"].as_array_mut().unwrap();
    talks.push(json!({"day": 4, "speaker": "リン", "text": "新しい発言です。"}));
    assert_eq!(server.call("vote", &arguments).await, "ミナ");
    endpoint.take()
}

#[tokio::test]
async fn the_history_is_marked_for_a_model_that_needs_it_and_the_text_is_the_same() {
    let endpoint = Endpoint::saying(&["ミナ"]).await;
    let (plain, marked) = (asked("gpt-4.1-mini", &endpoint).await, asked("gpt-6-luna", &endpoint).await);
    assert!(plain.iter().all(|seen| seen.body["messages"][1]["content"].is_string()));
    assert!(plain.iter().map(Seen::prompt).eq(marked.iter().map(Seen::prompt)));

    let written = breakpoints_in(&marked[0].body).pop().unwrap();
    assert!(written.contains("発言39番") && breakpoints_in(&marked[1].body).contains(&written), "{written}");
}

#[tokio::test]
async fn an_endpoint_that_refuses_the_marks_or_the_parts_gets_plain_text_from_then_on() {
    let refusals: [(u16, Value); 3] = [
        (400, json!({"error": {"message": "Unknown parameter: 'prompt_cache_breakpoint'."}})),
        (422, json!({"detail": "content must be a string"})),
        (500, json!({"error": {"message": "can only concatenate str (not list) to str"}})),
    ];
    for (status, refusal) in refusals {
        let endpoint = Endpoint::start(move |seen| {
            let has_parts = seen.body["messages"][1]["content"].is_array();
            ready(if has_parts { failure(status, refusal.clone()) } else { says("ミナ") })
        })
        .await;
        assert_eq!(asked("gpt-6-luna", &endpoint).await.len(), 3, "{status}");
    }
}
