//! How often `rules.yaml` votes for a wolf in real games, how well it reads them, and how long that takes.
//!
//! `cargo bench --bench votes -- FOLDER`, where the folder holds AIWolf logs at any depth.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, ensure};
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};

use self::support::{Folder, LoggedGame, Server};

const RULES: &str = "extends: rules";
/// Answers `speak` with what the table reader found.
const PROBE: &str = r#"
language: en
speak:
  max_chars: 100000
  reply: '{{ {"role": role, "claims": claims + retractions, "reports": reports} | tojson }}'
"#;
/// Answers `speak` with the odds of the targets that are not certain.
const ODDS: &str = r#"
speak:
  max_chars: 100000
  reply: '{ {% for it in targets if it not in certain %}{{ it | tojson }}: {{ odds[it] }}{{ "" if loop.last else "," }}{% endfor %} }'
"#;

#[tokio::main]
async fn main() -> Result<()> {
    match std::env::args().skip(1).find(|argument| !argument.starts_with("--")) {
        Some(folder) => measure(Path::new(&folder)).await?,
        None => {
            println!("Give a folder of AIWolf logs to measure votes too: cargo bench --bench votes -- FOLDER")
        }
    }
    time_calls().await;
    Ok(())
}

/// The built binary, serving this strategy from a folder that lasts as long as it does.
async fn serve(strategy: &str) -> (Server, Folder) {
    let folder = Folder::new();
    (folder.write("strategy.yaml", strategy).serve(&[]).await, folder)
}

async fn measure(folder: &Path) -> Result<()> {
    let games = LoggedGame::all_in(folder).await;
    ensure!(vote_count(&games) > 0, "no .log file in {} has a vote", folder.display());

    let hits = hits_by_game(RULES, &games).await;
    let mut sets = BTreeMap::<String, Vec<usize>>::new();
    for (at, game) in games.iter().enumerate() {
        let set = game.path.parent().and_then(Path::file_name).unwrap_or_default();
        sets.entry(set.to_string_lossy().into()).or_default().push(at);
    }
    println!(
        "{:<22} {:>5} {:>5} {:>10} {:>7} {:>7}",
        "Votes on a wolf", "games", "votes", "rules.yaml", "agents", "chance"
    );
    for (name, members) in sets.into_iter().chain([("all".to_owned(), (0..games.len()).collect())]) {
        let ballots =
            || members.iter().flat_map(|&at| games[at].village_votes().map(move |ballot| (at, ballot)));
        let votes = ballots().count();
        let ours: usize = members.iter().map(|&at| hits[at]).sum();
        let theirs = ballots().filter(|(at, ballot)| games[*at].is_wolf(&ballot.answer)).count();
        let chance: f64 = ballots().map(|(at, ballot)| wolf_share(&games[at], &ballot.arguments)).sum();
        let [ours, theirs, chance] = [ours as f64, theirs as f64, chance].map(|count| percent(count, votes));
        println!("{name:<22} {:>5} {votes:>5} {ours:>10} {theirs:>7} {chance:>7}", members.len());
    }
    println!("Standard error of `all`, by game: {:.1} points\n", 100.0 * standard_error(&games, &hits));
    calibrate(&games).await?;
    cross_validate(&games).await;
    check_reading(&games).await
}

async fn hits_by_game(strategy: &str, games: &[LoggedGame]) -> Vec<usize> {
    let (player, _folder) = serve(strategy).await;
    let mut hits = vec![0; games.len()];
    for (game, hits) in games.iter().zip(&mut hits) {
        for ballot in game.village_votes() {
            *hits += usize::from(game.is_wolf(&player.call("vote", &ballot.arguments).await));
        }
    }
    hits
}

fn wolf_share(game: &LoggedGame, call: &Value) -> f64 {
    let targets = call["availableTargets"].as_array().map_or(&[][..], Vec::as_slice);
    targets.iter().filter_map(Value::as_str).filter(|name| game.is_wolf(name)).count() as f64
        / targets.len() as f64
}

fn percent(count: f64, of: usize) -> String {
    format!("{:.1}%", 100.0 * count / of.max(1) as f64)
}

fn vote_count(games: &[LoggedGame]) -> usize {
    games.iter().map(|game| game.village_votes().count()).sum()
}

/// The votes of one game rise and fall together, so the game is the unit.
fn standard_error(games: &[LoggedGame], hits: &[usize]) -> f64 {
    let votes = vote_count(games) as f64;
    let rate = hits.iter().sum::<usize>() as f64 / votes;
    let residuals =
        games.iter().zip(hits).map(|(game, &hits)| hits as f64 - rate * game.village_votes().count() as f64);
    residuals.map(|residual| residual * residual).sum::<f64>().sqrt() / votes
}

/// How often the players whom a village seat gives some chance are wolves.
async fn calibrate(games: &[LoggedGame]) -> Result<()> {
    let (probe, _folder) = serve(ODDS).await;
    let mut chances = Vec::new();
    for game in games {
        for ballot in game.village_votes() {
            let odds: BTreeMap<String, f64> =
                serde_json::from_str(&probe.call("speak", &ballot.arguments).await)?;
            chances.extend(odds.iter().map(|(name, chance)| (*chance, game.is_wolf(name))));
        }
    }
    for (least, most) in [(0.0, 0.2), (0.2, 0.5), (0.5, 0.8), (0.8, 1.01)] {
        let band = chances.iter().filter(|(chance, _)| (least..most).contains(chance)).collect_vec();
        let given = percent(band.iter().map(|it| it.0).sum(), band.len());
        let were = percent(band.iter().filter(|it| it.1).count() as f64, band.len());
        println!("Odds from {least}: {:>5} players, given {given}, wolves {were}", band.len());
    }
    let loss = chances
        .iter()
        .map(|&(chance, is_wolf)| -(if is_wolf { chance } else { 1.0 - chance }).max(1e-3).ln());
    println!("Log loss: {:.4}\n", loss.sum::<f64>() / chances.len() as f64);
    Ok(())
}

/// Scores each game with the weights that did best on all the others.
async fn cross_validate(games: &[LoggedGame]) {
    let with = async |weights: Value| {
        hits_by_game(&format!("{RULES}\nvars: {}", json!({"weights": weights})), games).await
    };
    let mut trials = Vec::new();
    for (suspected, votes, claim) in iproduct!([1.0, 1.1, 1.2, 1.5], [0.25, 0.5, 1.0], [0.1, 0.25, 0.5]) {
        trials
            .push(with(json!({"suspected": suspected, "wolf_votes_wolf": votes, "fake_claim": claim})).await);
    }
    let held_out = (0..games.len()).filter_map(|game| {
        trials.iter().max_by_key(|hits| hits.iter().sum::<usize>() - hits[game]).map(|hits| hits[game])
    });
    let rate = |hits: usize| percent(hits as f64, vote_count(games));
    println!("Leave one game out, over {} sets of weights: {}", trials.len(), rate(held_out.sum()));
    let deaf = with(json!({"suspected": 1, "victim_suspected": 1, "wolf_suspects_wolf": 1})).await;
    println!("Without the weights on who suspects whom: {}\n", rate(deaf.iter().sum()));
}

/// Compares what is read at the end of each game with the log's true roles and results.
async fn check_reading(games: &[LoggedGame]) -> Result<()> {
    let (probe, _folder) = serve(PROBE).await;
    let mut scores = BTreeMap::<String, (usize, usize)>::new();
    let mut score = |what: String, is_met: bool| {
        let (met, all) = scores.entry(what).or_default();
        *met += usize::from(is_met);
        *all += 1;
    };
    for game in games {
        for player in game.results().filter(|player| player.is_village_side()) {
            let read: Value = serde_json::from_str(&probe.call("speak", &player.arguments).await)?;
            let role = read["role"].as_str().unwrap_or_default();
            let own = |list: &str| {
                read[list].as_array().into_iter().flatten().filter(|it| it["name"] == player.seat)
            };
            let is_false = |claim: &Value| claim["role"] != role && claim["role"] != "villager";
            score("village side: read as claiming a role that it lacks".into(), own("claims").any(is_false));
            let known = &player.arguments["roleState"];
            let Some(findings) = known["divinations"].as_array().or(known["mediumResults"].as_array()) else {
                continue;
            };
            score(
                format!("true {role}s: read as claiming the role"),
                own("claims").any(|it| it["role"] == role),
            );
            let tells = |report: &Value, found: &Value| {
                report["target"] == found["target"] && report["is_werewolf"] == found["isWerewolf"]
            };
            let speeches = game.calls.iter().filter(|call| call.seat == player.seat && call.tool == "speak");
            let last_spoke = speeches.map(|call| u64::from(call.day)).max();
            for found in findings.iter().filter(|found| found["day"].as_u64() < last_spoke) {
                let what = format!("true {role}s: results read, of those that they lived to tell");
                score(what, own("reports").any(|report| tells(report, found)));
            }
            for report in own("reports") {
                let what = format!("true {role}s: reports read that are true results");
                score(what, findings.iter().any(|found| tells(report, found)));
            }
        }
    }
    for (what, (met, all)) in scores {
        println!("{what:<62} {met:>3} of {all:>3} {:>7}", percent(met as f64, all));
    }
    println!();
    Ok(())
}

/// Whole calls over HTTP. Each has one speech more than the last, as in a game.
async fn time_calls() {
    for seats in [9, 15, 30, 100] {
        let (player, _folder) = serve(RULES).await;
        let mut times = Vec::new();
        for speeches in 100..200 {
            let call = crowded_call(seats, speeches);
            let start = Instant::now();
            player.call("vote", &call).await;
            times.push(start.elapsed());
        }
        let first = times[0];
        times.sort();
        println!(
            "{seats:>3} players, 100 to 200 speeches: median {:.2?}, first call {first:.2?}",
            times[times.len() / 2]
        );
    }
}

/// A first day, when nobody is ruled out yet and there is the most to weigh.
fn crowded_call(seats: usize, speeches: usize) -> Value {
    let name = |seat: usize| format!("住人{}号", seat % seats + 1);
    let speech = |at: usize| match at {
        1..=3 => format!("私は占い師です。昨夜{}さんを占った結果、人間でした。", name(at + 4)),
        4 | 5 => "霊媒師COします。".to_owned(),
        _ => format!(
            "{at}番目の発言です。{}さんの説明は不自然だと思います。今日は{}さんに投票します。",
            name(at * 7),
            name(at * 5 + 1)
        ),
    };
    json!({
        "availableTargets": (1..seats).map(name).collect_vec(),
        "commonState": {
            "me": {"name": name(0), "role": "村人"},
            "todayStatus": {"day": 1, "phase": "day"},
            "players": (0..seats).map(|seat| json!({"name": name(seat), "alive": true})).collect_vec(),
            "talks": (0..speeches).map(|at| json!({"day": 1, "speaker": name(at), "text": speech(at)})).collect_vec(),
        },
    })
}
