//! Whether all of one call is accounted for.

use itertools::Itertools;
use serde_json::Value;

use super::flaw::{Flaw, FlawKind};
use crate::werewolf::role::Role;
use crate::werewolf::shape::declared::{Declared, Leftover};
use crate::werewolf::shape::event::EventKind;
use crate::werewolf::shape::fault::Why;
use crate::werewolf::shape::keys::{CallKey, Topic};
use crate::werewolf::shape::mentions::PlayerMentions;
use crate::werewolf::shape::reading::Reading;
use crate::werewolf::shape::slot::Slot;
use crate::werewolf::shape::values;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::{NightResult, View};

/// A list of the roles in play has fewer, as each stands in it once.
const FEWEST_REVEALED: usize = Role::ALL.len() + 2;

pub fn flaws(
    call: &Value,
    tool: Option<Tool>,
    reading: &Reading,
    declared: &Declared,
    left: &[Leftover],
) -> Vec<Flaw> {
    let view = &reading.view;
    let mut flaws = reading.faults.iter().filter_map(Flaw::of).collect_vec();
    for it in left.iter().filter(|it| it.is_unread() && it.is_of_the_game) {
        let mut example = it.beside.clone();
        example.insert(it.place.keys().last().unwrap_or_default().to_owned(), it.value.clone());
        let place = it.place.pattern(|key| declared.roster.knows(key));
        flaws.push(Flaw { example: example.into(), ..Flaw::new(FlawKind::Unread, &place) });
    }
    // To skip a list, or only to look at it, does not make it absent.
    let opened = declared.opened_call();
    for kind in [
        EventKind::Exile,
        EventKind::Attack,
        EventKind::Divination,
        EventKind::MediumResult,
        EventKind::Guard,
    ] {
        let faults = declared.faults(view, tool, values_about(kind.topic(), &opened));
        flaws.extend(
            faults.iter().filter(|it| it.part == kind.field() && it.why == Why::Missing).filter_map(Flaw::of),
        );
    }
    flaws.extend(misdated(view, tool).map(|part| Flaw::new(FlawKind::Misdated, part)));
    let owned = [
        ("divinations", Role::Seer, view.divinations.len()),
        ("medium_results", Role::Medium, view.medium_results.len()),
        ("guards", Role::Bodyguard, view.guards.len()),
    ];
    if tool == Some(Tool::Result) {
        flaws.extend(lacks_the_ending(view, left).then(|| Flaw::new(FlawKind::Missing, "result")));
    } else {
        let anothers = owned.into_iter().filter(|(_, owner, count)| *count > 0 && view.role != Some(*owner));
        flaws.extend(anothers.map(|(part, ..)| Flaw::new(FlawKind::NotOurs, part)));
        let has_allies = !view.allies.is_empty() && view.role.is_some_and(|role| !role.sides_with_wolves());
        flaws.extend(has_allies.then(|| Flaw::new(FlawKind::NotOurs, "allies")));
    }
    let is_anothers_tool =
        tool.zip(view.role).is_some_and(|(tool, role)| tool != Tool::Result && !role.is_asked(tool));
    flaws.extend(is_anothers_tool.then(|| Flaw::new(FlawKind::Impossible, "role")));
    if tool.is_some_and(Tool::takes_target) && !has_the_targets(call, view, declared) {
        flaws.push(Flaw::new(FlawKind::Targets, "targets"));
    }
    flaws
}

/// The parts that are dated by the morning that brought the news.
fn misdated(view: &View, tool: Option<Tool>) -> impl Iterator<Item = &'static str> {
    let is_before_the_exile = matches!(tool, Some(Tool::Speak | Tool::Vote)) && view.day > 0;
    let is_todays = |days: Vec<u32>| is_before_the_exile && days.contains(&view.day);
    let is_off_its_exile = |result: &NightResult| {
        view.exiles.iter().any(|it| it.name.as_ref() == Some(&result.target) && it.day != result.day)
    };
    let checks = [
        ("exiles", is_todays(view.exiles.iter().map(|it| it.day).collect())),
        ("attacks", is_todays(view.attacks.iter().map(|it| it.day).collect())),
        ("guards", is_todays(view.guards.iter().map(|it| it.day).collect())),
        ("divinations", is_todays(view.divinations.iter().map(|it| it.day).collect())),
        ("medium_results", view.medium_results.iter().any(is_off_its_exile)),
    ];
    checks.into_iter().filter(|(_, fails)| *fails).map(|(part, _)| part)
}

/// All that a key or an entry's label says is of this topic.
pub fn values_about(topic: Topic, value: &Value) -> Vec<&Value> {
    let is_it = |word: &str| CallKey::new(word).topic() == Some(topic);
    match value {
        Value::Array(items) => items.iter().flat_map(|item| values_about(topic, item)).collect(),
        Value::Object(fields) => {
            let is_label = |(key, it): (&String, &Value)| {
                CallKey::new(key).fills(Slot::Label) && it.as_str().is_some_and(is_it)
            };
            if fields.iter().any(is_label) {
                return vec![value];
            }
            fields
                .iter()
                .flat_map(|(key, it)| if is_it(key) { vec![it] } else { values_about(topic, it) })
                .collect()
        }
        _ => Vec::new(),
    }
}

fn lacks_the_ending(view: &View, left: &[Leftover]) -> bool {
    fn roles_in(value: &Value) -> usize {
        match value {
            Value::String(text) => Role::parse(text).into_iter().count(),
            Value::Array(items) => items.iter().map(roles_in).sum(),
            Value::Object(fields) => fields.values().map(roles_in).sum(),
            _ => 0,
        }
    }
    let left_roles: usize = left.iter().map(|it| roles_in(&it.value)).sum();
    let table = view.players.len().max(FEWEST_REVEALED);
    view.outcome.as_ref().is_none_or(|it| it.winner.is_empty() || it.roles.is_empty() && left_roles >= table)
}

/// `availableTargets` is the one part of the contest's calls whose name is known.
fn has_the_targets(call: &Value, view: &View, declared: &Declared) -> bool {
    let Some(offered) = call["availableTargets"].as_array() else { return !view.targets.is_empty() };
    let mentions = PlayerMentions { roster: &declared.roster, me: None };
    let spelling =
        |name: &String| view.spellings.iter().find(|it| it.0 == *name).map_or(name, |it| &it.1).clone();
    let answers = view.targets.iter().map(spelling).collect_vec();
    let spellings_of = |item: &Value| match item {
        Value::Object(fields) => fields.values().filter_map(values::text).collect_vec(),
        single => values::text(single).into_iter().collect(),
    };
    let offered = offered.iter().map(spellings_of).collect_vec();
    let mut players = offered.iter().filter(|spellings| spellings.iter().any(|it| mentions.is_player(it)));
    answers.iter().all(|answer| offered.iter().flatten().contains(answer))
        && players.all(|spellings| spellings.iter().any(|it| answers.contains(it)))
        && answers.is_empty() == offered.is_empty()
}
