//! Passes every speech of real games through the checks, from its speaker's seat, and lists those stopped.
//!
//! `cargo bench --bench slips -- FOLDER`, where the folder holds AIWolf logs at any depth.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::path::Path;
use std::sync::Arc;

use axum::Router;
use itertools::Itertools;
use parking_lot::Mutex;
use support::{Endpoint, Folder, LoggedGame, says};

#[tokio::main]
async fn main() {
    let Some(logs) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return println!("Give a folder of AIWolf logs: cargo bench --bench slips -- FOLDER");
    };
    let speech = Arc::new(Mutex::new(String::new()));
    let next = speech.clone();
    let model = Router::new().fallback(async move |_: String| says(&format!("<say>{}</say>", next.lock())));
    let folder = Folder::new();
    folder.set(&format!("OPENAI_BASE_URL={}", Endpoint::serve(model).await));
    let server = folder.write("strategy.yaml", "speak: {max_chars: 4000}").serve(&[]).await;

    let games = LoggedGame::all_in(Path::new(&logs)).await;
    let calls = games.iter().flat_map(|game| &game.calls).filter(|call| call.tool == "speak").collect_vec();
    for call in &calls {
        speech.lock().clone_from(&call.answer);
        server.call("speak", &call.arguments).await;
    }
    let mut kinds = Vec::new();
    for (call, record) in calls.iter().zip_eq(folder.records()) {
        if record["source"] != "model" {
            println!("day {} {} ({}) {}\n  {}", call.day, call.seat, call.role, record["cause"], call.answer);
            kinds.push(record["attempts"][0]["stopped"].as_str().unwrap_or("unusable").to_owned());
        }
    }
    println!("\n{} of {} speeches in {} games were stopped", kinds.len(), calls.len(), games.len());
    for (count, kind) in kinds.iter().sorted().dedup_with_count() {
        println!("{count:>5} {kind}");
    }
}
