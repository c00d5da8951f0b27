//! Recorded games: who won, why, and which line of the strategy was behind it. No model is asked.

mod call;
mod counts;
mod curve;
pub mod explanation;
mod lines;
mod memo;
mod moments;
mod reasoning;
mod reviewed;
mod scouting;
mod served;
mod standings;
pub mod story;
mod transcript;
mod why;

use std::sync::mpsc::sync_channel;
use std::thread;

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;
use serde::Serialize;

use self::call::ReviewedCall;
pub use self::counts::Counts;
pub use self::curve::{Curve, CurvePoint};
use self::explanation::KeptExplanations;
use self::lines::Lines;
pub use self::lines::line_in;
pub use self::moments::Moment;
pub use self::reasoning::{reading, reasoning};
use self::reviewed::Judge;
pub use self::reviewed::Reviewed;
pub use self::scouting::StrategyScouting;
use self::served::GameSource;
pub use self::standings::IgnoredLine;
use self::standings::{RecurringCost, Standings};
pub use self::transcript::Transcript;
use crate::lang;
use crate::records::{GameCounts, GameId, Selection};
use crate::strategy::{STACK_BYTES, Strategy};

const MOST_THREADS: usize = 8;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// One for each game and seat, oldest first.
    pub games: Vec<Reviewed>,
    pub standings: Standings,
    pub costs: Vec<RecurringCost>,
    pub ignored_lines: Vec<IgnoredLine>,
    /// Empty where one game was asked for.
    pub scouting: Vec<StrategyScouting>,
    /// Null, as every game is judged. Programs that were written for release 1c2a5bd may look for it.
    judged_since: (),
}

/// Where the selection is of one id, its games are told whole. Calls are read as the strategy `reader` says.
pub fn review(selection: &Selection, reader: Option<&Strategy>) -> Result<Review> {
    let is_one_game = selection.filter.game.is_some();
    let mut games = Vec::new();
    if selection.is_all_served() {
        games = served::games(selection, reader, |source| judge_all(selection, false, source));
        let mut counts = GameCounts::default();
        games.iter().map(|it| &it.game).unique().for_each(|game| counts.count(game));
        complete(&mut games, &counts, selection);
    }
    if games.is_empty() {
        games = read(selection, reader, is_one_game, |_| true)?;
    }
    let log_folder = selection.from.is_none().then_some(selection.log_folder.as_path());
    Ok(Review {
        standings: Standings::of(&games),
        costs: standings::costs(&games),
        ignored_lines: standings::ignored_lines(&games),
        scouting: if is_one_game { Vec::new() } else { scouting::of(&games, log_folder) },
        games,
        judged_since: (),
    })
}

/// These games of the selection, each told whole.
pub fn told_whole(
    selection: &Selection,
    reader: Option<&Strategy>,
    wanted: &[GameId],
) -> Result<Vec<Reviewed>> {
    read(selection, reader, true, |game| wanted.contains(game))
}

fn read(
    selection: &Selection,
    reader: Option<&Strategy>,
    tells_whole: bool,
    is_wanted: impl Fn(&GameId) -> bool,
) -> Result<Vec<Reviewed>> {
    let mut counts = Ok(GameCounts::default());
    let mut games = judge_all(selection, tells_whole, &mut |finish| {
        counts = selection.seat_games(reader, ReviewedCall::new, |game| {
            if is_wanted(&game.game) {
                finish(game);
            }
        });
    });
    complete(&mut games, &counts?, selection);
    Ok(games)
}

/// On several threads, while this one reads on. They come back in the order of the source.
fn judge_all(selection: &Selection, tells_whole: bool, source: GameSource) -> Vec<Reviewed> {
    let log_folder = &selection.log_folder;
    let judge = Judge { log_folder, lines: Lines::new(log_folder), tells_whole };
    let language = lang::current();
    let threads = thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS);
    let (send, receive) = sync_channel(threads);
    // The last thread to end drops it, so that a panic in all of them cannot leave this one waiting.
    let receive = std::sync::Arc::new(Mutex::new(receive));
    let judged = Mutex::new(Vec::new());
    thread::scope(|scope| {
        for receive in itertools::repeat_n(receive, threads) {
            let (judge, judged) = (&judge, &judged);
            let work = move || {
                for (place, game) in std::iter::from_fn(|| receive.lock().recv().ok()) {
                    let reviewed = lang::with(language, || judge.conclude(game));
                    judged.lock().push((place, reviewed));
                }
            };
            thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .expect("a thread can be started");
        }
        let mut places = 0_usize..;
        source(&mut |game| drop(send.send((places.next(), game))));
        drop(send);
    });
    memo::drop_the_oldest(log_folder);
    judged.into_inner().into_iter().sorted_by_key(|(place, _)| *place).map(|(_, game)| game).collect()
}

/// Adds what may change after a game is judged, and puts the games in order.
fn complete(games: &mut [Reviewed], counts: &GameCounts, selection: &Selection) {
    let explanations = KeptExplanations::new(&selection.log_folder);
    let explanation_of = explanations.finder();
    for game in games.iter_mut() {
        game.id = counts.shortest(&game.game);
        game.explanation = explanation_of(&game.game, game.seat.as_deref());
        if let Some(whole) = &mut game.whole {
            whole.telling.id.clone_from(&game.id);
        }
    }
    games.sort_by_key(|game| game.started);
}
