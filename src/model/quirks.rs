//! What one model has shown that it refuses or needs, so that no request meets the same failure twice.

use std::collections::HashMap;

use serde_json::{Map, Value};

use super::failure::SYSTEM_ROLE;
use super::{Failure, FailureKind, breakpoints};

/// Room for hidden reasoning and a speech after it.
const AMPLE_TOKENS: u64 = 4096;
/// A model that has no answer within this many tokens is not paid for more.
const MOST_TOKENS: u64 = 65_536;
pub const TOKEN_LIMITS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

#[derive(Default)]
pub struct Quirks {
    /// By parameter: the value that was refused. An edited value is tried afresh.
    refused: HashMap<String, Value>,
    /// The token limit that an answer has been found to need.
    at_least: u64,
    /// The token limit that the account's credit pays for.
    at_most: Option<u64>,
    /// A reply ran out of room under the server's own limit, so one must be sent.
    needs_cap: bool,
    pub has_written_cache: bool,
    pub has_taken_breakpoints: bool,
}

/// The token limit of a request, before the purse has its say.
#[derive(Clone, Copy, Default)]
pub struct ReplyCap {
    pub sent: Option<u64>,
    /// What an answer has been found to need.
    pub at_least: u64,
}

impl Quirks {
    pub fn refuses(&self, name: &str) -> bool {
        self.refused.contains_key(name)
    }

    pub fn cap(&self, options: &Map<String, Value>) -> ReplyCap {
        let wanted = cap_in(options).or(self.needs_cap.then_some(0)).map(|cap| cap.max(self.at_least));
        ReplyCap { sent: wanted.into_iter().chain(self.at_most).min(), at_least: self.at_least }
    }

    /// The options with a token limit that is within `ceiling`, less what this model has refused. A refused token
    /// limit is tried under its other name.
    pub fn acceptable(&self, options: &Map<String, Value>, ceiling: Option<u64>) -> Map<String, Value> {
        let mut options = options.clone();
        if let Some(cap) = self.cap(&options).sent.into_iter().chain(ceiling).min() {
            let name = TOKEN_LIMITS.into_iter().find(|name| options.contains_key(*name));
            options.insert(name.unwrap_or(TOKEN_LIMITS[0]).to_owned(), cap.into());
        }
        let is_taken = |name: &str, value: &Value| {
            self.refused.get(name).is_none_or(|refused| refused != value && !is_fixed(name))
        };
        let accept = |(name, value): (&String, &Value)| {
            let synonyms: &[&str] = if TOKEN_LIMITS.contains(&name.as_str()) { &TOKEN_LIMITS } else { &[] };
            let mut names = [name.as_str()].into_iter().chain(synonyms.iter().copied());
            Some((names.find(|name| is_taken(name, value))?.to_owned(), value.clone()))
        };
        options.iter().filter_map(accept).collect()
    }

    /// Remembers what the next request must do differently. A failure that nothing would mend is told as such.
    /// `written` is how many tokens the reply took.
    pub fn learn_from(&mut self, failure: Failure, sent: &Map<String, Value>, written: u64) -> Failure {
        match (&failure.fault, cap_in(sent)) {
            (FailureKind::Parameter(name), _) => {
                let value = if is_fixed(name) { Value::Null } else { sent[name].clone() };
                self.refused.insert(name.clone(), value);
            }
            (FailureKind::CapTooLow, Some(sent)) if sent < self.at_most.unwrap_or(MOST_TOKENS) => {
                self.outgrow(sent)
            }
            (FailureKind::CapTooLow, None) if !self.needs_cap => {
                self.needs_cap = true;
                self.outgrow(written);
            }
            (FailureKind::CapTooLow, _) => return Failure { fault: FailureKind::NoRoom, ..failure },
            (&FailureKind::CapTooHigh(afforded), sent) if sent.is_none_or(|sent| sent > afforded) => {
                // Well under it, as the credit falls with each call.
                self.at_most = Some((afforded / 2).min(2 * AMPLE_TOKENS));
            }
            (FailureKind::CapTooHigh(_), _) => return Failure { fault: FailureKind::Quota, ..failure },
            _ => {}
        }
        failure
    }

    fn outgrow(&mut self, tokens: u64) {
        self.at_least = self.at_least.max(tokens.saturating_mul(4).clamp(AMPLE_TOKENS, MOST_TOKENS));
    }
}

pub fn cap_in(options: &Map<String, Value>) -> Option<u64> {
    TOKEN_LIMITS.iter().find_map(|name| options.get(*name)?.as_u64())
}

/// Whether refusing one value of this parameter means refusing them all.
fn is_fixed(name: &str) -> bool {
    ["response_format", SYSTEM_ROLE, breakpoints::FIELD].contains(&name) || TOKEN_LIMITS.contains(&name)
}
