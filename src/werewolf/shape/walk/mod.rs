//! Walks a call for events, through lists, days, maps of names and blocks of text.

mod objects;
mod text;

use serde_json::Value;

use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::form::EntryPattern;
use super::found::{FoundEvent, FoundEvents, SourceList};
use super::keys::CallKey;
use super::path::Path;
use super::reader::EventReader;
use super::{lines, values};

pub struct Walk<'a> {
    pub reader: EventReader<'a>,
    pub seen: FoundEvents,
}

/// Every event in `value`, which stands at `path`.
pub fn find_events(reader: EventReader, value: &Value, path: &Path, scope: EventScope) -> FoundEvents {
    let mut walk = Walk { reader, seen: FoundEvents::default() };
    let origin = SourceList { path: path.clone(), is_named: scope.topic.is_some(), ..SourceList::default() };
    walk.value(value, path, scope, &origin);
    walk.seen
}

impl Walk<'_> {
    pub fn value(&mut self, value: &Value, path: &Path, mut scope: EventScope, origin: &SourceList) {
        match value {
            _ if values::is_empty(value) => self.nothing(value, path, scope, origin),
            Value::Array(items) => self.list(items, path, scope, &origin.fixed()),
            Value::Object(object) => self.object(object, path, &mut scope, origin),
            Value::Bool(_) => {}
            _ if scope.subject.is_some() => {
                let subject = scope.subject.map(|place| self.reader.roster.name_at(place));
                self.add(subject.and_then(|name| self.pair(&name, value, scope)), path, origin);
            }
            Value::String(text) if text.trim().contains('\n') => self.block(text, path, scope, origin),
            // A lone `message: "Note: …"` is nobody's, unless a known player speaks it.
            Value::String(text)
                if scope.kind().is_some_and(EventKind::is_speech) && !origin.is_fixed && !scope.is_given =>
            {
                let event = lines::read_line(self.reader, text, scope).filter(
                    |event| matches!(&event.fact, Fact::Said { speaker, .. } if self.reader.roster.knows(speaker)),
                );
                self.add(event, path, origin);
            }
            Value::Number(id) if !self.reader.roster.knows(&id.to_string()) => {}
            other => {
                self.line(&values::text(other).unwrap_or_default(), path, &mut scope, origin);
            }
        }
    }

    fn nothing(&mut self, value: &Value, path: &Path, scope: EventScope, origin: &SourceList) {
        let Some(kind) = scope.kind().and_then(|kind| self.reader.kind_within(kind, scope)) else {
            return self.seen.echoes.extend(scope.topic.map(|_| path.clone()));
        };
        // Only a past night can have been a peaceful one.
        let is_past_night =
            scope.day.is_some_and(|day| day != self.reader.seat.day) && (origin.is_fixed || scope.is_past);
        if kind == EventKind::Attack && value.is_null() && is_past_night && scope.subject.is_none() {
            self.add(Some(CallEvent::new(kind, Fact::Named(None), scope)), path, origin);
        } else {
            self.seen.empty.push((kind, path.clone(), origin.clone()));
        }
    }

    fn list(&mut self, items: &[Value], path: &Path, mut scope: EventScope, origin: &SourceList) {
        let lists_days = scope.day.is_none()
            && path.keys().last().is_some_and(|key| CallKey::new(key).has("days daily 日別"));
        let first = self.seen.events.len();
        let mut form: Option<EntryPattern> = None;
        // Each speech that was read by its form: its place among the events, and in the list.
        let mut alike = Vec::new();
        for (at, item) in items.iter().enumerate() {
            if let Some(event) =
                form.as_ref().and_then(|form| form.read(item.as_object()?, self.reader.roster))
            {
                alike.push((self.seen.events.len(), at));
                self.seen.events.push(FoundEvent { event, covers: Vec::new(), origin: origin.clone() });
                continue;
            }
            let path = path.index(at);
            let numbered = EventScope { day: scope.day.or(u32::try_from(at + 1).ok()), ..scope };
            let (count, day) = (self.seen.events.len(), scope.day);
            match item {
                // Each map of names is one day's.
                Value::Object(object)
                    if object.len() > 1 && object.keys().all(|name| self.reader.roster.has_name(name)) =>
                {
                    self.value(
                        item,
                        &path,
                        if items.len() as u32 + 1 >= self.reader.seat.day { numbered } else { scope },
                        origin,
                    );
                }
                Value::Object(object) if !lists_days => {
                    self.object(object, &path, &mut scope, origin);
                    form = self.sole_event(count, &path).and_then(|event| EntryPattern::of(object, event));
                    self.seen.events.reserve(if form.is_some() { items.len() - at } else { 0 });
                }
                Value::String(text) if scope.subject.is_none() => {
                    self.line(text, &path, &mut scope, origin);
                }
                Value::Array(parts) => {
                    if !self.add(self.tuple(parts, scope), &path, origin) {
                        self.value(item, &path, numbered, origin);
                    }
                }
                _ => self.value(item, &path, if lists_days { numbered } else { scope }, origin),
            }
            form = form.filter(|_| scope.day == day);
        }
        // A list that was read whole is accounted for as one.
        let read = &mut self.seen.events[first..];
        if !alike.is_empty()
            && alike.len() + 1 == items.len()
            && read.iter().all(|it| it.event.extra.is_empty())
        {
            read[0].covers = vec![path.clone()];
            return;
        }
        for (place, at) in alike {
            self.seen.events[place].covers.push(path.index(at));
        }
    }

    /// The event that all of the entry at `path` has become, when there were `count` before it.
    fn sole_event(&self, count: usize, path: &Path) -> Option<&CallEvent> {
        match &self.seen.events[count..] {
            [FoundEvent { event, covers, .. }] if covers.first() == Some(path) => Some(event),
            _ => None,
        }
    }

    /// `["ミナ", "おはよう"]`, or the same after a day.
    fn tuple(&self, parts: &[Value], scope: EventScope) -> Option<CallEvent> {
        let (day, name, value) = match parts {
            [name, value] => (scope.day, name, value),
            [day, name, value] => (Some(values::day(day)?), name, value),
            _ => return None,
        };
        self.pair(&values::text(name)?, value, EventScope { day, ..scope })
    }

    /// A name with what that player said, voted for, or was found to be.
    fn pair(&self, name: &str, value: &Value, scope: EventScope) -> Option<CallEvent> {
        let roster = self.reader.roster;
        let kind = self.reader.kind_within(scope.kind()?, scope).filter(|_| roster.admits(name))?;
        let player = roster.resolve(name.to_owned());
        let fact = match kind {
            EventKind::Talk | EventKind::Whisper => {
                Fact::Said { speaker: player, text: value.as_str()?.to_owned() }
            }
            EventKind::Vote => {
                let target = values::text(value)
                    .filter(|it| roster.knows(it) || value.is_string() && roster.admits(it));
                Fact::Voted { voter: player, target: roster.resolve(target?) }
            }
            EventKind::Divination | EventKind::MediumResult => {
                Fact::Found { target: player, is_werewolf: values::is_werewolf(value.as_str()?)? }
            }
            EventKind::Exile | EventKind::Attack | EventKind::Guard => return None,
        };
        Some(CallEvent::new(kind, fact, scope))
    }

    fn add_all(
        &mut self,
        (events, is_whole): (Vec<CallEvent>, bool),
        path: &Path,
        origin: &SourceList,
    ) -> bool {
        let covers = Vec::from_iter(is_whole.then(|| path.clone()));
        let count = events.len();
        self.seen.labels.extend(covers.first().filter(|_| count == 0).cloned());
        let found_events = events.into_iter().map(|event| FoundEvent {
            event,
            covers: covers.clone(),
            origin: origin.clone(),
        });
        self.seen.events.extend(found_events);
        count > 0
    }

    pub fn add(&mut self, event: Option<CallEvent>, path: &Path, origin: &SourceList) -> bool {
        let Some(event) = event else { return false };
        self.seen.events.push(FoundEvent { event, covers: vec![path.clone()], origin: origin.clone() });
        true
    }
}
