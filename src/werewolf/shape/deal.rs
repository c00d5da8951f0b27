//! Who holds which role, and how many of each there are.

use std::collections::BTreeMap;

use serde_json::Value;

use super::entry::ListEntry;
use super::keys::CallKey;
use super::path::Path;
use super::roster::role_in;
use super::slot::Slot;
use super::survey::Spot;
use super::values;
use crate::werewolf::role::Role;

/// Names with their roles as sent, each with its place if the pair is all that stands there.
pub fn role_pairs(spot: &Spot) -> Vec<(Option<Path>, String, String)> {
    match spot.value {
        Value::Object(fields) => fields
            .iter()
            .filter(|(name, role)| Role::parse(name).is_none() && values::count(role).is_none())
            .filter_map(|(name, role)| {
                Some((Some(spot.path.key(name)), name.clone(), role.as_str()?.to_owned()))
            })
            .collect(),
        Value::Array(items) => {
            let pair = |(at, item): (usize, &Value)| {
                let mut entry = ListEntry::new(item.as_object()?);
                let (role, name) =
                    (entry.take(Slot::Role, values::text)?, entry.take_name(&[Slot::Name, Slot::Id])?);
                Some((entry.into_extra().is_empty().then(|| spot.path.index(at)), name, role))
            };
            items.iter().enumerate().filter_map(pair).collect()
        }
        _ => Vec::new(),
    }
}

/// `{"人狼": 2}`, `["人狼", "人狼"]` or `[{"role": "人狼", "count": 2}]`, with the places that say so.
pub fn counts_in(spot: &Spot) -> Option<(BTreeMap<Role, usize>, Vec<Path>)> {
    let from_item = |item: &Value| {
        let Value::Object(object) = item else { return Some((role_in(item)?, 1)) };
        let mut entry = ListEntry::new(object);
        let role = entry.take(Slot::Role, role_in).or_else(|| entry.take(Slot::Name, role_in))?;
        let is_plain = object.len() == 2 && object.values().all(|field| !field.is_object());
        Some((role, entry.take(Slot::Count, values::count).filter(|_| is_plain)?))
    };
    let parts: Vec<(Path, (Role, u32))> = match spot.value {
        Value::Object(fields) => fields
            .iter()
            .filter_map(|(key, count)| {
                Some((spot.path.key(key), (CallKey::new(key).role()?, values::count(count)?)))
            })
            .collect(),
        Value::Array(items) => items
            .iter()
            .enumerate()
            .filter_map(|(at, item)| Some((spot.path.index(at), from_item(item)?)))
            .collect(),
        _ => return None,
    };
    let (mut counts, mut covers) = (BTreeMap::new(), Vec::new());
    for (path, (role, count)) in parts {
        covers.push(path);
        if count > 0 {
            *counts.entry(role).or_default() += count as usize;
        }
    }
    // A list that names each role once tells which roles exist, and not how many.
    let is_catalogue = spot.value.get(0).is_some_and(Value::is_string) && counts.values().all(|n| *n == 1);
    (!counts.is_empty() && !is_catalogue).then_some((counts, covers))
}
