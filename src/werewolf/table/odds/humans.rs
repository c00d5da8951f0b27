//! Sums over every way to deal the human roles, once the wolves are fixed.
//!
//! Players are taken one by one, keeping a weight for each tally of the roles dealt so far. With one seer,
//! medium, bodyguard and possessed there are 16 tallies, where 12 humans have 11,880 deals.

use crate::werewolf::role::Role;
use crate::werewolf::table::roster::RoleCounts;

/// Every role but the werewolf. The villager comes first, and takes whoever is left.
pub const ROLES: [Role; Role::ALL.len() - 1] = {
    let mut humans = [Role::Villager; Role::ALL.len() - 1];
    let mut at = 0;
    while at < humans.len() {
        humans[at] = Role::ALL[if at < Role::Werewolf as usize { at } else { at + 1 }];
        at += 1;
    }
    humans
};
/// More holders of one role than this are weighed as villagers, which bounds the tallies.
const MAX_HOLDERS: usize = 3;

/// A number for each of `ROLES`.
pub type Likelihood = [f64; ROLES.len()];

/// Giving one more player a role leads from one tally to another.
struct TallyStep {
    from: usize,
    to: usize,
    role: usize,
}

pub struct Humans {
    /// Tally 0 has nothing dealt, and the last has everything.
    tallies: usize,
    steps: Vec<TallyStep>,
}

impl Humans {
    pub fn new(deal: &RoleCounts) -> Humans {
        let holders = |role: usize| deal.count(ROLES[role]).min(MAX_HOLDERS);
        let tallies = (1..ROLES.len()).map(|role| holders(role) + 1).product();
        let mut steps = Vec::new();
        for from in 0..tallies {
            steps.push(TallyStep { from, to: from, role: 0 });
            let mut stride = 1;
            for role in 1..ROLES.len() {
                if from / stride % (holders(role) + 1) < holders(role) {
                    steps.push(TallyStep { from, to: from + stride, role });
                }
                stride *= holders(role) + 1;
            }
        }
        Humans { tallies, steps }
    }

    /// The work of taking one player.
    pub fn cost(&self) -> usize {
        self.steps.len()
    }

    /// The sum, over all deals, of the product of each player's likelihood for its role.
    pub fn total(&self, players: &[Option<Likelihood>]) -> f64 {
        let mut weights = self.only(0);
        let mut next = vec![0.0; self.tallies];
        for player in players.iter().flatten() {
            self.advance(&weights, player, &mut next);
            std::mem::swap(&mut weights, &mut next);
        }
        weights[self.tallies - 1]
    }

    /// For each player, the share of that total in which it has each role.
    pub fn shares(&self, players: &[Option<Likelihood>]) -> Vec<Likelihood> {
        let humans: Vec<_> =
            players.iter().enumerate().filter_map(|(seat, it)| Some((seat, (*it)?))).collect();
        let mut before = self.only(0);
        before.resize((humans.len() + 1) * self.tallies, 0.0);
        for (at, (_, player)) in humans.iter().enumerate() {
            let (done, next) = before[at * self.tallies..].split_at_mut(self.tallies);
            self.advance(done, player, &mut next[..self.tallies]);
        }
        let total = before[before.len() - 1].max(f64::MIN_POSITIVE);
        let mut shares = vec![Likelihood::default(); players.len()];
        let mut after = self.only(self.tallies - 1);
        let mut earlier = vec![0.0; self.tallies];
        for ((seat, player), before) in humans.iter().zip(before.chunks(self.tallies)).rev() {
            earlier.fill(0.0);
            for step in &self.steps {
                let onward = player[step.role] * after[step.to];
                earlier[step.from] += onward;
                shares[*seat][step.role] += before[step.from] * onward;
            }
            shares[*seat] = shares[*seat].map(|share| share / total);
            std::mem::swap(&mut after, &mut earlier);
        }
        shares
    }

    fn only(&self, tally: usize) -> Vec<f64> {
        (0..self.tallies).map(|other| f64::from(other == tally)).collect()
    }

    fn advance(&self, weights: &[f64], player: &Likelihood, next: &mut [f64]) {
        next.fill(0.0);
        for step in &self.steps {
            next[step.to] += weights[step.from] * player[step.role];
        }
    }
}
