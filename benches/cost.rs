//! jinro beside the Node and Python players in `peers/`, against an endpoint that answers at once.
//!
//! `cargo bench --bench cost`. Linux only, since it reads `/proc`. It installs the peers' packages itself.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Bytes;
use futures::StreamExt;
use serde_json::{Value, json};
use support::{Endpoint, Folder, cpu_time, http, long_call, memory_mib, percentile, says};

const STARTS: usize = 7;
const WARM_UP: usize = 300;
const CALLS: usize = 2000;
/// The players take turns, so that a busy moment of the machine falls on them all.
const ROUNDS: usize = 20;
/// A table's worth, for the peak of memory.
const AT_ONCE: usize = 9;
/// Makes a call of 60 KB.
const TALKS: usize = 315;

#[derive(Default)]
struct Figures {
    start: Duration,
    cpu: Duration,
    latencies: Vec<Duration>,
    peak_mib: f64,
}

struct Running {
    child: Child,
    url: String,
    client: reqwest::Client,
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.child.kill(), self.child.wait());
    }
}

impl Running {
    /// Starts a player, and gives the time until it first lists its tools.
    async fn start(command: impl Fn() -> Command, endpoint: &str) -> (Running, Duration) {
        let port =
            std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port().to_string();
        let mut command = command();
        let client = http();
        command.envs([
            ("PORT", &*port),
            ("JINRO_LISTEN", &port),
            ("OPENAI_BASE_URL", endpoint),
            ("OPENAI_API_KEY", "benchmark-key"),
            ("NO_PROXY", "*"),
        ]);
        let started = Instant::now();
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let running = Running { child, url: format!("http://127.0.0.1:{port}/mcp"), client };
        while running.post(request("tools/list", json!({}))).await.is_err() {
            assert!(started.elapsed().as_secs() < 60, "the player does not start");
            tokio::time::sleep(Duration::from_micros(500)).await;
        }
        (running, started.elapsed())
    }

    async fn post(&self, body: Bytes) -> reqwest::Result<Value> {
        let request = self.client.post(&self.url).header("accept", "application/json, text/event-stream");
        request.header("content-type", "application/json").body(body).send().await?.json().await
    }

    async fn vote(&self, body: &Bytes) -> Duration {
        let started = Instant::now();
        assert_eq!(self.post(body.clone()).await.unwrap()["result"]["content"][0]["text"], "リン");
        started.elapsed()
    }
}

fn request(method: &str, params: Value) -> Bytes {
    json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string().into()
}

/// A game as another game master might send it: a record for each day, under keys that are not ours.
fn per_day_call(talks: usize) -> Value {
    const NAMES: [&str; 9] =
        ["アオイ", "ハルト", "ミナ", "リン", "ソウタ", "ユイ", "レン", "サクラ", "カイト"];
    let own = long_call(talks);
    let record = |day: usize| {
        // Each day the last player is exiled, and on the first night the one before is attacked.
        let living = &NAMES[..if day == 1 { 9 } else { 9 - day }];
        let said = own["commonState"]["talks"].as_array().unwrap().iter().filter(|talk| talk["day"] == day);
        let speeches: Vec<_> =
            said.map(|talk| json!({"playerName": talk["speaker"], "message": talk["text"]})).collect();
        let exiled = living[living.len() - 1];
        let votes: Vec<_> = living
            .iter()
            .map(|from| json!({"from": from, "to": if *from == exiled { NAMES[0] } else { exiled }}))
            .collect();
        match day {
            4 => json!({"day": day, "speeches": speeches}),
            _ => {
                json!({"day": day, "speeches": speeches, "votes": votes, "executedPlayer": exiled, "attackedPlayer": (day == 1).then_some(NAMES[7])})
            }
        }
    };
    let players: Vec<_> =
        (0..).zip(NAMES).map(|(seat, name)| json!({"name": name, "isAlive": seat < 5})).collect();
    let state = json!({"myName": NAMES[0], "myRole": "villager", "players": players, "todayStatus": record(4), "history": [record(1), record(2), record(3)]});
    json!({"availableTargets": NAMES[1..5], "commonState": state})
}

/// A running player, its call, and its figures so far.
struct Contender {
    player: Running,
    body: Bytes,
    figures: Figures,
}

impl Contender {
    async fn warm_up(command: impl Fn() -> Command, endpoint: &str, call: Value) -> Contender {
        let mut starts = Vec::new();
        for _ in 0..STARTS {
            starts.push(Running::start(&command, endpoint).await.1);
        }
        let (player, _) = Running::start(&command, endpoint).await;
        let body = request("tools/call", json!({"name": "vote", "arguments": call}));
        futures::stream::iter(0..WARM_UP).map(|_| player.vote(&body)).buffer_unordered(AT_ONCE).count().await;
        Contender { player, body, figures: Figures { start: percentile(&starts, 50), ..Figures::default() } }
    }

    async fn play_round(&mut self) {
        let process = self.player.child.id();
        let before = cpu_time(self.player.child.id());
        for _ in 0..CALLS / ROUNDS {
            self.figures.latencies.push(self.player.vote(&self.body).await);
        }
        self.figures.cpu += (cpu_time(process) - before) / CALLS as u32;
        self.figures.peak_mib = memory_mib(process, "VmHWM");
    }
}

fn show(name: &str, Figures { start, cpu, latencies, peak_mib }: &Figures) {
    let p50 = percentile(latencies, 50);
    let p99 = percentile(latencies, 99);
    println!("{name:<22}{cpu:>12.2?}{start:>12.1?}{peak_mib:>10.1} MiB{p50:>12.2?}{p99:>12.2?}");
}

fn succeed(program: impl AsRef<std::ffi::OsStr>, args: &[&str], folder: &Path) {
    assert!(Command::new(program).args(args).current_dir(folder).status().unwrap().success(), "{args:?}");
}

#[tokio::main(flavor = "current_thread")]
async fn main() {
    let peers = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers");
    let venv = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    succeed("npm", &["install", "--silent", "--no-package-lock"], &peers);
    succeed("python3", &["-m", "venv", venv.to_str().unwrap()], &peers);
    succeed(
        venv.join("bin/pip"),
        &["install", "--quiet", "--disable-pip-version-check", "-r", "requirements.txt"],
        &peers,
    );
    let peer = |program: &Path, script: &str| {
        let mut command = Command::new(program);
        command.arg(peers.join(script));
        command
    };

    let endpoint = Endpoint::serve(Router::new().fallback(async |_: Bytes| says("リン"))).await;
    println!(
        "{CALLS} calls of {} KB, one at a time, after {WARM_UP} calls {AT_ONCE} at once",
        per_day_call(TALKS).to_string().len() / 1000
    );
    println!("{:<22}{:>12}{:>12}{:>14}{:>12}{:>12}", "", "CPU a call", "start", "peak memory", "p50", "p99");
    let folders = [Folder::new(), Folder::new(), Folder::new()];
    let mut contenders = [
        Contender::warm_up(|| peer(Path::new("node"), "node_player.mjs"), &endpoint, per_day_call(TALKS))
            .await,
        Contender::warm_up(
            || peer(&venv.join("bin/python"), "python_player.py"),
            &endpoint,
            per_day_call(TALKS),
        )
        .await,
        Contender::warm_up(|| folders[0].command(&[]), &endpoint, per_day_call(TALKS)).await,
        Contender::warm_up(|| folders[1].command(&[]), &endpoint, per_day_call(TALKS * 10)).await,
        Contender::warm_up(|| folders[2].command(&[]), &endpoint, long_call(TALKS)).await,
    ];
    for turn in 0..ROUNDS * contenders.len() {
        contenders[turn % contenders.len()].play_round().await;
    }
    let figures = contenders.map(|contender| contender.figures);
    let names = ["Node", "Python", "jinro", "jinro, 10× the history", "jinro, its own shape"];
    names.iter().zip(&figures).for_each(|(name, figures)| show(name, figures));
    let [node, python, ours, tenfold, _] = figures;

    let cpu = node.cpu.min(python.cpu).div_duration_f64(ours.cpu);
    let start = node.start.min(python.start).div_duration_f64(ours.start);
    let memory = node.peak_mib.min(python.peak_mib) / ours.peak_mib;
    println!(
        "Against the better peer: {cpu:.1}× less CPU (goal 3), {start:.0}× faster start (goal 10), {memory:.1}× less memory (goal 4)"
    );
    println!(
        "At 10× the history: {:.1}× the CPU, {:.1}× the memory",
        tenfold.cpu.div_duration_f64(ours.cpu),
        tenfold.peak_mib / ours.peak_mib
    );
}
