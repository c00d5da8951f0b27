//! What a strategy's `input:` says: where each part is, and what the fields of its entries are called.

use serde_json::Value;

use super::entry::ListEntry;
use super::slot::Slot;

/// The names that a strategy's `input:` may set.
#[rustfmt::skip]
pub const FIELDS: &[&str] = &[
    "targets", "me", "role", "day", "phase", "game_id", "profile", "players", "alive", "role_counts", "talks",
    "votes", "exiles", "attacks", "divinations", "medium_results", "guards", "allies", "whispers",
];

/// The names that may stand under one of them. `list` is the key of the list within a day's record.
#[rustfmt::skip]
pub const ENTRY_FIELDS: &[&str] = &[
    "list", "day", "speaker", "text", "voter", "target", "name", "is_werewolf", "is_human", "alive", "dead",
];

/// One line of `input:`, evaluated on this call. An entry's field comes as `talks.speaker`, with its key.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub field: &'a str,
    pub expression: &'a str,
    pub value: &'a Value,
}

impl<'a> Given<'a> {
    pub fn all(inputs: &'a [(&str, &str, Value)]) -> Vec<Given<'a>> {
        inputs.iter().map(|(field, expression, value)| Given { field, expression, value }).collect()
    }

    /// `talks` for both `talks` and `talks.speaker`.
    pub fn part(&self) -> &'a str {
        self.field.split('.').next().unwrap_or_default()
    }
}

/// The entry fields that are named for `part`, each with its key in the call.
pub fn keys_of<'a>(given: &[Given<'a>], part: &str) -> impl Iterator<Item = (&'a str, &'a str)> {
    given.iter().filter_map(move |line| {
        Some((line.field.strip_prefix(part)?.strip_prefix('.')?, line.value.as_str()?))
    })
}

/// Returns whether `part` has named fields, and the entry has them all.
pub fn assign(given: &[Given], part: &str, entry: &mut ListEntry) -> bool {
    let slot = |field| match field {
        "day" => Some(Slot::Day),
        "speaker" => Some(Slot::Speaker),
        "text" => Some(Slot::Text),
        "voter" => Some(Slot::Voter),
        "target" => Some(Slot::Target),
        "name" => Some(Slot::Name),
        "is_werewolf" => Some(Slot::WolfFlag),
        "is_human" => Some(Slot::HumanFlag),
        "alive" => Some(Slot::AliveFlag),
        "dead" => Some(Slot::DeadFlag),
        _ => None,
    };
    let assigned = keys_of(given, part).filter_map(|(field, key)| Some(entry.assign(key, slot(field)?)));
    assigned.reduce(|all, has| all && has).unwrap_or(false)
}
