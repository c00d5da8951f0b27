//! Settles the view's lists from the events that were sighted: the given first, then the guessed.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_json::Value;

use super::Given;
use super::event::{Event, EventReader, Fact, Kind, Scope};
use super::keys::Topic;
use super::path::Path;
use super::provenance::Provenance;
use super::walk::{self, Sighting, Sightings};

/// Each kind's events, in the order they happened.
pub fn read(reader: EventReader, call: &Value, given: &[Given], provenance: &mut Provenance) -> Vec<Event> {
    let line_for = |kind: Kind| given.iter().find(|line| line.field == kind.field());
    let mut events = Vec::new();
    for (kind, line) in Kind::ALL.into_iter().filter_map(|kind| Some((kind, line_for(kind)?))) {
        let is_shared = given.iter().filter(|other| other.expression == line.expression).count() > 1;
        let mut seen = sight_given(reader, kind, line, is_shared);
        events.extend(settle(kind, &mut seen, provenance));
    }

    let mut seen = walk::sight(reader, call, &Path::default(), Scope::default());
    // The dead are in the roster too, which is no reason to forget how they died.
    seen.events.retain(|it| {
        matches!(it.event.fact, Fact::Named(_)) && given.is_empty() || !provenance.is_taken(&it.covers[0])
    });
    for kind in Kind::ALL.into_iter().filter(|kind| line_for(*kind).is_none()) {
        events.extend(settle(kind, &mut seen, provenance));
    }
    events
}

/// A value that mixes kinds is read as it would be anyway. Any other is all of `kind`.
fn sight_given(reader: EventReader, kind: Kind, line: &Given, is_shared: bool) -> Sightings {
    let path = Path::of_expression(line.expression);
    let scope = path.keys().try_fold(Scope::default(), |scope, key| walk::enter(key, scope, reader.seat.day));
    let scope = scope.unwrap_or_default();
    let natural =
        walk::sight(reader, line.value, &path, Scope { topic: scope.topic.or(Some(Topic::Events)), ..scope });
    let is_mixed = natural.events.windows(2).any(|pair| pair[0].event.kind != pair[1].event.kind);
    if is_shared || is_mixed {
        return natural;
    }
    let forced = Scope { topic: Some(kind.topic()), day: scope.day, is_given: true, ..Scope::default() };
    walk::sight(reader, line.value, &path, forced)
}

fn settle(kind: Kind, seen: &mut Sightings, provenance: &mut Provenance) -> Vec<Event> {
    let mut lists: IndexMap<Path, Vec<Sighting>> = IndexMap::new();
    let mut sightings: Vec<Sighting> = seen.events.extract_if(.., |it| it.event.kind == kind).collect();
    let empty = || seen.empty.iter().filter(|(of, ..)| *of == kind);
    if empty().next().is_some() || sightings.iter().any(|it| it.origin.is_named && !it.origin.is_supplement) {
        sightings.retain(|it| it.origin.is_named);
    }
    for sighting in sightings {
        lists.entry(sighting.origin.path.clone()).or_default().push(sighting);
    }

    let rivals: Vec<&Vec<Sighting>> = lists.values().filter(|list| !list[0].origin.is_supplement).collect();
    if rivals.iter().enumerate().any(|(at, one)| rivals[..at].iter().any(|other| disagree(one, other))) {
        provenance.doubt(kind.field(), rivals.iter().map(|list| list[0].origin.path.clone()).collect());
        return Vec::new();
    }
    for (_, path, origin) in empty() {
        provenance.take(path);
        provenance.found(kind.field(), &origin.path);
    }
    seen.labels
        .iter()
        .filter(|_| !lists.is_empty() || empty().next().is_some())
        .for_each(|it| provenance.take_label(it));

    let mut events: Vec<Event> = Vec::new();
    // Dated lists go first, so that an undated repeat of an event gives way to them.
    lists.sort_by_key(|_, list| (list[0].origin.is_supplement, list.iter().all(|it| it.event.day == 0)));
    for (origin, list) in lists {
        provenance.found(kind.field(), &origin);
        merge(&mut events, list, provenance);
    }
    if events.iter().all(|event| event.day > 0) {
        events.sort_by_key(|event| event.day);
    }
    events
}

/// Adds the events that an earlier list has not already told.
fn merge(events: &mut Vec<Event>, list: Vec<Sighting>, provenance: &mut Provenance) {
    let mut earlier: HashMap<Fact, Vec<usize>> = HashMap::new();
    for (at, event) in events.iter().enumerate() {
        earlier.entry(event.fact.clone()).or_default().push(at);
    }
    for Sighting { event, covers, .. } in list {
        let twin = earlier.get_mut(&event.fact).and_then(|places| {
            let found = places.iter().position(|at| event.day == 0 || events[*at].day == event.day)?;
            Some(places.remove(found))
        });
        if twin.is_none_or(|at| event.extra.is_empty() || events[at].extra == event.extra) {
            covers.iter().for_each(|path| provenance.take(path));
        }
        if twin.is_none() {
            events.push(event);
        }
    }
}

/// Whether two lists tell of the same day, and neither includes what the other tells.
fn disagree(one: &[Sighting], other: &[Sighting]) -> bool {
    let mut days: HashMap<u32, HashMap<&Fact, [bool; 2]>> = HashMap::new();
    for (side, list) in [one, other].into_iter().enumerate() {
        for Sighting { event, .. } in list {
            days.entry(event.day).or_default().entry(&event.fact).or_default()[side] = true;
        }
    }
    days.values()
        .any(|facts| [[true, false], [false, true]].iter().all(|only| facts.values().any(|by| by == only)))
}
