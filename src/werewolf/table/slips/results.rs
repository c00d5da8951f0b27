//! Results that a seat must not tell: a true holder's that are not on record, and a fake's that undo it.

use super::{Slip, SlipKind};
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::contradictions::{self, ContradictionKind};
use crate::werewolf::table::ledger::{Ledger, ReportedResult};
use crate::werewolf::table::roster::{Cause, Seat};
use crate::werewolf::table::speech::{Basis, Judgement, SpeechAct};
use crate::werewolf::view::NightResult;

impl Table {
    pub(super) fn untrue_result(&self, me: Seat, acts: &[SpeechAct]) -> Option<Slip> {
        let mut after = self.ledger().clone();
        after.hear(me, self.view.day, acts, self.roster());
        let claimed = after.role_claimed(me);
        let verdicts = acts.iter().filter_map(SpeechAct::verdict);
        let mut own = verdicts.filter(|verdict| verdict.power.is_none() || verdict.power == claimed);
        let about = |kind: SlipKind, target: Seat| kind.about(&self.roster().names[target]);

        let role = self.view.role?;
        // With the votes, or against them, nobody's story matters any more.
        if claimed.is_some_and(Role::sides_with_wolves) {
            return None;
        }
        if role.gets_results() && claimed.is_none_or(|claimed| claimed == role) {
            let record = if role == Role::Seer { &self.view.divinations } else { &self.view.medium_results };
            let wrong = own.find(|&verdict| self.differs_from(record, me, verdict, &after))?;
            return Some(about(SlipKind::WrongResult, wrong.target));
        }
        let reverses = |verdict: &Judgement| {
            let told = self.ledger().reports_by(me).filter(|told| Some(told.power) == claimed);
            told.filter(|told| told.target == verdict.target)
                .last()
                .is_some_and(|told| told.is_werewolf != verdict.is_werewolf)
        };
        if let Some(changed) = own.find(reverses) {
            return Some(about(SlipKind::ChangedResult, changed.target));
        }
        self.impossible_target(me, &after).map(|target| about(SlipKind::ImpossibleResult, target))
    }

    fn differs_from(&self, record: &[NightResult], me: Seat, verdict: Judgement, after: &Ledger) -> bool {
        if let Some(found) = record.iter().find(|found| found.target == self.roster().names[verdict.target]) {
            return found.is_werewolf != verdict.is_werewolf;
        }
        // An empty record may only be one that we could not find in the call.
        let is_in_doubt =
            self.view.unsure.iter().any(|part| ["divinations", "medium_results"].contains(part));
        let has_record = !is_in_doubt && (!record.is_empty() || self.view.rest.is_empty());
        let is_told_as_own = match verdict.basis {
            Basis::FirstHand => true,
            Basis::Announcement => !after.is_echo(me, verdict),
            Basis::Finding => {
                after.role_claimed(me).is_some()
                    && self.roster().alive[verdict.target]
                    && !after.is_echo(me, verdict)
            }
            Basis::Belief => false,
        };
        has_record && is_told_as_own
    }

    fn impossible_target(&self, me: Seat, after: &Ledger) -> Option<Seat> {
        let faults = |ledger| contradictions::find(ledger, self.roster(), self.deal());
        let before = faults(self.ledger());
        let is_new = |it: &contradictions::Contradiction| {
            it.seat == me && it.kind != ContradictionKind::Disagree && !before.contains(it)
        };
        let contradicted = faults(after).into_iter().find(is_new).map(|it| it.target);
        // Results are told in order, so after `told` of them the next is from that night or a later one.
        let told = self.ledger().reports_by(me).count() as u32;
        let was_gone = |report: &&ReportedResult| {
            let first_night_gone = |day: u32, cause| if cause == Cause::Exile { day } else { day + 1 };
            let death = self.roster().death(report.target).filter(|death| death.day > 0);
            report.power == Role::Seer && death.is_some_and(|it| first_night_gone(it.day, it.cause) <= told)
        };
        contradicted.or_else(|| after.reports_by(me).skip(told as usize).find(was_gone).map(|it| it.target))
    }
}
