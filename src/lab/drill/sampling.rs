//! Which kind of scene to ask next, and when the verdict is in.
//!
//! A model wavers in every scene, and an edit changes its play in few. So more scenes are drawn where gaps have
//! been found so far, and a gap may be shown for one tool, or for one role's tool, as well as for the whole.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::report::DrillComparison;
use crate::arena::{Estimate, Verdict};
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// Standard errors that a gap must span: the whole at the end, the whole along the way, and a part at any time.
/// Together they err less than one time in twenty.
const FINAL: f64 = 2.1;
const EARLY: f64 = 2.65;
const PART: f64 = 2.9;
/// Each look at the results is another chance of a false verdict. So past this many scenes the thresholds
/// rise, by `STRICTER` times the log of the excess ratio.
const USUAL_SCENES: f64 = 70.0;
const STRICTER: f64 = 0.5;
/// Of several edits, one may win by luck. To offset that, the thresholds rise by this times the log of their number.
const FOR_RIVALS: f64 = 0.4;
/// A part that is this many standard errors the other way holds a verdict back.
const CONTRARY: f64 = 2.0;
/// One scene's gap counts up to this many points, so that one lucky deal cannot drown many plain ones.
const LARGEST_GAP: f64 = 1.0;
/// A gap too small to matter, in points a game. With five for a win, this is one point of win rate.
const NEGLIGIBLE: f64 = 0.05;
/// What a gap that has not been seen yet is taken to be.
const USUAL_GAP: f64 = 0.5;

/// The scenes of one role and tool in which the two strategies differ.
#[derive(Clone)]
pub struct Stratum {
    pub role: Role,
    pub tool: Tool,
    /// How many such calls one seat has in one game.
    pub weight: f64,
    /// How likely the edit is to matter here, judging by its text.
    pub relevance: f64,
    pub scenes: usize,
    /// Counts those whose answers are still to come.
    pub drawn: usize,
    /// Each judged scene's game, and B's points less A's.
    pub gaps: Vec<(String, f64)>,
}

/// B less A over some strata, in points for one game. Scenes of one game count as one piece of evidence.
struct Gap {
    value: f64,
    error: f64,
}

/// The gap in one tool's scenes, for one role or for all.
struct PartGap {
    gap: Gap,
    role: Option<Role>,
    tool: Tool,
}

impl Gap {
    fn over<'s>(strata: impl IntoIterator<Item = &'s Stratum>) -> Gap {
        let mut by_game = BTreeMap::<&str, f64>::new();
        for stratum in strata {
            for (game, gap) in &stratum.gaps {
                *by_game.entry(game).or_default() +=
                    gap.clamp(-LARGEST_GAP, LARGEST_GAP) * stratum.weight_of_one();
            }
        }
        let value = by_game.values().fold(0.0, |sum, gap| sum + gap);
        Gap { value, error: by_game.values().map(|gap| gap * gap).sum::<f64>().sqrt() }
    }

    /// In standard errors.
    fn size(&self) -> f64 {
        if self.error > 0.0 { self.value / self.error } else { 0.0 }
    }
}

impl Stratum {
    /// This stratum's part of the whole gap.
    pub fn share(&self) -> f64 {
        Gap::over([self]).value
    }

    fn weight_of_one(&self) -> f64 {
        self.weight / self.gaps.len().max(1) as f64
    }

    /// How much another scene here is worth: more if such calls are common, the edit names them, or gaps lean one way.
    fn priority(&self) -> f64 {
        let lead = Gap::over([self]).size().powi(2);
        self.weight.sqrt() * self.relevance * (1.0 + lead).powi(2) / (self.drawn as f64 + 0.5)
    }
}

/// `None` once every scene has been drawn.
pub fn next(strata: &[Stratum]) -> Option<usize> {
    let open =
        strata.iter().enumerate().filter(|(_, it)| it.drawn < it.scenes).map(|(at, it)| (it.priority(), at));
    open.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
}

/// `tried` counts the edits that are each compared with the same strategy, this one too.
pub fn compare(strata: &[Stratum], is_final: bool, tried: usize) -> DrillComparison {
    let scenes: usize = strata.iter().map(|it| it.gaps.len()).sum();
    let more = STRICTER * (scenes as f64 / USUAL_SCENES).ln().max(0.0);
    let for_rivals = FOR_RIVALS * (tried as f64).ln();
    let whole = Gap::over(strata);
    let errors = for_rivals + if is_final { FINAL + more / 2.0 } else { EARLY + more };
    let shown = |gap: &Gap, errors: f64, role, tool| DrillComparison {
        verdict: Verdict::of_clear_gap(gap.value),
        gap: Estimate::around(gap.value, errors * gap.error),
        role,
        tool,
    };
    if whole.size().abs() > errors {
        return shown(&whole, errors, None, None);
    }
    let of_tool =
        |tool| PartGap { gap: Gap::over(strata.iter().filter(|it| it.tool == tool)), role: None, tool };
    let singly = strata.iter().map(|it| PartGap { gap: Gap::over([it]), role: Some(it.role), tool: it.tool });
    let parts = strata.iter().map(|it| it.tool).unique().map(of_tool).chain(singly).collect_vec();
    let clearest = parts.iter().max_by(|a, b| a.gap.size().abs().total_cmp(&b.gap.size().abs()));
    if let Some(PartGap { gap, role, tool }) = clearest {
        let is_offset = |other: &Gap| {
            other.size() * gap.value.signum() < -CONTRARY && 2.0 * other.value.abs() > gap.value.abs()
        };
        let errors = PART + more + for_rivals;
        if gap.size().abs() > errors && !is_offset(&whole) && !parts.iter().any(|part| is_offset(&part.gap)) {
            return shown(gap, errors, *role, Some(*tool));
        }
    }
    // A few scenes with no gap do not show that there is none in the rest.
    let unfinished = strata.iter().filter(|it| it.gaps.len() < it.scenes);
    let variance =
        whole.error.powi(2) + unfinished.map(|it| (USUAL_GAP * it.weight_of_one()).powi(2)).sum::<f64>();
    let gap = Estimate::around(whole.value, errors * variance.sqrt());

    DrillComparison {
        verdict: if is_final { Verdict::of_unclear_gap(gap, NEGLIGIBLE) } else { Verdict::NotKnownYet },
        gap,
        role: None,
        tool: None,
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn stratum(role: Role, tool: Tool, gaps: Vec<(String, f64)>) -> Stratum {
        Stratum { role, tool, weight: 0.4, relevance: 1.0, scenes: 200, drawn: gaps.len(), gaps }
    }

    /// A drill of 100 scenes that looks after every fourth. The first stratum's gaps are shifted by `effect`.
    fn verdict(seed: u64, roles: usize, effect: f64, tried: usize) -> Verdict {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let kinds = iproduct!(&Role::ALL[..roles], [Tool::Speak, Tool::Vote]);
        let mut strata = kinds.map(|(role, tool)| stratum(*role, tool, Vec::new())).collect_vec();
        for _ in 0..25 {
            let mut round = Vec::new();
            for _ in 0..4 {
                round.push(next(&strata).unwrap());
                strata[round[round.len() - 1]].drawn += 1;
            }
            for at in round {
                let noise = if dice.random_bool(0.36) { dice.random_range(-2.0..2.0) } else { 0.0 };
                strata[at]
                    .gaps
                    .push((dice.random_range(0..76).to_string(), noise + if at == 0 { effect } else { 0.0 }));
            }
            match compare(&strata, false, tried).verdict {
                Verdict::NotKnownYet => {}
                verdict => return verdict,
            }
        }
        compare(&strata, true, tried).verdict
    }

    #[test]
    fn following_leads_errs_under_one_time_in_twenty_and_finds_a_real_gap() {
        let count = |runs, roles, effect, wanted| {
            (0..runs).filter(|&seed| verdict(seed, roles, effect, 1) == wanted).count()
        };
        assert!(count(400, 1, 0.0, Verdict::NotKnownYet) >= 380);
        assert!(count(200, 3, 0.0, Verdict::NotKnownYet) >= 190);
        assert!(count(20, 3, -0.7, Verdict::Worse) >= 17);
        assert!(count(20, 1, 0.7, Verdict::Better) >= 18);
    }

    #[test]
    fn three_useless_edits_together_err_under_one_time_in_twenty() {
        let errs =
            |round: &u64| (0..3).any(|edit| verdict(3 * round + edit, 1, 0.0, 3) != Verdict::NotKnownYet);
        assert!((0..200).filter(errs).count() <= 10);
    }

    #[test]
    fn a_verdict_needs_many_games_and_no_part_that_undoes_it() {
        let even = |games, gap| (0..games).map(|game: usize| (game.to_string(), gap)).collect();
        let of = |speeches, votes| {
            compare(
                &[stratum(Role::Seer, Tool::Speak, speeches), stratum(Role::Seer, Tool::Vote, votes)],
                true,
                1,
            )
            .verdict
        };
        assert_eq!(
            (of(even(3, 0.0), even(3, 0.0)), of(even(40, 0.0), even(40, 0.0))),
            (Verdict::NotKnownYet, Verdict::Same)
        );
        assert_eq!(of(vec![("one".to_owned(), -1.0); 50], even(9, 0.0)), Verdict::NotKnownYet);
        assert_eq!(
            (of(even(20, -1.0), even(9, 0.0)), of(even(20, -1.0), even(9, 1.0))),
            (Verdict::Worse, Verdict::NotKnownYet)
        );
        assert_eq!(compare(&[], true, 1).verdict, Verdict::Same);
    }
}
