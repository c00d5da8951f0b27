//! Things that could stall the player, each while an ordinary seat goes on voting, at 1,024 descriptors.

use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use futures::future::join_all;
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use crate::support::*;

const DEADLINE: Duration = Duration::from_secs(6);
/// The model never answers a prompt that holds this.
const HUSH: &str = "hush";

struct Stage {
    folder: Folder,
    server: Server,
}

impl Stage {
    async fn new(strategy: &str, ulimit: &str) -> Stage {
        let model = async |body: Bytes| {
            if String::from_utf8_lossy(&body).contains(HUSH) {
                std::future::pending().await
            } else {
                says("リン")
            }
        };
        let folder = Folder::new();
        folder.set(&format!("OPENAI_BASE_URL={}", Endpoint::serve(Router::new().fallback(model)).await));
        folder.write("strategy.yaml", format!("deadline: {}\n{strategy}", DEADLINE.as_secs()));
        Stage { server: folder.serve_within(ulimit).await, folder }
    }

    async fn time(&self, tool: &str, arguments: &Value) -> Duration {
        let started = Instant::now();
        self.server.call(tool, arguments).await;
        started.elapsed()
    }

    async fn at_once(&self, count: usize, tool: &str, arguments: &Value) -> Vec<Duration> {
        join_all((0..count).map(|_| self.time(tool, arguments))).await
    }

    /// `trouble` gives the times of its own calls.
    async fn endure(&self, name: &str, trouble: impl Future<Output = Vec<Duration>>) {
        let mut beside = Vec::new();
        let vote = call("村人", 1);
        let is_over = std::cell::Cell::new(false);
        let bystander = async {
            while !is_over.get() {
                beside.push(self.time("vote", &vote).await);
                tokio::time::sleep(Duration::from_millis(50)).await;
            }
        };
        let (own, ()) = tokio::join!(async { (trouble.await, is_over.set(true)).0 }, bystander);
        let late = own.iter().chain(&beside).filter(|&&time| time > DEADLINE).count();
        let unrecorded = own.len() + beside.len() - self.folder.records().len();
        let own = percentile(&own, 100);
        let beside = percentile(&beside, 100);
        println!("{name:<44}{late:>5}{unrecorded:>12}{own:>12.2?}{beside:>12.2?}");
        assert_eq!((late, unrecorded), (0, 0));
    }
}

/// A first day at a table of 13, where the odds take most work, with a model that stays silent.
fn crowded_vote() -> Value {
    let name = |seat: usize| format!("住人{}号", seat % 13 + 1);
    let talk = |at: usize| json!({"day": 1, "speaker": name(at), "text": format!("{HUSH} {at}。{}さんが怪しいです。", name(at * 5 + 1))});
    let mut vote = call("村人", 1);
    vote["availableTargets"] = (1..13).map(name).collect();
    vote["commonState"]["me"]["name"] = name(0).into();
    vote["commonState"]["players"] = (0..13).map(|seat| json!({"name": name(seat), "alive": true})).collect();
    vote["commonState"]["talks"] = (0..120).map(talk).collect();
    vote
}

pub async fn run() {
    const USUAL: &str = "-n 1024";
    let limit = rustix::process::getrlimit(rustix::process::Resource::Nofile);
    rustix::process::setrlimit(
        rustix::process::Resource::Nofile,
        rustix::process::Rlimit { current: limit.maximum, ..limit },
    )
    .unwrap();
    let small = call("村人", 1);
    println!(
        "{:<44}{:>5}{:>12}{:>12}{:>12}",
        "Trouble, deadline 6 s", "late", "unrecorded", "its slowest", "beside it"
    );

    let stage = Stage::new("speak: '{% set ns = namespace() %}{% set ns.me = ns %}{{ ns }}'", USUAL).await;
    stage.endure("a value that holds itself, 20 calls", stage.at_once(20, "speak", &small)).await;
    let stage = Stage::new(&format!("{ENDLESS_VARS}speak: '{{{{ vars.a }}}}'"), USUAL).await;
    stage.endure("snippets that never end, 9 calls", stage.at_once(9, "speak", &small)).await;

    for (name, value) in [
        ("50,000 unknown keys", json!(1)),
        ("50,000 unknown lists of talk", json!([{"speaker": "ミナ", "text": "はい"}])),
    ] {
        let mut wide = small.clone();
        wide.as_object_mut().unwrap().extend((0..50_000).map(|key| (format!("key{key}"), value.clone())));
        let stage = Stage::new("", USUAL).await;
        stage.endure(name, stage.at_once(1, "vote", &wide)).await;
    }
    let mut long = small.clone();
    long["commonState"]["talks"] = (1..=20_000)
        .map(|day| json!({"day": day, "speaker": "ミナ", "text": format!("{day}日目")}))
        .collect();
    let stage = Stage::new("extends: hybrid", USUAL).await;
    stage.endure("20,000 talks, each on its own day", stage.at_once(1, "vote", &long)).await;

    for (count, strategy) in [(60, "simple"), (60, "hybrid"), (520, "simple")] {
        let stage = Stage::new(&format!("extends: {strategy}"), USUAL).await;
        stage
            .endure(
                &format!("{count} votes at once, silent model, {strategy}"),
                stage.at_once(count, "vote", &crowded_vote()),
            )
            .await;
    }

    let stage = Stage::new("", USUAL).await;
    let flood = async {
        let mut strangers = Vec::new();
        for at in 0..2060 {
            let mut stream = stage.server.connect().await;
            let _ = stream.write_all(["", "POST /mcp HTTP/1.1\r\n"][at % 2].as_bytes()).await;
            strangers.push(stream);
        }
        stage.at_once(9, "vote", &small).await
    };
    stage.endure("2,060 idle and half-sent connections", flood).await;

    let stage = Stage::new("", "-f 400").await;
    let hang_up = async {
        tokio::time::sleep(Duration::from_secs(1)).await;
        stage.server.signal("HUP");
    };
    let crowded = crowded_vote();
    stage
        .endure("SIGHUP, and files held to 200 KB", async {
            tokio::join!(stage.at_once(9, "vote", &crowded), hang_up).0
        })
        .await;
}
