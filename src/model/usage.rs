//! What a request cost, in tokens.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::text::estimate_tokens;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Usage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    /// Of the prompt: what was read from a cache, and what was written to one.
    pub cached_tokens: u64,
    #[serde(default, skip_serializing_if = "is_zero")]
    pub cache_write_tokens: u64,
}

/// What is known of a request's cost once it has ended.
#[derive(Clone, Copy)]
pub enum Bill {
    /// It was refused, or never reached the endpoint.
    Free,
    Reported(Usage),
    /// A reply came with no count, or with zeros. This is jinro's count of all its text, reasoning included.
    Unreported {
        reply_tokens: u64,
    },
    /// It was sent, and no whole reply came.
    Abandoned,
}

impl Bill {
    pub(super) fn read(reply: &Value, is_error: bool) -> Bill {
        let count =
            |pointers: &[&str]| pointers.iter().find_map(|pointer| reply["usage"].pointer(pointer)?.as_u64());
        let total = count(&["/total_tokens"]).unwrap_or(0);
        let prompt_tokens = count(&["/prompt_tokens", "/input_tokens"]).unwrap_or(total);
        // Some leave hidden reasoning out of the completion, but charge for it in the total.
        let completion_tokens = count(&["/completion_tokens", "/output_tokens"])
            .unwrap_or(0)
            .max(total.saturating_sub(prompt_tokens));
        if prompt_tokens > 0 {
            let of_prompt = |pointers| count(pointers).unwrap_or(0).min(prompt_tokens);
            Bill::Reported(Usage {
                prompt_tokens,
                completion_tokens,
                cached_tokens: of_prompt(&[
                    "/prompt_tokens_details/cached_tokens",
                    "/prompt_cache_hit_tokens",
                ]),
                cache_write_tokens: of_prompt(&["/prompt_tokens_details/cache_write_tokens"]),
            })
        } else if is_error {
            Bill::Free
        } else if let Some(message) = reply["choices"][0]["message"].as_object() {
            let written = message.iter().filter(|(name, _)| *name != "role").map(|(_, it)| tokens_in(it));
            Bill::Unreported { reply_tokens: completion_tokens.max(written.sum()) }
        } else {
            Bill::Abandoned
        }
    }
}

fn tokens_in(value: &Value) -> u64 {
    match value {
        Value::String(text) => estimate_tokens(text),
        Value::Array(items) => items.iter().map(tokens_in).sum(),
        Value::Object(fields) => fields.values().map(tokens_in).sum(),
        _ => 0,
    }
}

fn is_zero(tokens: &u64) -> bool {
    *tokens == 0
}

impl Usage {
    pub const fn of(prompt_tokens: u64, completion_tokens: u64) -> Usage {
        Usage { prompt_tokens, completion_tokens, cached_tokens: 0, cache_write_tokens: 0 }
    }

    pub fn total(&self) -> u64 {
        self.prompt_tokens.saturating_add(self.completion_tokens)
    }

    pub fn scaled(self, times: f64) -> Usage {
        self.with(self, |tokens, _| (tokens as f64 * times) as u64)
    }

    pub fn less(self, other: Usage) -> Usage {
        self.with(other, u64::saturating_sub)
    }

    fn with(self, other: Usage, join: impl Fn(u64, u64) -> u64) -> Usage {
        Usage {
            prompt_tokens: join(self.prompt_tokens, other.prompt_tokens),
            completion_tokens: join(self.completion_tokens, other.completion_tokens),
            cached_tokens: join(self.cached_tokens, other.cached_tokens),
            cache_write_tokens: join(self.cache_write_tokens, other.cache_write_tokens),
        }
    }
}

impl std::ops::Add for Usage {
    type Output = Usage;

    fn add(self, other: Usage) -> Usage {
        self.with(other, u64::saturating_add)
    }
}

impl std::iter::Sum for Usage {
    fn sum<I: Iterator<Item = Usage>>(all: I) -> Usage {
        all.fold(Usage::default(), |sum, one| sum + one)
    }
}
