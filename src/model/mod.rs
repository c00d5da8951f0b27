//! The OpenAI-compatible client: one request, its reply, its kind of failure, and the purse that pays for it.

mod breakpoints;
mod client;
mod endpoint;
mod failure;
mod names;
pub mod purse;
mod quirks;
mod reply;
mod transport;
mod trust;
mod usage;

pub use client::{Client, Exchange};
pub use endpoint::{Endpoint, ModelSpec};
pub use failure::{Failure, FailureKind, Retry};
pub use names::OFFERED_MODEL;
pub use quirks::{ReplyCap, TOKEN_LIMITS};
pub use reply::{Completion, GATEWAY_ERROR, is_gateway_error};
use serde::{Deserialize, Serialize};
pub use transport::{Transport, install_crypto, is_loopback};
pub use usage::{Bill, Usage};

use crate::text::estimate_tokens;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub role: String,
    pub content: String,
    /// How much of its start the next request is expected to repeat.
    #[serde(skip)]
    pub lasting_bytes: usize,
}

impl Message {
    pub fn new(role: &str, content: String) -> Message {
        Message { role: role.to_owned(), content, lasting_bytes: 0 }
    }
}

/// By jinro's own count.
pub fn prompt_tokens(messages: &[Message]) -> u64 {
    messages.iter().map(|message| estimate_tokens(&message.content)).sum()
}
