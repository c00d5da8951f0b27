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
use self::moments::Noted;
pub use self::reasoning::reasoning;
pub use self::standings::{Counts, Standings};
use self::story::Story;
use super::sittings::{Sitting, gather};
use super::telling::GameStory;
use crate::player::{Record, Source};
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
    let note = |record: Record, view| {
        let is_judged = judged_since.is_none_or(|since| record.time >= since);
        Noted::new(&record, view, is_judged, game.is_some())
    };
    gather(selection, reader, note, |sitting| {
        if game.is_none_or(|id| sitting.id == id) {
            games.push(conclude(sitting, &mut lines, game.is_some()));
        }
    })?;
    games.sort_by_key(|game| game.started);
    Ok(Review { standings: Standings::of(&games), games, judged_since })
}

fn conclude(sitting: Sitting<Noted>, lines: &mut Lines, with_story: bool) -> Reviewed {
    let winner = sitting.outcome.as_ref().and_then(|outcome| Side::parse(&outcome.winner));
    let won = winner.zip(sitting.role).map(|(winner, role)| Side::of(role) == winner);
    let moments = moments::of(&sitting, lines);
    Reviewed {
        counts: Counts::of(&sitting, won),
        bad_luck: if won == Some(true) { Vec::new() } else { moments::bad_luck(&sitting) },
        story: with_story.then(|| Story::of(&sitting, &moments)),
        telling: with_story.then(|| tell(&sitting)),
        calls: sitting.calls.iter().filter(|_| with_story).map(|call| call.id.clone()).collect(),
        moments,
        won,
        id: sitting.id,
        seat: sitting.seat,
        role: sitting.role,
        strategy: sitting.strategy,
        strategy_version: sitting.version,
        started: sitting.started,
    }
}

fn tell(sitting: &Sitting<Noted>) -> GameStory {
    let history = History::recalled(&sitting.view, sitting.outcome.as_ref());
    let fallbacks = sitting.calls.iter().filter(|call| call.source == Source::Fallback).count();
    GameStory::new(sitting.id.clone(), &history, fallbacks, |seat| {
        match sitting.seat.as_deref() == Some(history.name(seat)) {
            true => (sitting.strategy.clone(), true),
            false => (String::new(), false),
        }
    })
}
