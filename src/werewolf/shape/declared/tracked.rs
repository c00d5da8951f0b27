//! A call as a reader sees it, which notes what becomes of each value.

use std::fmt;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use minijinja::Value;
use minijinja::value::{Enumerator, Object, ObjectRepr};
use parking_lot::Mutex;
use serde_json::{Value as Json, json};

/// What a fact is made of was nearly always looked at just before it.
const RECENT_LOOKS: usize = 12;
/// A filter such as `list` looks at a whole list before any of it is told.
const FARTHEST_LOOK: usize = 2000;
/// A map with more keys than this gets an index.
const SMALL_MAP: usize = 32;

/// The place of a value in a [`TrackedCall`]. The call itself is 0.
pub type PartId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Unseen,
    Seen,
    Told,
    Skipped,
    PassedOn,
}

pub enum PartContent {
    Single(Value),
    List(Vec<PartId>),
    Map(Vec<(Value, PartId)>),
    /// A text that the reader has taken apart, as JSON or into lines.
    Opened(Value, PartId),
}

pub struct Part {
    pub content: PartContent,
    pub fate: Fate,
}

#[derive(Default)]
pub struct TrackedCall {
    pub parts: Vec<Part>,
    /// The texts that were looked at, in order.
    looks: Vec<PartId>,
    /// The names by which the players were told. What stands beside one is about that player.
    pub seated: HashSet<PartId>,
    last_number: Option<PartId>,
    indices: HashMap<PartId, HashMap<String, PartId>>,
}

pub type SharedCall = Arc<Mutex<TrackedCall>>;

impl TrackedCall {
    pub fn add(&mut self, json: &Json) -> PartId {
        let id = self.parts.len();
        self.parts.push(Part { content: PartContent::List(Vec::new()), fate: Fate::Unseen });
        self.parts[id].content = match json {
            Json::Array(items) => PartContent::List(items.iter().map(|item| self.add(item)).collect()),
            Json::Object(fields) => {
                let fields: Vec<_> =
                    fields.iter().map(|(key, it)| (Value::from(&**key), self.add(it))).collect();
                if fields.len() > SMALL_MAP {
                    self.indices.insert(id, fields.iter().map(|(key, id)| (key.to_string(), *id)).collect());
                }
                PartContent::Map(fields)
            }
            Json::String(text) => PartContent::Single(text.as_str().into()),
            Json::Bool(flag) => PartContent::Single((*flag).into()),
            Json::Null => PartContent::Single(().into()),
            Json::Number(it) => {
                PartContent::Single(it.as_i64().map_or_else(|| it.as_f64().into(), Value::from))
            }
        };
        id
    }

    pub fn text(&self, id: PartId) -> Option<&str> {
        match &self.parts[id].content {
            PartContent::Single(value) | PartContent::Opened(value, _) => value.as_str(),
            PartContent::List(_) | PartContent::Map(_) => None,
        }
    }

    /// The value that `text` was taken from, whole or in part.
    pub fn source_of(&self, text: &str) -> Option<PartId> {
        let looks = |count: usize| self.looks.iter().rev().take(count).copied();
        let is_fresh = |id: &PartId| self.parts[*id].fate == Fate::Seen && self.text(*id) == Some(text);
        let holds_it = |id: &PartId| self.text(*id).is_some_and(|whole| whole.contains(text));
        (looks(RECENT_LOOKS).find(is_fresh))
            .or_else(|| looks(RECENT_LOOKS).find(holds_it))
            .or_else(|| looks(FARTHEST_LOOK).find(is_fresh))
    }

    /// Returns whether it is known where `value` came from.
    pub fn settle(&mut self, value: &Value, fate: Fate) -> bool {
        let id = match value.downcast_object_ref::<Handle>() {
            Some(handle) => Some(handle.id),
            None if value.is_number() => {
                self.last_number.filter(|&id| self.to_json(id) == json!(value.as_i64()))
            }
            None => value.as_str().and_then(|text| self.source_of(text)),
        };
        id.inspect(|&id| self.parts[id].fate = fate).is_some()
    }

    /// Whether `text` stands anywhere in the call: in a key, a text or a number.
    pub fn holds(&self, text: &str) -> bool {
        self.parts.iter().any(|part| match &part.content {
            PartContent::Single(it) if it.is_number() => it.to_string() == text,
            PartContent::Single(it) | PartContent::Opened(it, _) => {
                it.as_str().is_some_and(|it| it.contains(text))
            }
            PartContent::Map(fields) => {
                fields.iter().any(|(key, _)| key.as_str().is_some_and(|it| it.contains(text)))
            }
            PartContent::List(_) => false,
        })
    }

    /// Puts `inside` in the place of `text`. `None` if that is no text of the call.
    pub fn open(&mut self, text: &Value, inside: impl FnOnce() -> Option<Json>) -> Option<PartId> {
        let id = *self.looks.iter().rfind(|&&id| self.text(id) == text.as_str())?;
        if let PartContent::Opened(_, opened) = self.parts[id].content {
            return Some(opened);
        }
        let opened = self.add(&inside()?);
        self.parts[id].content = PartContent::Opened(text.clone(), opened);
        Some(opened)
    }

    /// What a template gets for a part. `shared` is `self`.
    pub fn look(&mut self, id: PartId, shared: &SharedCall) -> Value {
        let part = &mut self.parts[id];
        if part.fate == Fate::Unseen {
            part.fate = Fate::Seen;
        }
        match &part.content {
            PartContent::Single(value) | PartContent::Opened(value, _) => {
                self.looks.extend(value.as_str().map(|_| id));
                self.last_number = value.is_number().then_some(id).or(self.last_number);
                value.clone()
            }
            PartContent::List(_) => Value::from_object(Handle { call: shared.clone(), id, is_list: true }),
            PartContent::Map(_) => Value::from_object(Handle { call: shared.clone(), id, is_list: false }),
        }
    }

    fn child(&self, id: PartId, key: &Value) -> Option<PartId> {
        match (&self.parts[id].content, key.as_str()) {
            (PartContent::List(items), _) => {
                let index = key.as_i64()?;
                items
                    .get(usize::try_from(if index < 0 { index + items.len() as i64 } else { index }).ok()?)
                    .copied()
            }
            (PartContent::Map(fields), Some(key)) if fields.len() > SMALL_MAP => {
                self.indices[&id].get(key).copied()
            }
            (PartContent::Map(fields), Some(key)) => {
                fields.iter().find(|it| it.0.as_str() == Some(key)).map(|it| it.1)
            }
            // A JSON key is always text, even where it is an id.
            (PartContent::Map(_), None) if key.is_number() => self.child(id, &key.to_string().into()),
            _ => None,
        }
    }

    pub fn to_json(&self, id: PartId) -> Json {
        match &self.parts[id].content {
            PartContent::Single(value) => serde_json::to_value(value).unwrap_or_default(),
            PartContent::Opened(_, inside) => self.to_json(*inside),
            PartContent::List(items) => items.iter().map(|item| self.to_json(*item)).collect(),
            PartContent::Map(fields) => {
                fields.iter().map(|(key, id)| (key.to_string(), self.to_json(*id))).collect()
            }
        }
    }
}

/// A list or a map of the call.
struct Handle {
    call: SharedCall,
    id: PartId,
    is_list: bool,
}

impl fmt::Debug for Handle {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(if self.is_list { "[…]" } else { "{…}" })
    }
}

impl Object for Handle {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        if self.is_list { ObjectRepr::Seq } else { ObjectRepr::Map }
    }

    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let mut call = self.call.lock();
        let id = call.child(self.id, key)?;
        Some(call.look(id, &self.call))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        match &self.call.lock().parts[self.id].content {
            PartContent::List(items) => Enumerator::Seq(items.len()),
            PartContent::Map(fields) => {
                Enumerator::Values(fields.iter().map(|(key, _)| key.clone()).collect())
            }
            PartContent::Single(_) | PartContent::Opened(..) => Enumerator::Empty,
        }
    }
}
