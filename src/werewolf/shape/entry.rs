//! One object in a list, read field by field. Whatever is not used becomes the entry's `extra`.

use std::rc::Rc;

use itertools::Itertools;
use serde_json::{Map, Value};

use super::keys::CallKey;
use super::slot::Slot;
use super::values;
use crate::werewolf::view::Extra;

#[derive(Clone)]
struct EntryField<'v> {
    name: &'v str,
    key: Rc<CallKey>,
    value: &'v Value,
    /// What the strategy says that it is, which overrides its key.
    assigned: Option<Slot>,
    state: FieldState,
}

#[derive(Clone)]
enum FieldState {
    Unread,
    Used,
    /// A name that came as an object: its other fields.
    Reduced(Extra),
}

#[derive(Clone)]
pub struct ListEntry<'v> {
    fields: Vec<EntryField<'v>>,
}

impl<'v> ListEntry<'v> {
    pub fn new(object: &'v Map<String, Value>) -> ListEntry<'v> {
        let field = |(name, value): (&'v String, &'v Value)| EntryField {
            name,
            key: CallKey::new(name),
            value,
            assigned: None,
            state: FieldState::Unread,
        };
        let mut fields = Vec::with_capacity(object.len());
        for outer in object.iter().map(field) {
            // `{type, data: {…}}` is one entry, unless flattening it would make two keys collide.
            let payload = outer.value.as_object().filter(|inner| {
                outer.key.fills(Slot::Payload)
                    && inner.keys().all(|key| {
                        !object.contains_key(key) && !fields.iter().any(|it: &EntryField| it.name == key)
                    })
            });
            match payload {
                Some(inner) => fields.extend(inner.iter().map(field)),
                None => fields.push(outer),
            }
        }
        ListEntry { fields }
    }

    /// Returns whether the entry has a field of that name.
    pub fn assign(&mut self, name: &str, slot: Slot) -> bool {
        self.fields.iter_mut().find(|field| field.name == name).map(|it| it.assigned = Some(slot)).is_some()
    }

    /// Leaves any field that names a player, but was not named by the strategy, to be read as something else.
    pub fn keep_to_assigned(&mut self, slots: &[Slot]) {
        if self.fields.iter().any(|field| field.assigned.is_some_and(|slot| slots.contains(&slot))) {
            let rivals = self.fields.iter_mut().filter(|it| slots.iter().any(|slot| it.key.fills(*slot)));
            rivals.for_each(|field| field.assigned = field.assigned.or(Some(Slot::Count)));
        }
    }

    /// Within a day, a `round` is one of its talk.
    pub fn ignore_rounds(&mut self) {
        let rounds = self.fields.iter_mut().filter(|it| it.assigned.is_none() && it.key.has("round"));
        rounds.for_each(|field| field.assigned = Some(Slot::Count));
    }

    /// The unread fields that may fill `slot`, as their keys and values.
    pub fn all(&self, slot: Slot) -> impl Iterator<Item = (&'v str, &'v Value)> {
        self.positions(slot).map(|at| (self.fields[at].name, self.fields[at].value))
    }

    pub fn has(&self, slot: Slot) -> bool {
        self.positions(slot).next().is_some()
    }

    pub fn peek<T>(&self, slot: Slot, read: impl Fn(&'v Value) -> Option<T>) -> Option<T> {
        self.all(slot).find_map(|(_, value)| read(value))
    }

    pub fn take<T>(&mut self, slot: Slot, read: impl Fn(&'v Value) -> Option<T>) -> Option<T> {
        let (at, found) = self.positions(slot).find_map(|at| Some((at, read(self.fields[at].value)?)))?;
        self.fields[at].state = FieldState::Used;
        Some(found)
    }

    pub fn unread(&self) -> impl Iterator<Item = (&CallKey, &'v Value)> {
        let unread = self.fields.iter().filter(|field| matches!(field.state, FieldState::Unread));
        unread.map(|field| (&*field.key, field.value))
    }

    /// Reads by value: takes the one unread field that `read` accepts. Of two, neither.
    pub fn take_sole<T>(&mut self, read: impl Fn(&CallKey, &'v Value) -> Option<T>) -> Option<T> {
        let unread = self.fields.iter_mut().filter(|field| matches!(field.state, FieldState::Unread));
        let accepted = unread.filter_map(|field| Some((read(&field.key, field.value)?, field)));
        let (found, field) = accepted.exactly_one().ok()?;
        field.state = FieldState::Used;
        Some(found)
    }

    /// A name or an id as it was sent, from the first of `slots` that holds one.
    pub fn take_name(&mut self, slots: &[Slot]) -> Option<String> {
        let mut positions = slots.iter().flat_map(|slot| self.positions(*slot));
        let (at, (name, others)) = positions.find_map(|at| Some((at, name_in(self.fields[at].value)?)))?;
        drop(positions);
        self.fields[at].state =
            if others.is_empty() { FieldState::Used } else { FieldState::Reduced(others) };
        Some(name)
    }

    pub fn into_extra(self) -> Extra {
        let remains = |field: EntryField| match field.state {
            FieldState::Unread => Some((field.name.to_owned(), field.value.clone())),
            FieldState::Reduced(others) => Some((field.name.to_owned(), Value::Object(others))),
            FieldState::Used => None,
        };
        self.fields.into_iter().filter_map(remains).collect()
    }

    fn positions(&self, slot: Slot) -> impl Iterator<Item = usize> + use<> {
        let rank = |(at, field): (usize, &EntryField)| match (&field.state, field.assigned) {
            (FieldState::Unread, Some(assigned)) => (assigned == slot).then_some((None, at)),
            (FieldState::Unread, None) => Some((Some(field.key.rank(slot)?), at)),
            _ => None,
        };
        self.fields.iter().enumerate().filter_map(rank).sorted().map(|(_, at)| at)
    }
}

/// A name sent as text, as a number, or as an object, with that object's other fields.
pub fn name_in(value: &Value) -> Option<(String, Extra)> {
    let Value::Object(object) = value else { return Some((values::text(value)?, Extra::new())) };
    let mut entry = ListEntry::new(object);
    let name = entry.take_name(&[Slot::Name, Slot::Id])?;
    Some((name, entry.into_extra()))
}
