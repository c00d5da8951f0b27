//! Learns habits again from the call logs, where their file is in a format that cannot be carried over.

use std::path::PathBuf;
use std::sync::Arc;

use crate::console::say;
use crate::game::Lesson;
use crate::player::Player;
use crate::records::{Filter, Selection, has_served_calls};
use crate::stored;
use crate::strategy::Strategy;
use crate::werewolf::table::habits::{FinishedGame, Habits};

/// Returns at once. Calls are answered with the plain odds until it is done.
pub fn relearn_if_outdated(player: &Player, strategy: &Arc<Strategy>) {
    let file = player.experience_file(strategy);
    let is_outdated = || stored::read::<String>(&file).is_some_and(|text| Habits::is_outdated(&text));
    if Habits::are_wanted(&strategy.vars) && is_outdated() {
        player.teach(strategy, lesson(player.folder().to_owned(), strategy.clone()));
    }
}

fn lesson(log_folder: PathBuf, strategy: Arc<Strategy>) -> Lesson {
    Arc::new(move |known| {
        // Another server has done it in the meantime.
        if known.is_some() {
            return None;
        }
        let habits = from_logs(log_folder.clone(), &strategy);
        let games = habits.games_seen();
        say(tr!(
            "Opponents' habits were in an earlier format, and have been learnt again from the {games} games in the logs.",
            "相手の癖の記録が以前の形式だったため、記録に残っている {games} 試合から学び直しました。"
        ));
        Some(Arc::new(habits))
    })
}

fn from_logs(log_folder: PathBuf, strategy: &Strategy) -> Habits {
    let mut habits = Habits::default();
    if !has_served_calls(&log_folder) {
        return habits;
    }
    let filter = Filter { strategy: Some(strategy.name.clone()), prefers_served: true, ..Filter::default() };
    let selection = Selection { log_folder, from: None, filter, on_skip: &drop };
    // It fails only if no game is found.
    let _ = selection.seat_games(Some(strategy), drop, |game| {
        let finished = game.outcome.map(|outcome| FinishedGame::new(game.view, outcome, &strategy.vars));
        if let Some(more) = finished.and_then(|game| habits.after(&game)) {
            habits = more;
        }
    });
    habits
}
