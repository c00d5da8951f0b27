//! Messages for models that cache a prompt only up to a marked part of it.

use std::sync::LazyLock;

use regex::Regex;
use serde_json::{Value, json};

use super::Message;
use super::names::CACHING_AT_BREAKPOINTS;
use crate::text::regex;

pub const FIELD: &str = "prompt_cache_breakpoint";
/// The provider looks at the latest 80, of which one is its own and one is the system message's.
const MARKED_LINES: usize = 78;

pub fn are_needed_by(model: &str) -> bool {
    static MODELS: LazyLock<Regex> = LazyLock::new(|| regex(CACHING_AT_BREAKPOINTS));
    MODELS.is_match(model)
}

/// Each lasting line is a part of its own and is marked. Wherever the last request's history ended, this one then
/// has a mark too. The parts join to the very same text.
pub fn marked(message: &Message) -> Value {
    let Message { role, content, lasting_bytes } = message;
    let mut ends = Vec::new();
    if role == "system" {
        ends.push(content.len());
    } else {
        let mut start = 0;
        for line in content.split_inclusive('\n') {
            // Some endpoints refuse a part that is blank.
            if start < *lasting_bytes && !line.trim().is_empty() {
                ends.push(start + line.len());
            }
            start += line.len();
        }
    }
    if ends.is_empty() {
        return json!({"role": role, "content": content});
    }
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, &end) in ends.iter().enumerate() {
        let mut part = json!({"type": "text", "text": content[start..end]});
        if at + MARKED_LINES >= ends.len() {
            part[FIELD] = json!({"mode": "explicit"});
        }
        parts.push(part);
        start = end;
    }
    if start < content.len() {
        parts.push(json!({"type": "text", "text": content[start..]}));
    }
    json!({"role": role, "content": parts})
}
