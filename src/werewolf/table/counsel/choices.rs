//! Whom to vote for, divine, guard and attack, best first.

use itertools::Itertools;

use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::roster::Seat;
use crate::werewolf::table::speech::Attitude;

/// Added to a vote's worth if all the others have promised that vote. A certain wolf is worth 1.
const BANDWAGON: f64 = 0.6;
/// How strongly the wolves' side avoids voting for a player who is probably on that side.
const LOYALTY: f64 = 0.7;
/// What the possessed would give to have the true seer exiled.
const TRUE_SEER: f64 = 1.0;
/// What the possessed is worth to the wolves when its vote would win the next day. The true seer is worth 2.
const DECIDING_VOTE: f64 = 12.0;

impl Table {
    pub fn living_others(&self) -> impl Iterator<Item = Seat> {
        let me = self.me();
        (0..self.roster().len()).filter(move |&seat| self.roster().alive[seat] && Some(seat) != me)
    }

    pub fn is_ally(&self, seat: Seat) -> bool {
        self.view.allies.iter().any(|ally| ally == self.name(seat))
    }

    /// Each seat breaks ties in its own random order, so that a table of our players does not agree by accident.
    fn best_first(&self, worth: impl Fn(Seat) -> f64) -> Vec<Seat> {
        let ranked = self.living_others().map(|seat| ((worth(seat) * 1e6).round(), self.roll(seat), seat));
        ranked
            .sorted_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)))
            .map(|(.., seat)| seat)
            .collect()
    }

    /// The share of the other players who have promised today to vote for `target`.
    pub fn promised_against(&self, target: Seat) -> f64 {
        let voters = self.holders(Attitude::Vote, target).filter(|&voter| Some(voter) != self.me()).count();
        voters as f64 / (self.roster().living().max(2) - 1) as f64
    }

    pub fn vote_order(&self) -> Vec<Seat> {
        if self.has_the_votes() {
            return self.best_first(|seat| self.worth_in_power_play(seat));
        }
        let told = self.told_results();
        // The more votes a seat faces, the more it gains by joining the largest vote against somebody else.
        let danger = self.me().map_or(0.0, |me| self.promised_against(me));
        self.best_first(|seat| {
            let crowd = self.promised_against(seat);
            let honest = self.cover_odds().wolf[seat] + danger * crowd;
            // A fake seer must vote in line with the results that it told.
            let story = match told.iter().rfind(|it| it.target == seat) {
                Some(result) if result.is_werewolf => 2.0,
                Some(_) => -4.0,
                None => 0.0,
            };
            match self.view.role {
                Some(Role::Werewolf) if self.is_ally(seat) => -8.0,
                Some(Role::Werewolf) => {
                    honest + story + BANDWAGON * crowd - LOYALTY * self.chance_of(Role::Possessed, seat)
                }
                Some(Role::Possessed) => {
                    let aim = TRUE_SEER * self.chance_of(Role::Seer, seat)
                        - (1.0 + LOYALTY) * self.odds().wolf[seat];
                    story + BANDWAGON * crowd + honest + aim
                }
                _ => honest,
            }
        })
    }

    /// Once the wolves' side has a majority, it votes together for somebody who is surely on the village's side.
    fn worth_in_power_play(&self, seat: Seat) -> f64 {
        let is_leader =
            |voter: Seat| self.is_ally(voter) || self.ledger().role_claimed(voter) == Some(Role::Werewolf);
        let is_named = self.holders(Attitude::Vote, seat).any(is_leader);
        let of_the_side = self.chance_of_wolf_side(seat);
        0.2 * f64::from(is_named) - of_the_side - f64::from(self.is_ally(seat))
    }

    /// The likeliest wolf of those who are not yet certain.
    pub fn divine_order(&self) -> Vec<Seat> {
        let odds = self.odds();
        self.best_first(|seat| if odds.certain[seat].is_some() { -1.0 } else { odds.wolf[seat] })
    }

    /// The likely true seer, then the medium, then whoever is surely human.
    pub fn guard_order(&self) -> Vec<Seat> {
        self.best_first(|seat| {
            2.0 * self.chance_of(Role::Seer, seat)
                + self.chance_of(Role::Medium, seat)
                + 0.2 * (1.0 - self.odds().wolf[seat])
        })
    }

    /// Likely true roles first, sparing the possessed, the suspected, and whom a wolf has called a wolf.
    pub fn attack_order(&self) -> Vec<Seat> {
        let is_ours = |seat: Seat| Some(seat) == self.me() || self.is_ally(seat);
        let left_tomorrow = self.roster().living().saturating_sub(1);
        let possessed = if 2 * (self.living_wolves() + 1) > left_tomorrow { DECIDING_VOTE } else { 1.0 };
        let mut order = self.best_first(|seat| {
            let chance = |role| self.chance_of(role, seat);
            let threat = 2.0 * chance(Role::Seer) + chance(Role::Medium) + chance(Role::Bodyguard);
            let framed = self
                .ledger()
                .reports
                .iter()
                .any(|it| it.target == seat && it.is_werewolf && is_ours(it.seat));
            threat
                - possessed * chance(Role::Possessed)
                - self.public_odds().wolf[seat]
                - 3.0 * f64::from(framed)
        });
        order.retain(|&seat| !self.is_ally(seat));
        // If the last attack was blocked, the first choice is likely to be guarded again.
        if order.len() > 1
            && self.view.attacks.last().is_some_and(|attack| attack.name.is_none() && attack.day > 0)
        {
            order.swap(0, 1);
        }
        order
    }
}
