//! The seat's own promise of a vote, and whether it had a reason to break it.

use std::sync::Arc;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::Table;
use super::ledger::Ledger;
use super::mistakes::{Mistake, MomentKind};
use super::roster::Seat;
use super::speech::Attitude;
use crate::names::{Lexicon, Names};
use crate::werewolf::role::Role;
use crate::werewolf::view::View;

/// One more voice against a player is no news. This many are.
const NEW_ACCUSERS: usize = 2;
const LIKELY: f64 = 0.5;

impl Table {
    /// Whom this seat last said today that it would vote for.
    pub(super) fn promised_vote(&self) -> Option<Seat> {
        let me = self.me()?;
        self.living_others().find(|&target| self.holders(Attitude::Vote, target).any(|voter| voter == me))
    }

    /// For a day's first ballot. To lie about it is no mistake for a side that then wins by its votes.
    pub fn promise_broken_by(&self, answer: &str) -> Option<Mistake> {
        let promised = self.promised_vote().filter(|&seat| self.choices().contains(&seat))?;
        let voted = self.roster().seat(answer.trim()).filter(|&seat| seat != promised)?;
        let then = self.when_promising(promised)?;
        let is_excused = self.has_the_votes()
            || self.spares_a_partner(promised, voted)
            || self.has_named_since(&then, voted)
            || self.has_heard_news_since(&then, promised, voted);
        if is_excused {
            return None;
        }
        let [promised, voted] = [promised, voted].map(|seat| self.name(seat));
        let text = tr!(
            "Promised the vote to {promised} and gave it to {voted}, with nothing new heard of either.",
            "{promised}に投票すると言いながら、新しい材料がないまま{voted}に投票しました。"
        );
        Some(Mistake { kind: MomentKind::BrokenPromise, text })
    }

    fn spares_a_partner(&self, promised: Seat, voted: Seat) -> bool {
        let wolf = &self.odds().wolf;
        self.view.role.is_some_and(Role::sides_with_wolves) && wolf[promised] > LIKELY.max(wolf[voted])
    }

    /// It may then have changed its promise in words that were not read, such as "him, then".
    fn has_named_since(&self, then: &Table, voted: Seat) -> bool {
        let names = Names::new(&self.roster().names, Lexicon::default());
        let later = self.view.talks[then.view.talks.len()..].iter();
        let mut own = later.filter(|talk| self.view.me.as_ref() == Some(&talk.speaker));
        own.any(|talk| names.find(&talk.text.nfkc().collect::<String>()).iter().any(|it| it.index == voted))
    }

    /// The table just after the seat last made that promise.
    fn when_promising(&self, promised: Seat) -> Option<Table> {
        let mut votes = Vec::new();
        Ledger::gather(&self.view, self.roster(), |heard| votes.push(heard.vote));
        let is_ours = |at: usize| self.view.me.as_ref() == Some(&self.view.talks[at].speaker);
        let last = (0..votes.len()).rfind(|&at| is_ours(at) && votes[at] == Some(promised))?;
        let view = View { talks: self.view.talks[..=last].to_vec(), ..View::clone(&self.view) };
        Some(Table::standard(Arc::new(view)))
    }

    fn has_heard_news_since(&self, then: &Table, promised: Seat, voted: Seat) -> bool {
        let facts = |table: &Table, seat: Seat| {
            let ledger = table.ledger();
            let results = ledger.reports.iter().filter(|it| it.seat == seat || it.target == seat).count();
            let rivals = ledger.role_claimed(seat).filter(|role| role.has_power());
            let rivals = rivals.map(|role| table.claimants(role).count());
            (ledger.role_claimed(seat), rivals, results, ledger.slipped.contains(&seat))
        };
        let votes = |table: &Table, seat| {
            table.holders(Attitude::Vote, seat).filter(|&voter| Some(voter) != self.me()).count()
        };
        let accusers = |table: &Table| table.accusers(voted).unique().count();
        let has_table_moved =
            votes(self, voted) > votes(then, voted) && votes(self, voted) > votes(self, promised);
        [promised, voted].into_iter().any(|seat| facts(self, seat) != facts(then, seat))
            || has_table_moved
            || accusers(self) >= accusers(then) + NEW_ACCUSERS
    }
}
