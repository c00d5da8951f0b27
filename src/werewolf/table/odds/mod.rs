//! Each player's chance of each role, from weighing the role assignments that fit the facts.

mod evidence;
mod facts;
mod humans;
mod weights;

use std::collections::HashMap;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use self::evidence::Evidence;
pub use self::evidence::{Fit, Grounds};
pub use self::facts::Facts;
use self::humans::{Humans, Likelihood, ROLES};
pub use self::weights::EvidenceWeights;
use super::roster::Seat;
use crate::werewolf::role::Role;

/// About how many operations the odds may take. If trying every set of wolves needs more, sets are sampled.
const BUDGET: usize = 6_000_000;
/// The log-weight added to a sampled set of wolves with which the game would be over already.
const LOG_IMPOSSIBLE: f64 = -200.0;

/// A set of wolves and its probability.
struct Pack {
    wolves: Vec<Seat>,
    chance: f64,
}

pub struct Odds {
    facts: Facts,
    packs: Vec<Pack>,
    /// Each player's chance of being a wolf.
    pub wolf: Vec<f64>,
    /// Whether each player is a wolf, where the facts alone settle it.
    pub certain: Vec<Option<bool>>,
}

impl Odds {
    pub fn new(grounds: Grounds, facts: Facts) -> Odds {
        let Grounds { roster, deal, ledger, .. } = grounds;
        let evidence = Evidence::new(grounds, &facts);
        let known: Vec<Seat> = facts.is_wolf.iter().positions(|&is| is == Some(true)).collect();
        let open: Vec<Seat> = facts.is_wolf.iter().positions(Option::is_none).collect();
        let hidden = deal.count(Role::Werewolf).saturating_sub(known.len()).min(open.len());
        let cost =
            roster.len() * (Humans::new(deal).cost() + hidden) + ledger.reports.len() * ROLES.len() * hidden;
        let affordable = (BUDGET / cost.max(1)).max(1);
        let search = Search { evidence: &evidence, facts: &facts, known, open, hidden };

        let mut certain = facts.is_wolf.clone();
        let packs = if search.size() <= affordable as f64 {
            let packs = search.enumerate();
            for &seat in &search.open {
                certain[seat] = packs.iter().map(|pack| pack.wolves.contains(&seat)).all_equal_value().ok();
            }
            packs
        } else {
            search.sample(affordable)
        };
        let mut wolf = vec![0.0; roster.len()];
        for pack in &packs {
            pack.wolves.iter().for_each(|&seat| wolf[seat] += pack.chance);
        }
        Odds { facts, packs, wolf, certain }
    }

    /// The set of wolves that stands at `share` of the way through all of them, each as wide as its chance.
    pub fn wolves_at(&self, mut share: f64) -> &[Seat] {
        let is_reached = |pack: &&Pack| {
            share -= pack.chance;
            share < 0.0
        };
        self.packs.iter().find_or_last(is_reached).map_or(&[], |pack| &pack.wolves)
    }

    /// For every human role, each player's chance of holding it if these are the wolves.
    pub fn human_roles(&self, grounds: Grounds, wolves: &[Seat]) -> HashMap<Role, Vec<f64>> {
        let shares = Evidence::new(grounds, &self.facts).human_roles(wolves);
        ROLES.iter().enumerate().map(|(at, &role)| (role, shares.iter().map(|it| it[at]).collect())).collect()
    }

    /// For every role, each player's chance of holding it.
    pub fn roles(&self, grounds: Grounds) -> Vec<(Role, Vec<f64>)> {
        let evidence = Evidence::new(grounds, &self.facts);
        let seats = 0..grounds.roster.len();
        let mut chances = vec![Likelihood::default(); seats.len()];
        let mut known = HashMap::new();
        for Pack { wolves, chance } in &self.packs {
            let (shares, of_the_rest) = known.entry(evidence.distinct_among(wolves)).or_insert_with(|| {
                let shares = evidence.human_roles(wolves);
                let plain = seats.clone().find(|seat| !evidence.is_distinct(*seat) && !wolves.contains(seat));
                let of_the_rest = plain.map(|seat| shares[seat]).unwrap_or_default();
                (shares, of_the_rest)
            });
            for seat in seats.clone().filter(|seat| !wolves.contains(seat)) {
                let shares = if evidence.is_distinct(seat) { shares[seat] } else { *of_the_rest };
                chances[seat].iter_mut().zip(shares).for_each(|(sum, share)| *sum += chance * share);
            }
        }
        let humans =
            ROLES.iter().enumerate().map(|(at, &role)| (role, chances.iter().map(|it| it[at]).collect()));
        humans.chain([(Role::Werewolf, self.wolf.clone())]).collect()
    }
}

/// The choice of `hidden` more wolves from the `open` players, to join the `known` ones.
struct Search<'a> {
    evidence: &'a Evidence<'a>,
    facts: &'a Facts,
    known: Vec<Seat>,
    open: Vec<Seat>,
    hidden: usize,
}

impl Search<'_> {
    fn size(&self) -> f64 {
        (0..self.hidden).map(|taken| (self.open.len() - taken) as f64 / (taken + 1) as f64).product()
    }

    fn enumerate(&self) -> Vec<Pack> {
        let chosen = self.open.iter().copied().combinations(self.hidden);
        let (fitting, others): (Vec<_>, Vec<_>) = chosen
            .update(|wolves| wolves.extend(&self.known))
            .partition(|wolves| self.facts.game_goes_on(wolves));
        // When nothing fits, the call is incomplete or its game has other rules.
        let sets = if fitting.is_empty() { others } else { fitting };
        let logs: Vec<f64> = sets.iter().map(|wolves| self.evidence.weigh(wolves)).collect();
        let best = logs.iter().copied().fold(f64::MIN, f64::max);
        normalised(
            sets.into_iter().zip(logs).map(|(wolves, log)| Pack { wolves, chance: (log - best).exp() }),
        )
    }

    /// A Metropolis walk that swaps one wolf at a time. The seed is fixed, so a call always reads the same.
    fn sample(&self, steps: usize) -> Vec<Pack> {
        let weigh = |wolves: &[Seat]| {
            self.evidence.weigh(wolves) + if self.facts.game_goes_on(wolves) { 0.0 } else { LOG_IMPOSSIBLE }
        };
        let mut dice = ChaCha8Rng::seed_from_u64(0);
        let (first, others) = self.open.split_at(self.hidden);
        let mut wolves = [first, &self.known].concat();
        let mut others = others.to_vec();
        let mut log = weigh(&wolves);
        let mut visited = Vec::new();
        for step in 0..steps {
            let leaving = dice.random_range(0..self.hidden);
            let joining = step % others.len();
            std::mem::swap(&mut wolves[leaving], &mut others[joining]);
            let proposed = weigh(&wolves);
            if dice.random::<f64>().ln() < proposed - log {
                log = proposed;
            } else {
                std::mem::swap(&mut wolves[leaving], &mut others[joining]);
            }
            // The first tenth is burn-in, which still depends on the arbitrary start.
            if step >= steps / 10 {
                visited.push(wolves.clone());
            }
        }
        normalised(
            visited.into_iter().dedup_with_count().map(|(stay, wolves)| Pack { wolves, chance: stay as f64 }),
        )
    }
}

fn normalised(packs: impl Iterator<Item = Pack>) -> Vec<Pack> {
    let mut packs: Vec<Pack> = packs.collect();
    let total: f64 = packs.iter().map(|pack| pack.chance).sum();
    packs.iter_mut().for_each(|pack| pack.chance /= total);
    packs
}
