//! What can truthfully be said against each player, and what has been said to this seat.

use itertools::Itertools;
use minijinja::{Value, context};

use super::story::FakeResult;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::contradictions::{self, ContradictionKind};
use crate::werewolf::table::roster::{Cause, Seat};
use crate::werewolf::view::Talk;

/// A player is trusted only if its chance of being a wolf is below this.
const TRUSTED_BELOW: f64 = 0.15;

impl Table {
    /// For each living player: the strongest reason that the seat can give in the role that it shows.
    pub(super) fn reasons(&self) -> Value {
        let row = |seat: Seat| {
            let (kind, other) = self.reason_against(seat);
            (self.name(seat), context! { kind, other => other.map_or("", |other| self.name(other)) })
        };
        Value::from_pairs(self.living_others().map(row))
    }

    /// The kind of reason, as templates name it, and the other player whom it involves.
    fn reason_against(&self, seat: Seat) -> (&'static str, Option<Seat>) {
        let ledger = self.ledger();
        let me = self.me();
        let claimed = ledger.role_claimed(seat);
        let is_found = self.view.divinations.iter().any(|it| it.is_werewolf && it.target == self.name(seat));
        let broken = contradictions::find(ledger, self.roster(), self.deal())
            .into_iter()
            .find(|it| it.seat == seat && it.kind != ContradictionKind::Disagree);
        let accuser = ledger.reports.iter().find(|it| it.target == seat && it.is_werewolf);
        let shown = self.role_to_show().filter(|&role| role != Role::Villager);
        let victim = ledger
            .ballots
            .iter()
            .find(|it| it.seat == seat && self.roster().died_of(it.target, Cause::Attack));
        let critic = self.accusers(seat).find(|&it| Some(it) != me);

        if self.has_the_votes() {
            ("votes", None)
        } else if ledger.slipped.contains(&seat) || claimed == Some(Role::Werewolf) {
            ("slip", None)
        } else if is_found || self.told_results().contains(&FakeResult { target: seat, is_werewolf: true }) {
            ("my_result", None)
        } else if let Some(broken) = broken {
            let is_changed = broken.kind == ContradictionKind::Changed;
            (if is_changed { "changed_result" } else { "impossible_result" }, Some(broken.target))
        } else if self.has_called_me_a_wolf(seat) {
            ("accused_me", None)
        } else if let Some(accuser) = accuser {
            ("called_wolf", Some(accuser.seat))
        } else if shown.is_some() && claimed == shown {
            ("rival", None)
        } else if let Some(promise) = ledger.broken_promises().filter(|it| it.seat == seat).last() {
            ("broken_promise", Some(promise.target))
        } else if let Some(ballot) = victim {
            ("voted_for_victim", Some(ballot.target))
        } else if let Some(rival) = claimed
            .filter(|&role| role != Role::Villager)
            .and_then(|role| self.claimants(role).find(|&it| it != seat))
        {
            ("contested", Some(rival))
        } else if critic.is_some() {
            ("suspected", critic)
        } else if !ledger.reports.is_empty()
            && claimed.is_none()
            && ledger.reports.iter().all(|it| it.target != seat)
        {
            ("unchecked", None)
        } else {
            ("none", None)
        }
    }

    fn has_called_me_a_wolf(&self, seat: Seat) -> bool {
        self.ledger().reports_by(seat).any(|it| Some(it.target) == self.me() && it.is_werewolf)
    }

    /// The least likely wolf of those whom somebody has cleared, in the eyes of the role that the seat shows.
    pub(super) fn most_trusted(&self) -> Option<Seat> {
        let wolf = &self.cover_odds().wolf;
        self.living_others()
            .filter(|&seat| self.ledger().is_reported(seat, false) && !self.has_called_me_a_wolf(seat))
            .min_by(|a, b| wolf[*a].total_cmp(&wolf[*b]))
            .filter(|&seat| wolf[seat] < TRUSTED_BELOW)
    }

    fn talks_since_mine(&self) -> impl Iterator<Item = &Talk> {
        let talks = self.view.talks.iter().rev();
        talks.take_while(|talk| talk.day == self.view.day && self.view.me.as_ref() != Some(&talk.speaker))
    }

    pub(super) fn unanswered_question(&self) -> Option<Seat> {
        let me = self.view.me.as_ref()?;
        let asks = |talk: &&Talk| {
            crate::prose::sentences(&talk.text).iter().any(|it| it.contains(me) && it.contains(['?', '？']))
        };
        self.roster().seat(&self.talks_since_mine().find(asks)?.speaker)
    }

    pub(super) fn unanswered_accuser(&self) -> Option<Seat> {
        let me = self.me()?;
        let is_against = |seat: &Seat| self.accusers(me).contains(seat);
        self.talks_since_mine().filter_map(|talk| self.roster().seat(&talk.speaker)).find(is_against)
    }
}
