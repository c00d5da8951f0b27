//! A call's arguments, which hold other people's words, made safe to work on.

use serde_json::Value;

use super::reading::disarmed;

const MAX_NESTING: usize = 64;
/// Over twice the size of the last call of a long game.
const LARGE_BYTES: usize = 512 << 10;
/// What each JSON value adds to a call's size, beside its text.
const BYTES_A_VALUE: usize = 100;

/// Fails with the text of a tool error.
pub fn check_nesting(arguments: &Value) -> Result<(), String> {
    if is_deeper(arguments, MAX_NESTING) {
        return Err(tr!(
            "the arguments nest deeper than {MAX_NESTING} levels",
            "引数の入れ子が上限の {MAX_NESTING} 段を超えています"
        ));
    }
    Ok(())
}

fn is_deeper(value: &Value, levels: usize) -> bool {
    match value {
        Value::Array(items) => levels == 0 || items.iter().any(|item| is_deeper(item, levels - 1)),
        Value::Object(fields) => levels == 0 || fields.values().any(|field| is_deeper(field, levels - 1)),
        _ => false,
    }
}

/// Whether some text in it holds a tag such as `<say>`, which would be misread if the model repeated it.
pub fn holds_tags(value: &Value) -> bool {
    holds_text(value, &|text| disarmed(text).is_some())
}

pub fn holds_text(value: &Value, is_it: &impl Fn(&str) -> bool) -> bool {
    match value {
        Value::String(text) => is_it(text),
        Value::Array(items) => items.iter().any(|item| holds_text(item, is_it)),
        Value::Object(fields) => fields.values().any(|field| holds_text(field, is_it)),
        _ => false,
    }
}

/// A copy with such tags made harmless, except in `targets`, which must be answered as they are spelt.
pub fn without_tags(value: &Value, targets: &[String]) -> Value {
    match value {
        Value::String(text) if !targets.contains(text) => {
            disarmed(text).unwrap_or_else(|| text.clone()).into()
        }
        Value::Array(items) => items.iter().map(|item| without_tags(item, targets)).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, field)| (key, without_tags(field, targets))).collect()
        }
        _ => value.clone(),
    }
}

/// Whether reading it may take long enough for other calls to notice.
pub fn is_large(arguments: &Value) -> bool {
    fn size(value: &Value) -> usize {
        BYTES_A_VALUE
            + match value {
                Value::String(text) => text.len(),
                Value::Array(items) => items.iter().map(size).sum(),
                Value::Object(fields) => fields.values().map(size).sum(),
                _ => 0,
            }
    }
    size(arguments) > LARGE_BYTES
}
