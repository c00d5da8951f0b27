//! How well each set of wolves explains what was said and how people voted.

use itertools::Itertools;

use super::facts::Facts;
use super::humans::{Humans, Likelihood, ROLES};
use super::weights::Weights;
use crate::werewolf::role::Role;
use crate::werewolf::table::ledger::{Ledger, Report};
use crate::werewolf::table::roster::{Cause, Deal, Roster, Seat};
use crate::werewolf::table::speech::Attitude;

/// Keeps a player's least likely role from rounding to an impossible one.
const LOG_FLOOR: f64 = -50.0;

/// Every weight here is a logarithm, so independent pieces of evidence add up.
pub struct Evidence<'a> {
    facts: &'a Facts,
    weights: &'a Weights,
    humans: Humans,
    /// Those who claim a role, with their reports.
    claimants: Vec<(Seat, Role, Vec<Report>)>,
    /// For each player being a wolf.
    alone: Vec<f64>,
    /// For each two being wolves together, by who acted and on whom.
    together: Vec<Vec<f64>>,
}

impl<'a> Evidence<'a> {
    pub fn new(
        roster: &Roster,
        deal: &Deal,
        ledger: &Ledger,
        facts: &'a Facts,
        weights: &'a Weights,
    ) -> Self {
        let mut alone = vec![0.0; roster.len()];
        let mut together = vec![alone.clone(); roster.len()];
        // What the seat itself said or did tells it nothing new.
        let is_news = |seat: Seat| Some(seat) != facts.me;
        for ballot in ledger.ballots.iter().filter(|ballot| is_news(ballot.seat)) {
            together[ballot.seat][ballot.target] += weights.wolf_votes_wolf;
        }
        let against = ledger.stances.iter().filter(|it| it.attitude != Attitude::Support && is_news(it.seat));
        // To suspect someone and promise them a vote on the same day is one opinion, not two.
        for (_, seat, target) in against.map(|it| (it.day, it.seat, it.target)).sorted_unstable().dedup() {
            together[seat][target] += weights.wolf_suspects_wolf;
            alone[target] += weights.suspected;
            if roster.died_of(seat, Cause::Attack) {
                alone[target] += weights.victim_suspected;
            }
        }
        for &seat in &facts.guarded_in_peace {
            alone[seat] += weights.guarded_in_peace;
        }
        let claimants = (ledger.claims.iter())
            .filter(|claim| claim.role != Role::Villager && (is_news(claim.seat) || facts.my_role.is_none()))
            .map(|claim| (claim.seat, claim.role, ledger.reports_by(claim.seat).copied().collect()))
            .collect();
        Evidence { facts, weights, humans: Humans::new(deal), claimants, alone, together }
    }

    /// The weight of all assignments in which exactly these are the wolves.
    pub fn weigh(&self, wolves: &[Seat]) -> f64 {
        let (rows, scale) = self.likelihoods(wolves);
        let conduct = wolves.iter().map(|&wolf| {
            self.alone[wolf] + wolves.iter().map(|&other| self.together[wolf][other]).sum::<f64>()
        });
        conduct.sum::<f64>() + scale + self.humans.total(&rows).max(f64::MIN_POSITIVE).ln()
    }

    /// Each player's chance of each human role, given these wolves.
    pub fn human_roles(&self, wolves: &[Seat]) -> Vec<Likelihood> {
        self.humans.shares(&self.likelihoods(wolves).0)
    }

    /// How well each human role fits each player (`None` for a wolf), and the weight factored out.
    fn likelihoods(&self, wolves: &[Seat]) -> (Vec<Option<Likelihood>>, f64) {
        let mut rows = vec![Some([1.0; ROLES.len()]); self.alone.len()];
        let mut scale = 0.0;
        for (seat, claimed, reports) in &self.claimants {
            let fit = |role| self.claim_weight(role, *claimed) + self.reports_weight(role, reports, wolves);
            if wolves.contains(seat) {
                scale += fit(Role::Werewolf);
            } else {
                let fits = ROLES.map(fit);
                let best = fits.into_iter().fold(f64::MIN, f64::max);
                rows[*seat] = Some(fits.map(|fit| (fit - best).max(LOG_FLOOR).exp()));
                scale += best;
            }
        }
        if let Some((me, mine)) = self.facts.me.zip(self.facts.my_role) {
            rows[me] = Some(ROLES.map(|role| f64::from(role == mine)));
        }
        for &wolf in wolves {
            rows[wolf] = None;
        }
        (rows, scale)
    }

    fn claim_weight(&self, role: Role, claimed: Role) -> f64 {
        match (role, claimed) {
            _ if claimed.sides_with_wolves() && role.sides_with_wolves() => self.weights.confession,
            _ if claimed.sides_with_wolves() => 0.0,
            _ if role == claimed => self.weights.true_claim,
            (Role::Possessed, Role::Seer) => self.weights.possessed_claims_seer,
            (Role::Possessed | Role::Werewolf, _) => self.weights.fake_claim,
            _ => self.weights.village_lie,
        }
    }

    fn reports_weight(&self, role: Role, reports: &[Report], wolves: &[Seat]) -> f64 {
        let weight = |report: &Report| match (report.is_werewolf, wolves.contains(&report.target)) {
            (told, truth) if role == report.power && told == truth => 0.0,
            _ if role == report.power => self.weights.village_lie,
            (true, true) if role == Role::Werewolf && report.power == Role::Seer => {
                self.weights.wolf_accuses_wolf
            }
            (true, _) => self.weights.fake_black,
            (false, _) => self.weights.fake_white,
        };
        reports.iter().map(weight).sum()
    }
}
