//! When to speak in a freeform phase, where nobody is asked.

use std::time::{Duration, Instant};

use crate::aiwolf::chronicle::Channel;

/// After its own speech, a seat waits for another's, but no longer than this.
const PATIENCE: Duration = Duration::from_secs(3);
/// A frame that arrives after the phase would be taken for the vote, so the last tenth is left unused.
const USABLE_SHARE: f64 = 0.9;

pub struct Floor {
    pub channel: Channel,
    turns_left: usize,
    has_skipped: bool,
    closes: Option<Instant>,
    /// When to speak next. `None` while an answer is under way, and when all is said.
    pub next: Option<Instant>,
}

impl Floor {
    pub fn open(channel: Channel, turns: usize, duration: Option<Duration>, now: Instant) -> Floor {
        let closes = duration.and_then(|duration| now.checked_add(duration.mul_f64(USABLE_SHARE)));
        Floor { channel, turns_left: turns, has_skipped: false, closes, next: (turns > 0).then_some(now) }
    }

    pub fn turns_left(&self) -> usize {
        self.turns_left
    }

    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.closes.map(|closes| closes.saturating_duration_since(now))
    }

    pub fn heard_another(&mut self, now: Instant) {
        self.next = self.next.map(|_| now);
    }

    pub fn spend_turn(&mut self, is_skipped: bool, now: Instant) {
        self.turns_left = self.turns_left.saturating_sub(1);
        self.has_skipped |= is_skipped;
        let share = self.time_left(now).map(|left| left.div_f64(self.turns_left as f64 + 1.0));
        let pause = share.map_or(PATIENCE, |share| share.min(PATIENCE));
        // The server does not count a turn that was passed in silence, and waits to hear `Over`.
        self.next = (self.turns_left > 0 || self.has_skipped).then(|| now + pause);
    }
}
