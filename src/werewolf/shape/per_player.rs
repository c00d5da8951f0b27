//! The events that a call keeps on each player: its votes, its speeches, its death.

use serde_json::{Map, Value};

use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::found::{FoundEvent, FoundEvents, SourceList};
use super::keys::{CallKey, Topic};
use super::path::Path;
use super::reader::EventReader;
use super::slot::Slot;
use super::values;
use super::walk::Walk;

pub fn find_events(reader: EventReader, call: &Value) -> FoundEvents {
    let mut walk = Walk { reader, seen: FoundEvents::default() };
    for (place, member) in reader.roster.members().enumerate() {
        let scope = EventScope { subject: Some(place), ..EventScope::default() };
        for (path, list) in &member.entries {
            let origin =
                SourceList { path: list.clone(), is_named: true, is_supplement: true, is_fixed: true };
            let is_dead = reader.roster.stated_life(&member.name) == Some(false);
            let mut death = DeathFields::default();
            match path.find(call) {
                Some(Value::Object(fields)) => {
                    death.gather(fields, path, false);
                    for (name, value) in
                        fields.iter().filter(|(name, _)| holds_own_events(&CallKey::new(name)))
                    {
                        walk.field(name, value, &path.key(name), scope, &origin);
                    }
                }
                Some(Value::String(status)) if *status != member.name => {
                    death.cause(status, path.key("status"))
                }
                _ => {}
            }
            if let Some(kind) = death.kind.filter(|_| is_dead) {
                let event = CallEvent::new(kind, Fact::Named(Some(member.name.clone())), scope.on(death.day));
                walk.seen.events.push(FoundEvent { event, covers: death.covers, origin });
            }
            walk.seen.echoes.extend(death.blanks);
        }
    }
    walk.seen
}

/// `votes` are the player's own, where `votesReceived` and `votedBy` are not.
fn holds_own_events(key: &CallKey) -> bool {
    key.topic().and_then(EventKind::of).is_some_and(|kind| !kind.is_death())
        && !key.has("received by from against 被 得")
}

/// A death, from whichever fields of an entry tell of it.
#[derive(Default)]
struct DeathFields {
    kind: Option<EventKind>,
    day: Option<u32>,
    covers: Vec<Path>,
    /// Fields that say only that there was none.
    blanks: Vec<Path>,
}

impl DeathFields {
    fn gather(&mut self, fields: &Map<String, Value>, path: &Path, is_inside: bool) {
        for (name, value) in fields {
            let key = CallKey::new(name);
            let named = EventKind::of_death(&key)
                .filter(|_| matches!(key.topic(), Some(Topic::Exiles | Topic::Attacks)));
            let is_about_death =
                is_inside || named.is_some() || key.has("death died dead eliminated elimination 死");
            if !is_about_death && ![Slot::Status, Slot::Cause, Slot::Day].iter().any(|slot| key.fills(*slot))
            {
                continue;
            }
            let path = path.key(name);
            match (value, values::day(value).filter(|day| *day > 0)) {
                (Value::Null | Value::Bool(false), _) => self.blanks.push(path),
                (Value::Object(inner), _) if !is_inside => {
                    self.kind = self.kind.or(named.filter(|_| !inner.is_empty()));
                    self.gather(inner, &path, true);
                }
                (_, Some(day)) if !key.has("count vote turn 数") => {
                    (self.day, self.kind) = (Some(day), self.kind.or(named));
                    self.covers.push(path);
                }
                (Value::Bool(true), _) if named.is_some() => {
                    self.kind = self.kind.or(named);
                    self.covers.push(path);
                }
                (Value::String(word), _) if !key.fills(Slot::Role) && !key.fills(Slot::Text) => {
                    self.cause(word, path)
                }
                _ => {}
            }
        }
    }

    fn cause(&mut self, word: &str, path: Path) {
        const MAX_WORD_BYTES: usize = 32;
        if let Some(kind) =
            (word.len() <= MAX_WORD_BYTES).then(|| EventKind::of_death(&CallKey::new(word))).flatten()
        {
            self.kind = Some(kind);
            self.covers.push(path);
        }
    }
}
