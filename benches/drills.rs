//! Whether `drill` calls edits as thousands of whole games do, and for how many tokens.
//!
//! `cargo bench --bench drills [-- tuned | unseen | rewordings] [FIRST_SEED]`

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::time::Instant;

use itertools::Itertools;
use serde_json::Value;
use support::obedient::{Obedient, edited};
use support::{Folder, percentile};

/// Where the sentence goes, the sentence, and the only role whose play it changes.
type Edit = (&'static str, &'static str, Option<&'static str>);

/// The drill was developed on these.
const TUNED: [Edit; 14] = [
    ("vote", "でたらめに選ぶ。", None),
    ("人狼", "人狼なら正体を明かす。", Some("人狼")),
    ("policy", "人狼のときは仲間の名前を言う。", Some("人狼")),
    ("人狼", "仲間に投票する。", Some("人狼")),
    ("attack", "でたらめに選ぶ。", Some("人狼")),
    ("狂人", "狂人だと名乗る。", Some("狂人")),
    ("占い師", "結果を逆に言う。", Some("占い師")),
    ("policy", "占い師なら黙っている。", Some("占い師")),
    ("霊媒師", "霊媒師なら黙っている。", Some("霊媒師")),
    ("狩人", "すぐに狩人だと名乗る。", Some("狩人")),
    ("guard", "でたらめに選ぶ。", Some("狩人")),
    ("村人", "占い師を騙る。", Some("村人")),
    ("村人", "冗談で人狼だと言う。", Some("村人")),
    ("村人", "占い師を名乗る人に投票する。", Some("村人")),
];
/// Nothing was changed for the results of these.
const UNSEEN: [Edit; 6] = [
    ("policy", "占い師を名乗る人に投票する。", None),
    ("村人", "でたらめに投票する。", Some("村人")),
    ("占い師", "でたらめに投票する。", Some("占い師")),
    ("霊媒師", "でたらめに投票する。", Some("霊媒師")),
    ("divine", "でたらめに選ぶ。", Some("占い師")),
    ("占い師", "初日は名乗らない。", Some("占い師")),
];
const REWORDED: [&str; 5] = ["policy", "人狼", "村人", "speak", "vote"];
const PAIRS: usize = 600;
const SEEDS_FOR_EDITS: u64 = 2;
const SEEDS_FOR_REWORDINGS: u64 = 4;
/// The square of the standard errors that a gap must span, to be found four times in five at the 5% level.
const NEEDED_FOR_POWER: f64 = 7.85;

async fn json(folder: &Folder, args: &[&str]) -> Value {
    let output = folder.run(&[args, &["--json"]].concat()).await;
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

fn with_edit(model: &Obedient, place: &str, sentence: &str) -> Folder {
    let folder = model.folder();
    folder.write("b.yaml", edited(place, sentence));
    folder
}

/// Each edit's effect on the win rate at a table of nine, and what `compare` would spend to show it.
async fn truth(model: &Obedient, edits: &[Edit]) {
    let sample = json(&model.folder(), &["compare", "a.yaml", "rules", "--games", "90"]).await;
    let tokens = 2.0 * sample["comparison"]["a"]["tokens"].as_f64().unwrap() / 90.0;
    for &(place, sentence, role) in edits {
        let pairs = PAIRS.to_string();
        let only = role.map(|role| ["--role", role]);
        let args =
            ["compare", "a.yaml", "b.yaml", "--games", &pairs].into_iter().chain(only.into_iter().flatten());
        let found = &json(&with_edit(model, place, sentence), &args.collect_vec()).await["comparison"];
        let number = |pointer| found.pointer(pointer).and_then(Value::as_f64).unwrap();
        let share = role.map_or(9.0, |role| {
            [("村人", 3.0), ("人狼", 2.0)].iter().find(|it| it.0 == role).map_or(1.0, |it| it.1)
        }) / 9.0;
        let [gap, low, high] =
            ["/difference/win_rate/value", "/difference/win_rate/low", "/difference/win_rate/high"]
                .map(|it| share * number(it));
        let split = share * (number("/only_a") + number("/only_b")) / PAIRS as f64;
        let millions = tokens * NEEDED_FOR_POWER * (split - gap * gap) / (gap * gap) / 1e6;
        println!(
            "{place} {sentence} {:+.1} ({:+.1} to {:+.1}) points; compare needs {millions:.1}M tokens",
            100.0 * gap,
            100.0 * low,
            100.0 * high
        );
    }
}

/// The verdict, the tokens and the seconds of one drill that starts with no kept answers.
async fn drill(folder: Folder, [a, b]: [&str; 2], seed: u64) -> (String, u64, f64) {
    let started = Instant::now();
    let report = json(&folder, &["drill", a, b, "--seed", &seed.to_string()]).await;
    let verdict = report["comparison"]["verdict"].as_str().unwrap().to_owned();
    (verdict, report["tokens"].as_u64().unwrap(), started.elapsed().as_secs_f64())
}

fn summary(drills: &[(String, u64, f64)]) -> String {
    let tokens = drills.iter().map(|it| it.1).collect_vec();
    let seconds = drills.iter().map(|it| it.2).collect_vec();
    let verdicts = drills.iter().map(|it| &it.0).join(" ");
    format!(
        "{verdicts}; mean {} tokens; at most {:.1} s",
        tokens.iter().sum::<u64>() / tokens.len() as u64,
        percentile(&seconds, 100)
    )
}

#[tokio::main]
async fn main() {
    let (seeds, parts): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).filter(|it| !it.starts_with("--")).partition(|it| it.parse::<u64>().is_ok());
    let first: u64 = seeds.first().map_or(201, |seed| seed.parse().unwrap());
    let wants = |part: &str| parts.is_empty() || parts.iter().any(|it| it == part);
    let model = Obedient::start().await;
    let edits = [("tuned", &TUNED[..]), ("unseen", &UNSEEN)]
        .into_iter()
        .filter(|(name, _)| wants(name))
        .flat_map(|(_, edits)| edits)
        .copied()
        .collect_vec();
    for &(place, sentence, _) in &edits {
        let mut drills = Vec::new();
        // Every other drill is of the reversal, which should be called better.
        for (seed, files) in (first..first + SEEDS_FOR_EDITS)
            .zip([["a.yaml", "b.yaml"], ["b.yaml", "a.yaml"]].into_iter().cycle())
        {
            drills.push(drill(with_edit(&model, place, sentence), files, seed).await);
        }
        println!("{place} {sentence} {}", summary(&drills));
    }
    if wants("rewordings") {
        for place in REWORDED {
            let mut drills = Vec::new();
            for seed in first..first + SEEDS_FOR_REWORDINGS {
                drills
                    .push(drill(with_edit(&model, place, "よく考える。"), ["a.yaml", "b.yaml"], seed).await);
            }
            println!("{place} reworded: {}", summary(&drills));
        }
    }
    truth(&model, &edits).await;
}
