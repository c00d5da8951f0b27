//! Reads a chat completion in any of the shapes that endpoints send.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Failure, FailureKind};

// Words of a `finish_reason`. One with none of these means that the reply was interrupted.
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "", "stop", "end", "eos", "eot", "complete", "completed", "finish", "finished", "done", "success", "normal", "null", "none", "tool", "function",
];
const CUT: &[&str] = &["length", "tokens"];
const FILTERED: &[&str] =
    &["safety", "refusal", "recitation", "prohibited", "blocklist", "sensitive", "guardrail"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Usage {
    pub prompt_tokens: u64,
    pub completion_tokens: u64,
    pub cached_tokens: u64,
}

impl Usage {
    pub fn total(&self) -> u64 {
        self.prompt_tokens.saturating_add(self.completion_tokens)
    }

    /// What an endpoint's reply says that it charged, if it says.
    pub fn read(reply: &Value) -> Option<Usage> {
        let count =
            |pointers: &[&str]| pointers.iter().find_map(|pointer| reply["usage"].pointer(pointer)?.as_u64());
        let prompt = count(&["/prompt_tokens", "/input_tokens"]);
        let total = count(&["/total_tokens"]);
        let prompt_tokens = prompt.or(total)?;
        // Some leave hidden reasoning out of the completion, but charge for it in the total.
        let completion = count(&["/completion_tokens", "/output_tokens"]).unwrap_or(0);
        Some(Usage {
            prompt_tokens,
            completion_tokens: completion.max(total.unwrap_or(0).saturating_sub(prompt_tokens)),
            cached_tokens: count(&["/prompt_tokens_details/cached_tokens", "/prompt_cache_hit_tokens"])
                .unwrap_or(0),
        })
    }
}

impl std::ops::Add for Usage {
    type Output = Usage;

    fn add(self, other: Usage) -> Usage {
        Usage {
            prompt_tokens: self.prompt_tokens.saturating_add(other.prompt_tokens),
            completion_tokens: self.completion_tokens.saturating_add(other.completion_tokens),
            cached_tokens: self.cached_tokens.saturating_add(other.cached_tokens),
        }
    }
}

impl std::iter::Sum for Usage {
    fn sum<I: Iterator<Item = Usage>>(all: I) -> Usage {
        all.fold(Usage::default(), |sum, one| sum + one)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Completion {
    /// The content alone. Reasoning fields and parts are never read.
    pub text: String,
    /// Whether the output cap ended it.
    pub is_cut: bool,
}

impl Completion {
    pub(super) fn read(reply: &Value) -> Result<Completion, Failure> {
        let choice = &reply["choices"][0];
        let message = &choice["message"];
        let is_answer = |part: &&Value| {
            matches!(part["type"].as_str(), None | Some("text" | "output_text")) && part["thought"] != true
        };
        let text = match &message["content"] {
            Value::String(text) => text.clone(),
            Value::Array(parts) => parts
                .iter()
                .filter(is_answer)
                .filter_map(|part| part.as_str().or(part["text"].as_str()))
                .collect(),
            _ => String::new(),
        };
        let refusal = message["refusal"].as_str().filter(|refusal| !refusal.is_empty());
        let finish = choice["finish_reason"].as_str().unwrap_or_default().to_lowercase();
        let says = |words: &[&str]| finish.split(['_', '-', ' ']).any(|word| words.contains(&word));
        match refusal {
            Some(refusal) => Err(Failure::new(FailureKind::Filtered, refusal)),
            None if says(FILTERED) || finish.starts_with("content_filter") => {
                Err(Failure::new(FailureKind::Filtered, &finish))
            }
            None if finish == "error" || !choice.is_object() => {
                Err(Failure::new(FailureKind::Garbled, &reply.to_string()))
            }
            None if says(CUT) => Ok(Completion { text, is_cut: true }),
            None if says(WHOLE) && !says(&["error", "malformed", "unexpected"]) => {
                Ok(Completion { text, is_cut: false })
            }
            None => Err(Failure::new(FailureKind::Interrupted, &finish)),
        }
    }
}
