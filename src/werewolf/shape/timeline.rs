//! Dates deaths and results by who was still at the table, since game masters count the nights differently.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;

use super::event::{Event, Fact, Kind, Scope};
use super::reader::EventReader;
use super::sighting::Sighting;
use crate::werewolf::view::{Naming, Player, View};

/// Who took part on which day, by the talk and the votes.
pub struct Timeline<'v> {
    view: &'v View,
    last_seen: HashMap<&'v str, u32>,
    last_vote: HashMap<&'v str, u32>,
    lively_days: BTreeSet<u32>,
}

impl<'v> Timeline<'v> {
    pub fn new(view: &'v View) -> Timeline<'v> {
        let voters =
            || view.votes.iter().flat_map(|it| [(it.voter.as_str(), it.day), (it.target.as_str(), it.day)]);
        let speakers = view.talks.iter().map(|it| (it.speaker.as_str(), it.day));
        let last_seen = voters().chain(speakers).into_grouping_map().max();
        let days = view.talks.iter().map(|it| it.day).chain(view.votes.iter().map(|it| it.day)).dedup();
        Timeline {
            view,
            last_seen,
            last_vote: voters().into_grouping_map().max(),
            lively_days: days.collect(),
        }
    }

    pub fn is_seen_after(&self, name: &str, day: u32) -> bool {
        self.last_seen.get(name).is_some_and(|last| *last > day)
    }

    /// The day of a death: the last on which the player voted, if the next vote went on without it.
    pub fn day_of_death(&self, name: &str) -> Option<u32> {
        let day = *self.last_vote.get(name).filter(|day| **day > 0)?;
        let has_missed_a_vote =
            day + 1 >= self.view.day || self.view.votes.iter().any(|it| it.day == day + 1);
        (has_missed_a_vote && !self.is_seen_after(name, day)).then_some(day)
    }

    /// Who had the most votes on a day that had one round and no tie.
    pub fn most_voted(&self, day: u32) -> Option<&'v str> {
        let votes = || self.view.votes.iter().filter(move |vote| vote.day == day);
        let tally =
            votes().map(|vote| vote.target.as_str()).counts().into_iter().max_set_by_key(|(_, count)| *count);
        let (name, _) = tally.into_iter().exactly_one().ok()?;
        votes().map(|vote| &vote.voter).all_unique().then_some(name)
    }

    /// Whether a list is dated by the morning that brought the news. `None` if nothing tells.
    fn is_a_day_late(&self, list: &[Sighting], may_be_today: bool) -> Option<bool> {
        let mut verdict = None;
        for event in list.iter().map(|it| &it.event).filter(|it| it.day > 0 && !it.is_relative) {
            let dead = event.name().filter(|_| event.kind.is_death());
            if dead.is_some_and(|name| self.is_seen_after(name, event.day - 1)) {
                return Some(false);
            }
            let was_gone = dead.is_some_and(|name| self.last_seen.get(name) == Some(&(event.day - 1)));
            if was_gone && self.lively_days.contains(&event.day)
                || event.day == self.view.day && !may_be_today
            {
                verdict = Some(true);
            }
        }
        verdict
    }

    /// Gives every event of these lists, which are of one kind, the number of its own day or night.
    pub fn date(&self, lists: &mut [Vec<Sighting>], is_after_vote: bool) {
        let Some(kind) = lists.first().map(|list| list[0].event.kind) else { return };
        let is_by_day = matches!(kind, Kind::Exile | Kind::MediumResult);
        let may_be_today = self.view.outcome.is_some() || is_by_day && is_after_vote;
        let verdicts = lists.iter().map(|list| self.is_a_day_late(list, may_be_today)).collect_vec();
        let usually = verdicts.iter().flatten().all(|it| *it) && verdicts.contains(&Some(true));
        let late = lists.iter().zip(&verdicts).filter(|(_, verdict)| **verdict == Some(true));
        let mended: Vec<(Fact, u32)> = late
            .flat_map(|(list, _)| list)
            .map(|it| (it.event.fact.clone(), it.event.day.saturating_sub(1)))
            .collect();
        for (list, verdict) in lists.iter_mut().zip(verdicts) {
            let is_right = |it: &Sighting| {
                it.event.name().is_some() && mended.contains(&(it.event.fact.clone(), it.event.day))
            };
            let is_late = verdict.unwrap_or(usually && !list.iter().any(is_right));
            let has_one_a_night = list.len() as u32 + 1 == self.view.day
                && list.iter().all(|it| it.event.day == 0 && it.is_in_order());
            for (night, Sighting { event, .. }) in (1..).zip(list) {
                let is_unsure = event.day == 0 || event.is_relative;
                let by_others = event.name().and_then(|name| match kind {
                    Kind::MediumResult => {
                        self.view.exiles.iter().find(|it| it.name.as_deref() == Some(name)).map(|it| it.day)
                    }
                    Kind::Exile | Kind::Attack if is_unsure => {
                        let seen = self.last_seen.get(name).copied();
                        self.day_of_death(name).or(seen.filter(|seen| {
                            event.is_relative
                                && (*seen > event.day && event.day > 0 || *seen == self.view.day)
                        }))
                    }
                    _ => None,
                });
                event.day = match by_others.filter(|day| *day > 0) {
                    Some(day) => day,
                    None if has_one_a_night && !event.is_relative => night,
                    None if is_late && !is_unsure => event.day - 1,
                    None => event.day,
                };
            }
        }
    }

    /// Whether the rest of the call agrees with a death or a vote that a player may have written.
    pub fn bears_out(
        &self,
        event: &Event,
        rivals: &[&Event],
        reader: EventReader,
        is_gone: impl Fn(&str) -> bool,
    ) -> bool {
        let is_contested = |other: &&Event| match (&event.fact, &other.fact) {
            (Fact::Voted { voter, .. }, Fact::Voted { voter: again, .. }) => {
                voter == again && event.day == other.day && event.fact != other.fact
            }
            (Fact::Named(Some(name)), Fact::Named(Some(again))) if other.kind.is_death() => {
                (name == again) != (event.kind == other.kind && event.day == other.day)
                    && (name == again || event.day > 0)
            }
            _ => false,
        };
        let is_true = match &event.fact {
            Fact::Named(Some(name)) if event.kind.is_death() => is_gone(name) && (event.day == 0 || !self.is_seen_after(name, event.day)),
            // Votes stand with the exile that they led to.
            Fact::Voted { .. } => rivals.iter().any(|exile| {
                let name = exile.name().filter(|name| exile.kind == Kind::Exile && exile.day == event.day && is_gone(name));
                let is_for_it = |vote: &&Event| matches!(&vote.fact, Fact::Voted { target, .. } if vote.day == event.day && Some(target.as_str()) == name);
                name.is_some() && rivals.iter().any(is_for_it) && (event.day < reader.seat.day || reader.is_after_vote)
            }),
            _ => false,
        };
        is_true && !rivals.iter().any(is_contested)
    }
}

/// Adds what the list of the dead and the votes leave no doubt of, and drops a "nobody" that cannot be.
pub fn complete(
    view: &mut View,
    reader: EventReader,
    is_gone: impl Fn(&str) -> bool,
    is_unexplained: impl Fn(&str) -> bool,
) {
    let today = if view.day == 0 || view.outcome.is_some() { u32::MAX } else { view.day };
    for list in [&mut view.exiles, &mut view.attacks, &mut view.guards] {
        let named: BTreeSet<u32> = list.iter().filter(|it| it.name.is_some()).map(|it| it.day).collect();
        let can_be = |it: &Naming| (1..today).contains(&it.day) && !named.contains(&it.day);
        list.retain(|it| it.name.is_some() || can_be(it) || it.day < today && !it.extra.is_empty());
    }
    let is_told = |view: &View, name: &str| {
        view.exiles.iter().chain(&view.attacks).any(|it| it.name.as_deref() == Some(name))
    };
    let untold = view
        .players
        .iter()
        .filter(|it| !it.alive && !is_told(view, &it.name))
        .map(|it| it.name.clone())
        .collect_vec();
    let mut deaths: BTreeMap<u32, Vec<(Kind, &String)>> = BTreeMap::new();
    if !untold.is_empty() {
        let timeline = Timeline::new(view);
        for name in untold.iter().filter(|name| is_unexplained(name)) {
            let Some((day, exiled)) =
                timeline.day_of_death(name).and_then(|day| Some((day, timeline.most_voted(day)?)))
            else {
                continue;
            };
            let kind = if exiled == name { Kind::Exile } else { Kind::Attack };
            if timeline.day_of_death(exiled) == Some(day) && is_gone(exiled) {
                deaths.entry(day).or_default().push((kind, name));
            }
        }
    }
    for (day, dead) in
        deaths.into_iter().filter(|(_, dead)| dead.iter().map(|(kind, _)| kind.field()).all_unique())
    {
        for (kind, name) in dead {
            let list = if kind == Kind::Exile { &view.exiles } else { &view.attacks };
            if list.iter().all(|it| it.day != day) && (kind == Kind::Exile || day < today) {
                Event::new(kind, Fact::Named(Some(name.clone())), Scope::default().on(Some(day)))
                    .add_to(view);
            }
        }
    }
    // A list of players that shows the exiled as dead would show a victim too.
    let shows_deaths =
        |it: &Naming| it.name.as_ref().is_some_and(|name| reader.roster.has_name(name) && is_gone(name));
    let is_explained = |it: &Player| !is_gone(&it.name) || is_told(view, &it.name);
    if view.players.iter().all(is_explained)
        && view.attacks.iter().all(|it| it.day > 0)
        && view.outcome.is_none()
    {
        let nights = view
            .exiles
            .iter()
            .filter(|it| shows_deaths(it) && (1..view.day).contains(&it.day))
            .map(|it| it.day);
        let peaceful =
            nights.unique().filter(|night| view.attacks.iter().all(|it| it.day != *night)).collect_vec();
        view.attacks.extend(peaceful.into_iter().map(|night| Naming::new(night, None)));
    }
    for list in [&mut view.exiles, &mut view.attacks] {
        list.sort_by_key(|it| it.day);
    }
}
