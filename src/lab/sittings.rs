//! Gathers recorded calls into sittings: one seat in one game.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use chrono::{DateTime, Local};

use crate::player::CallRecord;
use crate::records::Selection;
use crate::strategy::Strategy;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{Outcome, View};
use crate::werewolf::view_of;

/// A seat_game that has had no call for this many seat_games of others is taken to be over.
const MOST_OPEN: usize = 600;
/// The game id of `doctor`'s test call.
pub const DOCTORS_GAME: &str = "jinro-doctor";

/// `Kept` is what is wanted of each call, since whole records would not fit in memory.
pub struct SeatGame<Kept> {
    /// The game master's id, or where it gives none, the id of the first call.
    pub id: String,
    pub seat: Option<String>,
    pub role: Option<Role>,
    pub strategy: String,
    /// The version that answered last.
    pub version: String,
    pub started: DateTime<Local>,
    /// The view that told the most.
    pub view: Arc<View>,
    pub outcome: Option<Outcome>,
    pub calls: Vec<Kept>,
    has_id: bool,
    day: u32,
}

impl<Kept> SeatGame<Kept> {
    /// The roles that the result revealed, if one came.
    pub fn cast(&self) -> BTreeMap<String, Role> {
        self.outcome.as_ref().map(Outcome::cast).unwrap_or_default()
    }

    fn open(record: &CallRecord, view: &Arc<View>) -> SeatGame<Kept> {
        let id = record.game.clone().or(view.game_id.clone());
        SeatGame {
            has_id: id.is_some(),
            id: id.unwrap_or_else(|| record.id.clone()),
            seat: None,
            role: None,
            strategy: record.strategy.clone(),
            version: String::new(),
            started: record.time,
            view: view.clone(),
            outcome: None,
            calls: Vec::new(),
            day: 0,
        }
    }

    /// How well a call fits as this seat_game's next. `None` if it cannot be. What a call leaves out may be anything.
    fn fit(&self, record: &CallRecord, view: &View) -> Option<(bool, usize)> {
        let agree =
            |ours: Option<&String>, theirs: Option<&String>| ours.zip(theirs).is_none_or(|(a, b)| a == b);
        let is_result = record.tool == Tool::Result.name();
        let id = record.game.as_ref().or(view.game_id.as_ref());
        let known = &self.view;
        let is_same_seat = agree(self.has_id.then_some(&self.id), id)
            && (self.has_id == id.is_some() || is_result)
            && agree(self.seat.as_ref(), view.me.as_ref())
            && self.role.zip(view.role).is_none_or(|(a, b)| a == b)
            && (view.day >= self.day || view.day == 0 && is_result);
        // Some game masters send only the day's talk, so it is the talk of one day that must carry on.
        let today =
            |view: &View| view.talks.iter().filter(|it| it.day == self.day).cloned().collect::<Vec<_>>();
        let carries_on = || {
            let (before, now) = (today(known), today(view));
            let names = |view: &View| view.players.iter().map(|it| it.name.clone()).collect::<BTreeSet<_>>();
            names(view).is_subset(&names(known))
                && (known.allies == view.allies || is_result)
                && (now.starts_with(&before) || now.is_empty() && (view.day > self.day || is_result))
        };
        let is_its_own = self.has_id && id.is_some() || carries_on();
        (is_same_seat && is_its_own).then_some((self.strategy == record.strategy, known.talks.len()))
    }

    fn take(&mut self, record: &CallRecord, view: &Arc<View>) {
        self.seat = self.seat.take().or(view.me.clone());
        self.role = self.role.or(view.role);
        self.version.clone_from(&record.strategy_version);
        self.day = self.day.max(view.day);
        if record.tool == Tool::Result.name() {
            self.outcome = Some(view.outcome.clone().unwrap_or_default());
            let revealed = self.seat.as_ref().and_then(|me| self.cast().remove(me));
            self.role = self.role.or(revealed);
        }
        if view.talks.len() >= self.view.talks.len() && !view.players.is_empty() {
            self.view = view.clone();
        } else if view
            .talks
            .first()
            .is_some_and(|first| self.view.talks.first().is_some_and(|old| old.day < first.day))
        {
            let earlier = self.view.talks.iter().take_while(|it| it.day < view.talks[0].day);
            self.view =
                Arc::new(View { talks: earlier.chain(&view.talks).cloned().collect(), ..View::clone(view) });
        }
    }
}

/// Gives each seat_game to `finish` as it ends. `reader` lends its `input:` lines.
pub fn gather<Kept>(
    selection: &Selection,
    reader: Option<&Strategy>,
    mut keep: impl FnMut(CallRecord, Arc<View>) -> Kept,
    mut finish: impl FnMut(SeatGame<Kept>),
) -> Result<()> {
    let mut open: Vec<SeatGame<Kept>> = Vec::new();
    selection.each(|record| {
        if record.game.as_deref() == Some(DOCTORS_GAME)
            || Tool::named(&record.tool).is_none()
            || record.arguments.is_null()
        {
            return Ok(());
        }
        let inputs = reader.map(|it| it.evaluate_inputs(&record.arguments)).unwrap_or_default();
        let view = Arc::new(view_of(&record.tool, &record.arguments, &inputs));
        let fits =
            open.iter().enumerate().filter_map(|(at, seat_game)| Some((seat_game.fit(&record, &view)?, at)));
        let mut seat_game = match fits.max() {
            Some((_, at)) => open.remove(at),
            None => SeatGame::open(&record, &view),
        };
        seat_game.take(&record, &view);
        seat_game.calls.push(keep(record, view));
        if seat_game.outcome.is_some() {
            finish(seat_game);
        } else {
            open.push(seat_game);
            open.drain(..open.len().saturating_sub(MOST_OPEN)).for_each(&mut finish);
        }
        Ok(())
    })?;
    open.into_iter().for_each(finish);
    Ok(())
}
