//! A game as JSON lines: a header with the deal, then one line of answers for each stage.
//!
//! Calls are not stored. They follow from the deal and the answers, and are rebuilt when read. A record
//! that stops early is a game in progress, which can be resumed.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::answer::SeatAnswer;
use super::deal::Deal;
use super::score::{self, GameScore};
use crate::game::Declaration;
use crate::werewolf::engine::{Engine, Reply};
use crate::werewolf::role::Role;

/// Changes whenever the same deal and answers would give another game.
pub const VERSION: u32 = 1;
const VERSION_KEY: &str = "jinro_game";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Header {
    #[serde(rename = "jinro_game")]
    version: u32,
    pub started: DateTime<Utc>,
    /// What sat in each seat: a file, a URL or a command.
    pub labels: Vec<String>,
    #[serde(flatten)]
    pub deal: Deal,
}

impl Header {
    /// The label and the role of the first entrant at the table. The last only fills seats.
    pub fn tried(&self) -> Option<(&str, Role)> {
        let (seat, label) = self.deal.seats.iter().zip(&self.labels).min_by_key(|(seat, _)| seat.entrant)?;
        Some((label, seat.role))
    }
}

#[derive(Clone, Debug)]
pub struct GameRecord {
    pub header: Header,
    stages: Vec<Vec<SeatAnswer>>,
    game: Engine,
}

/// One call of a recorded game.
pub struct RecordedCall<'r> {
    pub arguments: Value,
    pub day: u32,
    /// The time that the stages before it took.
    pub elapsed: Duration,
    pub turn: &'r SeatAnswer,
}

impl GameRecord {
    pub fn new(deal: Deal, labels: Vec<String>, started: DateTime<Utc>) -> GameRecord {
        let game = deal.start();
        GameRecord { header: Header { version: VERSION, started, labels, deal }, stages: Vec::new(), game }
    }

    /// Whether a file that starts so is a game's record, of any version.
    pub fn recognises(start: &str) -> bool {
        start.strip_prefix("{\"").is_some_and(|rest| rest.starts_with(VERSION_KEY))
    }

    pub fn parse(text: &str) -> Result<GameRecord> {
        let damaged = |line: usize| {
            tr!("line {line} of the game's record is damaged", "対戦記録の{line}行目が壊れています")
        };
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty()).peekable();
        let header: Value =
            serde_json::from_str(lines.next().map_or("", |(line, _)| line)).with_context(|| damaged(1))?;
        let version = &header[VERSION_KEY];
        ensure!(
            *version == VERSION,
            tr!(
                "this game's record has version {version}, and this jinro reads version {VERSION}",
                "この対戦記録はバージョン {version} です。この jinro が読めるのはバージョン {VERSION} です"
            )
        );
        let Header { started, labels, deal, .. } =
            serde_json::from_value(header).with_context(|| damaged(1))?;
        deal.rules.check()?;
        let mut dealt: Vec<_> = deal.seats.iter().map(|place| place.role).collect();
        dealt.sort();
        ensure!(dealt == deal.rules.deck() && labels.len() == dealt.len(), damaged(1));

        let mut record = GameRecord::new(deal, labels, started);
        while let Some((line, number)) = lines.next() {
            let turns: Vec<SeatAnswer> = match serde_json::from_str(line) {
                // An interruption can tear the last line.
                Err(_) if lines.peek().is_none() && !text.ends_with('\n') => break,
                parsed => parsed.with_context(|| damaged(number))?,
            };
            let asked = record.game.asks().into_iter().map(|ask| (ask.seat, ask.tool));
            ensure!(asked.eq(turns.iter().map(|turn| (turn.seat, turn.tool))), damaged(number));
            record.push(turns);
        }
        Ok(record)
    }

    pub fn to_lines(&self) -> String {
        line(&self.header) + &self.stages.iter().map(line).collect::<String>()
    }

    /// Plays the stage that the game is waiting for.
    pub fn push(&mut self, turns: Vec<SeatAnswer>) {
        self.game.answer(turns.iter().map(|turn| &turn.reply));
        self.stages.push(turns);
    }

    /// The game up to the first stage in which a fallback answered.
    pub fn until_fallback(self) -> GameRecord {
        let mut earlier = GameRecord::new(self.header.deal, self.header.labels, self.header.started);
        self.stages
            .into_iter()
            .take_while(|stage| !stage.iter().any(SeatAnswer::is_fallback))
            .for_each(|stage| earlier.push(stage));
        earlier
    }

    /// The game as far as it is recorded.
    pub fn game(&self) -> &Engine {
        &self.game
    }

    pub fn turns(&self) -> impl Iterator<Item = &SeatAnswer> {
        self.stages.iter().flatten()
    }

    /// What the speeches meant, where their speakers declared it.
    pub fn declared(&self) -> Vec<Declaration> {
        let declaration = |turn: &SeatAnswer| {
            let meant = turn.meant.clone()?;
            let Reply::Text(text) = &turn.reply else { return None };
            Some(Declaration { speaker: self.game.name(turn.seat).to_owned(), text: text.clone(), meant })
        };
        self.turns().filter_map(declaration).collect()
    }

    pub fn last_stage(&self) -> &[SeatAnswer] {
        self.stages.last().map_or(&[], Vec::as_slice)
    }

    /// `None` for a game that is not over.
    pub fn score(&self) -> Option<GameScore> {
        score::score(&self.header.deal, &self.game, &self.turns().collect::<Vec<_>>())
    }

    /// Every call as it was sent, with its answer.
    pub fn calls(&self) -> impl Iterator<Item = RecordedCall<'_>> {
        let mut game = self.header.deal.start();
        let mut elapsed = Duration::ZERO;
        self.stages.iter().flat_map(move |turns| {
            let rebuild = |(ask, turn)| RecordedCall {
                arguments: game.scene(&ask).arguments(),
                day: game.day(),
                elapsed,
                turn,
            };
            let calls: Vec<_> = game.asks().into_iter().zip(turns).map(rebuild).collect();
            elapsed = elapsed.saturating_add(Duration::from_millis(
                turns.iter().map(|turn| turn.millis).max().unwrap_or(0),
            ));
            game.answer(turns.iter().map(|turn| &turn.reply));
            calls
        })
    }
}

pub fn line(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("a record has only text keys") + "\n"
}
