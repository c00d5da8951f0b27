//! Asks recorded calls again, each with the memory that it first had.

use std::collections::HashMap;
use std::sync::Arc;

use futures::{Stream, StreamExt, stream};
use itertools::Itertools;

use super::drill::ScoredAnswer;
use super::drill::judge::scores;
use super::estimate::Quote;
use crate::authoring::preview;
use crate::model::purse::{Account, Allowance, Tab};
use crate::player::{CallRecord, Player, Source};
use crate::records::{Filter, SeatGame, Selection, view_at};
use crate::strategy::{Setup, Strategy};
use crate::werewolf::Werewolf;
use crate::werewolf::table::playout::Truth;

/// Few enough for a provider's rate limit.
const AT_ONCE: usize = 4;

pub struct Replayed {
    pub before: CallRecord,
    pub now: Arc<CallRecord>,
    /// Of both answers, as a drill gives them, where the roles are known.
    pub scores: Option<Vec<ScoredAnswer>>,
}

#[derive(Default)]
pub struct Totals {
    pub calls: usize,
    pub changed: usize,
}

/// By call id.
pub type Truths = HashMap<String, Arc<Truth>>;

/// Looks in `records` for the games of `calls`.
pub fn truths(calls: &[CallRecord], mut records: Selection, reader: &Strategy) -> Truths {
    let mut truths = Truths::new();
    records.on_skip = &drop;
    for game in calls.iter().map(|call| call.game.clone()).unique() {
        records.filter = Filter { game, ..Filter::default() };
        let note = |seat_game: SeatGame<String>| {
            let truth = Arc::new(seat_game.truth());
            truths.extend(seat_game.calls.into_iter().map(|id| (id, truth.clone())));
        };
        // If a game cannot be read, its answers are still replayed, with no score.
        let _ = records.seat_games(Some(reader), |call| call.record.id, note);
    }
    truths
}

pub fn quote(player: &Player, calls: &[CallRecord]) -> Quote {
    let Setup { strategy, settings, .. } = player.live().setup();
    let answered = calls.iter().filter(|call| call.source != Source::None);
    let previews = answered.filter_map(|call| preview(&Werewolf, &strategy, call.request()).ok());
    let forecast = previews.map(|it| player.purse().forecast(&it.purchases(&settings, false))).sum();
    Quote::new(forecast, Allowance::default(), player)
}

/// In the order given, each as soon as it is in. A call that took no answer is not asked, nor any once `account` halts.
pub fn replay(
    player: &Arc<Player>,
    calls: Vec<CallRecord>,
    truths: &Truths,
    account: &Arc<Account>,
) -> impl Stream<Item = Replayed> {
    let answered =
        calls.into_iter().filter(|call| call.source != Source::None).take_while(|_| account.halt().is_none());
    let ask = move |before: CallRecord| async move {
        let tab = Tab::alone(account);
        let now = player.answer(before.request().charged_to(&tab)).await;
        if !tab.close() {
            return None;
        }
        let Setup { strategy, settings, .. } = player.live().setup();
        let view = view_at(&before, Some(&strategy));
        let scores = truths.get(&before.id).and_then(|truth| scores([&before, &now], view, truth, &settings));
        Some(Replayed { before, now, scores })
    };
    stream::iter(answered).map(ask).buffered(AT_ONCE).filter_map(std::future::ready)
}

impl Replayed {
    pub fn is_changed(&self) -> bool {
        self.before.answer != self.now.answer
    }
}

impl Totals {
    pub fn add(&mut self, replayed: &Replayed) {
        self.calls += 1;
        self.changed += usize::from(replayed.is_changed());
    }
}
