//! One seat's part in one recorded game, and how to tell whether a call carries it on.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use chrono::{DateTime, Local};

use super::game_id::GameId;
use crate::player::CallRecord;
use crate::werewolf::role::Role;
use crate::werewolf::rules::Rules;
use crate::werewolf::table::playout::Truth;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Outcome, Talk, View};

/// `Kept` is what is wanted of each call, since whole records would not fit in memory.
pub struct SeatGame<Kept> {
    pub game: GameId,
    pub seat: Option<String>,
    pub role: Option<Role>,
    /// These two are of the version that answered last.
    pub strategy: String,
    pub version: String,
    pub started: DateTime<Local>,
    /// The fullest view of the game that any call gave.
    pub view: Arc<View>,
    pub outcome: Option<Outcome>,
    pub calls: Vec<Kept>,
    rules: Arc<Rules>,
    day: u32,
    last_called: DateTime<Local>,
}

/// A recorded call, with what the seat knew at it.
pub struct ViewedCall {
    pub record: CallRecord,
    pub view: Arc<View>,
    /// The usual ones, unless it is from a practice game.
    pub rules: Arc<Rules>,
}

/// How well a call fits a seat's game. It is put in the game where this is greatest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Likeness {
    is_same_strategy: bool,
    carries_on: bool,
    /// Counted only where there is no id to go by.
    shared_talks: usize,
}

impl ViewedCall {
    /// The game master's id for the game.
    pub fn given_id(&self) -> Option<&String> {
        self.record.game.as_ref().or(self.view.game_id.as_ref())
    }

    pub fn is_result(&self) -> bool {
        self.record.tool == Tool::Result.name()
    }
}

impl<Kept> SeatGame<Kept> {
    /// The roles that the result revealed, if one came.
    pub fn cast(&self) -> BTreeMap<String, Role> {
        self.outcome.as_ref().map(Outcome::cast).unwrap_or_default()
    }

    pub fn truth(&self) -> Truth {
        Truth { cast: self.cast(), rules: self.rules.clone() }
    }

    pub(super) fn add(&mut self, call: ViewedCall, keep: impl FnOnce(ViewedCall) -> Kept) {
        self.strategy.clone_from(&call.record.strategy);
        self.version.clone_from(&call.record.strategy_version);
        self.calls.push(keep(call));
    }

    pub(super) fn new(game: GameId, first: &ViewedCall) -> SeatGame<Kept> {
        SeatGame {
            game,
            seat: None,
            role: None,
            strategy: first.record.strategy.clone(),
            version: String::new(),
            started: first.record.time,
            view: first.view.clone(),
            outcome: None,
            calls: Vec::new(),
            rules: first.rules.clone(),
            day: 0,
            last_called: first.record.time,
        }
    }

    /// `None` if the call cannot be this seat's next. What a call leaves out may be anything.
    pub(super) fn likeness(&self, call: &ViewedCall) -> Option<Likeness> {
        let ours = self.game.given.as_ref();
        let theirs = call.given_id();
        let is_same_seat = agree(ours, theirs)
            && (ours.is_some() == theirs.is_some() || call.is_result())
            && agree(self.seat.as_ref(), call.view.me.as_ref())
            && agree(self.role, call.view.role);
        if !is_same_seat {
            return None;
        }
        let has_same_id = ours.is_some() && theirs.is_some();
        // A call is recorded when it ends, so a slow one may come after the next.
        let was_slow = has_same_id && call.record.time < self.last_called;
        let carries_on = self.is_carried_on_by(call);
        if !was_slow && (self.is_ahead_of(call) || !has_same_id && !carries_on) {
            return None;
        }
        Some(Likeness {
            is_same_strategy: self.strategy == call.record.strategy,
            carries_on,
            shared_talks: if has_same_id { 0 } else { self.view.talks.len() },
        })
    }

    /// Whether the call is from an earlier point in a game than this one has reached, and so from another game.
    fn is_ahead_of(&self, call: &ViewedCall) -> bool {
        let view = &call.view;
        let is_undated_result = view.day == 0 && call.is_result();
        let has_less_talk = view.day == self.day
            && call.record.tool == Tool::Speak.name()
            && self.talk_of_the_day(view).len() < self.talk_of_the_day(&self.view).len();
        view.day < self.day && !is_undated_result || has_less_talk
    }

    /// Some game masters send only the day's talk, so it is the talk of one day that must carry on.
    fn is_carried_on_by(&self, call: &ViewedCall) -> bool {
        let view = &call.view;
        let talk = self.talk_of_the_day(view);
        let has_moved_on = talk.is_empty() && (view.day > self.day || call.is_result());
        player_names(view).is_subset(&player_names(&self.view))
            && (self.view.allies == view.allies || call.is_result())
            && (talk.starts_with(&self.talk_of_the_day(&self.view)) || has_moved_on)
    }

    fn talk_of_the_day<'v>(&self, view: &'v View) -> Vec<&'v Talk> {
        view.talks.iter().filter(|talk| talk.day == self.day).collect()
    }

    /// Takes in what the call shows of the game.
    pub(super) fn learn_from(&mut self, call: &ViewedCall) {
        let view = &call.view;
        self.seat = self.seat.take().or(view.me.clone());
        self.role = self.role.or(view.role);
        self.day = self.day.max(view.day);
        self.last_called = self.last_called.max(call.record.time);
        if call.is_result() {
            self.outcome = Some(view.outcome.clone().unwrap_or_default());
            let revealed = self.seat.as_ref().and_then(|me| self.cast().remove(me));
            self.role = self.role.or(revealed);
        }
        let first_day = |view: &View| view.talks.first().map(|talk| talk.day);
        if view.talks.len() >= self.view.talks.len() && !view.players.is_empty() {
            self.view = view.clone();
        } else if let Some(from) = first_day(view)
            && first_day(&self.view).is_some_and(|day| day < from)
        {
            let earlier = self.view.talks.iter().take_while(|talk| talk.day < from);
            self.view =
                Arc::new(View { talks: earlier.chain(&view.talks).cloned().collect(), ..View::clone(view) });
        }
    }
}

pub(super) fn player_names(view: &View) -> BTreeSet<String> {
    view.players.iter().map(|player| player.name.clone()).collect()
}

fn agree<T: PartialEq>(ours: Option<T>, theirs: Option<T>) -> bool {
    ours.zip(theirs).is_none_or(|(ours, theirs)| ours == theirs)
}
