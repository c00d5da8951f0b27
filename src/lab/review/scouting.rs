//! What each strategy has learnt of its opponents, and what they could have learnt of it.

use std::path::Path;

use itertools::Itertools;
use serde::Serialize;

use super::reviewed::Reviewed;
use crate::player::experience_files;
use crate::stored;
use crate::werewolf::table::habits::{Habits, Scouting, WolfTell, own_tells};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StrategyScouting {
    pub strategy: String,
    /// One for each place where it has been served, the latest first.
    pub learnt: Vec<Scouting>,
    /// The reviewed games in which it spoke on the first day.
    pub games_spoken: usize,
    /// The wording that marks its wolf in those games.
    pub own_tells: Vec<WolfTell>,
}

/// The strategy that played last is first. What was learnt is left out where there is no `log_folder`.
pub fn of(games: &[Reviewed], log_folder: Option<&Path>) -> Vec<StrategyScouting> {
    let scout = |name: &String| {
        let files = log_folder.into_iter().flat_map(|folder| experience_files(folder, name));
        let habits = files.filter_map(|file| stored::read_with(&file, Habits::recall).flatten());
        let own = games.iter().filter(|game| game.strategy == *name);
        let spoken = own.filter_map(|game| game.own_speech.as_ref()).collect_vec();
        StrategyScouting {
            strategy: name.clone(),
            learnt: habits.flat_map(|habits| habits.scouting()).collect(),
            games_spoken: spoken.len(),
            own_tells: own_tells(&spoken),
        }
    };
    games.iter().rev().map(|game| &game.strategy).unique().map(scout).collect()
}
