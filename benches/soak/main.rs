//! Many calls at once against a faulty endpoint, while the strategy is rewritten. Then `troubles`, and the time to reload.
//!
//! `cargo bench --bench soak [-- CALLS]`. It fails on any late, illegal or missing answer. Linux only.

#[path = "../../tests/it/support/mod.rs"]
mod support;
mod troubles;

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, Bytes};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use futures::{StreamExt, stream};
use parking_lot::Mutex;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use support::*;
use tokio::time::sleep;

const CALLS: usize = 20_000;
const AT_ONCE: usize = 200;
const FAULTY: f64 = 0.3;
const FAULTS: u32 = 16;
/// Far tighter than the contest's 120 s, so that being late is possible at all.
const DEADLINE: Duration = Duration::from_secs(5);
const TOOLS: [&str; 7] = ["speak", "vote", "last_words", "whisper", "divine", "guard", "attack"];

async fn respond(fault: Option<u32>, body: Bytes) -> Response {
    let wants_name = String::from_utf8_lossy(&body).contains("名前だけを");
    let error = |status, code: &str| failure(status, json!({"error": {"code": code}}));
    match fault {
        None => says(if wants_name { "**リン**さん" } else { "おはようございます。" }),
        Some(0) => error(500, "server_error"),
        Some(1) => ([("retry-after", "1")], error(429, "rate_limit_exceeded")).into_response(),
        Some(2) => error(429, "insufficient_quota"),
        Some(3) => error(401, "invalid_api_key"),
        Some(4) => error(400, "context_length_exceeded"),
        Some(5) => error(400, "content_filter"),
        Some(6) => error(200, "502"),
        Some(7) => "<html>Bad gateway</html>".into_response(),
        Some(8) => std::future::pending().await,
        Some(9) => Body::from_stream(
            stream::repeat(Ok::<_, String>(" "))
                .then(async |drop| (sleep(Duration::from_millis(200)).await, drop).1),
        )
        .into_response(),
        Some(10) => Body::from_stream(stream::iter([Ok("{\"choices\": ["), Err("reset")])).into_response(),
        Some(11) => Json(completion(json!(null), "stop")).into_response(),
        Some(12) => Json(completion("<think>秘密".into(), "length")).into_response(),
        Some(13) => says("秘密</think>ソウタ"),
        Some(14) => says(&"長い話です。😀".repeat(400)),
        Some(_) => says("ミナには投票しません"),
    }
}

fn strategy(edit: usize) -> String {
    format!("extends: simple\nname: 版{edit}\ndeadline: {}\n", DEADLINE.as_secs())
}

async fn rewrite_for_ever(folder: &Folder) {
    for edit in 0.. {
        sleep(Duration::from_millis(100)).await;
        let broken = ["speak: \"{{ mee }}\"", "", "name: [", "霊媒士: a"][edit / 2 % 4];
        folder.write("strategy.yaml", if edit % 2 == 0 { strategy(edit) } else { broken.to_owned() });
    }
}

async fn soak(count: usize) {
    let dice = Arc::new(Mutex::new(rand::rngs::ChaCha8Rng::seed_from_u64(1)));
    let faulty = move |body| {
        let mut dice = dice.lock();
        let fault = if dice.random_bool(FAULTY) { Some(dice.random_range(0..FAULTS)) } else { None };
        respond(fault, body)
    };
    let folder = Folder::new();
    folder.set(&format!(
        "OPENAI_BASE_URL={}\nJINRO_LOG_MB=64",
        Endpoint::serve(Router::new().fallback(faulty)).await
    ));
    let server = folder.write("strategy.yaml", strategy(0)).serve(&[]).await;
    let arguments = long_call(100);

    let one = async |index: usize| {
        let tool = TOOLS[index % TOOLS.len()];
        let started = Instant::now();
        let is_legal = server.try_call(tool, &arguments).await.ok().map(|answer| match tool {
            "speak" | "last_words" | "whisper" => {
                (1..=500).contains(&answer.encode_utf16().count()) && !answer.contains("秘密")
            }
            _ => TARGETS.contains(&&*answer),
        });
        let memory =
            (index + 1).is_multiple_of(count / 10).then(|| memory_mib(server.child.id(), "VmRSS").round());
        (started.elapsed(), is_legal, memory)
    };
    let calls = stream::iter(0..count).map(one).buffer_unordered(AT_ONCE).collect::<Vec<_>>();
    let outcomes =
        tokio::select! { outcomes = calls => outcomes, () = rewrite_for_ever(&folder) => unreachable!() };

    let times: Vec<_> = outcomes.iter().map(|outcome| outcome.0).collect();
    let late = times.iter().filter(|&&time| time > DEADLINE).count();
    let [illegal, missing] =
        [Some(false), None].map(|kind| outcomes.iter().filter(|outcome| outcome.1 == kind).count());
    let printed = |text| server.console().matches(text).count();
    println!(
        "{count} calls, {AT_ONCE} at once, deadline {DEADLINE:?}: {late} late, {illegal} illegal, {missing} missing"
    );
    println!("by the model {}, by the fallback {}", printed("| model"), printed("| fallback"));
    println!("saves taken {}, refused {}", printed("Reloaded"), printed("Still playing"));
    println!(
        "p50 {:.0?}, p99 {:.1?}, slowest {:.2?}",
        percentile(&times, 50),
        percentile(&times, 99),
        percentile(&times, 100)
    );
    println!(
        "MiB after each tenth: {:?}",
        outcomes.iter().filter_map(|outcome| outcome.2).collect::<Vec<_>>()
    );
    assert_eq!((late, illegal, missing), (0, 0, 0));
}

/// From the end of a save to the first answer that shows it.
async fn reload_times() {
    let folder = Folder::new();
    let elsewhere = Folder::new();
    let saying = |edit: usize| format!("speak: {{reply: v{edit}}}\n");
    elsewhere.write("real.yaml", saying(0));
    #[cfg(unix)]
    std::os::unix::fs::symlink(elsewhere.path("real.yaml"), folder.path("linked.yaml")).unwrap();
    folder.write("strategy.yaml", saying(0));
    for (how, served, home, file) in [
        ("with events", "strategy.yaml", &folder, "strategy.yaml"),
        ("with none", "linked.yaml", &elsewhere, "real.yaml"),
    ] {
        let server = folder.serve(&[served]).await;
        let mut times = Vec::new();
        for edit in 1..=50 {
            sleep(Duration::from_millis(edit as u64 * 7 % 100)).await;
            home.write(file, saying(edit));
            let saved = Instant::now();
            while server.call("speak", &json!({})).await != format!("v{edit}") {
                sleep(Duration::from_millis(1)).await;
            }
            times.push(saved.elapsed());
        }
        println!(
            "a save is in use, {how}: p50 {:.0?}, slowest of 50 {:.0?}",
            percentile(&times, 50),
            percentile(&times, 100)
        );
    }
}

#[tokio::main]
async fn main() {
    soak(std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(CALLS)).await;
    troubles::run().await;
    reload_times().await;
}
