//! When to speak in a freeform phase, where nobody is asked.

use std::time::{Duration, Instant};

use crate::aiwolf::chronicle::Channel;

/// A phase ends when everyone has used their turns, which in contests takes about this long.
const USUAL_LENGTH: Duration = Duration::from_secs(100);
/// A frame that arrives after the phase would be taken for the vote, so the last tenth is left unused.
const USABLE_SHARE: f64 = 0.9;

/// A seat's turns are spread evenly over the phase. When it is addressed, it may take one turn early.
pub struct Floor {
    pub channel: Channel,
    turns_left: usize,
    has_skipped: bool,
    closes: Option<Instant>,
    interval: Duration,
    /// When the next turn is due, if nobody calls for it sooner.
    due: Instant,
    is_addressed: bool,
    /// When to speak next. `None` while an answer is under way, and when all is said.
    pub next: Option<Instant>,
}

impl Floor {
    pub fn open(channel: Channel, turns: usize, duration: Option<Duration>, now: Instant) -> Floor {
        let usable = duration.map(|duration| duration.mul_f64(USABLE_SHARE));
        Floor {
            channel,
            turns_left: turns,
            has_skipped: false,
            closes: usable.and_then(|usable| now.checked_add(usable)),
            interval: usable.unwrap_or(USUAL_LENGTH).min(USUAL_LENGTH).div_f64(turns.max(1) as f64),
            due: now,
            is_addressed: false,
            next: (turns > 0).then_some(now),
        }
    }

    pub fn turns_left(&self) -> usize {
        self.turns_left
    }

    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        self.closes.map(|closes| closes.saturating_duration_since(now))
    }

    pub fn was_addressed(&mut self, now: Instant) {
        self.is_addressed = true;
        if self.next.is_some() {
            self.plan(now);
        }
    }

    pub fn begin_turn(&mut self) {
        self.next = None;
        self.is_addressed = false;
    }

    pub fn spend_turn(&mut self, is_skipped: bool, now: Instant) {
        self.turns_left = self.turns_left.saturating_sub(1);
        self.has_skipped |= is_skipped;
        self.due += self.interval;
        self.plan(now);
    }

    fn plan(&mut self, now: Instant) {
        self.next = match self.turns_left {
            // The server does not count a turn that was passed in silence, and waits to hear `Over`.
            0 => self.has_skipped.then_some(now),
            _ if self.is_addressed => Some(now.max(self.due.checked_sub(self.interval).unwrap_or(now))),
            _ => Some(now.max(self.due)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The seconds at which four turns are taken in a phase of ten minutes.
    fn turns(is_addressed: bool) -> Vec<u64> {
        let start = Instant::now();
        let mut floor = Floor::open(Channel::Talk, 4, Some(Duration::from_secs(600)), start);
        let mut times = Vec::new();
        while let Some(now) = floor.next {
            times.push((now - start).as_secs());
            floor.begin_turn();
            floor.spend_turn(false, now);
            if is_addressed {
                floor.was_addressed(now);
            }
        }
        times
    }

    #[test]
    fn turns_last_through_the_phase_however_often_the_seat_is_addressed() {
        assert_eq!(turns(false), [0, 25, 50, 75]);
        assert_eq!(turns(true), [0, 0, 25, 50]);
    }
}
