//! The counts for one seat's game. No rates are given, since a few games would make them mislead.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::call::{PlayedGame, ReviewedCall};
use crate::model::Usage;
use crate::player::Source;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Counts {
    pub won: usize,
    pub lost: usize,
    /// Games whose result is not known.
    pub unknown: usize,
    /// First ballots from the village's side, on players whose role was revealed.
    pub votes: usize,
    pub votes_on_wolves: usize,
    pub wolves_found: usize,
    pub attacks_blocked: usize,
    pub calls: usize,
    pub fallbacks: usize,
    pub lost_answers: usize,
    pub usage: Usage,
}

impl Counts {
    /// The game's result, and what came of the calls that `is_counted`.
    pub(super) fn of(seat_game: &PlayedGame, is_counted: impl Fn(&ReviewedCall) -> bool) -> Counts {
        let view = &seat_game.view;
        let won = seat_game.has_won();
        let calls = seat_game.calls.iter().filter(|call| is_counted(call)).collect_vec();
        let cast = seat_game.cast();
        let answered = |tool| calls.iter().filter(move |it| it.tool == tool && it.has_arrived());
        let is_village = seat_game.role.is_some_and(|role| !role.sides_with_wolves());
        let first_ballots = answered(Tool::Vote).dedup_by(|a, b| a.day == b.day && a.day > 0);
        let voted = if is_village {
            first_ballots.filter_map(|it| cast.get(&it.record.answer)).collect()
        } else {
            Vec::new()
        };
        let divined = answered(Tool::Divine)
            .map(|it| &it.record.answer)
            .filter(|name| cast.get(*name) == Some(&Role::Werewolf));
        let is_anothers = |name: &String| {
            seat_game
                .calls
                .iter()
                .any(|it| it.tool == Tool::Divine && it.record.answer == *name && !is_counted(it))
        };
        let found = view.divinations.iter().filter(|it| it.is_werewolf && !is_anothers(&it.target));
        let was_peaceful = |day| view.attacks.iter().any(|it| it.day == day && it.name.is_none());
        let from = |source| calls.iter().filter(|it| it.record.source == source).count();
        Counts {
            won: usize::from(won == Some(true)),
            lost: usize::from(won == Some(false)),
            unknown: usize::from(won.is_none()),
            votes: voted.len(),
            votes_on_wolves: voted.iter().filter(|role| ***role == Role::Werewolf).count(),
            wolves_found: divined.chain(found.map(|it| &it.target)).unique().count(),
            attacks_blocked: answered(Tool::Guard).filter(|it| was_peaceful(it.day)).count(),
            calls: calls.len(),
            fallbacks: from(Source::Fallback) + from(Source::Error),
            lost_answers: from(Source::Lost),
            usage: calls.iter().map(|it| it.record.usage).sum(),
        }
    }

    pub(super) fn add(&mut self, other: &Counts) {
        self.won += other.won;
        self.lost += other.lost;
        self.unknown += other.unknown;
        self.votes += other.votes;
        self.votes_on_wolves += other.votes_on_wolves;
        self.wolves_found += other.wolves_found;
        self.attacks_blocked += other.attacks_blocked;
        self.calls += other.calls;
        self.fallbacks += other.fallbacks;
        self.lost_answers += other.lost_answers;
        self.usage = self.usage + other.usage;
    }
}
