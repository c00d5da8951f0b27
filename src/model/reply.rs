//! Reads a chat completion in any of the shapes that endpoints send.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::{Failure, FailureKind};
use crate::text::{excerpt, fold, regex};

// Words of a `finish_reason`. One with none of these means that the reply was interrupted.
#[rustfmt::skip]
const WHOLE: &[&str] = &[
    "", "stop", "end", "eos", "eot", "complete", "completed", "finish", "finished", "done", "success", "normal", "null", "none", "tool", "function",
];
const CUT: &[&str] = &["length", "tokens"];
const FILTERED: &[&str] =
    &["safety", "refusal", "recitation", "prohibited", "blocklist", "sensitive", "guardrail"];

/// How a gateway's error starts when it comes as content, in folded text.
pub const GATEWAY_ERROR: &str = r"\[?(?:api |http )?(?:error|エラー)(?:[:\]]| code| ?\d{3})|(?:http )?(?:\d{3}:? )?(?:internal server error|bad gateway|service unavailable|gateway time|too many requests|rate limit)|traceback \(most|<!doctype|<html";

pub fn is_gateway_error(content: &str) -> bool {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| regex(&format!("^(?:{GATEWAY_ERROR})")));
    ERROR.is_match(&fold(&excerpt(content.trim(), 60)))
}

#[derive(Clone, Debug, Default)]
pub struct Completion {
    /// The content alone. Reasoning fields and parts are never read.
    pub text: String,
    /// Whether the output cap ended it.
    pub is_cut: bool,
}

impl Completion {
    /// Whether it holds nothing, or reasoning that never ended.
    pub(super) fn is_only_thought(&self) -> bool {
        let text = self.text.trim();
        text.is_empty() || text.starts_with("<think>") && !text.contains("</think>")
    }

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
