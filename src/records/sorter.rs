//! Sorts recorded calls into games, and each game's calls by seat.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use chrono::{DateTime, Local};

use super::game_id::{GameCounts, GameId};
use super::seat_game::{SeatGame, ViewedCall, player_names};
use crate::lang;
use crate::player::CallRecord;
use crate::strategy::Strategy;
use crate::werewolf::rules::Rules;
use crate::werewolf::shape::is_own;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;
use crate::werewolf::{summary, view_of};

/// A seat's game is taken to be over once this many others have been called since.
const MOST_OPEN: usize = 600;
/// The game id of `doctor`'s test call.
pub const DOCTORS_GAME: &str = "jinro-doctor";

pub struct GameSorter<Kept> {
    /// The least recently called first.
    open: Vec<SeatGame<Kept>>,
    /// By the game master's id.
    latest: HashMap<String, LatestGame>,
    pub counts: GameCounts,
}

/// The last game to begin under one id. One server may hold several of its seats.
struct LatestGame {
    id: GameId,
    seats: BTreeSet<Option<String>>,
    players: BTreeSet<String>,
    day: u32,
    last_called: DateTime<Local>,
    is_over: bool,
}

/// What the seat knew at a recorded call, which is read as the strategy `reader` says.
pub fn view_at(record: &CallRecord, reader: Option<&Strategy>) -> Arc<View> {
    let inputs = reader.map(|it| it.evaluate_inputs(&record.arguments)).unwrap_or_default();
    let view = view_of(&record.tool, &record.arguments, &inputs, reader.and_then(Strategy::reader));
    Arc::new(View { declared: record.declared.clone(), ..view })
}

impl ViewedCall {
    /// Gives the record back if it is no call of a game. It is read as the strategy `reader` says.
    pub fn new(
        record: CallRecord,
        rules: &Arc<Rules>,
        reader: Option<&Strategy>,
    ) -> Result<ViewedCall, Box<CallRecord>> {
        let is_test = record.game.as_deref() == Some(DOCTORS_GAME);
        if is_test || Tool::named(&record.tool).is_none() || record.arguments.is_null() {
            return Err(Box::new(record));
        }
        let view = view_at(&record, reader);
        let is_exact = reader.is_some_and(|it| it.reader.is_some()) && !is_own(&record.arguments);
        let call = if is_exact {
            ViewedCall::of_view(record, view)
        } else {
            ViewedCall { record, view, rules: rules.clone() }
        };
        Ok(call)
    }

    /// For a view that a reader gave. It replaces what was guessed of the call when it was served.
    pub fn of_view(mut record: CallRecord, view: Arc<View>) -> ViewedCall {
        record.game.clone_from(&view.game_id);
        record.seat.clone_from(&view.me);
        record.role = view.role.map(|role| role.name(lang::current()).to_owned());
        record.day = view.day;
        if let Some((name, id)) =
            view.spellings.iter().find(|(_, id)| *id == record.answer && record.sent.is_none())
        {
            (record.answer, record.sent) = (name.clone(), Some(id.clone()));
        }
        record.summary = summary(view.day, view.me.as_deref(), view.role);
        ViewedCall { record, view, rules: Arc::default() }
    }
}

impl<Kept> Default for GameSorter<Kept> {
    fn default() -> Self {
        GameSorter { open: Vec::new(), latest: HashMap::new(), counts: GameCounts::default() }
    }
}

impl<Kept> GameSorter<Kept> {
    /// Takes the calls in the order that they were recorded. Gives the seat's game that this one belongs to.
    pub fn place(&mut self, call: &ViewedCall) -> &mut SeatGame<Kept> {
        let carried_on = self.open.iter().enumerate().filter(|(_, it)| it.outcome.is_none());
        let likeliest = carried_on.filter_map(|(at, it)| Some((it.likeness(call)?, at))).max();
        let mut seat_game = match likeliest {
            Some((_, at)) => self.open.remove(at),
            None => SeatGame::new(self.game_of_new_seat(call), call),
        };
        seat_game.learn_from(call);
        if let Some(latest) = seat_game.game.given.as_ref().and_then(|given| self.latest.get_mut(given))
            && latest.id == seat_game.game
        {
            latest.seats.insert(seat_game.seat.clone());
            latest.day = latest.day.max(call.view.day);
            latest.last_called = latest.last_called.max(call.record.time);
            latest.is_over |= call.is_result();
        }
        self.open.push(seat_game);
        self.open.last_mut().expect("one was just added")
    }

    /// Takes out the seats' games that have had their result, or have long had no call.
    pub fn take_ended(&mut self) -> Vec<SeatGame<Kept>> {
        let mut ended: Vec<_> = self.open.extract_if(.., |it| it.outcome.is_some()).collect();
        ended.extend(self.open.drain(..self.open.len().saturating_sub(MOST_OPEN)));
        ended
    }

    pub fn take_all(&mut self) -> Vec<SeatGame<Kept>> {
        std::mem::take(&mut self.open)
    }

    fn game_of_new_seat(&mut self, call: &ViewedCall) -> GameId {
        let id = GameId { given: call.given_id().cloned(), first_call: call.record.id.clone() };
        let Some(given) = &id.given else { return id };
        if let Some(latest) = self.latest.get(given).filter(|latest| latest.has_room_for(call)) {
            return latest.id.clone();
        }
        let game = LatestGame {
            id: id.clone(),
            seats: BTreeSet::new(),
            players: player_names(&call.view),
            day: 0,
            last_called: call.record.time,
            is_over: false,
        };
        self.latest.insert(given.clone(), game);
        self.counts.count(&id);
        id
    }
}

impl LatestGame {
    /// Whether a seat's first call is from this game.
    fn has_room_for(&self, call: &ViewedCall) -> bool {
        let players = player_names(&call.view);
        let is_same_table = players.is_subset(&self.players) || players.is_superset(&self.players);
        let is_in_time = call.is_result() || !self.is_over && call.view.day >= self.day;
        let was_slow = self.is_over && call.record.time < self.last_called;
        is_same_table && (is_in_time && !self.seats.contains(&call.view.me) || was_slow)
    }
}
