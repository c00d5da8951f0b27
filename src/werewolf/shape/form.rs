//! Once one speech of a list has been read, the others are read by its form, with no guessing.

use serde_json::{Map, Value};

use super::event::{CallEvent, EventScope, Fact};
use super::keys::CallKey;
use super::roster::CallRoster;
use super::slot::Slot;
use crate::werewolf::view::Extra;

enum EntryPart<'v> {
    Speaker,
    Text,
    Day,
    /// An id or a time, which says nothing of what the entry is.
    Extra,
    /// Must be the same, as a label must. True if it is kept as an extra.
    Constant(&'v Value, bool),
}

pub struct EntryPattern<'v> {
    parts: Vec<(&'v str, EntryPart<'v>)>,
    like: CallEvent,
}

impl<'v> EntryPattern<'v> {
    pub fn of(object: &'v Map<String, Value>, event: &CallEvent) -> Option<EntryPattern<'v>> {
        let Fact::Said { speaker, text } = &event.fact else { return None };
        let is_once = |wanted: &String| object.values().filter(|value| *value == wanted).count() == 1;
        let part = |(name, value): (&'v String, &'v Value)| {
            let (key, is_extra) = (CallKey::new(name), event.extra.contains_key(name));
            let part = match is_extra {
                true if key.has("id idx index order seq turn time timestamp at")
                    && !key.fills(Slot::Channel) =>
                {
                    EntryPart::Extra
                }
                false if value == speaker => EntryPart::Speaker,
                false if value == text => EntryPart::Text,
                false if key.fills(Slot::Day) && *value == event.day => EntryPart::Day,
                _ => EntryPart::Constant(value, is_extra),
            };
            (!value.is_object()).then_some((name.as_str(), part))
        };
        let parts = object.iter().map(part).collect::<Option<_>>()?;
        let like = CallEvent::new(event.kind, Fact::Named(None), EventScope::default().on(Some(event.day)));
        (is_once(speaker) && is_once(text) && !event.is_relative).then_some(EntryPattern { parts, like })
    }

    pub fn read(&self, object: &Map<String, Value>, roster: &CallRoster) -> Option<CallEvent> {
        let (mut speaker, mut text, mut day, mut extra) = (None, None, self.like.day, Extra::new());
        if object.len() != self.parts.len() {
            return None;
        }
        for ((name, value), (expected, part)) in object.iter().zip(&self.parts) {
            match part {
                _ if name != expected => return None,
                EntryPart::Speaker => speaker = value.as_str().filter(|name| roster.has_name(name)),
                EntryPart::Text => text = value.as_str(),
                EntryPart::Day => day = value.as_u64()?.try_into().ok()?,
                EntryPart::Constant(constant, _) if *constant != value => return None,
                EntryPart::Constant(_, false) => {}
                EntryPart::Constant(_, true) | EntryPart::Extra => {
                    drop(extra.insert(name.clone(), value.clone()))
                }
            }
        }
        let fact = Fact::Said { speaker: speaker?.to_owned(), text: text?.to_owned() };
        Some(CallEvent { day, fact, extra, ..self.like })
    }
}
