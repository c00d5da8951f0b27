//! What was read and cannot be true.

use itertools::Itertools;

use super::Checks;
use crate::werewolf::role::Role;
use crate::werewolf::shape::fault::{ReadingFault, Why};
use crate::werewolf::shape::roster::MAX_OF_A_KIND;
use crate::werewolf::shape::rounds::{leaders_of, rounds_of};
use crate::werewolf::shape::timeline::Timeline;
use crate::werewolf::view::{Naming, NightResult};

impl Checks<'_> {
    /// The parts whose reading cannot be true.
    pub fn impossible(&self) -> Vec<ReadingFault> {
        let view = self.view;
        let fault = |part| ReadingFault::new(part, Why::Impossible);
        if view.players.len() > MAX_OF_A_KIND {
            return vec![fault("players")];
        }
        if view.night_results().nth(MAX_OF_A_KIND).is_some() {
            return vec![fault("divinations"), fault("medium_results")];
        }
        let timeline = Timeline::new(view);
        let has_wrong_exile = view.exiles.iter().any(|it| self.cannot_have_died(it, &timeline));
        let checks = [
            ("talks", self.cannot_have_acted(view.talks.iter().map(|it| (it.day, &it.speaker)))),
            (
                "whispers",
                !view.whispers.is_empty() && view.role.is_some_and(|role| !role.sides_with_wolves()),
            ),
            ("votes", self.cannot_have_acted(view.votes.iter().map(|it| (it.day, &it.voter)))),
            ("votes", !has_wrong_exile && view.exiles.iter().any(|it| self.had_no_votes(it))),
            ("exiles", has_wrong_exile),
            (
                "attacks",
                view.attacks
                    .iter()
                    .any(|it| self.cannot_have_died(it, &timeline) || self.may_have_failed(it)),
            ),
            ("attacks", has_two_a_night(view.attacks.iter().filter(|it| it.name.is_some()).map(|it| it.day))),
            (
                "alive",
                view.targets
                    .iter()
                    .any(|name| self.is_vote() && self.roster.stated_life(name) == Some(false)),
            ),
            ("alive", view.deaths().any(|it| self.is_listed_as_alive(it) && !self.lives_on(it, &timeline))),
            ("divinations", self.cannot_have_found(&view.divinations)),
            ("medium_results", self.cannot_have_found(&view.medium_results)),
            (
                "medium_results",
                view.medium_results
                    .iter()
                    .any(|it| self.was_attacked(&it.target) || self.is_candidate(&it.target)),
            ),
            ("guards", self.cannot_have_guarded()),
            ("allies", self.has_too_many_allies() || view.allies.iter().any(|ally| self.was_attacked(ally))),
            ("role_counts", self.cannot_have_been_dealt()),
        ];
        checks.into_iter().filter(|(_, fails)| *fails).map(|(part, _)| part).unique().map(fault).collect()
    }

    fn is_future(&self, day: u32) -> bool {
        self.view.day > 0 && day > self.view.day
    }

    fn is_stranger(&self, name: &str) -> bool {
        !self.view.players.is_empty() && !self.view.players.iter().any(|player| player.name == name)
    }

    fn is_candidate(&self, name: &String) -> bool {
        self.is_vote() && self.view.targets.contains(name)
    }

    fn was_attacked(&self, name: &String) -> bool {
        self.view.attacks.iter().any(|it| it.name.as_ref() == Some(name))
    }

    /// One stranger may be a player that the list lacks. If all are, the wrong field was read.
    fn cannot_have_acted<'n>(&self, mut acts: impl Iterator<Item = (u32, &'n String)> + Clone) -> bool {
        acts.clone().next().is_some() && acts.clone().all(|(_, name)| self.is_stranger(name))
            || acts.any(|(day, _)| self.is_future(day))
    }

    fn lives_on(&self, death: &Naming, timeline: &Timeline) -> bool {
        let is_active = |name: &String| {
            self.is_candidate(name) || death.day > 0 && timeline.is_seen_after(name, death.day)
        };
        death.name.as_ref().is_some_and(is_active)
    }

    fn cannot_have_died(&self, death: &Naming, timeline: &Timeline) -> bool {
        let dies_twice =
            death.name.is_some() && self.view.deaths().filter(|it| it.name == death.name).count() > 1;
        self.is_future(death.day) || dies_twice || self.lives_on(death, timeline)
    }

    /// A list of players may lag behind today's exile, but not behind yesterday's.
    fn is_listed_as_alive(&self, death: &Naming) -> bool {
        death.day < self.view.day
            && death.name.as_ref().is_some_and(|name| self.roster.stated_life(name) == Some(true))
    }

    /// Only the targets of a vote can show that it is the list of players that is wrong.
    fn may_have_failed(&self, attack: &Naming) -> bool {
        self.is_listed_as_alive(attack) && (!self.is_vote() || self.view.targets.is_empty())
    }

    /// As when voters and targets were read the wrong way round.
    fn had_no_votes(&self, exile: &Naming) -> bool {
        let Some(name) = exile.name.as_ref().filter(|_| exile.day > 0) else { return false };
        let votes = || self.view.votes.iter().filter(|vote| vote.day == exile.day);
        let (received, cast) =
            (votes().filter(|it| it.target == *name).count(), votes().filter(|it| it.voter == *name).count());
        // In a re-vote that is open to all, one vote may be the most.
        let leads_a_revote = || {
            let votes = votes().cloned().collect_vec();
            let rounds = rounds_of(&votes);
            rounds.iter().map(|round| round.len()).all_equal()
                && rounds
                    .last()
                    .is_some_and(|last| leaders_of(last).iter().any(|(leader, _)| *leader == name))
        };
        votes().count() > 2 && received < cast.clamp(1, 2) && !leads_a_revote()
    }

    /// The first night is night 0, and a game may end on the night of its last day.
    fn is_more_than_nights(&self, count: usize) -> bool {
        self.view.day > 0 && count > self.view.day as usize + usize::from(self.is_over())
    }

    fn cannot_have_found(&self, results: &[NightResult]) -> bool {
        let view = self.view;
        let wolves = || results.iter().filter(|it| it.is_werewolf).map(|it| &it.target).unique();
        let is_odd = |it: &NightResult| {
            view.me.as_ref() == Some(&it.target) || self.is_future(it.day) || self.is_stranger(&it.target)
        };
        self.is_more_than_nights(results.len())
            || results.iter().any(is_odd)
            || has_two_a_night(results.iter().map(|it| it.day))
            || results.iter().any(|it| !it.is_werewolf && wolves().contains(&it.target))
            || view.role_counts.get(&Role::Werewolf).is_some_and(|count| wolves().count() > *count)
            || wolves().any(|wolf| self.was_attacked(wolf))
    }

    fn cannot_have_guarded(&self) -> bool {
        let guards = &self.view.guards;
        // On the first day, an undated name is one that could be guarded.
        let is_early = |it: &Naming| self.is_future(it.day) || self.view.day == 1 && it.day == 0;
        self.is_more_than_nights(guards.len())
            || guards
                .iter()
                .any(|it| it.name.as_ref().is_some_and(|name| is_early(it) || self.is_stranger(name)))
            || has_two_a_night(guards.iter().map(|it| it.day))
    }

    fn has_too_many_allies(&self) -> bool {
        let wolves = self.view.role_counts.get(&Role::Werewolf);
        self.view.role == Some(Role::Werewolf)
            && wolves.is_some_and(|wolves| self.view.allies.len() >= *wolves)
    }

    /// Counts that leave out the villagers may leave out more.
    fn cannot_have_been_dealt(&self) -> bool {
        let (view, counts) = (self.view, &self.view.role_counts);
        counts.contains_key(&Role::Villager)
            && (view.role.is_some_and(|role| !counts.contains_key(&role))
                || counts.values().sum::<usize>() < view.players.len())
    }
}

fn has_two_a_night(days: impl Iterator<Item = u32>) -> bool {
    !days.filter(|day| *day > 0).all_unique()
}
