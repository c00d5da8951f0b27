//! Replays packets captured from real AIWolf servers to `jinro join`, and checks every answer.
//!
//! `cargo bench --bench captures -- FOLDER`, where each `.jsonl` file is one seat's packets, one a line.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use itertools::Itertools;
use serde_json::{Value, json};

use self::support::Folder;
use self::support::aiwolf::Lobby;

#[tokio::main]
async fn main() -> Result<()> {
    let Some(folder) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        println!("Give a folder of captured packets: cargo bench --bench captures -- FOLDER");
        return Ok(());
    };
    let entries = std::fs::read_dir(&folder).with_context(|| format!("cannot read {folder}"))?;
    let paths: Vec<PathBuf> = entries.map_ok(|entry| entry.path()).try_collect()?;
    let captures =
        paths.iter().filter(|path| path.extension().is_some_and(|it| it == "jsonl")).sorted().collect_vec();
    ensure!(!captures.is_empty(), "{folder} has no .jsonl file");
    for path in captures {
        replay(path).await.with_context(|| path.display().to_string())?;
    }
    Ok(())
}

async fn replay(path: &Path) -> Result<()> {
    let packets: Vec<Value> =
        std::fs::read_to_string(path)?.lines().map(serde_json::from_str).try_collect()?;
    let is_classic = packets.iter().any(|packet| packet.get("gameInfo").is_some());
    let (scheme, strategy) = if is_classic { ("tcp", "protocol") } else { ("ws", "rules") };
    let folder = Folder::new();
    let lobby = Lobby::open(scheme).await;
    let player = lobby.invite(&folder, &[strategy, "--games", "1"]);
    let mut seat = lobby.accept().await;
    let mut answers = 0;
    let mut slowest = Duration::ZERO;
    let mut info = &Value::Null;
    for packet in &packets {
        info =
            [&packet["info"], &packet["gameInfo"]].into_iter().find(|info| info.is_object()).unwrap_or(info);
        let request = packet["request"].as_str().unwrap_or_default();
        let wants_target = ["VOTE", "DIVINE", "GUARD", "ATTACK"].contains(&request);
        if !wants_target && !["NAME", "ROLE", "TALK", "WHISPER"].contains(&request) {
            seat.tell(packet).await;
            continue;
        }
        let asked = Instant::now();
        let answer = seat.ask(packet).await;
        answers += 1;
        slowest = slowest.max(asked.elapsed());
        let is_legal =
            if wants_target { is_legal_target(request, &answer, info) } else { !answer.is_empty() };
        ensure!(is_legal, "{request} was answered with {answer:?}");
    }
    ensure!(seat.hear().await.is_none(), "a frame came that no request wanted");
    let output = player.await?;
    ensure!(output.is_success && !output.stderr.contains("Could not read"), "{}", output.stderr);
    let fallbacks = folder.records().iter().filter(|record| record["source"] == "fallback").count();
    let name = path.file_name().unwrap_or_default().display();
    let packets = packets.len();
    println!(
        "{name}: {packets} packets, {answers} legal answers, {fallbacks} fallbacks, slowest {slowest:.1?}"
    );
    Ok(())
}

fn is_legal_target(request: &str, answer: &str, info: &Value) -> bool {
    let (target, statuses, roles) = match serde_json::from_str::<Value>(answer) {
        Ok(classic) => (classic["agentIdx"].clone(), &info["statusMap"], &info["roleMap"]),
        Err(_) => (json!(answer), &info["status_map"], &info["role_map"]),
    };
    let key = target.as_str().map_or_else(|| target.to_string(), str::to_owned);
    statuses[&key] == "ALIVE" && target != info["agent"] && (request != "ATTACK" || roles[&key] != "WEREWOLF")
}
