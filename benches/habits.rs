//! What `rules` learns of its opponents over a set, and what a learner could find out about `protocol`.
//!
//! `cargo bench --bench habits [-- SET…]`. A set is a folder of AIWolf logs, or several joined as in `PATH`.

#[path = "../tests/it/support/mod.rs"]
mod support;

use std::collections::HashMap;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;
use regex::{Captures, Regex};
use serde_json::Value;
use support::{Folder, LoggedCall, LoggedGame};

const WARM_UP: usize = 10;
const WATCHED: usize = 100;
const TESTED: usize = 1000;
/// To show that the learner can learn: this wolf only ever follows the crowd.
const TELLING: &str = r#"
extends: protocol
人狼: {speak: {reply: '{{ "VOTE " ~ promises | first if promises and not counsel.spoken else "Over" }}'}}
"#;

#[tokio::main]
async fn main() {
    println!(
        "From game 11: games, votes, as played; steady names without and with habits; shuffled names likewise"
    );
    for set in std::env::args().skip(1).filter(|argument| !argument.starts_with("--")) {
        replay(&set).await;
    }
    println!("\n{:<32}{:>14}{:>14}", "The wolf named on day 1, of five", "public facts", "and manner");
    look_for_tells("protocol", "extends: protocol").await;
    look_for_tells("a wolf with a tell", TELLING).await;
}

#[derive(Clone, Copy, PartialEq)]
enum Naming {
    /// A team has the same name in every game.
    Steady,
    Shuffled,
}

/// The names in one game's log, and those that the player is given for them.
struct Renaming {
    names: HashMap<String, String>,
    pattern: Regex,
}

impl Renaming {
    fn new(game: &LoggedGame, number: usize, naming: Naming) -> Renaming {
        let old = game.results().map(|call| call.seat.clone()).collect_vec();
        let mut new = old.clone();
        // The protocol division keeps its names through a set. The other deals them anew for each game.
        match (naming, old[0].starts_with("Agent[")) {
            (Naming::Steady, false) => new = team_names(game),
            (Naming::Shuffled, true) => new.shuffle(&mut ChaCha8Rng::seed_from_u64(number as u64)),
            _ => {}
        }
        let longest_first = old.iter().sorted_by_key(|name| name.len()).rev();
        let pattern = Regex::new(&longest_first.map(|name| regex::escape(name)).join("|")).unwrap();
        Renaming { names: old.into_iter().zip(new).collect(), pattern }
    }

    fn arguments(&self, call: &LoggedCall) -> Value {
        let text = call.arguments.to_string();
        self.pattern.replace_all(&text, |name: &Captures| &self.names[&name[0]]).parse().unwrap()
    }

    fn original(&self, name: &str) -> &str {
        self.names.iter().find(|(_, new)| *new == name).unwrap().0
    }
}

/// A team is a connection's name, less its last digits. Its second seat at a table gets a number.
fn team_names(game: &LoggedGame) -> Vec<String> {
    let mut seats = HashMap::<&str, usize>::new();
    let teams = game.results().map(|call| call.strategy.trim_end_matches(|c: char| c.is_ascii_digit()));
    let name = |team| {
        let count = seats.entry(team).or_default();
        *count += 1;
        format!("{team}_{count}")
    };
    teams.map(name).collect()
}

async fn replay(set: &str) {
    let mut games = Vec::new();
    for folder in std::env::split_paths(set) {
        games.extend(LoggedGame::all_in(&folder).await);
    }
    let counted =
        || games.iter().skip(WARM_UP).flat_map(|game| game.village_votes().map(move |vote| (game, vote)));
    let mut hits = vec![counted().filter(|(game, vote)| game.is_wolf(&vote.answer)).count()];
    for naming in [Naming::Steady, Naming::Shuffled] {
        for learns in [false, true] {
            hits.push(votes_on_wolves(&games, naming, learns).await);
        }
    }
    let votes = counted().count();
    let rates = hits.iter().map(|&hits| format!("{:>7.1}%", 100.0 * hits as f64 / votes as f64)).join("");
    println!("{:>4}{votes:>6}{rates}  {set}", games.len());
}

/// Puts every village-side vote of a set to one player, which is told each result in turn.
async fn votes_on_wolves(games: &[LoggedGame], naming: Naming, learns: bool) -> usize {
    let folder = Folder::new();
    folder.write("strategy.yaml", format!("extends: rules\nvars: {{learn_habits: {learns}}}"));
    let player = folder.serve(&[]).await;
    let mut count = 0;
    for (number, game) in games.iter().enumerate() {
        let renaming = Renaming::new(game, number, naming);
        for vote in game.village_votes().filter(|_| number >= WARM_UP) {
            let answer = player.call("vote", &renaming.arguments(vote)).await;
            count += usize::from(game.is_wolf(renaming.original(&answer)));
        }
        player.call("result", &renaming.arguments(game.results().next().unwrap())).await;
    }
    count
}

/// One seat on day 1: whether it is the wolf, the public facts about it, and its manner of talking.
struct Sighting {
    name: String,
    is_wolf: bool,
    facts: String,
    manner: Vec<String>,
}

fn sight(seat: &LoggedCall) -> Sighting {
    let talks =
        seat.arguments["commonState"]["talks"].as_array().unwrap().iter().filter(|talk| talk["day"] == 1);
    let text = |talk: &Value| talk["text"].as_str().unwrap().to_owned();
    let all = talks.clone().map(text).collect_vec();
    let own = talks.filter(|talk| talk["speaker"] == seat.seat).map(text).collect_vec();
    let count = |text: &str| all.iter().filter(|said| said.ends_with(text)).count();
    let me = &seat.seat;
    let seers = count(" SEER");
    let told = own.iter().find(|said| said.starts_with("DIVINED")).map(|said| said.ends_with("WEREWOLF"));
    let facts =
        format!("{seers} {told:?} {} {}", count(&format!("{me} WEREWOLF")), count(&format!("{me} HUMAN")));
    let nameless = |said: &String| said.split(' ').filter(|word| !word.starts_with("Agent")).join(" ");
    let manner = own.iter().enumerate().map(|(turn, said)| format!("{turn} {}", nameless(said)));
    Sighting { name: me.clone(), is_wolf: seat.role == "人狼", facts, manner: manner.collect() }
}

/// How often a counting learner names the wolf of a game, having watched earlier ones.
fn picks_wolf(games: &[Vec<Sighting>], uses_manner: bool) -> f64 {
    let watched = || games[..WATCHED].iter().flatten();
    let by_facts = watched().into_group_map_by(|seat| &seat.facts);
    let chance = |seat: &Sighting| {
        let alike = by_facts.get(&seat.facts).map_or(&[][..], Vec::as_slice);
        (alike.iter().filter(|seat| seat.is_wolf).count() as f64 + 0.2) / (alike.len() as f64 + 1.0)
    };
    // For each thing that a player has said: how often it was then the wolf, and how often the facts alone would have it so.
    let mut counts = HashMap::<(&String, &String), (f64, f64)>::new();
    for seat in watched() {
        for way in &seat.manner {
            let (seen, expected) = counts.entry((&seat.name, way)).or_insert((1.0, 1.0));
            *seen += f64::from(seat.is_wolf);
            *expected += chance(seat);
        }
    }
    let suspicion = |seat: &Sighting| {
        let lifts = seat
            .manner
            .iter()
            .filter_map(|way| counts.get(&(&seat.name, way)))
            .map(|(seen, expected)| seen / expected);
        chance(seat) * if uses_manner { lifts.product() } else { 1.0 }
    };
    let picks = games[WATCHED..]
        .iter()
        .filter_map(|seats| seats.iter().max_by(|a, b| suspicion(a).total_cmp(&suspicion(b))));
    100.0 * picks.filter(|seat| seat.is_wolf).count() as f64 / TESTED as f64
}

async fn look_for_tells(title: &str, strategy: &str) {
    let folder = Folder::new();
    let games = (WATCHED + TESTED).to_string();
    folder.write("table.yaml", "talk_rounds: 6\nlast_words: false").write("player.yaml", strategy);
    let options = ["tournament", "--players", "5", "--rules", "table.yaml", "--games", &games];
    assert!(folder.run(&[&options[..], &["player.yaml"; 5]].concat()).await.is_success);
    let results = folder.run(&["log", "--jsonl", "--tool", "result", "--last", "100000"]).await.stdout;
    let seats = results.lines().map(|line| serde_json::from_str::<LoggedCall>(line).unwrap());
    let by_game = seats.into_group_map_by(|seat| seat.arguments["commonState"]["gameId"].to_string());
    let games = by_game
        .iter()
        .sorted_by_key(|(id, _)| *id)
        .map(|(_, seats)| seats.iter().map(sight).collect())
        .collect_vec();
    println!("{title:<32}{:>13.1}%{:>13.1}%", picks_wolf(&games, false), picks_wolf(&games, true));
}
