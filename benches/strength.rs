//! `rules` against a wolf that slips, and against the `rules` of an earlier release.
//!
//! `cargo bench --bench strength [-- EARLIER_BINARY]`

#[path = "../tests/it/support/mod.rs"]
mod support;

use itertools::Itertools;
use serde_json::Value;
use support::Folder;

const PAIRS: &str = "1800";
const SLIPPING: &str = r#"
extends: rules
人狼:
  speak:
    reply: "昨夜の密談どおり、仲間の{{ allies | first }}さんと一緒に襲撃しました。{{ results }}{{ discussion }}"
"#;

/// Prints B's win rate less A's on each side, with its 95% interval.
async fn compare(title: &str, args: &[&str]) {
    let folder = Folder::new();
    let output = folder
        .write("slipping.yaml", SLIPPING)
        .run(&[&["compare", "--json", "--games", PAIRS], args].concat())
        .await;
    let report: Value = serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr));
    let seats = report["games"].as_array().unwrap().iter().enumerate().map(|(number, game)| {
        let seat =
            game["seats"].as_array().unwrap().iter().find(|seat| seat["entrant"] == number % 2).unwrap();
        let side = if seat["role"] == "人狼" || seat["role"] == "狂人" {
            "人狼陣営"
        } else {
            "村人陣営"
        };
        (side, f64::from(game["winner"] == side))
    });
    let gaps = seats.tuples().map(|((side, a), (_, b))| (side, 100.0 * (b - a))).into_group_map();
    let sides = gaps.iter().sorted_by_key(|(side, _)| *side).map(|(side, gaps)| {
        let count = gaps.len() as f64;
        let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
        let margin =
            1.96 * (gaps.iter().map(|gap| (gap - mean).powi(2)).sum::<f64>() / count / (count - 1.0)).sqrt();
        format!("{side} {mean:+.1} ({:+.1} to {:+.1})", mean - margin, mean + margin)
    });
    println!("{title}: {}; {}", sides.format("; "), report["comparison"]["verdict"]);
}

#[tokio::main]
async fn main() {
    compare("A wolf that slips, 9 players", &["rules", "slipping.yaml"]).await;
    let Some(binary) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else { return };
    let elsewhere = Folder::new();
    let mut command = std::process::Command::new(std::path::absolute(binary).unwrap());
    command
        .args(["serve", "rules", "--listen", "127.0.0.1:0"])
        .current_dir(elsewhere.path(""))
        .env_clear()
        .env("JINRO_LOG_MB", "16");
    let server = support::Server::start(command).await;
    let earlier = format!("{}/mcp", server.url);
    for players in [5, 9] {
        let size = players.to_string();
        let among_ours = [&earlier, "rules", "--players", &size];
        compare(&format!("Over the earlier rules, {players} players, among ours"), &among_ours).await;
        let opponents = ["--against", &earlier].repeat(players - 1);
        compare(
            &format!("Over the earlier rules, {players} players, among theirs"),
            &[&among_ours[..], &opponents].concat(),
        )
        .await;
    }
}
