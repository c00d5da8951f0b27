//! What cannot all be true among the reports, judged from public facts alone.

use serde::Serialize;

use super::ledger::{Ledger, ReportedResult};
use super::roster::{Cause, RoleCounts, Roster, Seat};
use crate::werewolf::role::Role;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ContradictionKind {
    /// Two players report opposite results on the target.
    Disagree,
    /// One player has reported both results on the target.
    Changed,
    /// The player called the target a wolf, and the wolves then killed the target.
    VictimCalledWolf,
    /// The player has found more wolves than the game has.
    TooManyWolves,
    /// The player has told more divinations than there have been nights.
    TooManyResults,
    /// A medium's result on someone who was not exiled.
    NotExiled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contradiction {
    pub kind: ContradictionKind,
    pub seat: Seat,
    pub target: Seat,
    /// The other reporter of a disagreement.
    pub other: Option<Seat>,
}

pub fn find(ledger: &Ledger, roster: &Roster, deal: &RoleCounts) -> Vec<Contradiction> {
    let mut found = Vec::new();
    for (at, report) in ledger.reports.iter().enumerate() {
        let ReportedResult { seat, power, day, target, is_werewolf } = *report;
        let earlier = &ledger.reports[..at];
        let mut note = |kind, other| found.push(Contradiction { kind, seat, target, other });
        for opposite in earlier.iter().filter(|told| told.target == target && told.is_werewolf != is_werewolf)
        {
            if opposite.seat == seat {
                note(ContradictionKind::Changed, None);
            } else {
                note(ContradictionKind::Disagree, Some(opposite.seat));
            }
        }
        let own = || earlier.iter().filter(|told| told.seat == seat && told.target != target);
        if is_werewolf && roster.died_of(target, Cause::Attack) {
            note(ContradictionKind::VictimCalledWolf, None);
        }
        if is_werewolf && own().filter(|told| told.is_werewolf).count() == deal.count(Role::Werewolf) {
            note(ContradictionKind::TooManyWolves, None);
        }
        if power == Role::Seer && day > 0 && own().count() == day as usize {
            note(ContradictionKind::TooManyResults, None);
        }
        if power == Role::Medium && (roster.alive[target] || roster.died_of(target, Cause::Attack)) {
            note(ContradictionKind::NotExiled, None);
        }
    }
    found
}
