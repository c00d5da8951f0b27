//! What a game master's calls show between them of who speaks, and where.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::Value;

use crate::werewolf::role::Role;
use crate::werewolf::shape::clues::is_narrator;
use crate::werewolf::shape::entry::ListEntry;
use crate::werewolf::shape::roster::{CallRoster, MAX_OF_A_KIND, looks_like_a_name};
use crate::werewolf::shape::slot::Slot;
use crate::werewolf::shape::values;

const SMALLEST_TABLE: usize = 4;

#[derive(Clone, Default)]
pub struct Familiar {
    /// A list may drop the dead, so the names of earlier calls count too.
    names: IndexSet<String>,
    /// What our own seat has answered.
    pub own_speeches: HashSet<String>,
    /// The kinds of text in which one of those has come back.
    pub(super) speech_kinds: HashSet<String>,
    /// For each kind of text, how many of its letters have been in listed words.
    pub(super) listed: HashMap<String, Share>,
    /// For each place, how many of its sentences have opened with a player's name.
    pub(super) headed: HashMap<String, Share>,
}

#[derive(Clone, Copy, Default)]
pub struct Share {
    pub part: usize,
    pub whole: usize,
}

impl Share {
    pub fn add(&mut self, more: Share) {
        self.part += more.part;
        self.whole += more.whole;
    }

    /// A share of nothing is below nothing.
    pub fn is_below(self, least: f64) -> bool {
        (self.part as f64) < least * self.whole as f64
    }
}

impl Familiar {
    /// Adds to the guesser's `roster` whoever else may be a player of this call. `others` are such names.
    pub(super) fn complete<'n>(
        &mut self,
        roster: &mut CallRoster,
        call: &Value,
        others: impl Iterator<Item = &'n String>,
    ) {
        seat_tables(call, roster);
        let listed = roster.members().map(|it| it.name.clone());
        let others = others.filter(|name| !roster.knows(name) && name.parse::<u32>().is_err()).cloned();
        self.names.extend(listed.chain(others).filter(|name| looks_like_a_name(name)));
        let text = call.to_string();
        for name in self.names.iter().rev().filter(|name| text.contains(*name)).take(MAX_OF_A_KIND) {
            if !roster.knows(name) {
                roster.declare(name.clone(), None, None);
            }
        }
    }
}

/// Under whatever key, a list of entries that each have another name is of players.
fn seat_tables(value: &Value, roster: &mut CallRoster) {
    let seat = |item: &Value| {
        let entry = ListEntry::new(item.as_object()?);
        let name = entry
            .peek(Slot::Name, Value::as_str)
            .filter(|it| looks_like_a_name(it) && Role::parse(it).is_none() && !is_narrator(it))?;
        Some((name.to_owned(), entry.peek(Slot::Id, values::text)))
    };
    match value {
        Value::Object(fields) => fields.values().for_each(|field| seat_tables(field, roster)),
        Value::Array(items) if (SMALLEST_TABLE..=MAX_OF_A_KIND).contains(&items.len()) => {
            let seats: Vec<_> = items.iter().map(seat).collect::<Option<_>>().unwrap_or_default();
            if seats.iter().map(|(name, _)| name).all_unique() {
                seats.into_iter().for_each(|(name, id)| roster.declare(name, None, id));
            }
        }
        _ => {}
    }
}
