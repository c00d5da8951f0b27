//! Opens JSON that a game master sent inside a string, but never JSON that a player spoke.

use std::borrow::Cow;

use serde_json::Value;

use super::keys::{CallKey, Topic};
use super::slot::Slot;

/// Strings within strings are opened this many times, which bounds the depth of the result.
const MAX_LAYERS: usize = 2;

/// The object or the list that `text` holds.
pub fn embedded(text: &str) -> Option<Value> {
    looks_packed(text).then(|| serde_json::from_str(text).ok()).flatten()
}

pub fn unpack(value: &Value) -> Cow<'_, Value> {
    if !holds_packed_text(value) {
        return Cow::Borrowed(value);
    }
    let mut opened = value.clone();
    open(&mut opened, Within::Root, MAX_LAYERS);
    Cow::Owned(opened)
}

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Root,
    State,
    /// A list or a map of talk, whose strings may be anyone's words.
    Talk,
}

fn open(value: &mut Value, within: Within, layers: usize) {
    match value {
        Value::String(text) if layers > 0 => {
            if let Some(inner) = embedded(text) {
                *value = inner;
                open(value, within, layers - 1);
            }
        }
        Value::Array(items) => {
            let is_packed_list = items.iter().all(|item| item.as_str().is_some_and(looks_packed));
            for item in items.iter_mut().filter(|item| is_packed_list || !item.is_string()) {
                open(item, if within == Within::Root { Within::State } else { within }, layers);
            }
        }
        Value::Object(fields) if within != Within::Talk => {
            let has_speaker = fields.keys().any(|key| CallKey::new(key).fills(Slot::Speaker));
            for (key, field) in fields {
                if CallKey::new(key).fills(Slot::Text)
                    && field.is_string()
                    && (within == Within::State || has_speaker)
                {
                    continue;
                }
                let is_talk = !CallKey::new(key).fills(Slot::Text)
                    && matches!(
                        CallKey::new(key).topic(),
                        Some(Topic::Talks | Topic::LastWords | Topic::Whispers)
                    );
                open(field, if is_talk { Within::Talk } else { Within::State }, layers);
            }
        }
        _ => {}
    }
}

fn looks_packed(text: &str) -> bool {
    let text = text.trim();
    text.starts_with(['{', '[']) && text.ends_with(['}', ']'])
}

fn holds_packed_text(value: &Value) -> bool {
    match value {
        Value::String(text) => looks_packed(text),
        Value::Array(items) => items.iter().any(holds_packed_text),
        Value::Object(fields) => fields.values().any(holds_packed_text),
        _ => false,
    }
}
