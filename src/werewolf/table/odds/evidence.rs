//! How well each set of wolves explains what was said and how people voted.

use std::cell::RefCell;
use std::collections::HashMap;

use itertools::Itertools;

use super::facts::Facts;
use super::humans::{Humans, Likelihood, ROLES};
use super::weights::EvidenceWeights;
use crate::werewolf::role::Role;
use crate::werewolf::table::contradictions::{self, ContradictionKind};
use crate::werewolf::table::ledger::{Ledger, ReportedResult, Stance};
use crate::werewolf::table::roster::{Cause, RoleCounts, Roster, Seat};
use crate::werewolf::table::speech::Attitude;

/// Keeps a player's least likely role from rounding to an impossible one.
const LOG_FLOOR: f64 = -50.0;

/// For one player, the logarithm of how well each role fits, in the order of `Role::ALL`.
pub type Fit = [f64; Role::ALL.len()];

/// The inputs from which the odds are computed.
#[derive(Clone, Copy)]
pub struct Grounds<'a> {
    pub roster: &'a Roster,
    pub deal: &'a RoleCounts,
    pub ledger: &'a Ledger,
    pub weights: &'a EvidenceWeights,
    /// How well each player's behaviour fits each role, going by its earlier games.
    pub habits: &'a [(Seat, Fit)],
}

/// A player whose claim, slip or habits make some roles likelier than others.
struct SpeakerEvidence {
    seat: Seat,
    fit: Fit,
    reports: Vec<ReportedResult>,
}

/// Every weight here is a logarithm, so independent pieces of evidence add up.
pub struct Evidence<'a> {
    facts: &'a Facts,
    weights: &'a EvidenceWeights,
    humans: Humans,
    speakers: Vec<SpeakerEvidence>,
    /// The speakers, their targets and the seat itself. All other players are interchangeable when human
    /// roles are dealt.
    is_distinct: Vec<bool>,
    /// Caches the weight of the human roles, by which of the distinct players are wolves.
    known: RefCell<HashMap<Vec<Seat>, f64>>,
    /// The evidence that each player is a wolf.
    alone: Vec<f64>,
    /// The evidence that two players are both wolves, indexed by who acted and then on whom.
    together: Vec<Vec<f64>>,
}

impl<'a> Evidence<'a> {
    pub fn new(grounds: Grounds<'a>, facts: &'a Facts) -> Self {
        let Grounds { roster, deal, ledger, weights, .. } = grounds;
        let mut alone = vec![0.0; roster.len()];
        let mut together = vec![alone.clone(); roster.len()];
        // What the seat itself said or did tells it nothing new.
        let is_news = |seat: Seat| Some(seat) != facts.me;
        for ballot in ledger.ballots.iter().filter(|ballot| is_news(ballot.seat)) {
            together[ballot.seat][ballot.target] += weights.wolf_votes_wolf;
        }
        let against = ledger.stances.iter().filter(|it| it.attitude != Attitude::Support && is_news(it.seat));
        let against = against.sorted_unstable_by_key(|it| (it.day, it.target, it.seat, !it.is_grounded));
        // To suspect someone and promise them a vote on the same day is one opinion, not two.
        let opinions = against.dedup_by(|a, b| a.day == b.day && a.target == b.target && a.seat == b.seat);
        for ((_, target), accusers) in &opinions.chunk_by(|it| (it.day, it.target)) {
            let mut sum = 0.0;
            let mut count = 0;
            for &Stance { seat, is_grounded, .. } in accusers {
                together[seat][target] += weights.wolf_suspects_wolf;
                sum += weights.suspected + if is_grounded { weights.true_reason } else { 0.0 };
                sum += if roster.died_of(seat, Cause::Attack) { weights.victim_suspected } else { 0.0 };
                count += 1;
            }
            // Later accusers mostly follow the first, so each counts for less than the one before.
            let voices: f64 = (0..count).map(|earlier| weights.next_accuser.powi(earlier)).sum();
            alone[target] += sum * voices / f64::from(count);
        }
        for promise in ledger.broken_promises() {
            alone[promise.seat] += weights.broken_promise;
        }
        for &seat in &facts.guarded_in_peace {
            alone[seat] += weights.guarded_in_peace;
        }
        let mut speakers = speakers(grounds);
        speakers.retain(|speaker| is_news(speaker.seat) || facts.my_role.is_none());
        let mut is_distinct = vec![false; roster.len()];
        for speaker in &speakers {
            is_distinct[speaker.seat] = true;
            for report in &speaker.reports {
                is_distinct[report.target] = true;
            }
        }
        if let Some(me) = facts.me {
            is_distinct[me] = true;
        }
        let known = RefCell::default();
        Evidence { facts, weights, humans: Humans::new(deal), speakers, is_distinct, known, alone, together }
    }

    pub fn is_distinct(&self, seat: Seat) -> bool {
        self.is_distinct[seat]
    }

    /// The wolves who are distinct players. The chances of the human roles depend only on these.
    pub fn distinct_among(&self, wolves: &[Seat]) -> Vec<Seat> {
        wolves.iter().copied().filter(|&wolf| self.is_distinct[wolf]).sorted_unstable().collect()
    }

    /// The weight of all assignments in which exactly these are the wolves.
    pub fn weigh(&self, wolves: &[Seat]) -> f64 {
        let conduct = wolves.iter().map(|&wolf| {
            self.alone[wolf] + wolves.iter().map(|&other| self.together[wolf][other]).sum::<f64>()
        });
        let roles = *self.known.borrow_mut().entry(self.distinct_among(wolves)).or_insert_with(|| {
            let (rows, scale) = self.likelihoods(wolves);
            scale + self.humans.total(&rows).max(f64::MIN_POSITIVE).ln()
        });
        conduct.sum::<f64>() + roles
    }

    /// Each player's chance of each human role, given these wolves.
    pub fn human_roles(&self, wolves: &[Seat]) -> Vec<Likelihood> {
        self.humans.shares(&self.likelihoods(wolves).0)
    }

    /// How well each human role fits each player (`None` for a wolf), and the weight factored out.
    fn likelihoods(&self, wolves: &[Seat]) -> (Vec<Option<Likelihood>>, f64) {
        let mut rows = vec![Some([1.0; ROLES.len()]); self.alone.len()];
        let mut scale = 0.0;
        for SpeakerEvidence { seat, fit: conduct, reports } in &self.speakers {
            let fit = |role| conduct[role as usize] + self.reports_weight(role, reports, wolves);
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

    fn reports_weight(&self, role: Role, reports: &[ReportedResult], wolves: &[Seat]) -> f64 {
        let weight = |report: &ReportedResult| match (report.is_werewolf, wolves.contains(&report.target)) {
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

fn speakers(Grounds { roster, deal, ledger, weights, habits }: Grounds) -> Vec<SpeakerEvidence> {
    let mut fits = vec![None; roster.len()];
    let mut add = |seat: Seat, weight: &dyn Fn(Role) -> f64| {
        let fit: &mut Fit = fits[seat].get_or_insert_default();
        Role::ALL.into_iter().for_each(|role| fit[role as usize] += weight(role));
    };
    for claim in ledger.claims.iter().filter(|claim| claim.role != Role::Villager) {
        add(claim.seat, &|role| claim_weight(weights, role, claim.role));
    }
    // Both the wolf and the possessed may come out as the wolf. What each claimed before still tells them apart.
    let has_confessed = |seat| ledger.role_claimed(seat).is_some_and(Role::sides_with_wolves);
    let covers = ledger.retractions.iter().map(|it| it.claim).filter(|it| it.role.has_power());
    for cover in covers.filter(|it| has_confessed(it.seat)).unique_by(|it| it.seat) {
        let faker = |role: Role| if role.sides_with_wolves() { role } else { Role::Werewolf };
        add(cover.seat, &|role| claim_weight(weights, faker(role), cover.role));
    }
    for &seat in &ledger.slipped {
        add(seat, &|role| match role {
            Role::Werewolf => weights.slip,
            Role::Possessed => weights.slip / 2.0,
            _ => 0.0,
        });
    }
    // The other kinds are weighed already, as a false report under each set of wolves.
    let impossible = contradictions::find(ledger, roster, deal).into_iter();
    for seat in impossible
        .filter(|it| matches!(it.kind, ContradictionKind::TooManyResults | ContradictionKind::NotExiled))
        .map(|it| it.seat)
        .unique()
    {
        add(seat, &|role| if role.sides_with_wolves() { weights.impossible_result } else { 0.0 });
    }
    for (seat, fit) in habits {
        add(*seat, &|role| fit[role as usize]);
    }
    let speaker = |(seat, fit): (Seat, Option<Fit>)| {
        Some(SpeakerEvidence { seat, fit: fit?, reports: ledger.reports_by(seat).copied().collect() })
    };
    fits.into_iter().enumerate().filter_map(speaker).collect()
}

fn claim_weight(weights: &EvidenceWeights, role: Role, claimed: Role) -> f64 {
    match (role, claimed) {
        _ if role == claimed && claimed.sides_with_wolves() => weights.confession,
        _ if claimed.sides_with_wolves() && role.sides_with_wolves() => weights.confession / 2.0,
        _ if claimed.sides_with_wolves() => 0.0,
        _ if role == claimed => weights.true_claim,
        (Role::Possessed, Role::Seer) => weights.possessed_claims_seer,
        (Role::Possessed | Role::Werewolf, _) => weights.fake_claim,
        _ => weights.village_lie,
    }
}
