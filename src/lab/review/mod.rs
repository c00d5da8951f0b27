//! Recorded games: who won, what went wrong, and which line of the strategy was behind it. No model is asked.

mod governing;
mod moments;
mod reasoning;
mod standings;
pub mod story;

use anyhow::Result;
use chrono::{DateTime, Local};
use serde::Serialize;

use self::governing::Lines;
pub use self::governing::line_in;
pub use self::moments::Moment;
use self::moments::ReviewedCall;
pub use self::reasoning::reasoning;
pub use self::standings::{Counts, Standings};
use self::story::Story;
use super::sittings::{SeatGame, gather};
use super::telling::GameStory;
use crate::player::{CallRecord, Source};
use crate::records::Selection;
use crate::strategy::Strategy;
use crate::werewolf::history::History;
use crate::werewolf::role::{Role, Side};

/// Every game is counted, but single answers are judged only in this much of the newest served calls.
const JUDGED_BYTES: u64 = 128 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// One for each game and seat, oldest first.
    pub games: Vec<Reviewed>,
    pub standings: Standings,
    /// Games before this are counted, and their answers not judged.
    pub judged_since: Option<DateTime<Local>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    pub id: String,
    pub seat: Option<String>,
    pub role: Option<Role>,
    pub won: Option<bool>,
    pub strategy: String,
    pub strategy_version: String,
    pub started: DateTime<Local>,
    pub counts: Counts,
    /// The ids of its calls.
    #[serde(skip)]
    pub calls: Vec<String>,
    /// Worst first.
    pub moments: Vec<Moment>,
    /// What went against the seat through no fault of its own.
    pub bad_luck: Vec<String>,
    /// Only where one game was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub story: Option<Story>,
    #[serde(skip)]
    pub telling: Option<GameStory>,
}

/// `game` is the id of the only game that is wanted. `reader` lends its `input:` lines.
pub fn review(selection: &Selection, reader: Option<&Strategy>, game: Option<&str>) -> Result<Review> {
    let judged_since = if game.is_some() { None } else { selection.start_of_newest(JUDGED_BYTES) };
    let (mut games, mut lines) = (Vec::new(), Lines::new(&selection.log_folder));
    let note = |record: CallRecord, view| {
        let is_judged = judged_since.is_none_or(|since| record.time >= since);
        ReviewedCall::new(&record, view, is_judged, game.is_some())
    };
    gather(selection, reader, note, |seat_game| {
        if game.is_none_or(|id| seat_game.id == id) {
            games.push(conclude(seat_game, &mut lines, game.is_some()));
        }
    })?;
    games.sort_by_key(|game| game.started);
    Ok(Review { standings: Standings::of(&games), games, judged_since })
}

fn conclude(seat_game: SeatGame<ReviewedCall>, lines: &mut Lines, with_story: bool) -> Reviewed {
    let winner = seat_game.outcome.as_ref().and_then(|outcome| Side::parse(&outcome.winner));
    let won = winner.zip(seat_game.role).map(|(winner, role)| Side::of(role) == winner);
    let moments = moments::of(&seat_game, lines);
    Reviewed {
        counts: Counts::of(&seat_game, won),
        bad_luck: if won == Some(true) { Vec::new() } else { moments::bad_luck(&seat_game) },
        story: with_story.then(|| Story::of(&seat_game, &moments)),
        telling: with_story.then(|| tell(&seat_game)),
        calls: seat_game.calls.iter().filter(|_| with_story).map(|call| call.id.clone()).collect(),
        moments,
        won,
        id: seat_game.id,
        seat: seat_game.seat,
        role: seat_game.role,
        strategy: seat_game.strategy,
        strategy_version: seat_game.version,
        started: seat_game.started,
    }
}

fn tell(seat_game: &SeatGame<ReviewedCall>) -> GameStory {
    let history = History::recalled(&seat_game.view, seat_game.outcome.as_ref());
    let fallbacks = seat_game.calls.iter().filter(|call| call.source == Source::Fallback).count();
    GameStory::new(seat_game.id.clone(), &history, fallbacks, |seat| {
        match seat_game.seat.as_deref() == Some(history.name(seat)) {
            true => (seat_game.strategy.clone(), true),
            false => (String::new(), false),
        }
    })
}
