//! The table as template variables, with players' names for seat numbers and roles in the strategy's language.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::Itertools;
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::counsel::Counsel;
use super::roster::Seat;
use super::speech::Attitude;
use super::this_turn::ThisTurn;
use super::{Table, contradictions};
use crate::werewolf::role::Role;

/// A habit is shown once it makes a role this many times likelier.
const TELLING_LIFT: f64 = 1.5;

pub const VARIABLES: &[&str] = &[
    "claims",
    "retractions",
    "contested",
    "reports",
    "contradictions",
    "stances",
    "promises",
    "odds",
    "public_odds",
    "role_odds",
    "certain",
    "exiles_left",
    "seats",
];

pub const LATER_VARIABLES: &[&str] = &[
    "counsel",
    "known_habits",
    "this_turn",
    "player_count",
    "alive_count",
    "has_odds",
    "unsure",
    "unread",
    "crowd",
];

impl Table {
    /// One of `VARIABLES` or `LATER_VARIABLES`.
    pub fn variable(self: &Arc<Self>, name: &str) -> Option<Value> {
        Some(match name {
            "claims" => self.claims(),
            "retractions" => self.retractions(),
            "contested" => self.contested(),
            "reports" => self.reports(),
            "contradictions" => self.contradictions(),
            "stances" => self.stances(),
            "promises" => self.promises(),
            "odds" => self.ranking(&self.odds().wolf),
            "public_odds" => self.ranking(&self.public_odds().wolf),
            "role_odds" => self.role_odds(),
            "certain" => self.certain(),
            // Each exile is followed by an attack, and the game cannot go on with two left.
            "exiles_left" => Value::from(self.roster().living().saturating_sub(1) / 2),
            "seats" => self.seats(),
            "counsel" => Value::from_object(Counsel(self.clone())),
            "crowd" => self.crowd(),
            "this_turn" => Value::from_object(ThisTurn(self.clone())),
            "player_count" => self.roster().len().into(),
            "alive_count" => self.roster().living().into(),
            "known_habits" => self.known_habits(),
            "unread" => self.unread(),
            "has_odds" => self.view.has_odds().into(),
            "unsure" => self.view.unsure.iter().copied().collect(),
            _ => return None,
        })
    }

    /// Each player's chance of being a wolf in an onlooker's eyes, likeliest first.
    pub fn public_chances(&self) -> IndexMap<String, f64> {
        let chances = &self.public_odds().wolf;
        self.likeliest_first(chances)
            .map(|seat| (self.name(seat).to_owned(), rounded(chances[seat])))
            .collect()
    }

    pub(super) fn name(&self, seat: Seat) -> &str {
        &self.roster().names[seat]
    }

    pub(super) fn names(&self, seats: impl Iterator<Item = Seat>) -> Value {
        seats.map(|seat| self.name(seat)).collect()
    }

    pub(super) fn role_name(&self, role: Role) -> &'static str {
        role.name(self.language)
    }

    pub(super) fn claimants(&self, role: Role) -> impl Iterator<Item = Seat> {
        self.ledger().claims.iter().filter(move |claim| claim.role == role).map(|claim| claim.seat)
    }

    fn is_contested(&self, role: Role) -> bool {
        role != Role::Villager && self.claimants(role).count() > self.deal().count(role).max(1)
    }

    fn claims(&self) -> Value {
        let ledger = self.ledger();
        let rows = ledger.claims.iter().map(|claim| {
            let previous = ledger.retractions.iter().rfind(|old| old.claim.seat == claim.seat);
            context! {
                name => self.name(claim.seat),
                role => self.role_name(claim.role),
                day => claim.day,
                alive => self.roster().alive[claim.seat],
                contested => self.is_contested(claim.role),
                previous => previous.map(|old| self.role_name(old.claim.role)),
            }
        });
        rows.collect()
    }

    fn retractions(&self) -> Value {
        let rows = self.ledger().retractions.iter().map(|it| {
            context! { name => self.name(it.claim.seat), role => self.role_name(it.claim.role), day => it.day }
        });
        rows.collect()
    }

    fn unread(&self) -> Value {
        self.ledger().unread.iter().map(|it| context! { name => self.name(it.seat), day => it.day }).collect()
    }

    fn contested(&self) -> Value {
        let roles = Role::ALL.into_iter().filter(|&role| self.is_contested(role));
        Value::from_pairs(roles.map(|role| (self.role_name(role), self.names(self.claimants(role)))))
    }

    fn reports(&self) -> Value {
        let rows = self.ledger().reports.iter().map(|report| {
            context! {
                name => self.name(report.seat),
                role => self.role_name(report.power),
                day => report.day,
                target => self.name(report.target),
                is_werewolf => report.is_werewolf,
            }
        });
        rows.collect()
    }

    fn contradictions(&self) -> Value {
        let rows = contradictions::find(self.ledger(), self.roster(), self.deal()).into_iter().map(|it| {
            context! {
                kind => Value::from(Serde(it.kind)),
                name => self.name(it.seat),
                target => self.name(it.target),
                other => it.other.map(|seat| self.name(seat)),
            }
        });
        rows.collect()
    }

    fn stances(&self) -> Value {
        let rows = self.ledger().stances.iter().map(|stance| {
            let voted = self.ledger().vote_of(stance.seat, stance.day);
            let is_against = stance.attitude != Attitude::Support;
            context! {
                name => self.name(stance.seat),
                day => stance.day,
                kind => Value::from(Serde(stance.attitude)),
                target => self.name(stance.target),
                voted => voted.map(|seat| self.name(seat)),
                kept => voted.map(|seat| (seat == stance.target) == is_against),
            }
        });
        rows.collect()
    }

    /// Who holds this attitude to `target` today.
    pub(super) fn holders(&self, attitude: Attitude, target: Seat) -> impl Iterator<Item = Seat> {
        (self.ledger().stances.iter())
            .filter(move |it| it.day == self.view.day && it.attitude == attitude && it.target == target)
            .map(|stance| stance.seat)
    }

    /// Who suspects `target` today, then who has promised to vote for it. A player who did both comes twice.
    pub(super) fn accusers(&self, target: Seat) -> impl Iterator<Item = Seat> {
        self.holders(Attitude::Suspect, target).chain(self.holders(Attitude::Vote, target))
    }

    fn promises(&self) -> Value {
        let tallies = (0..self.roster().len())
            .map(|target| (target, self.holders(Attitude::Vote, target).collect_vec()))
            .filter(|(_, voters)| !voters.is_empty())
            .sorted_by_key(|(_, voters)| Reverse(voters.len()));
        Value::from_pairs(tallies.map(|(target, voters)| (self.name(target), self.names(voters.into_iter()))))
    }

    /// Equal chances go round the table from a seat that the game's id picks, so no seat is always first.
    fn likeliest_first(&self, chances: &[f64]) -> impl Iterator<Item = Seat> {
        let hash = |id| BuildHasherDefault::<DefaultHasher>::default().hash_one(id) as u16;
        let turn = usize::from(self.view.game_id.as_ref().map_or(0, hash));
        // Rounding keeps the last bits of two equal sums from deciding their order.
        let rank =
            |&seat: &Seat| (Reverse((chances[seat] * 1e9).round() as u64), (seat + turn) % chances.len());
        (0..chances.len()).sorted_by_key(rank)
    }

    /// A map of names to chances, likeliest first.
    fn ranking(&self, chances: &[f64]) -> Value {
        Value::from_pairs(self.likeliest_first(chances).map(|seat| (self.name(seat), rounded(chances[seat]))))
    }

    fn role_odds(&self) -> Value {
        let roles = self.all_role_odds().iter().filter(|(_, chances)| !chances.is_empty());
        Value::from_pairs(roles.map(|(role, chances)| (self.role_name(*role), self.ranking(chances))))
    }

    /// For each player who talks as it did in earlier games in one particular role, that role.
    fn known_habits(&self) -> Value {
        let rows = self.grounds().habits.iter().filter_map(|(seat, fit)| {
            let dealt =
                Role::ALL.into_iter().filter(|&role| role == Role::Villager || self.deal().count(role) > 0);
            let role = dealt.max_by(|a, b| fit[*a as usize].total_cmp(&fit[*b as usize]))?;
            let lift = fit[role as usize].exp();
            if lift >= TELLING_LIFT {
                Some((self.name(*seat), context! { role => self.role_name(role), lift => rounded(lift) }))
            } else {
                None
            }
        });
        Value::from_pairs(rows)
    }

    fn certain(&self) -> Value {
        let settled = self.odds().certain.iter().enumerate();
        Value::from_pairs(settled.filter_map(|(seat, is_wolf)| Some((self.name(seat), (*is_wolf)?))))
    }

    fn seats(&self) -> Value {
        let odds = self.odds();
        let rows = self.likeliest_first(&odds.wolf).map(|seat| {
            let called = |is_werewolf: bool| {
                let reports = self.ledger().reports.iter();
                self.names(
                    reports.filter(|it| it.target == seat && it.is_werewolf == is_werewolf).map(|it| it.seat),
                )
            };
            context! {
                name => self.name(seat),
                alive => self.roster().alive[seat],
                claim => self.ledger().role_claimed(seat).map(|role| self.role_name(role)),
                odds => rounded(odds.wolf[seat]),
                certain => odds.certain[seat].is_some(),
                called_wolf_by => called(true),
                called_human_by => called(false),
                suspected_by => self.names(self.holders(Attitude::Suspect, seat)),
                supported_by => self.names(self.holders(Attitude::Support, seat)),
                promised_by => self.names(self.holders(Attitude::Vote, seat)),
            }
        });
        rows.collect()
    }
}

fn rounded(chance: f64) -> f64 {
    (chance * 1000.0).round() / 1000.0
}
