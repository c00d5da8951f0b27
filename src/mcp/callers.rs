//! What is known of each caller: the calls that it waits for, and how long it has been seen to wait.

use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;
use rmcp::model::RequestId;
use tokio_util::sync::CancellationToken;

const MAX_CALLERS: NonZeroUsize = NonZeroUsize::new(64).unwrap();
const REMEMBERED_EXITS: usize = 32;
/// Nobody sets a time limit shorter than this.
const SHORTEST_WAIT: Duration = Duration::from_millis(500);
/// Two waits that differ by no more than this share are taken to show the same time limit.
const SAME_LIMIT_TOLERANCE: f64 = 0.15;
/// Once a caller's time limit is known, it is answered within this share of it.
const DEADLINE_SHARE: f64 = 0.85;
/// A caller that has been away this long starts afresh, as its limit may have been changed.
const ABSENCE: Duration = Duration::from_secs(3600);

/// `None` over stdio.
pub type CallerAddress = Option<IpAddr>;

pub struct Callers(Mutex<LruCache<CallerAddress, Caller>>);

#[derive(Default)]
struct Caller {
    waiting: Vec<Waiting>,
    patience: Patience,
}

struct Waiting {
    id: RequestId,
    left: CancellationToken,
    /// A cancellation has come with this id, which other calls may share.
    may_be_cancelled: bool,
}

impl Default for Callers {
    fn default() -> Callers {
        Callers(Mutex::new(LruCache::sparse(MAX_CALLERS)))
    }
}

impl Callers {
    fn with<T>(&self, address: CallerAddress, change: impl FnOnce(&mut Caller) -> T) -> T {
        change(self.0.lock().get_or_insert_mut(address, Caller::default))
    }

    /// Notes a call, and gives the time within which to answer it, if the caller is known to leave.
    pub fn begin(&self, address: CallerAddress, id: RequestId, left: CancellationToken) -> Option<Duration> {
        self.with(address, |caller| {
            caller.waiting.push(Waiting { id, left, may_be_cancelled: false });
            caller.patience.limit(Instant::now())
        })
    }

    /// Notes the end of a call. Gives the caller's time limit if this call has revealed a new one.
    pub fn end(
        &self,
        address: CallerAddress,
        left: &CancellationToken,
        waited: Duration,
    ) -> Option<Duration> {
        self.with(address, |caller| {
            caller.waiting.retain(|waiting| waiting.left != *left);
            if left.is_cancelled() {
                return caller.patience.left_after(waited, Instant::now());
            }
            caller.patience.stayed_for(waited);
            None
        })
    }

    /// With no sessions, several clients at one address may use the same id. Their calls are stopped only
    /// once there are as many cancellations as calls.
    pub fn cancel(&self, address: CallerAddress, id: &RequestId) {
        self.with(address, |caller| {
            let mut calls: Vec<_> = caller.waiting.iter_mut().filter(|waiting| waiting.id == *id).collect();
            if let Some(next) = calls.iter_mut().find(|waiting| !waiting.may_be_cancelled) {
                next.may_be_cancelled = true;
            }
            if calls.iter().all(|waiting| waiting.may_be_cancelled) {
                calls.iter().for_each(|waiting| waiting.left.cancel());
            }
        });
    }
}

/// Infers a caller's time limit: it has one if it twice gives up after about the same wait.
#[derive(Default)]
struct Patience {
    exits: Vec<CallerExit>,
    known_limit: Option<Duration>,
    last_seen: Option<Instant>,
}

/// An occasion on which the caller stopped waiting for an answer.
struct CallerExit {
    at: Instant,
    waited: Duration,
}

impl Patience {
    fn limit(&mut self, now: Instant) -> Option<Duration> {
        if self.last_seen.is_some_and(|then| now - then > ABSENCE) {
            *self = Patience::default();
        }
        self.last_seen = Some(now);
        self.known_limit.map(|limit| limit.mul_f64(DEADLINE_SHARE))
    }

    fn stayed_for(&mut self, waited: Duration) {
        self.exits.retain(|exit| exit.waited > waited);
    }

    fn left_after(&mut self, waited: Duration, now: Instant) -> Option<Duration> {
        // Calls that are all dropped at one moment show a crash, and not a limit.
        let is_repeat = |exit: &&CallerExit| {
            now - exit.at > waited / 4 && exit.waited.abs_diff(waited) <= waited.mul_f64(SAME_LIMIT_TOLERANCE)
        };
        let limit = self.exits.iter().find(is_repeat).map(|exit| exit.waited.min(waited));
        if waited >= SHORTEST_WAIT {
            self.exits.insert(0, CallerExit { at: now, waited });
            self.exits.truncate(REMEMBERED_EXITS);
        }
        let limit = limit?;
        if self.known_limit.is_some_and(|known| limit >= known.mul_f64(DEADLINE_SHARE)) {
            return None;
        }
        self.known_limit = Some(limit);
        Some(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The limit in seconds after exits at these times, each after this many seconds.
    fn limit_after(exits: &[(u64, u64)], asked_at: u64) -> Option<u64> {
        let start = Instant::now();
        let mut patience = Patience::default();
        patience.limit(start);
        for &(at, waited) in exits {
            patience.left_after(Duration::from_secs(waited), start + Duration::from_secs(at));
        }
        patience.limit(start + Duration::from_secs(asked_at)).map(|limit| limit.as_secs())
    }

    #[test]
    fn only_the_same_wait_on_two_occasions_is_a_limit() {
        assert_eq!(limit_after(&[(20, 20), (50, 21)], 60), Some(17));
        assert_eq!(limit_after(&[(20, 20), (20, 20), (21, 20)], 60), None);
        assert_eq!(limit_after(&[(20, 20), (50, 8)], 60), None);
        assert_eq!(limit_after(&[(20, 20), (50, 20)], 4000), None);
    }

    #[test]
    fn one_cancellation_does_not_end_two_calls_of_the_same_id() {
        let callers = Callers::default();
        let id = RequestId::Number(1);
        let calls = [CancellationToken::new(), CancellationToken::new()];
        for left in &calls {
            callers.begin(None, id.clone(), left.clone());
        }
        callers.cancel(None, &id);
        assert!(!calls.iter().any(CancellationToken::is_cancelled));
        callers.cancel(None, &id);
        assert!(calls.iter().all(CancellationToken::is_cancelled));
    }
}
