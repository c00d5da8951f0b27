//! One seat's game, judged.

use std::collections::BTreeMap;
use std::path::Path;

use chrono::{DateTime, Local};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::call::PlayedGame;
use super::counts::Counts;
use super::curve::Curve;
use super::explanation::Explanation;
use super::lines::Lines;
use super::memo::KeptPlayouts;
use super::moments::{self, Moment};
use super::story::Story;
use super::transcript::Transcript;
use super::why::why;
use crate::lab::telling::GameStory;
use crate::player::Source;
use crate::records::{CallSummary, GameId};
use crate::werewolf::history::History;
use crate::werewolf::role::Role;
use crate::werewolf::table::habits::OwnSpeech;

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Reviewed {
    /// The game's own id.
    pub id: String,
    /// The game master's, which may be that of other games too.
    pub given_id: Option<String>,
    #[serde(skip)]
    pub game: GameId,
    pub seat: Option<String>,
    pub role: Option<Role>,
    pub won: Option<bool>,
    /// One or two sentences.
    pub why: String,
    /// These two are of the version that answered last.
    pub strategy: String,
    pub strategy_version: String,
    /// Each version that answered a call, in order.
    pub versions: Vec<PlayedVersion>,
    pub started: DateTime<Local>,
    pub counts: Counts,
    pub curve: Curve,
    /// The costliest first.
    pub moments: Vec<Moment>,
    /// What went against the seat through no fault of its own.
    pub bad_luck: Vec<String>,
    /// A model's opinion, where one was asked for.
    pub explanation: Option<Explanation>,
    /// Only in a game that is told whole.
    #[serde(skip_serializing_if = "Option::is_none", skip_deserializing)]
    pub story: Option<Story>,
    #[serde(skip)]
    pub whole: Option<WholeGame>,
    #[serde(skip)]
    pub own_speech: Option<OwnSpeech>,
}

/// The game's result counts for each version, and the rest for the one that answered.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayedVersion {
    pub strategy: String,
    pub version: String,
    pub counts: Counts,
}

/// What is too large to keep of every game.
pub struct WholeGame {
    /// The roles that the result revealed.
    pub cast: BTreeMap<String, Role>,
    pub calls: Vec<CallSummary>,
    pub telling: GameStory,
    pub transcript: Transcript,
}

pub struct Judge<'a> {
    pub log_folder: &'a Path,
    pub lines: Lines,
    pub tells_whole: bool,
}

impl Judge<'_> {
    pub fn conclude(&self, game: PlayedGame) -> Reviewed {
        let mut memo = KeptPlayouts::of(&game, self.log_folder);
        let curve = memo.recall("curve", || Curve::of(&game));
        let mut moments = moments::of(&game, &self.lines, &mut memo);
        memo.save();
        if !self.tells_whole {
            moments.iter_mut().for_each(|moment| moment.view = None);
        }
        let won = game.has_won();
        let history = self.tells_whole.then(|| History::recalled(&game.view, game.outcome.as_ref()));
        Reviewed {
            why: why(&game, &curve, &moments),
            counts: Counts::of(&game, |_| true),
            versions: versions(&game),
            bad_luck: if won == Some(true) { Vec::new() } else { moments::bad_luck(&game, &moments) },
            story: history.as_ref().map(|history| Story::of(&game, history, &curve, &moments)),
            whole: history.as_ref().map(|history| WholeGame {
                cast: game.cast(),
                calls: game
                    .calls
                    .iter()
                    .map(|it| CallSummary::new(it.record.clone(), Some(game.game.to_string())))
                    .collect(),
                telling: tell(&game, history),
                transcript: Transcript::new(&game, history, &curve, &moments, &self.lines),
            }),
            own_speech: OwnSpeech::of(&game.view, game.role),
            explanation: None,
            curve,
            moments,
            won,
            id: game.game.to_string(),
            given_id: game.game.given.clone(),
            game: game.game,
            seat: game.seat,
            role: game.role,
            strategy: game.strategy,
            strategy_version: game.version,
            started: game.started,
        }
    }
}

fn versions(game: &PlayedGame) -> Vec<PlayedVersion> {
    // A version that was only told the result has not played.
    let has_played = game.calls.iter().any(|call| call.record.source != Source::None);
    let played =
        game.calls.iter().map(|call| &call.record).filter(|it| !has_played || it.source != Source::None);
    let version = |(strategy, version): (&String, &String)| PlayedVersion {
        strategy: strategy.clone(),
        version: version.clone(),
        counts: Counts::of(game, |call| call.record.strategy_version == *version),
    };
    played.map(|it| (&it.strategy, &it.strategy_version)).unique().map(version).collect()
}

fn tell(game: &PlayedGame, history: &History) -> GameStory {
    let fallbacks = game.calls.iter().filter(|call| call.record.source == Source::Fallback).count();
    GameStory::new(game.game.to_string(), history, game.view.declared.clone(), fallbacks, |seat| {
        let is_ours = game.is_ours(history.name(seat));
        let label = if is_ours { game.strategy.clone() } else { String::new() };
        (label, is_ours)
    })
}
