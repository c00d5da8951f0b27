//! Walks a call for events, through lists, days, maps of names and blocks of text.

use serde_json::{Map, Value};

use super::entry::Entry;
use super::event::{Event, Fact, Kind, Scope};
use super::form::Form;
use super::keys::{Key, Topic};
use super::path::{Path, Segment};
use super::reader::{EventReader, is_announcement, is_narrator, mark_secrecy};
use super::sighting::{Origin, Sighting, Sightings};
use super::slot::Slot;
use super::{announcement, lines, values};

pub struct Walk<'a> {
    pub reader: EventReader<'a>,
    pub seen: Sightings,
}

/// Every event in `value`, which stands at `path`.
pub fn sight(reader: EventReader, value: &Value, path: &Path, scope: Scope) -> Sightings {
    let mut walk = Walk { reader, seen: Sightings::default() };
    let origin = Origin { path: path.clone(), is_named: scope.topic.is_some(), ..Origin::default() };
    walk.value(value, path, scope, &origin);
    walk.seen
}

impl Walk<'_> {
    pub fn value(&mut self, value: &Value, path: &Path, mut scope: Scope, origin: &Origin) {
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
                if scope.kind().is_some_and(Kind::is_speech) && !origin.is_fixed && !scope.is_given =>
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
        let Some(kind) = scope.kind().and_then(|kind| self.reader.kind_within(kind, scope)) else {
            return self.seen.echoes.extend(scope.topic.map(|_| path.clone()));
        };
        // Only a past night can have been a peaceful one.
        let is_past_night =
            scope.day.is_some_and(|day| day != self.reader.seat.day) && (origin.is_fixed || scope.is_past);
        if kind == Kind::Attack && value.is_null() && is_past_night && scope.subject.is_none() {
            self.add(Some(Event::new(kind, Fact::Named(None), scope)), path, origin);
        } else {
            self.seen.empty.push((kind, path.clone(), origin.clone()));
        }
    }

    fn list(&mut self, items: &[Value], path: &Path, mut scope: Scope, origin: &Origin) {
        let lists_days =
            scope.day.is_none() && path.keys().last().is_some_and(|key| Key::new(key).has("days daily 日別"));
        let first = self.seen.events.len();
        let mut form: Option<Form> = None;
        let mut plain_speeches = 0;
        for (at, item) in items.iter().enumerate() {
            let path = path.index(at);
            let numbered = Scope { day: scope.day.or(u32::try_from(at + 1).ok()), ..scope };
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
                    if !self.add(
                        form.as_ref().and_then(|it| it.read(object, self.reader.roster)),
                        &path,
                        origin,
                    ) {
                        self.object(object, &path, &mut scope, origin);
                        form = self.sole_event(count, &path).and_then(|event| Form::of(object, event));
                    }
                    plain_speeches += usize::from(form.is_some() && self.sole_event(count, &path).is_some());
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
        if plain_speeches == items.len()
            && read.iter().all(|it| it.event.kind == read[0].event.kind && it.event.extra.is_empty())
        {
            read.iter_mut().for_each(|it| it.covers.clear());
            read[0].covers.push(path.clone());
        }
    }

    /// The event that all of the entry at `path` has become, when there were `count` before it.
    fn sole_event(&self, count: usize, path: &Path) -> Option<&Event> {
        match &self.seen.events[count..] {
            [Sighting { event, covers, .. }] if covers.first() == Some(path) => Some(event),
            _ => None,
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
        Some(Event::new(kind, fact, scope))
    }

    /// An announcement that opens a day leaves it in `outer`, for the entries that follow.
    fn object(&mut self, object: &Map<String, Value>, path: &Path, outer: &mut Scope, origin: &Origin) {
        let (mut entry, mut scope) = (Entry::new(object), *outer);
        if scope.day.is_some() {
            entry.ignore_rounds();
        }
        if let Some(votes) = self.reader.tally(object, scope) {
            self.add_all((votes, true), path, origin);
            return;
        }
        let may_be_an_event = origin.is_fixed || scope.kind().is_some() || scope.subject.is_some();
        let mut used: Vec<&str> = Vec::new();
        if let Some(mut event) = may_be_an_event.then(|| self.reader.read(entry.clone(), scope)).flatten() {
            let holds_more = |(key, value): (&String, &Value)| {
                Key::new(key).topic().and_then(Kind::of).is_some_and(|kind| kind != event.kind)
                    && !value.is_boolean()
                    && !value.is_number()
            };
            let is_record = event.kind.is_death()
                && event.extra.iter().any(holds_more)
                && event.extra.keys().all(|key| object.contains_key(key));
            if !is_record {
                self.add(Some(event), path, origin);
                return;
            }
            // An exile may hold its votes and its last words.
            let extra = std::mem::take(&mut event.extra);
            used.extend(object.keys().map(String::as_str).filter(|key| !extra.contains_key(*key)));
            let covers =
                used.iter().filter(|key| !Key::new(key).fills(Slot::Day)).map(|key| path.key(key)).collect();
            self.seen.events.push(Sighting { event, covers, origin: origin.clone() });
        }
        let first = self.seen.events.len() - usize::from(!used.is_empty());
        let mut has_own_day = false;
        if may_be_an_event || scope.topic.is_some() {
            mark_secrecy(&entry, &mut scope);
            let is_phase =
                |value: &Value| value.as_str().is_some_and(|text| Key::new(text).moment().is_whole);
            let phases = entry.all(Slot::Channel).filter(|(_, value)| is_phase(value));
            self.seen.labels.extend(phases.map(|(key, _)| path.key(key)));
            if let Some((key, day)) =
                entry.all(Slot::Day).find_map(|(key, day)| Some((key, values::day(day)?)))
            {
                self.seen.labels.push(path.key(key));
                used.push(key);
                (scope, has_own_day) = (scope.on(Some(day)), true);
            }
        }
        if origin.is_fixed && first == self.seen.events.len() {
            // An entry that could not be read is left whole, unless it narrates or groups others.
            let author = entry.clone().take_name(&[Slot::Speaker, Slot::Voter, Slot::Name]);
            let is_narrated = match &author {
                Some(author) if !is_narrator(author) || self.reader.roster.knows(author) => {
                    is_announcement(&entry) && !self.reader.has_speaker(&entry)
                }
                Some(_) => true,
                None => is_announcement(&entry),
            };
            if let Some(text) =
                entry.peek(Slot::Text, Value::as_str).filter(|_| is_narrated || author.is_none())
            {
                let is_about_a_deed = entry
                    .peek(Slot::Label, Value::as_str)
                    .and_then(|it| Kind::of(Key::new(it).topic()?))
                    .is_some_and(|it| !it.is_speech());
                if !is_narrated && !is_about_a_deed {
                    // Of text that is not known to be the game master's, only a blank signature suggests it.
                    if !entry.all(Slot::Speaker).any(|(_, speaker)| speaker.is_null()) {
                        return;
                    }
                    scope.is_hearsay = true;
                }
                // The night's news is no whisper, and a seer's result is private.
                scope.is_night &= !announcement::tells_of_the_game(text);
                self.announcement(text, path, &mut scope, origin);
                *outer = if has_own_day || scope.is_hearsay { *outer } else { outer.on(scope.day) };
                return;
            }
            if author.is_some() && !is_narrated {
                return;
            }
            if let Some(label) = entry.peek(Slot::Label, Value::as_str) {
                let Some(inner) = self.reader.enter(label, scope) else { return };
                scope = inner;
            }
        }
        let has_attack = || object.keys().any(|key| Key::new(key).topic() == Some(Topic::Attacks));
        for (name, value) in object.iter().filter(|(name, _)| !used.contains(&name.as_str())) {
            let key = Key::new(name);
            let is_about_the_living =
                key.has("alive living survivor surviving 生存") && !key.is_about_wolves();
            if is_about_the_living && scope.day.is_some()
                || value.is_boolean() && key.topic() == Some(Topic::Guards) && has_attack()
            {
                self.seen.echoes.push(path.key(name));
                continue;
            }
            // The keys of an entry in a list are its fields, unless they are known to be players.
            let is_field = object.len() > 1 && matches!(path.steps().last(), Some(Segment::Index(_)));
            if is_field
                && value.is_string()
                && key.topic().is_none()
                && !key.is_wrapper()
                && !self.reader.roster.knows(name)
            {
                continue;
            }
            let mut scope = scope;
            if key.topic() == Some(Topic::LastWords) && value.is_string() {
                let exile = self.seen.events[first..].iter().rfind(|it| it.event.kind == Kind::Exile);
                scope.subject =
                    exile.and_then(|it| self.reader.roster.place_of(it.event.name()?)).or(scope.subject);
            }
            self.field(name, value, &path.key(name), scope, origin);
        }
    }

    pub fn field(&mut self, name: &str, value: &Value, path: &Path, scope: Scope, origin: &Origin) {
        let (key, player) = (Key::new(name), self.reader.roster.place_of(name));
        if player.is_some() && self.add(self.pair(name, value, scope), path, origin) {
            return;
        }
        let moment = key.moment();
        if moment.is_whole && moment.day.is_some() {
            let scope = Scope { is_night: scope.is_night || moment.is_night(), ..scope.on(moment.day) };
            return self.value(value, path, scope, &origin.fixed());
        }
        if player.is_some() {
            // Under the votes, a name with a list of names may have received them.
            let is_tally = scope.kind() == Some(Kind::Vote) && value.get(0).is_some_and(|it| !it.is_object());
            if (scope.kind().is_some() || scope.topic == Some(Topic::Dead)) && !is_tally {
                self.value(value, path, Scope { subject: player, ..scope }, &origin.fixed());
            }
            return;
        }
        if let Some(nights) = value.as_array().filter(|_| key.is_peaceful()) {
            let origin = origin.under(path, Scope { topic: Some(Topic::Attacks), ..scope });
            for (at, day) in nights.iter().map(values::day).enumerate() {
                let night = day.map(|_| Event::new(Kind::Attack, Fact::Named(None), scope.on(day)));
                self.add(night, &path.index(at), &origin);
            }
            return self.seen.echoes.extend(nights.is_empty().then(|| path.clone()));
        }
        let Some(inner) = self.reader.enter(name, scope) else { return };
        if inner.topic.is_none() && !value.is_array() && !value.is_object() {
            let is_name = scope.day.is_some() && origin.is_fixed || scope.kind() != Some(Kind::Talk);
            if is_name && key.topic().is_none() && !key.fills(Slot::Channel) && scope.subject.is_none() {
                self.add(self.pair(name, value, scope), path, origin);
            }
            return;
        }
        // `day` and `night` within a day's record hold the same lists as the record would.
        let inner =
            if moment.is_whole { Scope { topic: inner.topic.or(scope.topic), ..inner } } else { inner };
        self.value(value, path, inner, &origin.under(path, inner));
    }

    /// A line break inside a speech cannot be told from a new line of history, so no line here is sure.
    fn block(&mut self, text: &str, path: &Path, mut scope: Scope, origin: &Origin) {
        scope.is_hearsay |= scope.kind().is_none_or(Kind::is_speech);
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

    /// Returns whether the line was a heading or held an event.
    fn line(&mut self, line: &str, path: &Path, scope: &mut Scope, origin: &Origin) -> bool {
        if scope.topic.is_none() && scope.is_private && origin.is_fixed {
            let own = Kind::ALL
                .into_iter()
                .find(|kind| kind.owner().is_some() && kind.owner() == self.reader.seat.role);
            // A bare name could be anything, so a guard has to say that it is one.
            scope.topic = own.map(|kind| if kind == Kind::Guard { Topic::Events } else { kind.topic() });
        }
        if matches!(scope.topic, None | Some(Topic::Dead)) {
            return false;
        }
        if lines::read_heading(line, scope) {
            self.seen.labels.push(path.clone());
            return true;
        }
        // Among the talk, a line with no name on it may be anybody's.
        let mut within =
            Scope { is_hearsay: scope.is_hearsay || scope.kind().is_some_and(Kind::is_speech), ..*scope };
        let told = lines::read(self.reader, line, &mut within);
        *scope = scope.on(within.day);
        self.add_all(told, path, origin)
    }

    fn announcement(&mut self, text: &str, path: &Path, scope: &mut Scope, origin: &Origin) {
        let mut told = announcement::read(self.reader, text, scope);
        if told.0.is_empty() && !text.contains('\n') {
            told = lines::read(self.reader, text, scope);
        }
        self.add_all(told, path, origin);
    }

    fn add_all(&mut self, (events, is_whole): (Vec<Event>, bool), path: &Path, origin: &Origin) -> bool {
        let covers = Vec::from_iter(is_whole.then(|| path.clone()));
        let count = events.len();
        self.seen.labels.extend(covers.first().filter(|_| count == 0).cloned());
        let sightings = events.into_iter().map(|event| Sighting {
            event,
            covers: covers.clone(),
            origin: origin.clone(),
        });
        self.seen.events.extend(sightings);
        count > 0
    }

    pub fn add(&mut self, event: Option<Event>, path: &Path, origin: &Origin) -> bool {
        let Some(event) = event else { return false };
        self.seen.events.push(Sighting { event, covers: vec![path.clone()], origin: origin.clone() });
        true
    }
}
