//! The view as template variables. The words around them are in the base strategies.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Serde};
use minijinja::{Value, context};
use serde_json::Value as Json;

use super::role::Side;
use super::view::{Extra, Naming, NightResult, Outcome, Talk, View, Vote};
use crate::game::Turn;
use crate::lang::Lang;
use crate::text::{escape_odd_breaks, excerpt, push_quoted};

#[rustfmt::skip]
pub const VARIABLES: &[&str] = &[
    "me", "day", "phase", "profile", "players", "alive", "allies", "role_counts", "talks", "votes", "exiles", "attacks",
    "divinations", "medium_results", "guards", "whispers", "transcript", "days", "omitted", "outcome", "rest",
];

/// A prompt that is too long is shrunk in steps. This is the share of the talk that each step keeps.
const KEPT: [f64; Turn::SMALLEST as usize + 1] = [1.0, 0.5, 0.2, 0.05, 0.0];
/// An unrecognised list or text that is larger than this is probably talk, and is shrunk like it.
const BULKY_BYTES: usize = 400;

pub fn get(view: &Arc<View>, name: &str, shrink: u32, language: Lang) -> Option<Value> {
    let share = KEPT[shrink.min(Turn::SMALLEST) as usize];
    let players = || view.players.iter();
    Some(match name {
        "me" => view.me.as_deref().unwrap_or_default().into(),
        "day" => view.day.into(),
        "phase" => view.phase.as_deref().unwrap_or_default().into(),
        "profile" => view.profile.as_deref().unwrap_or_default().into(),
        "players" => players().map(|player| one_line(&player.name)).collect(),
        "alive" => players().filter(|player| player.alive).map(|player| one_line(&player.name)).collect(),
        "allies" => view.allies.iter().map(|ally| one_line(ally)).collect(),
        "role_counts" => {
            Value::from_pairs(view.role_counts.iter().map(|(role, count)| (role.name(language), *count)))
        }
        "days" => days(view, share),
        "omitted" => (view.talks.len() - kept_talks(&view.talks, share).len()).into(),
        "outcome" => view.outcome.as_ref().map_or(Value::from(""), |it| outcome(it, language)),
        "rest" => rest(view, share),
        _ => {
            return Lists { view: view.clone(), day: None, indices: EntryIndices::of_all(view, share) }
                .get(name);
        }
    })
}

fn outcome(Outcome { winner, roles }: &Outcome, language: Lang) -> Value {
    let winner = Side::parse(winner).map_or(winner.as_str(), |side| side.name(language));
    let roles = roles.iter().map(|(name, role)| (one_line(name), one_line(role)));
    context! { winner => one_line(winner), roles => Value::from_pairs(roles) }
}

/// Removes line breaks, so that a name cannot forge a line of the prompt.
fn one_line(name: &str) -> Cow<'_, str> {
    if name.contains(crate::text::is_unprintable) { excerpt(name, usize::MAX).into() } else { name.into() }
}

fn extra(fields: &Extra) -> Value {
    if fields.is_empty() { "".into() } else { Serde(fields).into() }
}

/// The newest talks, as many as fit in `share` of the bytes.
fn kept_talks(talks: &[Talk], share: f64) -> std::slice::Iter<'_, Talk> {
    let size = |talk: &Talk| (talk.text.len() + 1) as f64;
    let mut room = talks.iter().map(size).sum::<f64>() * share;
    let is_over = |talk: &Talk| {
        room -= size(talk);
        room < 0.0
    };
    talks[talks.iter().rposition(is_over).map_or(0, |last_dropped| last_dropped + 1)..].iter()
}

/// The lists of events, for the whole game or for one day. Each is made only when it is used.
#[derive(Debug)]
struct Lists {
    view: Arc<View>,
    day: Option<u32>,
    indices: EntryIndices,
}

/// For each of the view's lists, the indices of the entries to show.
#[derive(Debug, Default)]
struct EntryIndices(BTreeMap<&'static str, Vec<usize>>);

impl EntryIndices {
    fn of_all(view: &View, share: f64) -> EntryIndices {
        let mut indices = EntryIndices::default();
        for_each_entry(view, share, |list, at, _| indices.0.entry(list).or_default().push(at));
        indices
    }

    fn pick<'a, T>(&'a self, list: &str, all: &'a [T]) -> impl Iterator<Item = &'a T> + Clone + use<'a, T> {
        self.0.get(list).into_iter().flatten().map(|&at| &all[at])
    }
}

/// Visits each entry that survives shrinking, with its list's name, its index and its day.
fn for_each_entry(view: &View, share: f64, mut visit: impl FnMut(&'static str, usize, u32)) {
    for (list, talks) in [("talks", &view.talks), ("whispers", &view.whispers)] {
        let dropped = talks.len() - kept_talks(talks, share).len();
        talks.iter().enumerate().skip(dropped).for_each(|(at, it)| visit(list, at, it.day));
    }
    view.votes.iter().enumerate().for_each(|(at, it)| visit("votes", at, it.day));
    for (list, namings) in [("exiles", &view.exiles), ("attacks", &view.attacks), ("guards", &view.guards)] {
        namings.iter().enumerate().for_each(|(at, it)| visit(list, at, it.day));
    }
    for (list, results) in [("divinations", &view.divinations), ("medium_results", &view.medium_results)] {
        results.iter().enumerate().for_each(|(at, it)| visit(list, at, it.day));
    }
}

impl Object for Lists {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        if key.as_str()? == "day" { self.day.map(Value::from) } else { self.get(key.as_str()?) }
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Str(&[
            "day",
            "talks",
            "votes",
            "exiles",
            "attacks",
            "divinations",
            "medium_results",
            "guards",
            "whispers",
        ])
    }
}

impl Lists {
    fn get(&self, name: &str) -> Option<Value> {
        let Lists { view, indices, .. } = self;
        let speech = |it: &Talk| context! { day => it.day, speaker => one_line(&it.speaker), text => it.text.as_str(), extra => extra(&it.extra) };
        let vote = |it: &Vote| context! { day => it.day, voter => one_line(&it.voter), target => one_line(&it.target), extra => extra(&it.extra) };
        let namings = |all: &[Naming]| {
            let naming = |it: &Naming| context! { day => it.day, name => it.name.as_deref().map(one_line), extra => extra(&it.extra) };
            indices.pick(name, all).map(naming).collect()
        };
        let results = |all: &[NightResult]| {
            let result = |it: &NightResult| context! { day => it.day, target => one_line(&it.target), is_werewolf => it.is_werewolf, extra => extra(&it.extra) };
            indices.pick(name, all).map(result).collect()
        };
        Some(match name {
            "talks" => indices.pick(name, &view.talks).map(speech).collect(),
            "transcript" => transcript(indices.pick("talks", &view.talks)).into(),
            "whispers" => indices.pick(name, &view.whispers).map(speech).collect(),
            "votes" => indices.pick(name, &view.votes).map(vote).collect(),
            "exiles" => namings(&view.exiles),
            "attacks" => namings(&view.attacks),
            "guards" => namings(&view.guards),
            "divinations" => results(&view.divinations),
            "medium_results" => results(&view.medium_results),
            _ => return None,
        })
    }
}

/// Each day on which something happened, with that day's part of every list.
fn days(view: &Arc<View>, share: f64) -> Value {
    let mut days = BTreeMap::<u32, EntryIndices>::new();
    for_each_entry(view, share, |list, at, day| {
        days.entry(day).or_default().0.entry(list).or_default().push(at)
    });
    let lists = |(day, indices)| Value::from_object(Lists { view: view.clone(), day: Some(day), indices });
    days.into_iter().map(lists).collect()
}

/// A line for each speech. Built here because a template's loop over `talks` takes a fifth of a call's time.
fn transcript<'a>(talks: impl Iterator<Item = &'a Talk> + Clone) -> String {
    let mut lines =
        String::with_capacity(talks.clone().map(|talk| talk.speaker.len() + talk.text.len() + 5).sum());
    for talk in talks {
        lines.extend([if lines.is_empty() { "" } else { "\n" }, &one_line(&talk.speaker), ": "]);
        push_quoted(&mut lines, &talk.text);
        if !talk.extra.is_empty() {
            lines += &escape_odd_breaks(&Json::from(talk.extra.clone()).to_string());
        }
    }
    lines
}

/// All that was not recognised, with the players' unknown fields under their names.
fn rest(view: &View, share: f64) -> Value {
    let mut rest = view.rest.clone();
    for player in view.players.iter().filter(|player| !player.extra.is_empty()) {
        let key = std::iter::successors(Some(player.name.clone()), |key| Some(format!("{key}_")))
            .find(|key| !rest.contains_key(key));
        rest.insert(key.unwrap_or_default(), player.extra.clone().into());
    }
    if share < 1.0 {
        rest.values_mut().for_each(|value| shrink(value, share));
    }
    extra(&rest)
}

fn shrink(value: &mut Json, share: f64) {
    let is_bulky = value.to_string().len() > BULKY_BYTES;
    let dropped = |len: usize| len - (len as f64 * share) as usize;
    match value {
        Json::String(text) if is_bulky => drop(text.drain(..text.ceil_char_boundary(dropped(text.len())))),
        Json::Array(items) if is_bulky && items.len() > 1 => drop(items.drain(..dropped(items.len()))),
        Json::Array(items) => items.iter_mut().for_each(|item| shrink(item, share)),
        Json::Object(fields) => fields.values_mut().for_each(|field| shrink(field, share)),
        _ => {}
    }
}
