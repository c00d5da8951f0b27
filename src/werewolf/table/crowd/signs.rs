//! What a seat of the crowd notices about each other player.

use serde::{Deserialize, Serialize};

use super::CrowdSeat;
use crate::werewolf::role::Role;
use crate::werewolf::table::ledger::ReportedResult;
use crate::werewolf::table::roster::{Cause, Seat};
use crate::werewolf::table::speech::Attitude;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sign {
    /// By the only player who claims seer.
    CalledWolf,
    CalledWolfByARival,
    CalledHuman,
    OnlySeer,
    RivalSeer,
    /// A rival seer, where another has been attacked.
    OutlivedRival,
    /// A claimed seer, one of whose results an attack or a medium has shown false.
    Disproved,
    Medium,
    Bodyguard,
    /// The share of the table that has promised today to vote for the player.
    Promised,
    /// The share that has only voiced a suspicion.
    Suspected,
    /// By this seat, truly or not.
    FoundWolf,
    FoundHuman,
    /// It has called this seat a wolf, or claims this seat's role.
    Enemy,
    /// Known to be on the wolves' side, as this seat is.
    Ally,
    /// Known to be on the wolves' side, which this seat is not.
    Confessed,
}

/// How strongly one player shows each sign, from 0 to 1.
#[derive(Clone, Copy, Default)]
pub struct Signs([f64; Sign::ALL.len()]);

impl Sign {
    #[rustfmt::skip]
    pub const ALL: [Sign; 16] = [
        Sign::CalledWolf, Sign::CalledWolfByARival, Sign::CalledHuman, Sign::OnlySeer, Sign::RivalSeer, Sign::OutlivedRival,
        Sign::Disproved, Sign::Medium, Sign::Bodyguard, Sign::Promised, Sign::Suspected, Sign::FoundWolf, Sign::FoundHuman, Sign::Enemy,
        Sign::Ally, Sign::Confessed,
    ];

    pub fn is_opinion(self) -> bool {
        matches!(self, Sign::Promised | Sign::Suspected)
    }

    pub fn is_unopposed_claim(self) -> bool {
        matches!(self, Sign::OnlySeer | Sign::Medium | Sign::Bodyguard)
    }

    pub fn is_result(self) -> bool {
        use Sign::{CalledHuman, CalledWolf, CalledWolfByARival, Disproved, FoundHuman, FoundWolf};
        matches!(self, CalledWolf | CalledWolfByARival | CalledHuman | Disproved | FoundWolf | FoundHuman)
    }
}

impl std::ops::Index<Sign> for Signs {
    type Output = f64;

    fn index(&self, sign: Sign) -> &f64 {
        &self.0[sign as usize]
    }
}

impl std::ops::IndexMut<Sign> for Signs {
    fn index_mut(&mut self, sign: Sign) -> &mut f64 {
        &mut self.0[sign as usize]
    }
}

impl CrowdSeat<'_> {
    /// By seat.
    pub fn signs(&self) -> Vec<Signs> {
        let mut signs = vec![Signs::default(); self.roster.len()];
        self.note_claims_and_results(&mut signs);
        self.note_opinions(&mut signs);
        let confessed = self.ledger.claims.iter().filter(|it| it.role.sides_with_wolves()).map(|it| it.seat);
        let known = if self.role.sides_with_wolves() { Sign::Ally } else { Sign::Confessed };
        for seat in confessed.chain(self.ledger.slipped.iter().chain(&self.allies).copied()) {
            signs[seat][known] = 1.0;
        }
        signs
    }

    fn note_claims_and_results(&self, signs: &mut [Signs]) {
        let CrowdSeat { ledger, roster, me, .. } = *self;
        let seers = || ledger.claims.iter().filter(|it| it.role == Role::Seer);
        let has_rivals = seers().count() > 1;
        let was_one_attacked = seers().any(|it| roster.died_of(it.seat, Cause::Attack));
        let own_role = ledger.role_claimed(me).unwrap_or(self.role);
        for claim in &ledger.claims {
            let sign = match claim.role {
                Role::Seer if !has_rivals => Sign::OnlySeer,
                Role::Seer if was_one_attacked => Sign::OutlivedRival,
                Role::Seer => Sign::RivalSeer,
                Role::Medium => Sign::Medium,
                Role::Bodyguard => Sign::Bodyguard,
                _ => continue,
            };
            signs[claim.seat][sign] = 1.0;
            signs[claim.seat][Sign::Enemy] = f64::from(claim.role == own_role);
        }
        let found = |is_werewolf| if is_werewolf { Sign::FoundWolf } else { Sign::FoundHuman };
        for report in &ledger.reports {
            let (seat, sign) = match report.is_werewolf {
                is_werewolf if report.seat == me => (report.target, found(is_werewolf)),
                true if report.target == me => (report.seat, Sign::Enemy),
                true if has_rivals => (report.target, Sign::CalledWolfByARival),
                true => (report.target, Sign::CalledWolf),
                false => (report.target, Sign::CalledHuman),
            };
            signs[seat][sign] = 1.0;
            let is_denied = |it: &ReportedResult| {
                it.power == Role::Medium && it.target == report.target && it.is_werewolf != report.is_werewolf
            };
            let was_attacked = report.is_werewolf && roster.died_of(report.target, Cause::Attack);
            if report.power == Role::Seer && (was_attacked || ledger.reports.iter().any(is_denied)) {
                signs[report.seat][Sign::Disproved] = 1.0;
            }
        }
        for &(seat, is_werewolf) in &self.findings {
            signs[seat][found(is_werewolf)] = 1.0;
        }
    }

    fn note_opinions(&self, signs: &mut [Signs]) {
        let one_voice = 1.0 / (self.roster.living().max(2) - 1) as f64;
        let today = || self.ledger.stances.iter().rev().take_while(|it| it.day == self.day);
        let has_promised = |seat: Seat, target: Seat| {
            today().any(|it| (it.seat, it.attitude, it.target) == (seat, Attitude::Vote, target))
        };
        for stance in today().filter(|it| it.seat != self.me) {
            match stance.attitude {
                Attitude::Vote => signs[stance.target][Sign::Promised] += one_voice,
                Attitude::Suspect if !has_promised(stance.seat, stance.target) => {
                    signs[stance.target][Sign::Suspected] += one_voice
                }
                _ => {}
            }
        }
    }
}
