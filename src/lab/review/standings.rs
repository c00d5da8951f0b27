//! The counts for each seat's game, and their sums. No rates are given, since a few games would make them mislead.

use indexmap::IndexMap;
use itertools::Itertools;
use serde::Serialize;

use super::Reviewed;
use super::moments::ReviewedCall;
use crate::model::Usage;
use crate::player::Source;
use crate::records::SeatGame;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

#[derive(Clone, Copy, Default, Serialize)]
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

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Standings {
    pub all: Counts,
    pub by_role: IndexMap<Role, Counts>,
    /// By the strategy's name and version, oldest first.
    pub by_version: IndexMap<String, Counts>,
}

impl Counts {
    pub(super) fn of(seat_game: &SeatGame<ReviewedCall>, won: Option<bool>) -> Counts {
        let view = &seat_game.view;
        let calls = &seat_game.calls;
        let cast = seat_game.cast();
        let answered = |tool| {
            calls
                .iter()
                .filter(move |it| it.tool == tool && !matches!(it.source, Source::Lost | Source::Error))
        };
        let is_village = seat_game.role.is_some_and(|role| !role.sides_with_wolves());
        let first_ballots = answered(Tool::Vote).dedup_by(|a, b| a.day == b.day && a.day > 0);
        let voted = if is_village {
            first_ballots.filter_map(|it| cast.get(&it.answer)).collect()
        } else {
            Vec::new()
        };
        let divined = answered(Tool::Divine)
            .map(|it| &it.answer)
            .filter(|name| cast.get(*name) == Some(&Role::Werewolf));
        let found = view.divinations.iter().filter(|it| it.is_werewolf).map(|it| &it.target);
        let was_peaceful = |day| view.attacks.iter().any(|it| it.day == day && it.name.is_none());
        let from = |source| calls.iter().filter(|it| it.source == source).count();
        Counts {
            won: usize::from(won == Some(true)),
            lost: usize::from(won == Some(false)),
            unknown: usize::from(won.is_none()),
            votes: voted.len(),
            votes_on_wolves: voted.iter().filter(|role| ***role == Role::Werewolf).count(),
            wolves_found: divined.chain(found).unique().count(),
            attacks_blocked: answered(Tool::Guard).filter(|it| was_peaceful(it.day)).count(),
            calls: calls.len(),
            fallbacks: from(Source::Fallback) + from(Source::Error),
            lost_answers: from(Source::Lost),
            usage: calls.iter().map(|it| it.usage).sum(),
        }
    }

    fn add(&mut self, other: &Counts) {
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

impl Standings {
    pub(super) fn of(games: &[Reviewed]) -> Standings {
        let mut standings =
            Standings { all: Counts::default(), by_role: IndexMap::new(), by_version: IndexMap::new() };
        for game in games {
            standings.all.add(&game.counts);
            if let Some(role) = game.role {
                standings.by_role.entry(role).or_default().add(&game.counts);
            }
            let version = [&game.strategy, &game.strategy_version].into_iter().dedup().join(" ");
            standings.by_version.entry(version).or_default().add(&game.counts);
        }
        standings.by_role.sort_keys();
        standings
    }
}
