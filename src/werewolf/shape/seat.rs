//! The seat and the moment: name, role, day, targets, allies, the roles in play and the outcome.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use super::deal::{counts_in, role_pairs};
use super::entry::{ListEntry, name_in};
use super::keys::{CallKey, Topic};
use super::path::Path;
use super::provenance::{ECHO, Provenance};
use super::roster::{CallRoster, looks_like_a_name, role_in, split_names};
use super::slot::Slot;
use super::survey::{Spot, Survey, Trust};
use super::values;
use crate::werewolf::role::Role;
use crate::werewolf::view::{Outcome, View};

/// One possible value of a field.
struct Candidate<T> {
    value: T,
    trust: Trust,
    path: Path,
    /// The parts of the call that the value stands for in full.
    covers: Vec<Path>,
}

impl<T> Candidate<T> {
    /// The spot holds the value and nothing more, unless it is an object.
    fn at(spot: &Spot, value: T) -> Candidate<T> {
        let covers = if spot.value.is_object() { Vec::new() } else { vec![spot.path.clone()] };
        Candidate { value, trust: spot.trust, path: spot.path.clone(), covers }
    }

    fn derived(path: &Path, trust: Trust, value: T) -> Candidate<T> {
        Candidate { value, trust, path: path.clone(), covers: Vec::new() }
    }
}

pub struct SeatReader<'a> {
    pub survey: &'a Survey<'a>,
    pub roster: &'a CallRoster,
    pub provenance: &'a mut Provenance,
    /// The role that the tool, or an earlier call, shows the seat to have.
    pub implied_role: Option<Role>,
}

impl SeatReader<'_> {
    /// A view with all but the players and the history.
    pub fn read(mut self) -> View {
        let me = self.me();
        let role = self.role(me.as_deref());
        let (day, phase) = self.moment();
        View {
            game_id: self.text("game_id", Topic::GameId, Trust::Unfamiliar),
            profile: self.text("profile", Topic::Profile, Trust::Plain),
            targets: self.targets(),
            allies: self.allies(me.as_ref(), role),
            role_counts: self.role_counts(),
            outcome: self.outcome(),
            me,
            role,
            day,
            phase,
            ..View::default()
        }
    }

    /// The value on which the most trusted candidates agree.
    fn settle<T: PartialEq>(&mut self, field: &'static str, mut candidates: Vec<Candidate<T>>) -> Option<T> {
        candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.trust));
        let best = candidates.first()?;
        let rivals = || candidates.iter().filter(|candidate| candidate.trust == best.trust);
        if rivals().any(|rival| rival.value != best.value) {
            self.provenance.doubt(field, rivals().map(|rival| rival.path.clone()).collect());
            return None;
        }
        self.provenance.found(field, &best.path);
        let agreeing = candidates.iter().filter(|candidate| candidate.value == best.value);
        agreeing.flat_map(|candidate| &candidate.covers).for_each(|path| self.provenance.take(field, path));
        Some(candidates.swap_remove(0).value)
    }

    fn text(&mut self, field: &'static str, topic: Topic, least: Trust) -> Option<String> {
        let spots = self.survey.of(topic).filter(|spot| spot.trust >= least);
        let candidates =
            spots.filter_map(|spot| Some(Candidate::at(spot, values::text(spot.value)?))).collect();
        self.settle(field, candidates)
    }

    fn me(&mut self) -> Option<String> {
        let mut candidates = Vec::new();
        for spot in self.survey.of(Topic::Me).filter(|spot| spot.trust >= Trust::Plain) {
            // A guessed object is read through its fields, which are spots of their own.
            let is_readable = !spot.value.is_object() || spot.trust == Trust::Given;
            let Some((sent, _)) = name_in(spot.value).filter(|_| is_readable) else { continue };
            let is_plausible =
                self.roster.admits(&sent) && !has_sibling(spot, &[Slot::Target, Slot::Speaker]);
            if spot.trust < Trust::Explicit && !is_plausible {
                continue;
            }
            let is_id = spot.path.keys().last().is_some_and(|key| CallKey::new(key).has("id seat"));
            let is_unknown_id = is_id && !self.roster.knows(&sent) && spot.trust != Trust::Given;
            let mut candidate = Candidate::at(spot, self.roster.resolve(sent));
            if is_unknown_id {
                candidate.trust = Trust::Unfamiliar;
            }
            candidates.push(candidate);
        }
        if !self.survey.is_given(Topic::Me) {
            let flagged = self.roster.members().filter(|member| member.is_me);
            candidates
                .extend(flagged.map(|it| Candidate::derived(&it.source, Trust::Explicit, it.name.clone())));
        }
        self.settle("me", candidates)
    }

    fn role(&mut self, me: Option<&str>) -> Option<Role> {
        let mut candidates = Vec::new();
        for spot in
            self.survey.of(Topic::Role).filter(|spot| !spot.value.is_object() || spot.trust == Trust::Given)
        {
            let Some(role) = role_in(spot.value) else { continue };
            let owner = spot.siblings.and_then(|object| ListEntry::new(object).take_name(&[Slot::Name]));
            let owner =
                owner.filter(|name| Role::parse(name).is_none()).map(|name| self.roster.resolve(name));
            let is_mine = match spot.trust {
                Trust::Given | Trust::Explicit => true,
                _ if has_sibling(spot, &[Slot::Target, Slot::Speaker]) => false,
                Trust::Plain => owner.is_none() || owner.as_deref() == me,
                Trust::Unfamiliar => owner.is_some() && owner.as_deref() == me,
                Trust::Stray => false,
            };
            if is_mine {
                candidates.push(Candidate::at(spot, role));
            }
        }
        if !self.survey.is_given(Topic::Role) {
            let mine = self.known_roles().into_iter().filter(|(_, name, _)| Some(name.as_str()) == me);
            candidates.extend(mine.map(|(path, _, role)| Candidate::derived(&path, Trust::Unfamiliar, role)));
        }
        if candidates.is_empty() && !self.names_a_role() {
            let states = &self.survey.role_states;
            let own = states.iter().filter(|(.., holds_anything)| *holds_anything || states.len() == 1);
            let own =
                own.exactly_one().ok().filter(|(role, ..)| self.implied_role.is_none_or(|it| it == *role));
            candidates.extend(own.map(|(role, path, _)| Candidate::derived(path, Trust::Stray, *role)));
        }
        self.settle("role", candidates).or(self.implied_role)
    }

    /// Whether the call says what the seat is, be it a role that this game lacks.
    fn names_a_role(&self) -> bool {
        self.survey.of(Topic::Role).any(|spot| spot.trust == Trust::Explicit && spot.value.is_string())
    }

    /// Roles stated beside players' names, with the list or map that states them.
    fn known_roles(&self) -> Vec<(Path, String, Role)> {
        let listed =
            self.roster.members().filter_map(|it| Some((it.source.clone(), it.name.clone(), it.role?)));
        let mapped = self.survey.guessed_or_given(Topic::Roles).flat_map(|spot| {
            role_pairs(spot).into_iter().filter_map(|(_, name, role)| {
                Some((spot.path.clone(), self.roster.resolve(name), Role::parse(&role)?))
            })
        });
        listed.chain(mapped).collect()
    }

    /// The day and the phase, which one text may hold together.
    fn moment(&mut self) -> (u32, Option<String>) {
        let (mut days, mut phases) = (Vec::new(), Vec::new());
        for spot in self.survey.guessed_or_given(Topic::Day).chain(self.survey.guessed_or_given(Topic::Phase))
        {
            let (Some(text), true) = (values::text(spot.value), spot.trust > Trust::Stray) else { continue };
            let moment = values::moment(&text);
            if spot.topic == Topic::Phase {
                if spot.trust == Trust::Given || !text.contains(|c: char| c.is_ascii_digit()) {
                    phases.push(Candidate::at(spot, text));
                }
                days.extend(
                    moment
                        .day
                        .filter(|_| moment.phase.is_some())
                        .map(|day| Candidate::derived(&spot.path, Trust::Stray, day)),
                );
                continue;
            }
            let count = values::count(spot.value);
            // `round` is the day only where nothing else is.
            let is_round = spot.path.keys().last().is_some_and(|key| CallKey::new(key).has("round"));
            let trust = if is_round && spot.trust != Trust::Given { Trust::Stray } else { spot.trust };
            let covers =
                if moment.is_whole || count.is_some() { vec![spot.path.clone()] } else { Vec::new() };
            if let Some(day) = count.or(moment.day) {
                days.push(Candidate { trust, covers: covers.clone(), ..Candidate::at(spot, day) });
            }
            if let Some(phase) = moment.phase {
                let covers = if moment.day.is_none() { covers } else { Vec::new() };
                phases.push(Candidate { covers, ..Candidate::derived(&spot.path, Trust::Stray, phase) });
            }
        }
        if let Some(spot) = self.survey.of(Topic::Day).find(|spot| spot.trust == Trust::Given) {
            let inner = spot.value.as_object().and_then(|it| ListEntry::new(it).peek(Slot::Day, values::day));
            days.extend(inner.map(|day| Candidate::at(spot, day)));
            days.retain(|day| day.trust == Trust::Given);
        }
        if self.survey.is_given(Topic::Phase) {
            phases.retain(|phase| phase.trust == Trust::Given);
        }
        (self.settle("day", days).unwrap_or(0), self.settle("phase", phases))
    }

    fn targets(&mut self) -> Vec<String> {
        let mut candidates = self.name_lists(Topic::Targets);
        candidates.retain(|list| {
            list.trust >= Trust::Explicit || list.value.iter().all(|it| self.roster.admits(it))
        });
        self.settle("targets", candidates).unwrap_or_default()
    }

    fn allies(&mut self, me: Option<&String>, role: Option<Role>) -> Vec<String> {
        let mut candidates = self.name_lists(Topic::Allies);
        // To a villager, a list of wolves is the known or the suspected. To a mason, its friends are no wolves.
        let names_a_role = self.names_a_role();
        let is_human = |(_, name, role): (_, String, String)| {
            Role::parse(&role).is_some_and(|role| role != Role::Werewolf).then_some(name)
        };
        let humans: Vec<String> =
            self.survey.of(Topic::Allies).flat_map(role_pairs).filter_map(is_human).collect();
        candidates.retain(|list| {
            let is_plausible =
                role.map_or(!names_a_role, Role::sides_with_wolves) && list.trust > Trust::Stray;
            list.trust == Trust::Given
                || is_plausible && list.value.iter().all(|name| self.roster.admits(name))
        });
        for list in &mut candidates {
            list.value = list
                .value
                .drain(..)
                .filter(|name| !humans.contains(name))
                .map(|name| self.roster.resolve(name))
                .filter(|name| Some(name) != me)
                .collect();
        }
        // One list may hold only those who live.
        let longest =
            candidates.iter().map(|list| list.value.clone()).max_by_key(Vec::len).unwrap_or_default();
        for list in candidates.iter_mut().filter(|list| list.value.iter().all(|it| longest.contains(it))) {
            list.value.clone_from(&longest);
        }
        if candidates.is_empty() && role == Some(Role::Werewolf) && !self.survey.is_given(Topic::Allies) {
            let wolves: Vec<_> =
                self.known_roles().into_iter().filter(|(.., role)| *role == Role::Werewolf).collect();
            if let Some((path, ..)) = wolves.first() {
                let names = wolves.iter().map(|(_, name, _)| name.clone()).collect();
                candidates.push(Candidate::derived(path, Trust::Plain, names));
            }
        }
        self.settle("allies", candidates).unwrap_or_default()
    }

    /// Each spot of `topic` that names someone. An empty one is recognised, and competes with none.
    fn name_lists(&mut self, topic: Topic) -> Vec<Candidate<Vec<String>>> {
        let mut lists = Vec::new();
        for spot in self.survey.of(topic) {
            if values::is_empty(spot.value) {
                self.provenance.take(ECHO, &spot.path);
                continue;
            }
            let mut list = Candidate { covers: Vec::new(), ..Candidate::at(spot, Vec::new()) };
            let is_sure =
                spot.trust == Trust::Given || topic == Topic::Targets && spot.trust == Trust::Explicit;
            if is_sure || spot.value.is_array() || spot.value.is_string() {
                self.collect_names(spot.value, &spot.path, &mut list);
            }
            if !list.value.is_empty() {
                lists.push(list);
            }
        }
        lists
    }

    fn collect_names(&self, value: &Value, path: &Path, list: &mut Candidate<Vec<String>>) {
        match value {
            Value::Array(items) => {
                for (at, item) in items.iter().enumerate() {
                    match item {
                        Value::Array(_) => self.collect_names(item, &path.index(at), list),
                        _ => add_name(item, &path.index(at), list),
                    }
                }
            }
            Value::String(text) if !self.roster.knows(text) => {
                let words: Vec<&str> = text.split_whitespace().collect();
                let names =
                    if words.iter().all(|word| self.roster.knows(word)) { words } else { split_names(text) };
                if names.iter().all(|name| self.roster.knows(name) || looks_like_a_name(name)) {
                    list.value.extend(names.into_iter().map(str::to_owned));
                    list.covers.push(path.clone());
                }
            }
            Value::Object(fields) if name_in(value).is_none() => {
                // Several lists in one object are for several tools, and which is meant is unknown.
                let has_one_list = fields.values().filter(|field| field.is_array()).count() == 1;
                for (key, field) in fields {
                    match field {
                        Value::Array(_) if has_one_list => self.collect_names(field, &path.key(key), list),
                        _ if has_one_list => {}
                        Value::Array(_) | Value::Bool(false) => {}
                        Value::Bool(true) => add_name(&key.as_str().into(), &path.key(key), list),
                        _ if self.roster.members().any(|member| member.name == *key) => {
                            list.value.push(key.clone())
                        }
                        Value::Object(_) if name_in(field).is_none() => list.value.push(key.clone()),
                        _ => add_name(field, &path.key(key), list),
                    }
                }
            }
            _ => add_name(value, path, list),
        }
    }

    fn role_counts(&mut self) -> BTreeMap<Role, usize> {
        let counted = |spot| {
            counts_in(spot).map(|(counts, covers)| Candidate { covers, ..Candidate::at(spot, counts) })
        };
        let candidates = self.survey.of(Topic::Roles).filter_map(counted).collect();
        self.settle("role_counts", candidates).unwrap_or_default()
    }

    fn outcome(&mut self) -> Option<Outcome> {
        let winner = self.text("result", Topic::Winner, Trust::Unfamiliar)?;
        let mut lists = self.survey.guessed_or_given(Topic::Roles).map(role_pairs);
        let pairs = lists.find(|pairs| !pairs.is_empty()).unwrap_or_default();
        let mut roles = Vec::new();
        for (covered, name, role) in pairs {
            covered.inspect(|path| self.provenance.take("result", path));
            roles.push((self.roster.resolve(name), role));
        }
        if roles.is_empty() {
            roles.extend(
                self.known_roles().into_iter().map(|(_, name, role)| (name, role.japanese().to_owned())),
            );
        }
        Some(Outcome { winner, roles })
    }
}

fn has_sibling(spot: &Spot, slots: &[Slot]) -> bool {
    spot.siblings.map(ListEntry::new).is_some_and(|entry| slots.iter().any(|slot| entry.has(*slot)))
}

/// An object with more than a name stays in the rest whole, where its fields keep their meaning.
fn add_name(item: &Value, path: &Path, list: &mut Candidate<Vec<String>>) {
    let as_target = || Some((ListEntry::new(item.as_object()?).take_name(&[Slot::Target])?, false));
    let found = name_in(item).map(|(name, others)| (name, others.is_empty())).or_else(as_target);
    if found.as_ref().map_or(values::is_empty(item), |(_, is_whole)| *is_whole) {
        list.covers.push(path.clone());
    }
    list.value.extend(found.map(|(name, _)| name));
}
