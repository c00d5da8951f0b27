//! Settles the view's lists from the events that were found: the given first, then the guessed.

use std::collections::{BTreeSet, HashMap, HashSet};

use indexmap::IndexMap;
use itertools::Itertools;
use serde_json::Value;

use super::entry::ListEntry;
use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::found::{FoundEvent, FoundEvents, SourceList};
use super::given::{self, Given};
use super::keys::{CallKey, Topic};
use super::path::Path;
use super::provenance::{ECHO, Provenance};
use super::reader::EventReader;
use super::roster::MAX_OF_A_KIND;
use super::slot::Slot;
use super::timeline::Timeline;
use super::{hearsay, inference, per_player, walk};
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

/// `view` is the seat's, with its players.
pub fn read(reader: EventReader, call: &Value, view: &mut View, provenance: &mut Provenance) {
    let lines_for = |kind: EventKind| reader.given.iter().filter(move |line| line.field == kind.field());
    let mut seen = FoundEvents::default();
    for (kind, line) in
        EventKind::ALL.into_iter().flat_map(|kind| lines_for(kind).map(move |line| (kind, line)))
    {
        let mut found = find_given(reader, kind, line);
        found.events.retain(|it| it.event.kind == kind);
        found.empty.retain(|(of, ..)| *of == kind);
        seen.extend(found);
    }
    let given: HashSet<Path> = seen.events.iter().flat_map(|it| it.covers.first().cloned()).collect();
    let around_given: HashSet<&Path> = given.iter().flat_map(Path::ancestors).collect();
    let is_spoken_for = |path: &Path| {
        !given.is_empty() && (around_given.contains(path) || path.ancestors().any(|it| given.contains(it)))
    };

    let mut guessed = walk::find_events(reader, call, &Path::default(), EventScope::default());
    // The dead are in the roster too, which is no reason to forget how they died.
    guessed.events.retain(|it| {
        it.covers.first().is_none_or(|path| {
            (it.event.kind.is_death() || !provenance.is_taken(path)) && !is_spoken_for(path)
        })
    });
    guessed.extend(per_player::find_events(reader, call));
    guessed.events.retain(|it| lines_for(it.event.kind).next().is_none());
    guessed.empty.retain(|(kind, ..)| lines_for(*kind).next().is_none());
    seen.extend(guessed);

    let mut by_kind: [Vec<FoundEvent>; 8] = Default::default();
    std::mem::take(&mut seen.events).into_iter().for_each(|it| by_kind[it.event.kind as usize].push(it));
    for kind in EventKind::ALL {
        if kind == EventKind::Vote {
            hearsay::sift(&mut by_kind[kind as usize..], reader, view);
        }
        // No game has so many deaths or results, and each would be held against the others.
        if !kind.is_speech() && kind != EventKind::Vote && by_kind[kind as usize].len() > MAX_OF_A_KIND {
            continue;
        }
        let mut lists = lists_of(
            std::mem::take(&mut by_kind[kind as usize]),
            seen.empty.iter().any(|(of, _, origin)| *of == kind && !origin.is_supplement),
        );
        if kind == EventKind::Talk && lines_for(kind).next().is_none() {
            lists.retain(|list| !may_be_whispers(list, view));
        }
        if !kind.is_speech() && kind != EventKind::Vote && !lists.is_empty() {
            let is_by_day = matches!(kind, EventKind::Exile | EventKind::MediumResult);
            Timeline::new(view).date(&mut lists, reader.is_over || is_by_day && reader.is_after_vote);
        }
        settle(kind, lists, lines_for(kind).next().is_some(), &seen, provenance)
            .into_iter()
            .for_each(|event| event.add_to(view));
    }
    if EventKind::ALL.iter().any(|kind| provenance.has_found(kind.field())) {
        seen.labels.iter().for_each(|label| provenance.take_label(label));
    }
    seen.echoes.iter().for_each(|echo| provenance.take(ECHO, echo));
    // An entry that says more of a death, as `reason: "disconnected"` does, is not to be second-guessed.
    let is_unexplained =
        |name: &str| !Value::from(reader.roster.extra_of(name, provenance)).to_string().contains(":\"");
    if view.players.len() <= MAX_OF_A_KIND {
        inference::complete(view, reader, is_unexplained);
    }
}

/// A value that mixes kinds is read as it would be anyway. Any other is all of `kind`.
fn find_given(reader: EventReader, kind: EventKind, line: &Given) -> FoundEvents {
    let path = Path::of_expression(line.expression);
    let scope = path
        .keys()
        .try_fold(EventScope::default(), |scope, key| reader.enter(key, scope))
        .unwrap_or_default();
    let forced = EventScope {
        topic: Some(kind.topic()),
        day: scope.day,
        is_past: scope.is_past,
        is_given: true,
        ..EventScope::default()
    };
    if kind.is_death()
        && let Some(found) = find_named(reader, kind, line.value, &path, forced)
    {
        return found;
    }
    let natural = walk::find_events(
        reader,
        line.value,
        &path,
        EventScope { topic: scope.topic.or(Some(Topic::Events)), ..scope },
    );
    let is_shared = reader.given.iter().filter(|other| other.expression == line.expression).count() > 1;
    let is_mixed = !natural.events.iter().map(|it| it.event.kind).all_equal();
    if is_mixed || is_shared && !natural.events.is_empty() {
        return natural;
    }
    walk::find_events(reader, line.value, &path, forced)
}

/// Where a field is named for the player, a day's record gives that one, and its other fields stay for other parts.
fn find_named(
    reader: EventReader,
    kind: EventKind,
    value: &Value,
    path: &Path,
    scope: EventScope,
) -> Option<FoundEvents> {
    let (_, key) = given::keys_of(reader.given, kind.field()).find(|it| matches!(it.0, "name" | "target"))?;
    let entries = match value {
        Value::Array(items) => items.iter().enumerate().map(|(at, item)| (path.index(at), item)).collect(),
        entry => vec![(path.clone(), entry)],
    };
    let is_labelled = |it: &Value| it.as_object().is_some_and(|it| ListEntry::new(it).has(Slot::Label));
    if entries.iter().all(|it| it.1.get(key).is_none()) || entries.iter().any(|it| is_labelled(it.1)) {
        return None;
    }
    let origin = SourceList { path: path.clone(), is_named: true, is_supplement: false, is_fixed: true };
    let mut found = FoundEvents::default();
    for (place, entry) in entries.into_iter().filter(|(_, entry)| entry.get(key).is_some()) {
        let Some(mut event) = reader.read(ListEntry::new(entry.as_object()?), scope) else { continue };
        event.extra.clear();
        found.labels.extend(
            entry.as_object()?.keys().filter(|it| CallKey::new(it).fills(Slot::Day)).map(|it| place.key(it)),
        );
        // Today's record may not have its death yet.
        if event.name().is_some() || event.day < reader.seat.day {
            found.events.push(FoundEvent { event, covers: vec![place.key(key)], origin: origin.clone() });
        } else {
            found.empty.push((kind, place.key(key), origin.clone()));
        }
    }
    Some(found)
}

/// The found_events by the list that they are in. Lists that a key names leave no room for any other.
fn lists_of(mut found_events: Vec<FoundEvent>, has_empty_list: bool) -> Vec<Vec<FoundEvent>> {
    if has_empty_list || found_events.iter().any(|it| it.origin.is_named && !it.origin.is_supplement) {
        found_events.retain(|it| it.origin.is_named);
    }
    let mut lists: IndexMap<Path, Vec<FoundEvent>> = IndexMap::new();
    for (origin, run) in &found_events.into_iter().chunk_by(|it| it.origin.path.clone()) {
        lists.entry(origin).or_default().extend(run);
    }
    lists.into_values().collect()
}

/// Talk in which only the wolves speak is no public talk, unless its place says so and the day has just begun.
fn may_be_whispers(list: &[FoundEvent], view: &View) -> bool {
    const MOST_WOLVES: usize = 3;
    let may_be_a_wolf =
        view.role.map_or(view.players.len() > MOST_WOLVES + 1 || view.targets.len() > MOST_WOLVES, |it| {
            it == Role::Werewolf
        });
    let speakers = list
        .iter()
        .filter_map(|it| if let Fact::Said { speaker, .. } = &it.event.fact { Some(speaker) } else { None });
    let speakers = speakers.unique().take(MOST_WOLVES + 1).collect_vec();
    let is_human = |name: &&String| {
        view.me.as_ref().is_some_and(|me| me != *name)
            && !view.allies.is_empty()
            && !view.allies.contains(name)
    };
    if !may_be_a_wolf
        || speakers.len() > MOST_WOLVES
        || speakers.iter().any(is_human)
        || list[0].origin.is_supplement
    {
        return false;
    }
    let is_familiar = |key: &CallKey| key.topic().is_some() || key.is_wrapper() || key.has("day daytime 昼");
    let is_unfamiliar = !list[0].origin.path.keys().all(|key| is_familiar(&CallKey::new(key)));
    is_unfamiliar || list.iter().any(|it| (1..view.day).contains(&it.event.day))
}

fn settle(
    kind: EventKind,
    mut lists: Vec<Vec<FoundEvent>>,
    is_given: bool,
    seen: &FoundEvents,
    provenance: &mut Provenance,
) -> Vec<CallEvent> {
    let rivals = lists.iter().filter(|list| !is_given && !list[0].origin.is_supplement).collect_vec();
    if rivals.len() > MAX_OF_A_KIND
        || rivals.iter().array_combinations().any(|[one, other]| disagree(one, other))
    {
        provenance.doubt(kind.field(), rivals.iter().map(|list| list[0].origin.path.clone()).collect());
        return Vec::new();
    }
    for (_, path, origin) in seen.empty.iter().filter(|(of, ..)| *of == kind) {
        provenance.take(kind.field(), path);
        provenance.found(kind.field(), &origin.path);
    }
    let mut events: Vec<CallEvent> = Vec::new();
    // Dated lists go first, so that an undated repeat of an event gives way to them.
    lists.sort_by_key(|list| {
        (list[0].origin.is_supplement, list.iter().all(|it| it.event.day == 0 || it.event.is_relative))
    });
    for list in lists {
        provenance.found(kind.field(), &list[0].origin.path);
        merge(&mut events, list, provenance);
    }
    if events.iter().all(|event| event.day > 0) {
        events.sort_by_key(|event| event.day);
    }
    events
}

fn days_of(list: &[FoundEvent]) -> BTreeSet<u32> {
    list.iter().map(|it| it.event.day).dedup().collect()
}

/// Adds the events that an earlier list has not already told.
fn merge(events: &mut Vec<CallEvent>, list: Vec<FoundEvent>, provenance: &mut Provenance) {
    let (days, is_speech) = (days_of(&list), list[0].event.kind.is_speech());
    let mut earlier: HashMap<Fact, Vec<usize>> = HashMap::new();
    for (at, event) in
        events.iter().enumerate().filter(|(_, it)| !is_speech || days.contains(&it.day) || days.contains(&0))
    {
        earlier.entry(event.fact.clone()).or_default().push(at);
    }
    for FoundEvent { event, covers, .. } in list {
        // Nobody dies twice.
        let is_any_day =
            event.day == 0 || event.is_relative && event.kind.is_death() && event.name().is_some();
        let twin = earlier.get_mut(&event.fact).and_then(|places| {
            let found = places.iter().position(|at| is_any_day || events[*at].day == event.day)?;
            Some(places.remove(found))
        });
        let twin = twin.or_else(|| {
            event
                .kind
                .is_death()
                .then(|| events.iter().position(|it| it.day == event.day && it.fact == event.fact))
                .flatten()
        });
        if twin.is_none_or(|at| event.extra.is_empty() || events[at].extra == event.extra) {
            covers.iter().for_each(|path| provenance.take(event.kind.field(), path));
        }
        if twin.is_none() {
            events.push(event);
        }
    }
}

/// Whether two lists tell of the same day, and neither includes what the other tells.
fn disagree(one: &[FoundEvent], other: &[FoundEvent]) -> bool {
    let shared = &days_of(one) & &days_of(other);
    let mut days: HashMap<u32, HashMap<&Fact, [bool; 2]>> = HashMap::new();
    for (side, list) in [one, other].into_iter().enumerate() {
        for event in list
            .iter()
            .map(|it| &it.event)
            .filter(|it| shared.contains(&it.day) && it.fact != Fact::Named(None))
        {
            days.entry(event.day).or_default().entry(&event.fact).or_default()[side] = true;
        }
    }
    days.values()
        .any(|facts| [[true, false], [false, true]].iter().all(|only| facts.values().any(|by| by == only)))
}
