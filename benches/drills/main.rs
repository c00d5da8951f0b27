//! Whether `drill` calls edits as thousands of whole games do.
//!
//! `cargo bench --bench drills [-- developed | aside] [SEED…]`

mod pairs;
#[path = "../../tests/it/support/mod.rs"]
mod support;
mod truth;

use std::time::Instant;

use itertools::Itertools;
use pairs::Pair;
use serde_json::Value;
use support::Folder;
use support::obedient::Obedient;
use truth::Truth;

const USUAL_SEEDS: [&str; 3] = ["201", "202", "203"];

/// One drill of a pair, beside its truth.
struct Outcome<'a> {
    pair: &'a Pair,
    truth: &'a Truth,
    verdict: String,
    /// The gap, and the ends of its interval.
    gap: [f64; 3],
    tokens: u64,
    seconds: f64,
}

async fn json(folder: &Folder, args: &[&str]) -> Value {
    let output = folder.run(&[args, &["--json"]].concat()).await;
    serde_json::from_str(&output.stdout).unwrap_or_else(|_| panic!("{}", output.stderr))
}

/// Within the default budget, and with no kept answers.
async fn drill<'a>(pair: &'a Pair, truth: &'a Truth, model: &Obedient, seed: &str) -> Outcome<'a> {
    let folder = model.folder();
    folder.write("a.yaml", pair.strategy(&pair.a)).write("b.yaml", pair.strategy(&pair.b));
    let started = Instant::now();
    let report = json(&folder, &["drill", "a.yaml", "b.yaml", "--players", "9", "--seed", seed]).await;
    Outcome {
        pair,
        truth,
        verdict: report["comparison"]["verdict"].as_str().unwrap().to_owned(),
        gap: ["value", "low", "high"].map(|end| report["comparison"]["gap"][end].as_f64().unwrap()),
        tokens: report["tokens"].as_u64().unwrap(),
        seconds: started.elapsed().as_secs_f64(),
    }
}

impl Outcome<'_> {
    fn is_null(&self) -> bool {
        self.pair.against.is_none()
    }

    fn has_sign(&self) -> bool {
        ["better", "worse"].contains(&&*self.verdict)
    }

    fn holds_the_truth(&self) -> bool {
        (self.gap[1]..=self.gap[2]).contains(&self.truth.points)
    }
}

fn summary(outcomes: &[Outcome]) {
    let row = |name: &str, among: &dyn Fn(&Outcome) -> bool, counted: &dyn Fn(&Outcome) -> bool| {
        let among = outcomes.iter().filter(|it| among(it)).collect_vec();
        println!("{name}: {} of {}", among.iter().filter(|it| counted(it)).count(), among.len());
    };
    let is_wrong = |it: &Outcome| (it.verdict == "better") != (it.truth.points > 0.0);
    row("Verdicts with the wrong sign", &|it| it.has_sign() && !it.is_null(), &is_wrong);
    row("`same`, of a gap over 0.05", &|it| it.verdict == "same", &|it| it.truth.points.abs() > 0.05);
    row("Null edits called better or worse", &|it| it.is_null(), &|it| it.has_sign());
    row("Intervals that hold the truth", &|_| true, &|it| it.holds_the_truth());
    for against in ["crowd", "rules"] {
        row(&format!("… against {against}"), &|it| it.pair.against == Some(against), &|it| {
            it.holds_the_truth()
        });
    }
    for (is_scripted, kind) in [(false, "with no model"), (true, "with the scripted model")] {
        let is_costly = |it: &Outcome| {
            it.pair.is_scripted() == is_scripted && it.pair.a.is_empty() && it.truth.win_rate <= -0.01
        };
        row(&format!("Edits that cost a point of win rate, called worse, {kind}"), &is_costly, &|it| {
            it.verdict == "worse"
        });
    }
    let most_tokens = outcomes.iter().map(|it| it.tokens).max().unwrap_or(0);
    let most_seconds = outcomes.iter().map(|it| it.seconds).fold(0.0, f64::max);
    println!("At most {most_tokens} tokens and {most_seconds:.0} s\n");
}

#[tokio::main]
async fn main() {
    let (mut seeds, halves): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).filter(|it| !it.starts_with("--")).partition(|it| it.parse::<u64>().is_ok());
    if seeds.is_empty() {
        seeds = USUAL_SEEDS.map(str::to_owned).into();
    }
    let model = Obedient::start().await;
    for (half, pairs) in [("developed", pairs::developed_on()), ("aside", pairs::kept_aside())] {
        if !halves.is_empty() && halves.iter().all(|it| it != half) {
            continue;
        }
        let mut truths = Vec::new();
        for pair in &pairs {
            truths.push(truth::of(pair, &model).await);
        }
        let mut outcomes = Vec::new();
        for (pair, truth) in pairs.iter().zip(&truths) {
            let kind = if pair.is_scripted() { "scripted" } else { "no model" };
            let Truth { points, variance, win_rate } = truth;
            let against = pair.against.unwrap_or("null");
            let margin = 1.96 * variance.sqrt();
            print!(
                "{} ({kind}, {against}): {points:+.3} ± {margin:.3}, wins {:+.1}%",
                pair.name,
                100.0 * win_rate
            );
            for seed in &seeds {
                let outcome = drill(pair, truth, &model, seed).await;
                let [value, low, high] = outcome.gap;
                print!(" | {} {value:+.3} ({low:+.3} to {high:+.3})", outcome.verdict);
                outcomes.push(outcome);
            }
            println!();
        }
        println!("\n{half}: {} pairs", pairs.len());
        summary(&outcomes);
    }
}
