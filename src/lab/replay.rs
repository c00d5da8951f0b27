//! Asks recorded calls again, each with the memory that it first had.

use std::sync::Arc;

use futures::{Stream, StreamExt, stream};

use crate::player::{Player, Record, Source};

/// Few enough for a provider's rate limit.
const AT_ONCE: usize = 4;

pub struct Replayed {
    pub before: Record,
    pub now: Arc<Record>,
}

#[derive(Default)]
pub struct Totals {
    pub calls: usize,
    pub changed: usize,
    pub tokens: u64,
}

/// In the order given, each as soon as it is in. A call that took no answer is not asked.
pub fn replay(player: &Arc<Player>, calls: Vec<Record>) -> impl Stream<Item = Replayed> {
    let answered = calls.into_iter().filter(|call| call.source != Source::None);
    let ask =
        move |before: Record| async move { Replayed { now: player.answer(before.request()).await, before } };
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
