//! Who is at the table, who lives, and which id means whom.

use foldhash::HashMap;
use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::entry::{ListEntry, name_in};
use super::given::{self, Given};
use super::keys::{CallKey, Topic};
use super::path::Path;
use super::provenance::Provenance;
use super::slot::Slot;
use super::survey::{Spot, Survey, Trust};
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Extra, Participant};

const MAX_NAME_CHARS: usize = 32;
/// Of players, deaths, results or lists. Past this, a call is not checked entry by entry, and is not trusted.
pub const MAX_OF_A_KIND: usize = 200;

#[derive(Default)]
pub struct CallRoster {
    members: IndexMap<String, RosterRow, RandomState>,
    names_by_id: HashMap<String, String>,
    /// A list of everyone was found, so any other name is no player's.
    is_complete: bool,
    lists_the_living: bool,
    lists_the_dead: bool,
    /// The list is of the other players, and leaves this seat out.
    omits_me: bool,
}

#[derive(Default)]
pub struct RosterRow {
    pub name: String,
    id: Option<String>,
    alive: Option<bool>,
    pub is_me: bool,
    pub role: Option<Role>,
    /// The list that first named this player.
    pub source: Path,
    /// The objects that describe this player, each with its list.
    pub entries: Vec<(Path, Path)>,
    extra: Extra,
}

impl CallRoster {
    pub fn read(survey: &Survey, given: &[Given], provenance: &mut Provenance) -> CallRoster {
        let mut roster = CallRoster::default();
        for (topic, field) in [(Topic::Players, "players"), (Topic::Alive, "alive"), (Topic::Dead, "dead")] {
            for spot in survey.of(topic).filter(|spot| spot.trust > Trust::Stray) {
                if roster.add_list(spot, given, provenance) {
                    provenance.found(field, &spot.path);
                }
            }
            if survey.is_given(Topic::Alive) && topic == Topic::Players {
                roster.members.values_mut().for_each(|member| member.alive = None);
            }
        }
        roster
    }

    /// Seats a player that a reader tells of. One that is told of twice is dead if either says so.
    pub fn declare(&mut self, name: String, alive: Option<bool>, id: Option<String>) {
        self.add(RosterRow { name, id, alive, ..RosterRow::default() });
    }

    pub fn members(&self) -> impl Iterator<Item = &RosterRow> {
        self.members.values()
    }

    pub fn place_of(&self, name_or_id: &str) -> Option<usize> {
        self.members
            .get_index_of(name_or_id)
            .or_else(|| self.members.get_index_of(self.names_by_id.get(name_or_id)?))
    }

    pub fn name_at(&self, place: usize) -> String {
        self.members[place].name.clone()
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.members.contains_key(name)
    }

    /// Whether the call says, in so many words, that this player lives.
    pub fn stated_life(&self, name: &str) -> Option<bool> {
        let is_listed_in_full = self.lists_the_living && !self.omits_me;
        match self.members.get(name).and_then(|member| member.alive) {
            None if is_listed_in_full => Some(false),
            None if self.lists_the_dead && self.has_name(name) => Some(true),
            stated => stated,
        }
    }

    pub fn knows(&self, name_or_id: &str) -> bool {
        self.members.contains_key(name_or_id) || self.names_by_id.contains_key(name_or_id)
    }

    /// Whether loose text can be taken for a player's name.
    pub fn admits(&self, text: &str) -> bool {
        self.knows(text) || !self.is_complete && looks_like_a_name(text)
    }

    /// The name behind an id. Anything else is already a name.
    pub fn resolve(&self, name_or_id: String) -> String {
        match self.names_by_id.get(&name_or_id) {
            Some(name) if !self.members.contains_key(&name_or_id) => name.clone(),
            _ => name_or_id,
        }
    }

    pub fn players(&self, me: Option<&str>) -> Vec<Participant> {
        let omitted = me.filter(|me| self.omits_me && !self.members.contains_key(*me));
        let listed = self.members().map(|member| {
            let is_omitted_me = self.omits_me && Some(member.name.as_str()) == me;
            Participant::new(&member.name, member.alive.unwrap_or(!self.lists_the_living || is_omitted_me))
        });
        omitted.map(|me| Participant::new(me, true)).into_iter().chain(listed).collect()
    }

    /// The fields of a player's entries that nothing has read.
    pub fn extra_of(&self, name: &str, provenance: &Provenance) -> Extra {
        let Some(member) = self.members.get(name) else { return Extra::new() };
        let remains = |(key, value): (&String, &Value)| {
            let mut places = member.entries.iter().map(|(entry, _)| entry.key(key));
            Some((
                key.clone(),
                places.try_fold(value.clone(), |value, place| provenance.remains_at(&place, &value))?,
            ))
        };
        member.extra.iter().filter_map(remains).collect()
    }

    /// Returns whether the spot held a list of players, be it an empty one.
    fn add_list(&mut self, spot: &Spot, given: &[Given], provenance: &mut Provenance) -> bool {
        let listed = listed_in(spot, given);
        let is_empty_list = spot.value.as_array().is_some_and(Vec::is_empty);
        if is_empty_list {
            provenance.take("alive", &spot.path);
        }
        let mut has_members = false;
        for (path, mut member) in listed {
            member.entries = vec![(path.clone(), spot.path.clone())];
            member.name = self.resolve(member.name);
            if spot.topic != Topic::Players && spot.trust != Trust::Given && !self.admits(&member.name) {
                continue;
            }
            member.source = spot.path.clone();
            member.alive = match spot.topic {
                Topic::Alive => member.alive.or(Some(true)),
                Topic::Dead if spot.value.is_object() => Some(!member.alive.unwrap_or(true)),
                Topic::Dead => Some(false),
                _ => member.alive,
            };
            if self.add(member) {
                // Where life or death is in doubt, the model gets the lists as they came.
                provenance.take("alive", &path);
            }
            has_members = true;
        }
        if has_members {
            let omits_me = spot.path.keys().last().is_some_and(|key| CallKey::new(key).has("other 他"));
            self.omits_me |= omits_me;
            self.is_complete |= spot.topic == Topic::Players && !omits_me;
            self.lists_the_living |= spot.topic == Topic::Alive;
        }
        self.lists_the_dead |= spot.topic == Topic::Dead
            && (has_members || is_empty_list)
            && !spot.path.keys().last().is_some_and(|key| CallKey::new(key).has("today new 今"));
        has_members || is_empty_list
    }

    /// Returns false when a second entry for the player says something that could not be kept.
    fn add(&mut self, member: RosterRow) -> bool {
        if let Some(id) = &member.id {
            self.names_by_id.entry(id.clone()).or_insert_with(|| member.name.clone());
        }
        let Some(known) = self.members.get_mut(&member.name) else {
            self.members.insert(member.name.clone(), member);
            return true;
        };
        known.alive = known.alive.filter(|alive| !alive).or(member.alive).or(known.alive);
        known.is_me |= member.is_me;
        known.entries.extend(member.entries);
        known.role = known.role.or(member.role);
        let mut is_kept = true;
        for (key, value) in member.extra {
            is_kept &= *known.extra.entry(key).or_insert_with(|| value.clone()) == value;
        }
        is_kept
    }
}

fn listed_in(spot: &Spot, given: &[Given]) -> Vec<(Path, RosterRow)> {
    let path = &spot.path;
    match spot.value {
        Value::Array(items) => items
            .iter()
            .enumerate()
            .filter_map(|(at, item)| Some((path.index(at), from_item(item, given)?)))
            .collect(),
        // An object with a name of its own is one player: the last to die, say.
        Value::Object(fields) if ListEntry::new(fields).has(Slot::Name) => Vec::new(),
        Value::Object(fields) => fields
            .iter()
            .filter_map(|(key, value)| Some((path.key(key), from_pair(key, value, given)?)))
            .collect(),
        Value::String(text) => {
            let names = split_names(text);
            let is_list = names.iter().all(|name| looks_like_a_name(name))
                && (names.len() > 1 || spot.topic != Topic::Players)
                && values::count(spot.value).is_none();
            names.into_iter().filter(|_| is_list).map(|name| (path.clone(), named(name))).collect()
        }
        _ => Vec::new(),
    }
}

fn named(name: &str) -> RosterRow {
    RosterRow { name: name.to_owned(), ..RosterRow::default() }
}

fn from_item(item: &Value, given: &[Given]) -> Option<RosterRow> {
    match item {
        Value::Object(object) => from_object(object, None, given),
        Value::String(text) => {
            Some(from_annotated(text).unwrap_or_else(|| named(text))).filter(|it| !it.name.trim().is_empty())
        }
        other => Some(named(&values::text(other)?)),
    }
}

/// `ミナ（死亡）`, `Mina: alive`.
fn from_annotated(text: &str) -> Option<RosterRow> {
    let (name, status) = text.rsplit_once(['(', '（', ':', '：'])?;
    Some(RosterRow { alive: Some(values::is_alive(status)?), ..named(name.trim()) })
}

fn from_pair(key: &str, value: &Value, given: &[Given]) -> Option<RosterRow> {
    let label = CallKey::new(key);
    let is_id = key.chars().any(|c| c.is_ascii_digit());
    if key.trim().is_empty() || !is_id && (label.is_wrapper() || label.topic().is_some()) {
        return None;
    }
    match value {
        Value::Object(object) => from_object(object, Some(key), given),
        Value::Bool(alive) => Some(RosterRow { alive: Some(*alive), ..named(key) }),
        Value::String(text) => match (values::is_alive(text), Role::parse(text)) {
            (Some(alive), _) => {
                Some(RosterRow { alive: Some(alive), extra: telling_status(value), ..named(key) })
            }
            (_, Some(role)) => {
                Some(RosterRow { role: Some(role), extra: one("role", value.clone()), ..named(key) })
            }
            _ if is_id && looks_like_a_name(text) => {
                Some(RosterRow { id: Some(key.to_owned()), extra: one("id", key.into()), ..named(text) })
            }
            _ => None,
        },
        _ => None,
    }
}

/// `key` is the player's key in a map: the name, or the id if the object has a name.
fn from_object(object: &Map<String, Value>, key: Option<&str>, given: &[Given]) -> Option<RosterRow> {
    let mut entry = ListEntry::new(object);
    given::assign(given, "players", &mut entry);
    let stated_id = entry.peek(Slot::Id, values::text);
    let (name, id) = match entry.take_name(&[Slot::Name]) {
        Some(name) => (name, stated_id.or(key.map(str::to_owned))),
        None => (key.map(str::to_owned).or_else(|| entry.take_name(&[Slot::Id]))?, stated_id),
    };
    let status = |value: &Value| values::is_alive(value.as_str()?);
    let alive = entry
        .take(Slot::AliveFlag, values::flag)
        .or_else(|| entry.take(Slot::DeadFlag, values::flag).map(|dead| !dead))
        .or_else(|| {
            entry.take(Slot::Status, |value| status(value).filter(|_| telling_status(value).is_empty()))
        })
        .or_else(|| entry.peek(Slot::Status, status))
        .or_else(|| {
            entry.take_sole(|key, value| {
                status(value).filter(|_| key.topic().is_none() && telling_status(value).is_empty())
            })
        })
        .or_else(|| entry.unread().filter_map(|(key, value)| survives(key, value)).min());
    let is_me = entry.take(Slot::MeFlag, values::flag).unwrap_or(false);
    let role = entry.peek(Slot::Role, role_in);
    Some(RosterRow { name, id, alive, is_me, role, extra: entry.into_extra(), ..RosterRow::default() })
}

/// What a field such as `death` or `executedOnDay` says of its player's life. A failed attack is no death.
fn survives(key: &CallKey, value: &Value) -> Option<bool> {
    let is_blank = match value {
        Value::Object(fields) => fields.values().all(values::is_empty),
        other => {
            values::flag(other) == Some(false)
                || values::is_nobody(&values::text(other).unwrap_or_default()) && *other != true
        }
    };
    match key.has("death died dead eliminated elimination 死") {
        true => Some(is_blank),
        false => (!is_blank && key.has("executed exiled expelled lynched killed 処刑 追放")).then_some(false),
    }
}

/// A status such as `executed` says more than "dead", so the model still gets it.
fn telling_status(status: &Value) -> Extra {
    match status.as_str().and_then(|status| CallKey::new(status).topic()) {
        Some(Topic::Exiles | Topic::Attacks) => one("status", status.clone()),
        _ => Extra::new(),
    }
}

fn one(key: &str, value: Value) -> Extra {
    Extra::from_iter([(key.to_owned(), value)])
}

pub fn role_in(value: &Value) -> Option<Role> {
    Role::parse(&name_in(value)?.0)
}

pub fn split_names(text: &str) -> Vec<&str> {
    text.split([',', '、', '，', '\n', ';', '|', '/'])
        .map(str::trim)
        .filter(|name| !name.is_empty())
        .collect()
}

pub fn looks_like_a_name(text: &str) -> bool {
    (1..=MAX_NAME_CHARS).contains(&text.chars().count())
        && text.split_whitespace().count() <= 3
        && !text.contains(['。', '、', '！', '？', '!', '?', ':', '：', '\n', '{', '「', '→', '>'])
        && !["ます", "です", "ました", "でした", "ください", "."].iter().any(|ending| text.ends_with(ending))
        && !values::is_nobody(text)
}
