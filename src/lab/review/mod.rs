//! Recorded games: who won, what went wrong, and which line of the strategy was behind it. No model is asked.

mod governing;
mod moments;
mod reasoning;
mod scouting;
mod standings;
pub mod story;

use std::collections::BTreeMap;

use anyhow::Result;
use chrono::{DateTime, Local};
use serde::Serialize;

use self::governing::Lines;
pub use self::governing::line_in;
pub use self::moments::Moment;
use self::moments::ReviewedCall;
pub use self::reasoning::{reading, reasoning};
pub use self::scouting::StrategyScouting;
pub use self::standings::{Counts, Standings};
use self::story::Story;
use super::telling::GameStory;
use crate::player::Source;
use crate::records::{GameId, SeatGame, Selection, ViewedCall};
use crate::strategy::Strategy;
use crate::werewolf::history::History;
use crate::werewolf::role::{Role, Side};
use crate::werewolf::table::habits::OwnSpeech;

/// Every game is counted, but single answers are judged only in this much of the newest served calls.
const JUDGED_BYTES: u64 = 128 << 20;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Review {
    /// One for each game and seat, oldest first.
    pub games: Vec<Reviewed>,
    pub standings: Standings,
    /// Empty where one game was asked for.
    pub scouting: Vec<StrategyScouting>,
    /// Games before this are counted, and their answers not judged.
    pub judged_since: Option<DateTime<Local>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    /// The game's own id.
    pub id: String,
    /// The game master's, which may be that of other games too.
    pub given_id: Option<String>,
    #[serde(skip)]
    pub game: GameId,
    /// The roles that the result revealed.
    #[serde(skip)]
    pub cast: BTreeMap<String, Role>,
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
    #[serde(skip)]
    pub own_speech: Option<OwnSpeech>,
}

/// Where the selection is of one id, its games are told as stories too. Calls are read with the `input:` lines of
/// `reader`.
pub fn review(selection: &Selection, reader: Option<&Strategy>) -> Result<Review> {
    let with_story = selection.filter.game.is_some();
    let judged_since = if with_story { None } else { selection.start_of_newest(JUDGED_BYTES) };
    let mut lines = Lines::new(&selection.log_folder);
    let mut games = Vec::new();
    let keep = |call: ViewedCall| {
        let is_judged = judged_since.is_none_or(|since| call.record.time >= since);
        ReviewedCall::new(&call.record, call.view, is_judged, with_story)
    };
    let counts = selection.seat_games(reader, keep, |it| games.push(conclude(it, &mut lines, with_story)))?;
    for game in &mut games {
        game.id = counts.shortest(&game.game);
        if let Some(telling) = &mut game.telling {
            telling.id.clone_from(&game.id);
        }
    }
    games.sort_by_key(|game| game.started);
    let log_folder = selection.from.is_none().then_some(selection.log_folder.as_path());
    let scouting = if with_story { Vec::new() } else { scouting::of(&games, log_folder) };
    Ok(Review { standings: Standings::of(&games), scouting, games, judged_since })
}

fn conclude(seat_game: SeatGame<ReviewedCall>, lines: &mut Lines, with_story: bool) -> Reviewed {
    let winner = seat_game.outcome.as_ref().and_then(|outcome| Side::parse(&outcome.winner));
    let won = winner.zip(seat_game.role).map(|(winner, role)| Side::of(role) == winner);
    let moments = moments::of(&seat_game, lines);
    let history = with_story.then(|| History::recalled(&seat_game.view, seat_game.outcome.as_ref()));
    Reviewed {
        cast: seat_game.cast(),
        own_speech: OwnSpeech::of(&seat_game.view, seat_game.role),
        counts: Counts::of(&seat_game, won),
        bad_luck: if won == Some(true) { Vec::new() } else { moments::bad_luck(&seat_game) },
        story: history.as_ref().map(|history| Story::of(&seat_game, history, &moments)),
        telling: history.as_ref().map(|history| tell(&seat_game, history)),
        calls: if with_story {
            seat_game.calls.iter().map(|call| call.id.clone()).collect()
        } else {
            Vec::new()
        },
        moments,
        won,
        id: seat_game.game.to_string(),
        given_id: seat_game.game.given.clone(),
        game: seat_game.game,
        seat: seat_game.seat,
        role: seat_game.role,
        strategy: seat_game.strategy,
        strategy_version: seat_game.version,
        started: seat_game.started,
    }
}

fn tell(seat_game: &SeatGame<ReviewedCall>, history: &History) -> GameStory {
    let fallbacks = seat_game.calls.iter().filter(|call| call.source == Source::Fallback).count();
    GameStory::new(seat_game.game.to_string(), history, seat_game.view.declared.clone(), fallbacks, |seat| {
        let is_ours = seat_game.seat.as_deref() == Some(history.name(seat));
        let label = if is_ours { seat_game.strategy.clone() } else { String::new() };
        (label, is_ours)
    })
}
