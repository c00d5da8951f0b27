//! Limits, quotes and the live player's share, against an endpoint that keeps its own bill.

use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::drills::json;
use crate::support::biller::{Biller, Manner, Report};
use crate::support::obedient::edited;
use crate::support::*;

const DRILL: &str = "drill a.yaml b.yaml --from games";
const GAMES: &str = "compare a.yaml b.yaml --players 5 --games 6";

async fn run(folder: &Folder, command: &str) -> Output {
    folder.run(&command.split(' ').collect_vec()).await
}

fn any_manner(dice: &mut ChaCha8Rng) -> Manner {
    let reports = [Report::Truly, Report::InTheTotal, Report::Zeros, Report::ReasoningText, Report::Nothing];
    let hidden_tokens = *[0, 300, 3000, 8000].choose(dice).unwrap();
    let report = *reports.choose(dice).unwrap();
    // Tokens that are neither capped nor shown cannot be known to anyone.
    let is_shown = !matches!(report, Report::Zeros | Report::Nothing);
    Manner {
        hidden_tokens,
        report,
        prompt_percent: dice.random_range(70..=115),
        keeps_to_the_cap: !is_shown || dice.random_bool(0.7),
        hangs_every: dice.random_bool(0.2).then_some(7),
        delay: Duration::from_millis(dice.random_range(0..10)),
    }
}

#[tokio::test]
async fn no_run_passes_its_limit_whatever_the_model_does() {
    let games = Folder::new().with_games(3).await;
    let from = games.path("games").display().to_string();
    for seed in 0..24 {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let manner = any_manner(&mut dice);
        let model = Biller::start(manner).await;
        let folder = model.folder();
        if manner.hangs_every.is_some() {
            for name in ["a.yaml", "b.yaml"] {
                folder.write(name, folder.read(name) + "deadline: 1\n");
            }
        }
        let command = *[DRILL, DRILL, GAMES].choose(&mut dice).unwrap();
        let (tokens, yen) = (dice.random_range(20_000..60_000), dice.random_range(8..20));
        let is_in_yen = dice.random_bool(0.5);
        let limit = if is_in_yen { format!("--max-yen {yen}") } else { format!("--max-tokens {tokens}") };
        let command = format!("{} {limit}", command.replace("--from games", &format!("--from {from}")));

        let output = run(&folder, &command).await;
        let bill = model.take();
        let is_within = if is_in_yen { bill.yen() <= f64::from(yen) } else { bill.tokens() <= tokens };
        let told = format!("{command}, {manner:?}: {} tokens, {} yen", bill.tokens(), bill.yen());
        assert!(is_within && bill.tokens() > 0, "{told}\n{}", output.all());
        assert!(!output.all().contains("Paid this time: 0 "), "{told}\n{}", output.all());
    }
}

#[tokio::test]
async fn the_usual_budget_keeps_to_the_yen_that_it_showed() {
    let model = Biller::start(Manner { hidden_tokens: 3000, ..Manner::default() }).await;
    let folder = model.folder().with_games(5).await;
    let quote = json(&folder, &format!("{DRILL} --estimate")).await;
    let report = json(&folder, DRILL).await;
    let bill = model.take();
    assert!(Some(bill.yen()) <= quote["yen_limit"].as_f64(), "{} yen for {quote}", bill.yen());
    assert_eq!((&report["stopped"], &report["tokens"]), (&json!("budget"), &json!(bill.tokens())));
}

#[tokio::test]
async fn with_no_disk_the_coach_keeps_to_its_limit_and_shows_its_result() {
    let model =
        obedient::Obedient::coached_by(|_| json!({"edits": [{"new": "堂々と話す。"}]}).to_string()).await;
    let folder = model.folder().with_games(16).await;
    folder.write("logs", "a file, where the folder should be");
    let coaching = json(&folder, "coach a.yaml --from games --max-tokens 150000").await;
    assert_eq!(coaching["edits"].as_array().unwrap().len(), 1, "{coaching}");
    assert!((1..=150_000).contains(&coaching["tokens"].as_u64().unwrap()));
}

#[tokio::test]
async fn a_quote_learns_from_usage_and_leaves_out_what_is_paid() {
    let model = Biller::start(Manner { hidden_tokens: 1000, prompt_percent: 80, ..Manner::default() }).await;
    let folder = model.folder().with_games(2).await;
    let drill = format!("{DRILL} --tool vote");
    let quote = async |more: &str| json(&folder, &format!("{drill} {more} --estimate")).await;
    assert_eq!(quote("--max-tokens 30000").await["is_guess"], true);
    assert!(run(&folder, &format!("{drill} --estimate")).await.stdout.contains("no recorded usage"));

    assert_eq!(json(&folder, &format!("{drill} --max-tokens 20000")).await["stopped"], "budget");
    let first = model.take();
    let rest = quote("--max-tokens 900000").await;
    assert_eq!(json(&folder, &format!("{drill} --max-tokens 900000")).await["stopped"], "scenes");
    let second = model.take();
    assert!(
        rest["is_guess"] == false && (rest["yen"].as_f64().unwrap() / second.yen() - 1.0).abs() < 0.1,
        "{rest}"
    );
    assert!(first.prompts.iter().chain(&second.prompts).all_unique());
    assert_eq!(quote("--max-tokens 900000").await["tokens"], 0);
}

#[tokio::test]
async fn on_resuming_a_limit_means_this_much_more() {
    for command in [DRILL, GAMES] {
        let model = Biller::start(Manner::default()).await;
        let folder = model.folder().with_games(3).await;
        let mut prompts = Vec::new();
        for _ in 0..3 {
            let output = run(&folder, &format!("{command} --max-tokens 20000")).await;
            let bill = model.take();
            assert!((12_000..=20_000).contains(&bill.tokens()), "{}: {}", bill.tokens(), output.all());
            prompts.extend(bill.prompts);
        }
        // The same seat can meet the same opening in two games.
        assert!(command == GAMES || prompts.iter().all_unique());
    }
}

#[tokio::test]
async fn practice_in_several_processes_leaves_half_of_the_day_to_live_play() {
    let model = Biller::start(Manner::default()).await;
    let folder = model.folder().with_games(3).await;
    folder.set("JINRO_DAILY_TOKENS=80000");
    let (drill, games) = tokio::join!(run(&folder, DRILL), run(&folder, GAMES));
    assert!((25_000..=40_000).contains(&model.take().tokens()));
    for output in [drill, games] {
        assert!(output.all().contains("kept for live play"), "{}", output.all());
    }
    let server = folder.with_studio().serve(&["a.yaml"]).await;
    server.call("vote", &call("村人", 1)).await;
    let spent = server.studio("/api/spent").await;
    assert_eq!(spent["live"]["tokens"], model.take().tokens());
    assert!(
        spent["live"]["yen"].as_f64() > Some(0.0) && spent["practice"]["tokens"].as_u64() >= Some(25_000)
    );
}

/// An endpoint that answers a request only when the test lets it.
async fn gated() -> (Endpoint, Arc<Semaphore>, Folder) {
    let gate = Arc::new(Semaphore::new(0));
    let waiting = gate.clone();
    let endpoint = Endpoint::start(move |seen: Seen| {
        let gate = waiting.clone();
        async move {
            gate.acquire().await.unwrap().forget();
            says(&obedient::answer(&seen.prompt()))
        }
    })
    .await;
    let folder = Folder::playing(&edited("", ""), &endpoint).with_games(2).await;
    folder.write("a.yaml", edited("", "")).write("b.yaml", edited("policy", "落ち着いて話す。"));
    (endpoint, gate, folder)
}

/// A command that runs on, with all that it prints in `printed.txt`.
struct Running<'a> {
    child: tokio::process::Child,
    folder: &'a Folder,
}

impl<'a> Running<'a> {
    fn start(folder: &'a Folder, command: &str) -> Running<'a> {
        let printed = std::fs::File::create(folder.path("printed.txt")).unwrap();
        let mut command = tokio::process::Command::from(folder.command(&command.split(' ').collect_vec()));
        command.stdout(Stdio::from(printed.try_clone().unwrap())).stderr(printed).kill_on_drop(true);
        Running { child: command.spawn().unwrap(), folder }
    }

    async fn prints(&self, text: &str) {
        let printed = || self.folder.read("printed.txt");
        assert!(eventually(|| printed().contains(text).then_some(())).await.is_some(), "{}", printed());
    }

    #[cfg(unix)]
    fn interrupt(&self) {
        let kill = format!("kill -INT {}", self.child.id().unwrap());
        assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }
}

#[tokio::test]
async fn practice_waits_while_a_live_call_is_in_flight_and_says_so() {
    let (endpoint, gate, folder) = gated().await;
    let server = folder.serve(&[]).await;
    let practice = async {
        endpoint.is_asked(1).await;
        let mut drill = Running::start(&folder, &format!("{DRILL} --tool vote"));
        drill.prints("Practice is waiting").await;
        assert_eq!(endpoint.seen().len(), 1);
        gate.add_permits(10_000);
        assert!(drill.child.wait().await.unwrap().success());
    };
    let arguments = call("村人", 1);
    tokio::join!(server.call("vote", &arguments), practice);
    assert!(endpoint.seen().len() > 2);
}

#[tokio::test]
async fn practice_stays_quiet_after_the_live_player_met_a_rate_limit() {
    let endpoint = Endpoint::start(async |seen: Seen| match seen.index {
        0 => {
            axum::response::IntoResponse::into_response(([("retry-after-ms", "10")], failure(429, json!({}))))
        }
        _ => says("ミナ"),
    })
    .await;
    let folder = Folder::playing("name: 試し", &endpoint).with_games(1).await;
    let server = folder.serve(&[]).await;
    assert_eq!(server.call("vote", &call("村人", 1)).await, "ミナ");
    Running::start(&folder, "drill strategy.yaml --from games").prints("Practice is waiting").await;
    assert_eq!(endpoint.seen().len(), 2);
}

#[cfg(unix)]
#[tokio::test]
async fn a_stop_keeps_the_replies_in_flight_and_a_second_stop_drops_them() {
    for command in [&format!("{DRILL} --tool vote"), "play a.yaml --players 5 --seed 1"] {
        let (endpoint, gate, folder) = gated().await;
        let mut dropped = Running::start(&folder, command);
        endpoint.is_asked(1).await;
        dropped.interrupt();
        dropped.prints("Ctrl-C again").await;
        dropped.interrupt();
        assert!(!dropped.child.wait().await.unwrap().success());
        dropped.prints("did not report all of that").await;

        endpoint.take();
        let mut stopped = Running::start(&folder, command);
        endpoint.is_asked(1).await;
        stopped.interrupt();
        stopped.prints("Ctrl-C again").await;
        gate.add_permits(10_000);
        assert!(!stopped.child.wait().await.unwrap().success());
        stopped.prints("Paid this time: 110 tokens").await;

        assert!(run(&folder, command).await.is_success);
        assert!(endpoint.seen().iter().map(Seen::prompt).all_unique(), "{command}");
    }
}

#[tokio::test]
async fn a_wrong_model_name_is_found_before_anything_else_is_paid_for() {
    let endpoint = Endpoint::start(async |seen: Seen| match seen.body["model"].as_str() {
        Some("right") => says("ミナ"),
        _ => failure(404, json!({"error": {"code": "model_not_found"}})),
    })
    .await;
    let folder = Folder::playing("model: right", &endpoint).with_games(1).await;
    folder.write("a.yaml", "model: right").write("b.yaml", "model: rihgt");
    for command in [DRILL, GAMES, "coach --from games --model rihgt"] {
        let output = run(&folder, command).await;
        assert!(!output.is_success && output.stderr.contains("no model `rihgt`"), "{}", output.all());
        let asked: Vec<Value> =
            endpoint.take().into_iter().map(|mut seen| seen.body["model"].take()).collect();
        assert_eq!(asked, ["rihgt"], "{command}");
    }
}
