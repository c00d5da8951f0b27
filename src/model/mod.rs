//! The OpenAI-compatible client: one request, its reply, its kind of failure.

mod client;

mod endpoint;
mod failure;
mod names;
mod reply;

pub use client::{Client, Exchange, TOKEN_LIMITS, install_crypto, is_loopback};
pub use endpoint::{Endpoint, ModelSpec};
pub use failure::{Failure, FailureKind, Retry};
pub use names::OFFERED_MODEL;
pub use reply::{Completion, Usage};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Message {
    pub role: String,
    pub content: String,
}
