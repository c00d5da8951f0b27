//! One game as a page shows it, be it a practice game or a real one: its seats, its events and the odds.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;

use crate::arena::GameRecord;
use crate::game::Declaration;
use crate::werewolf::event::{Act, GameEvent, Seat};
use crate::werewolf::history::{GameTime, History};
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::view::View;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameStory {
    pub id: String,
    pub seats: Vec<StorySeat>,
    pub events: Vec<GameEvent>,
    /// For each event: how its speech was read, or nothing.
    pub readings: Vec<String>,
    pub fallbacks: usize,
    pub odds: Vec<OddsPoint>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct StorySeat {
    pub name: String,
    /// `None` where it was never revealed.
    pub role: Option<Role>,
    /// Its strategy, where that is known.
    pub label: String,
    pub is_ours: bool,
}

/// Each player's chance of being a wolf, as an onlooker would have put it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OddsPoint {
    pub day: u32,
    pub odds: IndexMap<String, f64>,
}

impl GameStory {
    pub fn of_practice(id: String, record: &GameRecord) -> GameStory {
        let seats = &record.header.deal.seats;
        // The seats that only fill the table are the last entrant's.
        let first = seats.iter().map(|place| place.entrant).min();
        let fallbacks = record.turns().filter(|turn| turn.is_fallback()).count();
        GameStory::new(id, record.game().history(), record.declared(), fallbacks, |seat| {
            (record.header.labels.get(seat).cloned().unwrap_or_default(), Some(seats[seat].entrant) == first)
        })
    }

    /// `about` gives a seat's label, and whether it is ours.
    pub fn new(
        id: String,
        history: &History,
        declared: Vec<Declaration>,
        fallbacks: usize,
        about: impl Fn(Seat) -> (String, bool),
    ) -> GameStory {
        let seat = |seat| {
            let (label, is_ours) = about(seat);
            StorySeat { name: history.name(seat).to_owned(), role: history.role(seat), label, is_ours }
        };
        GameStory {
            id,
            seats: history.seats().map(seat).collect(),
            events: history.events.clone(),
            readings: readings(history, declared.clone()),
            fallbacks,
            odds: odds(history, &declared),
        }
    }
}

/// After each round of talk and each death. The odds take it that the game goes on, so they stop before its last death.
fn odds(history: &History, declared: &[Declaration]) -> Vec<OddsPoint> {
    let events = &history.events;
    let is_over = events.iter().any(|event| matches!(event.act, Act::End { .. }));
    let end = match events.iter().rposition(|event| event.act.death().is_some()) {
        Some(last_death) if is_over => last_death,
        _ => events.len(),
    };
    let is_talk = |at: usize| events.get(at).is_some_and(|event| matches!(event.act, Act::Talk { .. }));
    // However long the talk, a chart needs only so many points.
    let round = history.members.len().max(end / 40).max(1);
    let is_point = |at: &usize| {
        events[*at].act.death().is_some() || is_talk(*at) && (!is_talk(at + 1) || at.is_multiple_of(round))
    };
    let point = |at: usize| {
        let GameEvent { day, is_night, .. } = events[at];
        let view =
            history.view(GameTime { events: at + 1, day: day + u32::from(is_night), is_night: false }, None);
        let view = View { declared: declared.to_vec(), ..view };
        OddsPoint { day: view.day, odds: Table::standard(Arc::new(view)).public_chances() }
    };
    (0..end).filter(is_point).map(point).collect()
}

/// For each event: how its speech was read. It is empty for other events, and where a speech does nothing.
pub fn readings(history: &History, declared: Vec<Declaration>) -> Vec<String> {
    let view = View { declared, ..history.view(history.now(0, false), None) };
    let mut of_talks = Table::standard(Arc::new(view)).readings().into_iter();
    let reading = |event: &GameEvent| match event.act {
        Act::Talk { .. } | Act::LastWords { .. } => of_talks.next().unwrap_or_default(),
        _ => String::new(),
    };
    history.events.iter().map(reading).collect()
}
