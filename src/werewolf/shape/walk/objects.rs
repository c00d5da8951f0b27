//! The part of the walk that reads an object: as an event, an announcement, or a record that holds others.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::Walk;
use crate::werewolf::shape::clues::{is_announcement, is_narrator, mark_secrecy};
use crate::werewolf::shape::entry::ListEntry;
use crate::werewolf::shape::event::{CallEvent, EventKind, EventScope, Fact};
use crate::werewolf::shape::found::{FoundEvent, SourceList};
use crate::werewolf::shape::keys::{CallKey, Topic};
use crate::werewolf::shape::path::{Path, Segment};
use crate::werewolf::shape::slot::Slot;
use crate::werewolf::shape::{announcement, values};

type Object = Map<String, Value>;

/// Whose words an entry that is no event holds.
enum Author {
    GameMaster,
    /// Its signature is blank, as a game master's often is.
    PerhapsGameMaster,
    Somebody,
    Nobody,
}

impl Walk<'_> {
    /// An announcement that opens a day leaves it in `outer`, for the entries that follow.
    pub(super) fn object(
        &mut self,
        object: &Object,
        path: &Path,
        outer: &mut EventScope,
        origin: &SourceList,
    ) {
        let (mut entry, mut scope) = (ListEntry::new(object), *outer);
        if scope.day.is_some() {
            entry.ignore_rounds();
        }
        if let Some(votes) = self.reader.tally(object, scope) {
            self.add_all((votes, true), path, origin);
            return;
        }
        let first = self.seen.events.len();
        let may_be_an_event = origin.is_fixed || scope.kind().is_some() || scope.subject.is_some();
        // A day's record is nobody's speech, whatever text stands beside its lists.
        let is_record = may_be_an_event && self.is_record(object);
        let mut used = match may_be_an_event.then(|| self.reader.read(entry.clone(), scope)).flatten() {
            Some(event) if holds_other_events(&event, object) => self.add_part(event, object, path, origin),
            Some(event) if !(is_record && event.kind.is_speech()) => {
                self.add(Some(event), path, origin);
                return;
            }
            _ => Vec::new(),
        };
        let day_key = (may_be_an_event || scope.topic.is_some())
            .then(|| self.note_moment(&entry, path, &mut scope))
            .flatten();
        used.extend(day_key);
        if origin.is_fixed && first == self.seen.events.len() && !is_record {
            match (self.author(&entry), entry.peek(Slot::Text, Value::as_str)) {
                (Author::Somebody, _) | (Author::Nobody, Some(_)) => return,
                (author, Some(text)) => {
                    scope.is_hearsay |= matches!(author, Author::PerhapsGameMaster);
                    // The night's news is no whisper.
                    scope.is_night &= !announcement::tells_of_the_game(text);
                    self.announcement(text, path, &mut scope, origin);
                    *outer = outer.on(scope.day.filter(|_| day_key.is_none() && !scope.is_hearsay));
                    return;
                }
                (_, None) => {}
            }
            if let Some(label) = entry.peek(Slot::Label, Value::as_str) {
                let Some(inner) = self.reader.enter(label, scope) else { return };
                scope = inner;
            }
        }
        // Last words come after the exile that says whose they are.
        let is_last_words = |name: &str| CallKey::new(name).topic() == Some(Topic::LastWords);
        let fields = object.iter().filter(|(name, _)| !used.contains(&name.as_str()));
        for (name, value) in fields.sorted_by_key(|(name, value)| value.is_string() && is_last_words(name)) {
            if is_echo(&CallKey::new(name), value, object, scope) {
                self.seen.echoes.push(path.key(name));
            } else if !self.is_mere_field(name, value, object, path) {
                let subject = self.last_speaker(name, value, first).or(scope.subject);
                self.field(name, value, &path.key(name), EventScope { subject, ..scope }, origin);
            }
        }
    }

    /// Whether it holds a list of events, or an exile beside last words.
    fn is_record(&self, object: &Object) -> bool {
        let topics = || object.iter().filter_map(|(key, value)| Some((CallKey::new(key).topic()?, value)));
        let has = |wanted| topics().any(|(topic, _)| topic == wanted);
        let is_list =
            |value: &Value| value.as_array().is_some_and(|items| items.iter().all(Value::is_object));
        let holds_lists =
            topics().any(|(topic, it)| matches!(topic, Topic::Talks | Topic::Votes) && is_list(it));
        (holds_lists || has(Topic::Exiles) && has(Topic::LastWords))
            && !self.reader.has_speaker(&ListEntry::new(object))
    }

    /// Adds an event that only some of an object's fields tell, and gives their keys.
    fn add_part<'o>(
        &mut self,
        mut event: CallEvent,
        object: &'o Object,
        path: &Path,
        origin: &SourceList,
    ) -> Vec<&'o str> {
        let extra = std::mem::take(&mut event.extra);
        let used: Vec<&str> =
            object.keys().map(String::as_str).filter(|key| !extra.contains_key(*key)).collect();
        let covers =
            used.iter().filter(|key| !CallKey::new(key).fills(Slot::Day)).map(|key| path.key(key)).collect();
        self.seen.events.push(FoundEvent { event, covers, origin: origin.clone() });
        used
    }

    /// Puts a record's own day and phase in `scope`, and gives the key of the day.
    fn note_moment<'o>(
        &mut self,
        entry: &ListEntry<'o>,
        path: &Path,
        scope: &mut EventScope,
    ) -> Option<&'o str> {
        mark_secrecy(entry, scope);
        let is_phase =
            |value: &Value| value.as_str().is_some_and(|text| CallKey::new(text).moment().is_whole);
        let phases = entry.all(Slot::Channel).filter(|(_, value)| is_phase(value));
        self.seen.labels.extend(phases.map(|(key, _)| path.key(key)));
        let (key, day) = entry.all(Slot::Day).find_map(|(key, day)| Some((key, values::day(day)?)))?;
        self.seen.labels.push(path.key(key));
        *scope = scope.on(Some(day));
        Some(key)
    }

    fn author(&self, entry: &ListEntry) -> Author {
        let label =
            entry.peek(Slot::Label, Value::as_str).and_then(|it| EventKind::of(CallKey::new(it).topic()?));
        let reports_a_deed = label.is_some_and(|kind| !kind.is_speech());
        match entry.clone().take_name(&[Slot::Speaker, Slot::Voter, Slot::Name]) {
            _ if self.reader.has_speaker(entry) => Author::Somebody,
            _ if is_announcement(entry) => Author::GameMaster,
            Some(name) if is_narrator(&name) && !self.reader.roster.knows(&name) => Author::GameMaster,
            Some(_) => Author::Somebody,
            None if reports_a_deed => Author::GameMaster,
            None if entry.all(Slot::Speaker).any(|(_, speaker)| speaker.is_null()) => {
                Author::PerhapsGameMaster
            }
            None => Author::Nobody,
        }
    }

    /// The unknown keys of an entry in a list are its fields, where those of a map may be players.
    fn is_mere_field(&self, name: &str, value: &Value, object: &Object, path: &Path) -> bool {
        let key = CallKey::new(name);
        let is_unknown = value.is_string()
            && key.topic().is_none()
            && !key.is_wrapper()
            && !self.reader.roster.knows(name);
        is_unknown && object.len() > 1 && matches!(path.steps().last(), Some(Segment::Index(_)))
    }

    /// Last words with no name on them are those of the player whom the same record exiles.
    fn last_speaker(&self, name: &str, value: &Value, first_event: usize) -> Option<usize> {
        (value.is_string() && CallKey::new(name).topic() == Some(Topic::LastWords)).then_some(())?;
        let exile = self.seen.events[first_event..].iter().rfind(|it| it.event.kind == EventKind::Exile)?;
        self.reader.roster.place_of(exile.event.name()?)
    }

    pub fn field(&mut self, name: &str, value: &Value, path: &Path, scope: EventScope, origin: &SourceList) {
        let (key, player) = (CallKey::new(name), self.reader.roster.place_of(name));
        if player.is_some() && self.add(self.pair(name, value, scope), path, origin) {
            return;
        }
        let moment = key.moment();
        if moment.is_whole && moment.day.is_some() {
            let scope = EventScope { is_night: scope.is_night || moment.is_night(), ..scope.on(moment.day) };
            return self.value(value, path, scope, &origin.fixed());
        }
        if player.is_some() {
            // Under the votes, a name with a list of names may have received them.
            let is_tally =
                scope.kind() == Some(EventKind::Vote) && value.get(0).is_some_and(|it| !it.is_object());
            if (scope.kind().is_some() || scope.topic == Some(Topic::Dead)) && !is_tally {
                self.value(value, path, EventScope { subject: player, ..scope }, &origin.fixed());
            }
            return;
        }
        if let Some(nights) = value.as_array().filter(|_| key.is_peaceful()) {
            let origin = origin.under(path, EventScope { topic: Some(Topic::Attacks), ..scope });
            for (at, day) in nights.iter().map(values::day).enumerate() {
                let night = day.map(|_| CallEvent::new(EventKind::Attack, Fact::Named(None), scope.on(day)));
                self.add(night, &path.index(at), &origin);
            }
            return self.seen.echoes.extend(nights.is_empty().then(|| path.clone()));
        }
        let Some(inner) = self.reader.enter(name, scope) else { return };
        if inner.topic.is_none() && !value.is_array() && !value.is_object() {
            let is_name = scope.day.is_some() && origin.is_fixed || scope.kind() != Some(EventKind::Talk);
            if is_name && key.topic().is_none() && !key.fills(Slot::Channel) && scope.subject.is_none() {
                self.add(self.pair(name, value, scope), path, origin);
            }
            return;
        }
        // `day` and `night` within a day's record hold the same lists as the record would.
        let inner =
            if moment.is_whole { EventScope { topic: inner.topic.or(scope.topic), ..inner } } else { inner };
        self.value(value, path, inner, &origin.under(path, inner));
    }
}

/// An exile may hold its votes and its last words.
fn holds_other_events(event: &CallEvent, object: &Object) -> bool {
    let is_other = |(key, value): (&String, &Value)| {
        let kind = CallKey::new(key).topic().and_then(EventKind::of);
        kind.is_some_and(|kind| kind != event.kind) && !value.is_boolean() && !value.is_number()
    };
    event.kind.is_death()
        && event.extra.iter().any(is_other)
        && event.extra.keys().all(|key| object.contains_key(key))
}

/// A day's survivors, or whether its attack was guarded, only repeat its deaths.
fn is_echo(key: &CallKey, value: &Value, object: &Object, scope: EventScope) -> bool {
    let is_about_the_living = key.has("alive living survivor surviving 生存") && !key.is_about_wolves();
    let is_guard_flag = value.is_boolean() && key.topic() == Some(Topic::Guards);
    is_about_the_living && scope.day.is_some()
        || is_guard_flag && object.keys().any(|key| CallKey::new(key).topic() == Some(Topic::Attacks))
}
