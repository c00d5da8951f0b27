//! Fits the crowd's rates to real games, and shows how alike its own games are.
//!
//! `cargo bench --bench crowd -- FOLDER`, where the folder holds AIWolf logs. Tables of five are left out.

mod choices;
mod fit;
mod likeness;
#[path = "../../tests/it/support/mod.rs"]
mod support;

use std::path::Path;

use choices::Game;
use support::{Folder, LoggedGame};

const SIMULATED_GAMES: &str = "180";

async fn played_by(strategy: &str, players: usize) -> Vec<Game> {
    let folder = Folder::new();
    let size = players.to_string();
    let played = folder.run(&["tournament", strategy, "--players", &size, "--games", SIMULATED_GAMES]).await;
    assert!(played.is_success, "{}", played.stderr);
    choices::read(&LoggedGame::practised_in(&folder).await).await
}

#[tokio::main]
async fn main() {
    let Some(logs) = std::env::args().skip(1).find(|argument| !argument.starts_with("--")) else {
        return println!("Give a folder of AIWolf logs: cargo bench --bench crowd -- FOLDER");
    };
    let mut logs = LoggedGame::all_in(Path::new(&logs)).await;
    logs.retain(|game| game.results().count() >= 9);
    let real = choices::read(&logs).await;
    println!("# From {} games.\n{}", real.len(), fit::rates(&real));
    for players in [9, 13] {
        let real: Vec<Game> = real.iter().filter(|game| game.roles.len() == players).cloned().collect();
        let (crowd, rules) = (played_by("crowd", players).await, played_by("rules", players).await);
        println!("| At {players} players | {} real games | `crowd` | `rules` |", real.len());
        println!("{}", likeness::table([&real, &crowd, &rules]));
        println!("{}", likeness::calibration(&crowd));
    }
}
