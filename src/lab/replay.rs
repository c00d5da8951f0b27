//! Asks recorded calls again, each with the memory that it first had.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use futures::{Stream, StreamExt, stream};
use itertools::Itertools;

use super::drill::ScoredAnswer;
use super::drill::judge::marks;
use super::sittings::gather;
use crate::player::{CallRecord, Player, Source};
use crate::records::{Filter, Selection};
use crate::strategy::{Setup, Strategy};
use crate::werewolf::role::Role;
use crate::werewolf::view_of;

/// Few enough for a provider's rate limit.
const AT_ONCE: usize = 4;

pub struct Replayed {
    pub before: CallRecord,
    pub now: Arc<CallRecord>,
    /// Of both answers, as a drill gives them, where the roles are known.
    pub marks: Option<Vec<ScoredAnswer>>,
}

#[derive(Default)]
pub struct Totals {
    pub calls: usize,
    pub changed: usize,
    pub tokens: u64,
}

/// By call id: every player's role, where its game's result revealed them.
pub type Casts = HashMap<String, Arc<BTreeMap<String, Role>>>;

/// Looks in `records` for the games of `calls`.
pub fn casts(calls: &[CallRecord], mut records: Selection, reader: &Strategy) -> Casts {
    let mut casts = Casts::new();
    records.on_skip = &drop;
    for game in calls.iter().map(|call| call.game.clone()).unique() {
        records.filter = Filter { game, ..Filter::default() };
        // A game that cannot be read again only goes unmarked.
        let _ = gather(
            &records,
            Some(reader),
            |record, _| record.id,
            |seat_game| {
                let cast = Arc::new(seat_game.cast());
                casts.extend(seat_game.calls.into_iter().map(|id| (id, cast.clone())));
            },
        );
    }
    casts
}

/// In the order given, each as soon as it is in. A call that took no answer is not asked.
pub fn replay(player: &Arc<Player>, calls: Vec<CallRecord>, casts: &Casts) -> impl Stream<Item = Replayed> {
    let answered = calls.into_iter().filter(|call| call.source != Source::None);
    let ask = move |before: CallRecord| async move {
        let now = player.answer(before.request()).await;
        let Setup { strategy, settings, .. } = player.live().setup();
        let view =
            Arc::new(view_of(&before.tool, &before.arguments, &strategy.evaluate_inputs(&before.arguments)));
        let marks = casts.get(&before.id).and_then(|cast| marks([&before, &now], view, cast, &settings));
        Replayed { before, now, marks }
    };
    stream::iter(answered).map(ask).buffered(AT_ONCE)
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
        self.tokens = self.tokens.saturating_add(replayed.now.usage.total());
    }
}
