//! What a drill concludes from the scenes that it has judged so far.

use itertools::Itertools;

use super::Drill;
use crate::arena::{Verdict, is_mostly_fallbacks};
use crate::lab::drill::progress::DrillState;
use crate::lab::drill::remarks::remarks;
use crate::lab::drill::report::{DrillComparison, DrillPart, DrillReport, DrillStop, SceneResult};
use crate::lab::drill::unseen::Edit;
use crate::lab::drill::weighing::Observations;
use crate::lab::estimate;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

impl Drill {
    fn edit(&self) -> Edit {
        Edit::between(&self.contenders[0].setup.strategy, &self.contenders[1].setup.strategy)
    }

    fn observe<'s>(&self, state: &'s DrillState) -> Observations<'s> {
        let gap = if self.queue.is_all_typed() { SceneResult::gap } else { SceneResult::gap_in_play };
        state.observe(&self.queue, self.tried, gap)
    }

    pub(super) fn comparison(&self, state: &DrillState, is_final: bool) -> DrillComparison {
        let (verdict, gap) = self.observe(state).verdict(is_final);
        let faults = state.observe(&self.queue, self.tried, SceneResult::gap_in_faults).plain();
        let is_by_faults = self.queue.is_all_typed();
        let is_tested = state.results.iter().any(|(it, _)| !it.is_tie() && (is_by_faults || !it.is_typed()));
        let fallbacks =
            state.results.iter().filter(|(_, it)| it.answers.iter().all(|it| it.is_fallback)).count();
        let is_unsound = state.has_dead_endpoint()
            || state.has_lost_a_part()
            || is_mostly_fallbacks(fallbacks as u64, state.results.len() as u64);
        let may_be_same = || {
            let edit = self.edit();
            // With no model, the answers themselves were compared.
            let is_seen = is_tested || edit.is_empty() || !self.uses_model();
            is_seen && edit.unseen().is_empty() && faults.low <= 0.0 && faults.high >= 0.0
        };
        let is_withheld = is_unsound || verdict == Verdict::Same && !may_be_same();
        let (role, tool) = self.scope;
        let verdict = if is_withheld { Verdict::NotKnownYet } else { verdict };
        DrillComparison { verdict, gap, faults, is_by_faults, is_tested, role, tool }
    }

    pub(super) fn report(&self, state: &DrillState, stopped: DrillStop) -> DrillReport {
        let is_final = matches!(stopped, DrillStop::Scenes | DrillStop::Budget);
        let observed = self.is_comparison.then(|| self.observe(state));
        let results = || state.results.iter().map(|(_, result)| result);
        let part = |((role, tool), results): ((Role, Tool), Vec<&SceneResult>)| {
            let score = |which: usize| {
                results.iter().map(|result| result.answers[which].points).sum::<f64>() / results.len() as f64
            };
            let scored = if self.is_comparison { 0 } else { self.contenders.len() };
            let gap = observed.as_ref().map(|it| it.share_of(role, tool));
            DrillPart { role, tool, scenes: results.len(), scores: (0..scored).map(score).collect(), gap }
        };
        let parts = results().into_group_map_by(|it| (it.role, it.tool));
        // A strategy's worst answers are those that `rules` beats by the most.
        let interest =
            |result: &SceneResult| if self.is_comparison { result.gap().abs() } else { result.gap() };
        let report = DrillReport {
            labels: self.contenders.iter().map(|it| it.label.clone()).collect(),
            comparison: self.is_comparison.then(|| self.comparison(state, is_final)),
            clear_parts: observed.as_ref().map(Observations::clear_parts).unwrap_or_default(),
            untested: if self.is_comparison { self.edit().unseen() } else { Vec::new() },
            left_out: state.left_out.len(),
            outage: state.cause.clone(),
            remarks: Vec::new(),
            parts: parts.into_iter().sorted_by_key(|(kind, _)| *kind).map(part).collect(),
            scenes: results().cloned().sorted_by(|a, b| interest(b).total_cmp(&interest(a))).collect(),
            ties: self.ties,
            used: state.used,
            tokens: state.paid.total(),
            yen: estimate::yen(state.paid, &self.contenders[0].setup.settings),
            is_cut_short: !state.unasked.is_empty(),
            stopped,
            cause: state.cause.clone(),
            seed: self.seed,
        };
        DrillReport { remarks: remarks(&report), ..report }
    }
}
