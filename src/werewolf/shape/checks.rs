//! Holds a reading against itself and against the rules of the game.

use itertools::Itertools;
use serde_json::Value;

use super::fault::{Fault, Why};
use super::provenance::Provenance;
use super::roster::Roster;
use super::timeline::Timeline;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Finding, Naming, View};

/// With this many players there are two wolves, unless the call says otherwise.
const TABLE_OF_TWO_WOLVES: usize = 9;

pub struct Checks<'a> {
    pub view: &'a View,
    pub roster: &'a Roster,
    pub provenance: &'a Provenance,
    pub is_vote: bool,
}

impl Checks<'_> {
    /// The parts whose reading cannot be true.
    pub fn impossible(&self) -> Vec<&'static str> {
        let (view, timeline) = (self.view, Timeline::new(self.view));
        let is_future = |day: u32| view.day > 0 && day > view.day;
        let is_stranger = |name: &String| !view.players.is_empty() && !self.roster.has_name(name);
        let acts = |name: &String| view.targets.contains(name) && self.is_vote;
        let lives_on = |it: &Naming| {
            it.name
                .as_ref()
                .is_some_and(|name| acts(name) || it.day > 0 && timeline.is_seen_after(name, it.day))
        };
        // A list may lag behind today's exile, but not behind yesterday's.
        let is_denied = |it: &Naming| {
            it.day < view.day
                && it.name.as_ref().is_some_and(|name| self.roster.stated_life(name) == Some(true))
        };
        // An exile cannot fail, and the targets of a vote show whether an attack did.
        let may_have_failed = |it: &Naming| is_denied(it) && (!self.is_vote || view.targets.is_empty());
        let deaths = || view.exiles.iter().chain(&view.attacks);
        let dies_twice =
            |it: &Naming| it.name.is_some() && deaths().filter(|other| other.name == it.name).count() > 1;
        let cannot_be = |list: &[Naming]| {
            list.len() > view.players.len().max(1) * 4
                || list.iter().any(|it| is_future(it.day) || lives_on(it) || dies_twice(it))
        };
        let had_no_votes = |it: &Naming| {
            let votes = || view.votes.iter().filter(|vote| vote.day == it.day);
            it.name.as_ref().is_some_and(|name| {
                it.day > 0
                    && votes().count() > 2
                    && votes().filter(|vote| vote.target == *name).count()
                        < votes().filter(|vote| vote.voter == *name).count().clamp(1, 2)
            })
        };
        let victims = || view.attacks.iter().filter(|it| it.name.is_some());
        let wolves = view.role_counts.get(&Role::Werewolf).copied();
        let dealt: usize = view.role_counts.values().sum();
        let is_dead_target =
            view.players.iter().any(|it| acts(&it.name) && self.roster.stated_life(&it.name) == Some(false));
        let checks = [
            (
                "talks",
                view.talks.iter().any(|it| is_future(it.day))
                    || !view.talks.is_empty() && view.talks.iter().all(|it| is_stranger(&it.speaker)),
            ),
            (
                "whispers",
                !view.whispers.is_empty() && view.role.is_some_and(|role| !role.sides_with_wolves()),
            ),
            (
                "votes",
                view.votes.iter().any(|it| is_future(it.day))
                    || view.exiles.iter().any(had_no_votes) && !cannot_be(&view.exiles)
                    || !view.votes.is_empty() && view.votes.iter().all(|it| is_stranger(&it.voter)),
            ),
            ("exiles", cannot_be(&view.exiles)),
            (
                "attacks",
                cannot_be(&view.attacks)
                    || view.attacks.iter().any(may_have_failed)
                    || !victims().map(|it| it.day).filter(|day| *day > 0).all_unique(),
            ),
            ("alive", is_dead_target || deaths().any(|it| is_denied(it) && !lives_on(it))),
            ("divinations", self.cannot_have_found(&view.divinations)),
            (
                "medium_results",
                self.cannot_have_found(&view.medium_results)
                    || view.medium_results.iter().any(|it| {
                        victims().any(|victim| victim.name.as_ref() == Some(&it.target)) || acts(&it.target)
                    }),
            ),
            (
                "guards",
                view.day > 0 && view.guards.len() > view.day as usize
                    || view
                        .guards
                        .iter()
                        .any(|it| is_future(it.day) || it.name.as_ref().is_some_and(is_stranger))
                    || !view.guards.iter().map(|it| it.day).filter(|day| *day > 0).all_unique()
                    || view.day == 1 && view.guards.iter().any(|it| it.name.is_some() && it.day == 0),
            ),
            (
                "allies",
                view.role == Some(Role::Werewolf)
                    && wolves.is_some_and(|wolves| view.allies.len() >= wolves.max(1))
                    || victims().any(|it| it.name.as_ref().is_some_and(|name| view.allies.contains(name))),
            ),
            (
                "role_counts",
                dealt > 0
                    && (view.role.is_some_and(|role| {
                        role != Role::Villager
                            && view.role_counts.contains_key(&Role::Villager)
                            && !view.role_counts.contains_key(&role)
                    }) || view.role_counts.contains_key(&Role::Villager) && dealt < view.players.len()),
            ),
        ];
        checks.into_iter().filter(|(_, fails)| *fails).map(|(part, _)| part).collect()
    }

    fn cannot_have_found(&self, results: &[Finding]) -> bool {
        let view = self.view;
        let wolves = || results.iter().filter(|it| it.is_werewolf).map(|it| &it.target).unique();
        let is_odd = |it: &Finding| {
            view.me.as_ref() == Some(&it.target)
                || view.day > 0 && it.day > view.day
                || !view.players.is_empty() && !view.players.iter().any(|player| player.name == it.target)
        };
        view.day > 0 && results.len() > view.day as usize
            || results.iter().any(is_odd)
            || !results.iter().map(|it| it.day).filter(|day| *day > 0).all_unique()
            || !results
                .iter()
                .map(|it| (&it.target, it.is_werewolf))
                .unique()
                .map(|(name, _)| name)
                .all_unique()
            || view.role_counts.get(&Role::Werewolf).is_some_and(|count| wolves().count() > *count)
            || wolves().any(|wolf| view.attacks.iter().any(|it| it.name.as_ref() == Some(wolf)))
    }

    /// What the game must have by now, and the reading lacks. The view's rest is by now complete.
    pub fn missing(&self) -> Vec<Fault> {
        let view = self.view;
        let unread = || view.rest.values().chain(view.players.iter().flat_map(|it| it.extra.values()));
        // What a game master never sends is no fault of the reading, unless the seat cannot do without it.
        let may_be_unread =
            view.players.iter().any(|it| it.extra.values().any(|it| it.is_array() || it.is_object()))
                || unread().any(|value| self.names_a_player(value));
        let nights = view.day.saturating_sub(1) as usize;
        let is = |role| view.role == Some(role);
        let lacks = |count: usize, due: usize, is_vital: bool| match count {
            0 if due > 0 && (may_be_unread || is_vital) => Some(Why::Missing),
            _ if count < due && may_be_unread => Some(Why::Incomplete),
            _ => None,
        };
        let past_days =
            |days: &mut dyn Iterator<Item = u32>| days.filter(|day| *day < view.day).dedup().unique().count();
        let has_unread_speech = unread().any(|value| self.holds_speech(value));
        let talk_days = view.talks.iter().map(|it| it.day).dedup().unique().count();
        let talks = match talk_days {
            0 if has_unread_speech || nights > 0 && may_be_unread => Some(Why::Missing),
            _ if has_unread_speech
                && talk_days < view.day as usize
                && view.talks.iter().all(|it| it.day > 0) =>
            {
                Some(Why::Incomplete)
            }
            _ => None,
        };
        let wolves = view.role_counts.get(&Role::Werewolf).copied();
        let wolves = wolves.unwrap_or(1 + usize::from(view.players.len() >= TABLE_OF_TWO_WOLVES));
        let past_exiles = view.exiles.iter().filter(|it| it.name.is_some() && it.day < view.day).count();
        let told =
            |name: &String| view.exiles.iter().chain(&view.attacks).any(|it| it.name.as_ref() == Some(name));
        let untold = view.players.iter().filter(|it| !it.alive && !told(&it.name)).count();
        let names = view
            .talks
            .iter()
            .map(|it| &it.speaker)
            .chain(view.votes.iter().map(|it| &it.voter))
            .chain(&view.me)
            .chain(view.targets.iter().filter(|_| self.is_vote));
        let has_strangers = names.dedup().any(|name| !view.players.iter().any(|it| it.name == *name));
        let is_short = has_strangers || view.role_counts.values().sum::<usize>() > view.players.len();
        let faults = [
            ("me", view.me.is_none().then_some(Why::Missing)),
            ("role", view.role.is_none().then_some(Why::Missing)),
            ("day", (view.day == 0 && !self.provenance.has_found("day")).then_some(Why::Missing)),
            (
                "players",
                if view.players.is_empty() {
                    Some(Why::Missing)
                } else {
                    is_short.then_some(Why::Incomplete)
                },
            ),
            (
                "alive",
                (!view.players.is_empty() && !self.knows_the_living(may_be_unread)).then_some(Why::Missing),
            ),
            ("talks", talks),
            (
                "votes",
                lacks(past_days(&mut view.votes.iter().map(|it| it.day)).min(1), past_exiles.min(1), false),
            ),
            ("exiles", lacks(view.exiles.len(), nights.min(view.exiles.len() + untold), false)),
            ("attacks", lacks(view.attacks.len(), nights.min(view.attacks.len() + untold), false)),
            ("divinations", lacks(view.divinations.len(), nights * usize::from(is(Role::Seer)), nights > 1)),
            (
                "medium_results",
                lacks(
                    view.medium_results.len(),
                    past_exiles.max(nights.min(untold)) * usize::from(is(Role::Medium)),
                    nights > 1,
                ),
            ),
            (
                "guards",
                lacks(
                    view.guards.len().min(1),
                    nights.saturating_sub(1).min(1) * usize::from(is(Role::Bodyguard)),
                    false,
                ),
            ),
            (
                "allies",
                (is(Role::Werewolf) && view.allies.len() + 1 < wolves).then_some(if view.allies.is_empty() {
                    Why::Missing
                } else {
                    Why::Incomplete
                }),
            ),
        ];
        faults.into_iter().filter_map(|(part, why)| Some(Fault { part, why: why? })).collect()
    }

    /// A player is not alive just because nothing that was read says otherwise.
    fn knows_the_living(&self, may_be_unread: bool) -> bool {
        let view = self.view;
        let is_nobody_dead = view.day > 2 && view.players.iter().all(|it| it.alive);
        let assumed = view
            .players
            .iter()
            .filter(|it| it.alive && (is_nobody_dead || self.roster.stated_life(&it.name).is_none()));
        let mut assumed = assumed.map(|it| &it.name).filter(|name| view.me.as_ref() != Some(name)).peekable();
        if assumed.peek().is_none() || view.day == 1 || view.day == 0 && self.provenance.has_found("day") {
            return true;
        }
        if self.is_vote && !view.targets.is_empty() && assumed.all(|name| view.targets.contains(name)) {
            return true;
        }
        let nights = 1..view.day;
        let tells_each = |list: &[Naming]| list.len() >= nights.len();
        let has_read = |part| self.provenance.has_found(part) && !view.unsure.contains(&part);
        view.day > 0
            && tells_each(&view.exiles)
            && (tells_each(&view.attacks) || has_read("attacks") && !may_be_unread)
    }

    fn names_a_player(&self, value: &Value) -> bool {
        match value {
            Value::String(text) => {
                self.roster.knows(text) || self.roster.members().any(|it| text.contains(&it.name))
            }
            Value::Array(items) => items.iter().any(|item| self.names_a_player(item)),
            Value::Object(fields) => {
                fields.iter().any(|(key, it)| self.roster.has_name(key) || self.names_a_player(it))
            }
            _ => false,
        }
    }

    /// Whether there is a list of sentences, each with a player's name beside it or at its head.
    fn holds_speech(&self, value: &Value) -> bool {
        let is_words = |it: &Value| {
            it.as_str().is_some_and(|text| {
                text.contains(['。', '！', '？', '!', '?', '、']) || text.split_whitespace().count() > 3
            })
        };
        let is_name = |it: &Value| it.as_str().is_some_and(|name| self.roster.knows(name));
        let is_speech = |item: &Value| match item {
            Value::Object(fields) => fields.values().any(is_words) && fields.values().any(is_name),
            Value::Array(parts) => parts.iter().any(is_words) && parts.iter().any(is_name),
            Value::String(line) => line
                .split_once([':', '：', '>', '「'])
                .is_some_and(|(head, _)| self.roster.members().any(|it| head.trim_end().ends_with(&it.name))),
            _ => false,
        };
        match value {
            Value::Array(items) => items.iter().any(|item| is_speech(item) || self.holds_speech(item)),
            Value::Object(fields) => fields.values().any(|it| self.holds_speech(it)),
            _ => false,
        }
    }
}

/// Empties a part that is no longer trusted.
pub fn forget(view: &mut View, part: &str) {
    match part {
        "role" => view.role = None,
        "day" => view.day = 0,
        "talks" => view.talks.clear(),
        "whispers" => view.whispers.clear(),
        "votes" => view.votes.clear(),
        "exiles" => view.exiles.clear(),
        "attacks" => view.attacks.clear(),
        "divinations" => view.divinations.clear(),
        "medium_results" => view.medium_results.clear(),
        "guards" => view.guards.clear(),
        "allies" => view.allies.clear(),
        "role_counts" => view.role_counts.clear(),
        _ => {}
    }
}
