//! What the list of the dead and the votes leave no doubt of, though the call does not say it.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::event::{CallEvent, EventKind, EventScope, Fact};
use super::reader::EventReader;
use super::timeline::Timeline;
use crate::werewolf::view::{Naming, View};

/// `is_unexplained` holds of a player whose entry says nothing that was not read.
pub fn complete(view: &mut View, reader: EventReader, is_unexplained: impl Fn(&str) -> bool) {
    let today = if view.day == 0 || view.outcome.is_some() { u32::MAX } else { view.day };
    for list in [&mut view.exiles, &mut view.attacks, &mut view.guards] {
        drop_blanks(list, today);
    }
    for death in deaths_by_the_votes(view, reader, is_unexplained) {
        let list = if death.kind == EventKind::Exile { &view.exiles } else { &view.attacks };
        if list.iter().all(|it| it.day != death.day) && (death.kind == EventKind::Exile || death.day < today)
        {
            death.add_to(view);
        }
    }
    let peaceful = peaceful_nights(view, reader);
    view.attacks.extend(peaceful.into_iter().map(|night| Naming::new(night, None)));
    for list in [&mut view.exiles, &mut view.attacks] {
        list.sort_by_key(|it| it.day);
    }
}

/// A "nobody" that is dated today, or beside a name, only holds a place.
fn drop_blanks(list: &mut Vec<Naming>, today: u32) {
    let named: BTreeSet<u32> = list.iter().filter(|it| it.name.is_some()).map(|it| it.day).collect();
    let can_be = |it: &Naming| (1..today).contains(&it.day) && !named.contains(&it.day);
    list.retain(|it| it.name.is_some() || can_be(it) || it.day < today && !it.extra.is_empty());
}

/// Of those who last voted on a day, the one with the most votes was exiled, and a single other was attacked.
fn deaths_by_the_votes(
    view: &View,
    reader: EventReader,
    is_unexplained: impl Fn(&str) -> bool,
) -> Vec<CallEvent> {
    let untold = view
        .players
        .iter()
        .filter(|it| !it.alive && !view.tells_death_of(&it.name) && is_unexplained(&it.name));
    let untold = untold.map(|it| &it.name).collect_vec();
    if untold.is_empty() {
        return Vec::new();
    }
    let timeline = Timeline::new(view);
    let death = |name: &String| {
        let day = timeline.day_of_death(name)?;
        let exiled = timeline
            .most_voted(day)
            .filter(|it| reader.is_gone(it) && timeline.day_of_death(it) == Some(day))?;
        let kind = if exiled == name { EventKind::Exile } else { EventKind::Attack };
        Some(CallEvent::new(kind, Fact::Named(Some(name.clone())), EventScope::default().on(Some(day))))
    };
    let by_time = untold.into_iter().filter_map(death).into_group_map_by(|it| (it.day, it.kind.field()));
    by_time.into_values().filter_map(|deaths| deaths.into_iter().exactly_one().ok()).collect()
}

/// A list of players that shows the exiled as dead would show a victim too.
fn peaceful_nights(view: &View, reader: EventReader) -> Vec<u32> {
    let is_all_told =
        view.players.iter().all(|it| !reader.is_gone(&it.name) || view.tells_death_of(&it.name));
    if !is_all_told || view.outcome.is_some() || view.attacks.iter().any(|it| it.day == 0) {
        return Vec::new();
    }
    let is_shown = |it: &&Naming| {
        it.name.as_ref().is_some_and(|name| reader.roster.has_name(name) && reader.is_gone(name))
    };
    let nights =
        view.exiles.iter().filter(is_shown).map(|it| it.day).filter(|night| (1..view.day).contains(night));
    nights.unique().filter(|night| view.attacks.iter().all(|it| it.day != *night)).collect()
}
