//! The contest's 484 games between seats with no model: how long they take, and that a seed repeats them.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde_json::Value;
use support::Folder;

const GAMES: usize = 484;
const LIMIT: Duration = Duration::from_secs(30);

fn play() -> (Duration, Value) {
    let folder = Folder::new();
    let started = Instant::now();
    let output =
        folder.command(&["tournament", "--format", "contest", "--seed", "1", "--json"]).output().unwrap();
    let elapsed = started.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (elapsed, serde_json::from_slice(&output.stdout).unwrap())
}

fn main() -> ExitCode {
    let [(first_time, first), (second_time, second)] = [play(), play()];
    assert_eq!(first["games"].as_array().unwrap().len(), GAMES);
    assert!(first["games"] == second["games"], "the same seed gave another tournament");

    let standings =
        ["standings", "final_standings"].into_iter().flat_map(|table| first[table].as_array().unwrap());
    let calls: u64 = standings.map(|standing| standing["calls"].as_u64().unwrap()).sum();
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    println!(
        "{GAMES} games, {calls} calls, {cores} cores: {first_time:.1?} and {second_time:.1?} (limit {LIMIT:?})"
    );
    println!("The two runs gave the same games.");
    if first_time.min(second_time) < LIMIT { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
