//! What to try next, given what has failed. No clock and no network: times come in as values.

use std::time::Duration;

use serde_json::{Map, Value};
use tokio::time::Instant;

use crate::game::Turn;
use crate::model::{Endpoint, Failure, FailureKind, Retry, TOKEN_LIMITS};

const FIRST_BACKOFF: Duration = Duration::from_millis(200);
/// The backup is tried once the model before it would keep us waiting longer than this.
const PATIENCE: Duration = Duration::from_millis(1200);
/// For temporary failures. The waits between them come to about 12 s.
const MAX_RETRIES: u32 = 6;
const MAX_DOUBLINGS: u32 = 5;
/// With less than this left, an endpoint that has long been busy is given up.
const LAST_CALL: Duration = Duration::from_secs(3);
const MAX_UNREACHABLE_RETRIES: u32 = 3;
const MAX_UNUSABLE_REPLIES: u32 = 3;
const MAX_REFUSED_PARAMETERS: u32 = 12;

/// One model, and how it has fared in this question.
pub struct Lane {
    pub endpoint: Endpoint,
    pub options: Map<String, Value>,
    pub shrink: u32,
    /// Whether a reply could not be used, so that the next request asks more firmly.
    pub is_retry: bool,
    pub takes_schema: bool,
    /// When it may be asked again. `None` once that is pointless.
    ready: Option<Instant>,
    retries: u32,
    unusable: u32,
    refusals: u32,
}

impl Lane {
    pub fn new(endpoint: Endpoint, now: Instant) -> Lane {
        let options = endpoint.options.clone();
        Lane {
            endpoint,
            options,
            shrink: 0,
            is_retry: false,
            takes_schema: true,
            ready: Some(now),
            retries: 0,
            unusable: 0,
            refusals: 0,
        }
    }

    pub fn close(&mut self) {
        self.ready = None;
    }

    /// `left` is the time to the deadline.
    pub fn failed(&mut self, failure: &Failure, had_schema: bool, now: Instant, left: Duration) {
        let goes_on = match failure.fault {
            FailureKind::Overflow | FailureKind::Filtered => {
                self.shrink += 1;
                self.shrink <= Turn::SMALLEST
            }
            _ if failure.is_mended_by_client() => {
                self.refusals += 1;
                self.refusals <= MAX_REFUSED_PARAMETERS
            }
            // Not every endpoint says that it is the schema that it dislikes.
            FailureKind::Refused if had_schema => std::mem::take(&mut self.takes_schema),
            _ if failure.is_lasting() => false,
            _ => {
                let says_later = failure.retry != Retry::Unsaid;
                self.takes_schema &= !had_schema || says_later || self.retries == 0;
                let backoff = (FIRST_BACKOFF * 2u32.pow(self.retries.min(MAX_DOUBLINGS))).min(left / 4);
                let wait = match failure.retry {
                    Retry::After(asked) => asked.max(backoff),
                    Retry::Later | Retry::Unsaid => backoff,
                };
                self.ready = self.ready.map(|ready| ready.max(now + wait));
                self.retries += 1;
                let limit = if failure.fault == FailureKind::Unreachable {
                    MAX_UNREACHABLE_RETRIES
                } else {
                    MAX_RETRIES
                };
                // An endpoint that says "later" is asked for as long as there is time.
                wait < left && (self.retries <= limit || says_later && left > LAST_CALL)
            }
        };
        if !goes_on {
            self.close();
        }
    }

    pub fn gave_unusable_reply(&mut self, was_cut: bool) {
        self.is_retry = true;
        self.unusable += 1;
        if self.unusable >= MAX_UNUSABLE_REPLIES {
            self.close();
        }
        if was_cut {
            // Hidden reasoning can use up a small cap before the answer starts.
            for name in TOKEN_LIMITS {
                if let Some(cap) = self.options.get_mut(name)
                    && let Some(tokens) = cap.as_u64()
                {
                    *cap = tokens.saturating_mul(4).into();
                }
            }
        }
    }
}

/// The lane to ask next, and when. One with a request already in flight comes last.
pub fn next(lanes: &[Lane], busy: &[usize], now: Instant, left: Duration) -> Option<(usize, Instant)> {
    let patience = PATIENCE.min(left / 8);
    let open = lanes.iter().enumerate().filter_map(|(index, lane)| Some((index, lane.ready?.max(now))));
    open.min_by_key(|&(index, ready)| {
        let in_flight = busy.iter().filter(|&&lane| lane == index).count();
        ready + patience * (index + 2 * in_flight) as u32
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Settings;

    /// The seconds of a 100 s deadline that go by before a lane that always fails so is given up.
    fn given_up_after(failure: &Failure) -> u64 {
        let url = [("OPENAI_BASE_URL".to_owned(), "http://127.0.0.1/v1".to_owned())];
        let endpoint =
            Endpoint::resolve(&Default::default(), &Settings::new("".into(), url.into(), [].into()));
        let start = Instant::now();
        let mut lane = Lane::new(endpoint.unwrap(), start);
        let mut now = start;
        while let Some(ready) = lane.ready {
            now = ready;
            lane.failed(failure, false, now, Duration::from_secs(100) - (now - start));
        }
        (now - start).as_secs()
    }

    #[test]
    fn only_an_endpoint_that_says_later_is_asked_until_the_deadline() {
        let broken = Failure::new(FailureKind::Busy, "");
        assert_eq!(given_up_after(&broken), 12);
        assert_eq!(given_up_after(&Failure { retry: Retry::Later, ..broken }), 97);
    }
}
