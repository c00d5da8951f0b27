//! Walks a call for events, through lists, days, maps of names and blocks of text.

use serde_json::{Map, Value};

use super::entry::{Entry, Slot};
use super::event::{Event, EventReader, Fact, Kind, Scope, is_narrator, mark_secrecy};
use super::keys::{Key, Topic};
use super::path::{Path, Segment};
use super::{lines, values};
use crate::werewolf::view::Extra;

pub struct Sighting {
    pub event: Event,
    /// The parts of the call that the event stands for.
    pub covers: Vec<Path>,
    pub origin: Origin,
}

/// The list, or the map of days, that a value belongs to.
#[derive(Clone, Default, PartialEq)]
pub struct Origin {
    pub path: Path,
    /// Its key says what it holds. Otherwise only the structure of its entries does.
    pub is_named: bool,
    /// Last words complete the talk, and do not compete with it.
    pub is_supplement: bool,
    /// The walk has entered a list or a day, so deeper keys no longer change the origin.
    is_fixed: bool,
}

#[derive(Default)]
pub struct Sightings {
    pub events: Vec<Sighting>,
    /// Lists that were recognised and hold nothing yet, with their places.
    pub empty: Vec<(Kind, Path, Origin)>,
    /// Days' numbers and headings.
    pub labels: Vec<Path>,
}

struct Walk<'a> {
    reader: EventReader<'a>,
    seen: Sightings,
}

/// Every event in `value`, which stands at `path`.
pub fn sight(reader: EventReader, value: &Value, path: &Path, scope: Scope) -> Sightings {
    let mut walk = Walk { reader, seen: Sightings::default() };
    let origin = Origin { path: path.clone(), is_named: scope.topic.is_some(), ..Origin::default() };
    walk.value(value, path, scope, &origin);
    walk.seen
}

/// The scope under the key `name`, or `None` if nothing under it is an event of this game.
pub fn enter(name: &str, mut scope: Scope, today: u32) -> Option<Scope> {
    let key = Key::new(name);
    let topic = key.topic();
    let names_a_death = matches!(topic, Some(Topic::Attacks | Topic::Dead));
    scope.is_night |= key.is_about_night();
    scope.is_private |= key.is_private() && !names_a_death;
    if key.has("today 今日 本日") && today > 0 {
        scope.day = scope.day.or(Some(today));
    } else if key.has("yesterday 昨 前日") || key.has("last") && key.is_about_night() {
        scope.day = scope.day.or(today.checked_sub(1));
    }
    scope.topic = match topic {
        Some(Topic::Misleading | Topic::Targets | Topic::Players | Topic::Alive | Topic::Roles) => {
            return None;
        }
        Some(Topic::Dead) if scope.is_night => Some(Topic::Attacks),
        // The wolves' choice may have been guarded.
        Some(Topic::Attacks) if key.has("target 先 対象") => return None,
        Some(Topic::Talks) if scope.topic == Some(Topic::Whispers) => scope.topic,
        Some(Topic::Votes) if scope.topic == Some(Topic::Attacks) => return None,
        Some(Topic::Events) if scope.kind().is_some() && !key.has("event") => scope.topic,
        Some(topic) if Kind::of(topic).is_some() || matches!(topic, Topic::Events | Topic::Dead) => {
            Some(topic)
        }
        _ if key.is_wrapper() => scope.topic,
        _ => None,
    };
    Some(scope)
}

impl Origin {
    fn fixed(&self) -> Origin {
        Origin { is_fixed: true, ..self.clone() }
    }

    fn under(&self, path: &Path, scope: Scope) -> Origin {
        let (is_named, is_supplement) = (scope.topic.is_some(), scope.topic == Some(Topic::LastWords));
        match self.is_fixed {
            true => Origin { is_named: self.is_named || is_named, ..self.clone() },
            false => Origin { path: path.clone(), is_named, is_supplement, is_fixed: false },
        }
    }
}

impl Walk<'_> {
    fn value(&mut self, value: &Value, path: &Path, mut scope: Scope, origin: &Origin) {
        match value {
            _ if values::is_empty(value) => self.nothing(value, path, scope, origin),
            Value::Array(items) => self.list(items, path, scope, &origin.fixed()),
            Value::Object(object) => self.object(object, path, scope, origin),
            Value::String(text) if text.trim().contains('\n') => self.block(text, path, scope, origin),
            // A lone `message: "Note: …"` is the game master's, unless a known player speaks it.
            Value::String(text)
                if scope.kind() == Some(Kind::Talk) && !origin.is_fixed && !scope.is_given =>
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

    fn nothing(&mut self, value: &Value, path: &Path, scope: Scope, origin: &Origin) {
        let Some(kind) = scope.kind().and_then(|kind| self.reader.kind_within(kind, scope)) else { return };
        match scope.day {
            // Only a past night can have been a peaceful one.
            Some(day)
                if kind == Kind::Attack
                    && value.is_null()
                    && origin.is_fixed
                    && day != self.reader.seat.day =>
            {
                self.add(
                    Some(Event { kind, day, fact: Fact::Named(None), extra: Extra::new() }),
                    path,
                    origin,
                );
            }
            _ => self.seen.empty.push((kind, path.clone(), origin.clone())),
        }
    }

    fn list(&mut self, items: &[Value], path: &Path, mut scope: Scope, origin: &Origin) {
        let lists_days =
            scope.day.is_none() && path.keys().last().is_some_and(|key| Key::new(key).has("days daily 日別"));
        for (at, item) in items.iter().enumerate() {
            let path = path.index(at);
            let numbered = Scope { day: scope.day.or(u32::try_from(at + 1).ok()), ..scope };
            match item {
                Value::String(text) => {
                    if !self.line(text, &path, &mut scope, origin) && text.contains('\n') {
                        self.block(text, &path, scope, origin);
                    }
                }
                Value::Array(parts) => {
                    if !self.add(self.tuple(parts, scope), &path, origin) {
                        self.value(item, &path, numbered, origin);
                    }
                }
                _ => self.value(item, &path, if lists_days { numbered } else { scope }, origin),
            }
        }
    }

    /// `["ミナ", "おはよう"]`, or the same after a day.
    fn tuple(&self, parts: &[Value], scope: Scope) -> Option<Event> {
        let (day, name, value) = match parts {
            [name, value] => (scope.day, name, value),
            [day, name, value] => (Some(values::day(day)?), name, value),
            _ => return None,
        };
        self.pair(&values::text(name)?, value, Scope { day, ..scope })
    }

    /// A name with what that player said, voted for, or was found to be.
    fn pair(&self, name: &str, value: &Value, scope: Scope) -> Option<Event> {
        let roster = self.reader.roster;
        let kind = self.reader.kind_within(scope.kind()?, scope).filter(|_| roster.admits(name))?;
        let player = roster.resolve(name.to_owned());
        let fact = match kind {
            Kind::Talk | Kind::Whisper => Fact::Said { speaker: player, text: value.as_str()?.to_owned() },
            Kind::Vote => {
                let target = values::text(value)
                    .filter(|it| roster.knows(it) || value.is_string() && roster.admits(it));
                Fact::Voted { voter: player, target: roster.resolve(target?) }
            }
            Kind::Divination | Kind::MediumResult => {
                Fact::Found { target: player, is_werewolf: values::is_werewolf(value.as_str()?)? }
            }
            Kind::Exile | Kind::Attack | Kind::Guard => return None,
        };
        Some(Event { kind, day: scope.day.unwrap_or(0), fact, extra: Extra::new() })
    }

    fn object(&mut self, object: &Map<String, Value>, path: &Path, mut scope: Scope, origin: &Origin) {
        let entry = Entry::new(object);
        let may_be_an_event = origin.is_fixed || scope.kind().is_some();
        if may_be_an_event && self.add(self.reader.read(entry.clone(), scope), path, origin) {
            return;
        }
        let mut day_key = None;
        if may_be_an_event || scope.topic.is_some() {
            mark_secrecy(&entry, &mut scope);
            let is_phase = |value: &Value| value.as_str().is_some_and(|text| values::moment(text).is_whole);
            let phases = entry.all(Slot::Channel).filter(|(_, value)| is_phase(value));
            self.seen.labels.extend(phases.map(|(key, _)| path.key(key)));
            if let Some((key, day)) =
                entry.all(Slot::Day).find_map(|(key, day)| Some((key, values::day(day)?)))
            {
                self.seen.labels.push(path.key(key));
                (day_key, scope.day) = (Some(key), Some(day));
            }
        }
        if origin.is_fixed {
            // An entry that could not be read is left whole, unless it narrates or groups others.
            let author = entry.clone().take_name(&[Slot::Speaker, Slot::Voter, Slot::Name]);
            if author.is_some_and(|author| !is_narrator(&author)) {
                return;
            }
            if let Some((key, Value::String(text))) = entry.all(Slot::Text).next() {
                self.line(text, &path.key(key), &mut scope, origin);
                return;
            }
            if let Some(label) = entry.peek(Slot::Label, Value::as_str) {
                let Some(inner) = enter(label, scope, 0) else { return };
                scope = inner;
            }
        }
        for (name, value) in object.iter().filter(|(name, _)| Some(name.as_str()) != day_key) {
            self.field(name, value, &path.key(name), scope, origin);
        }
    }

    fn field(&mut self, name: &str, value: &Value, path: &Path, scope: Scope, origin: &Origin) {
        let is_player = self.reader.roster.knows(name);
        if is_player && self.add(self.pair(name, value, scope), path, origin) {
            return;
        }
        let moment = values::moment(name);
        if moment.is_whole && moment.day.is_some() {
            let scope = Scope { day: moment.day, is_night: scope.is_night || moment.is_night(), ..scope };
            return self.value(value, path, scope, &origin.fixed());
        }
        if is_player {
            for (at, said) in value.as_array().into_iter().flatten().enumerate() {
                let speech =
                    self.pair(name, said, scope).filter(|event| matches!(event.fact, Fact::Said { .. }));
                self.add(speech, &path.index(at), origin);
            }
            return;
        }
        let Some(inner) = enter(name, scope, self.reader.seat.day) else { return };
        if inner.topic.is_none() && !value.is_array() && !value.is_object() {
            let is_name = scope.day.is_some() && origin.is_fixed || scope.kind() != Some(Kind::Talk);
            if is_name && Key::new(name).topic().is_none() && !Slot::Channel.matches(name) {
                self.add(self.pair(name, value, scope), path, origin);
            }
            return;
        }
        // `day` and `night` within a day's record hold the same lists as the record would.
        let inner =
            if moment.is_whole { Scope { topic: inner.topic.or(scope.topic), ..inner } } else { inner };
        self.value(value, path, inner, &origin.under(path, inner));
    }

    fn block(&mut self, text: &str, path: &Path, mut scope: Scope, origin: &Origin) {
        let mut follows_speech = false;
        for (at, line) in text.lines().enumerate().filter(move |_| scope.topic.is_some()) {
            let path = path.then(Segment::Line(at));
            let events_before = self.seen.events.len();
            if line.trim().is_empty() {
                self.seen.labels.push(path);
            } else if self.line(line, &path, &mut scope, origin) {
                follows_speech = self.seen.events.len() > events_before && scope.kind().is_some();
            } else if follows_speech
                && let Some(last) = self.seen.events.last_mut()
                && let Fact::Said { text, .. } = &mut last.event.fact
            {
                *text = format!("{text}\n{line}");
                last.covers.push(path);
            }
        }
    }

    /// Returns whether the line was a heading or an event.
    fn line(&mut self, line: &str, path: &Path, scope: &mut Scope, origin: &Origin) -> bool {
        if matches!(scope.topic, None | Some(Topic::Dead)) {
            return false;
        }
        if lines::read_heading(line, scope) {
            self.seen.labels.push(path.clone());
            return true;
        }
        let events = lines::read_line(self.reader, line, *scope)
            .map_or_else(|| lines::read_ballots(self.reader, line, *scope), |event| vec![event]);
        let is_read = !events.is_empty();
        for event in events {
            self.add(Some(event), path, origin);
        }
        is_read
    }

    fn add(&mut self, event: Option<Event>, path: &Path, origin: &Origin) -> bool {
        let Some(event) = event else { return false };
        self.seen.events.push(Sighting { event, covers: vec![path.clone()], origin: origin.clone() });
        true
    }
}
