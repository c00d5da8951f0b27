//! From the gaps in the scenes that were asked to a verdict on the whole edit, and on its parts.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::report::ClearPart;
use crate::arena::{Estimate, Verdict};
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

/// Standard errors that a gap must span: the whole at the end, the whole at a look along the way, and one part.
const FINAL: f64 = 2.05;
const EARLY: f64 = 2.8;
const PART: f64 = 2.9;
/// Of several edits, one may win by luck. To offset that, the thresholds rise by this times the log of their number.
const FOR_RIVALS: f64 = 0.4;
/// A scene changes one answer, and a game all of them. So in whole games a gap may be this much less, or more.
const LEAST_IN_GAMES: f64 = 0.5;
const MOST_IN_GAMES: f64 = 1.4;
/// For the same reason, where parts pull both ways, the stronger side must win by this share of the weaker.
const OPPOSED: f64 = 0.5;
/// A gap too small to matter, in points a game. With five for a win, this is one point of win rate.
const NEGLIGIBLE: f64 = 0.05;

/// B less A in one scene.
pub struct Observation<'a> {
    pub game: &'a str,
    pub role: Role,
    pub tool: Tool,
    /// How many of a game's calls it stands for.
    pub weight: f64,
    pub gap: f64,
}

pub struct Observations<'a> {
    pub all: Vec<Observation<'a>>,
    /// The variance of what the scenes that were not asked may hold, beyond what those that were show.
    pub doubt: f64,
    /// How many edits are each compared with the same strategy, this one too.
    pub tried: usize,
}

/// In points for one game.
struct Gap {
    value: f64,
    error: f64,
}

impl Gap {
    /// The scenes of one game are one piece of evidence. The error is taken around zero and not around the mean, so
    /// that a few games can never show a gap, however alike they are.
    fn over<'a>(observations: impl Iterator<Item = &'a Observation<'a>>) -> Gap {
        let mut by_game = BTreeMap::<&str, f64>::new();
        for it in observations {
            *by_game.entry(it.game).or_default() += it.gap * it.weight;
        }
        let value = by_game.values().fold(0.0, |sum, gap| sum + gap);
        Gap { value, error: by_game.values().map(|gap| gap * gap).sum::<f64>().sqrt() }
    }

    fn spans(&self, errors: f64) -> bool {
        self.value.abs() > errors * self.error
    }
}

impl Observations<'_> {
    pub fn verdict(&self, is_final: bool) -> (Verdict, Estimate) {
        let whole = Gap::over(self.all.iter());
        let errors = self.for_rivals() + if is_final { FINAL } else { EARLY };
        let margin = errors * (whole.error.powi(2) + self.doubt).sqrt() + OPPOSED * self.weaker_side();
        let gap = in_whole_games(Estimate::around(whole.value, margin));
        match whole.value.abs() > margin {
            true => (Verdict::of_clear_gap(whole.value), gap),
            false if is_final => (Verdict::of_unclear_gap(gap, NEGLIGIBLE), gap),
            false => (Verdict::NotKnownYet, gap),
        }
    }

    /// The whole gap with its sampling error alone.
    pub fn plain(&self) -> Estimate {
        let whole = Gap::over(self.all.iter());
        Estimate::around(whole.value, FINAL * whole.error)
    }

    pub fn share_of(&self, role: Role, tool: Tool) -> f64 {
        self.of(Some(role), tool).value
    }

    /// Each tool that shows a gap by itself, and each role's tool that shows another than its tool does.
    pub fn clear_parts(&self) -> Vec<ClearPart> {
        let errors = PART + self.for_rivals();
        let clear = |role: Option<Role>, tool: Tool| {
            let gap = Some(self.of(role, tool)).filter(|gap| gap.spans(errors))?;
            let verdict = Verdict::of_clear_gap(gap.value);
            Some(ClearPart { role, tool, verdict, gap: Estimate::around(gap.value, errors * gap.error) })
        };
        let mut parts = Vec::new();
        for (tool, kinds) in &self.kinds().chunk_by(|(tool, _)| *tool) {
            let of_tool = clear(None, tool);
            let of_roles = kinds.filter_map(|(_, role)| clear(Some(role), tool)).collect_vec();
            match (&of_roles[..], of_tool) {
                ([only], Some(all)) if only.gap.value / all.gap.value > 0.9 => parts.push(*only),
                _ => {
                    parts.extend(of_tool);
                    parts.extend(
                        of_roles.iter().filter(|it| of_tool.is_none_or(|all| all.verdict != it.verdict)),
                    );
                }
            }
        }
        parts
    }

    /// The lesser of what the clearly better parts gain and the clearly worse ones lose.
    fn weaker_side(&self) -> f64 {
        let gaps = self.kinds().map(|(tool, role)| self.of(Some(role), tool)).filter(|gap| gap.spans(FINAL));
        let (gains, losses): (Vec<f64>, Vec<f64>) = gaps.map(|gap| gap.value).partition(|&gap| gap > 0.0);
        gains.iter().sum::<f64>().min(-losses.iter().sum::<f64>())
    }

    fn kinds(&self) -> impl Iterator<Item = (Tool, Role)> {
        self.all.iter().map(|it| (it.tool, it.role)).sorted().dedup()
    }

    fn of(&self, role: Option<Role>, tool: Tool) -> Gap {
        Gap::over(self.all.iter().filter(|it| it.tool == tool && role.is_none_or(|role| it.role == role)))
    }

    fn for_rivals(&self) -> f64 {
        FOR_RIVALS * (self.tried as f64).ln()
    }
}

/// Widens the interval, and never across zero.
fn in_whole_games(Estimate { value, low, high }: Estimate) -> Estimate {
    if value < 0.0 {
        let mirrored = in_whole_games(Estimate { value: -value, low: -high, high: -low });
        return Estimate { value, low: -mirrored.high, high: -mirrored.low };
    }
    Estimate { value, low: low.min(LEAST_IN_GAMES * low), high: high + (MOST_IN_GAMES - 1.0) * value }
}

/// Whether a drill that has judged `before` scenes and now `after` looks for a verdict. The looks are planned, and
/// grow further apart, as each is another chance of a false one.
pub fn is_look_due(before: usize, after: usize) -> bool {
    std::iter::successors(Some(16), |scenes| Some(scenes * 3 / 2))
        .take_while(|&scenes| scenes <= after)
        .any(|scenes| scenes > before)
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn observed<'a>(games: &'a [String], gaps: &[(Tool, f64)], tried: usize) -> Observations<'a> {
        let weight = 1.0 / gaps.len() as f64;
        let observe =
            |(game, &(tool, gap)): (&'a String, _)| Observation { game, role: Role::Seer, tool, weight, gap };
        Observations { all: games.iter().cycle().zip(gaps).map(observe).collect(), doubt: 0.0, tried }
    }

    fn games(count: usize) -> Vec<String> {
        (0..count).map(|game| game.to_string()).collect()
    }

    /// A drill of 100 scenes with its planned looks.
    fn drilled(seed: u64, tried: usize, mut gap: impl FnMut(&mut ChaCha8Rng) -> f64) -> Verdict {
        let mut dice = ChaCha8Rng::seed_from_u64(seed);
        let gaps = (0..100).map(|_| (Tool::Vote, gap(&mut dice))).collect_vec();
        let games = games(100);
        let looks = (1..100).filter(|&scenes| is_look_due(scenes - 1, scenes));
        let mut early = looks.map(|scenes| observed(&games, &gaps[..scenes], tried).verdict(false).0);
        let verdict = early.find(|&verdict| verdict != Verdict::NotKnownYet);
        verdict.unwrap_or_else(|| observed(&games, &gaps, tried).verdict(true).0)
    }

    fn noise(dice: &mut ChaCha8Rng) -> f64 {
        if dice.random_bool(0.36) { dice.random_range(-2.0..2.0) } else { 0.0 }
    }

    #[test]
    fn noise_gets_a_verdict_under_one_time_in_twenty_and_a_real_gap_gets_one() {
        let errs = |tried, seed| drilled(seed, tried, noise) != Verdict::NotKnownYet;
        assert!((0..2000).filter(|&seed| errs(1, seed)).count() <= 100);
        assert!((0..1000).filter(|round| (0..3).any(|edit| errs(3, 3 * round + edit))).count() <= 50);
        assert!((0..20).all(|seed| drilled(seed, 1, |dice| noise(dice) - 0.4) == Verdict::Worse));
    }

    #[test]
    fn rare_large_gains_are_not_cut_down_to_a_loss() {
        let gaps = (0..400).map(|at| (Tool::Vote, if at % 20 < 3 { 5.0 } else { -0.5 })).collect_vec();
        let (verdict, gap) = observed(&games(400), &gaps, 1).verdict(true);
        assert!(verdict == Verdict::Better && (gap.value - 0.325).abs() < 1e-9, "{gap:?}");
    }

    #[test]
    fn the_verdict_is_about_the_whole_and_the_parts_stand_beside_it() {
        let games = games(200);
        let mixed =
            |vote: f64| observed(&games, &[[(Tool::Guard, 1.0); 100], [(Tool::Vote, vote); 100]].concat(), 1);
        assert_eq!(
            [-0.1, -0.8, -1.2, -3.0].map(|vote| mixed(vote).verdict(true).0),
            [Verdict::Better, Verdict::NotKnownYet, Verdict::NotKnownYet, Verdict::Worse]
        );
        let parts = mixed(-1.0).clear_parts().iter().map(|it| (it.tool, it.verdict)).collect_vec();
        assert_eq!(parts, [(Tool::Vote, Verdict::Worse), (Tool::Guard, Verdict::Better)]);
    }

    #[test]
    fn one_game_shows_nothing_and_nor_do_a_few_scenes_with_no_gap() {
        assert_eq!(observed(&games(1), &[(Tool::Vote, -1.0); 50], 1).verdict(true).0, Verdict::NotKnownYet);
        let games = games(9);
        let level =
            |doubt| Observations { doubt, ..observed(&games, &[(Tool::Vote, 0.0); 9], 1) }.verdict(true).0;
        assert_eq!([level(0.0), level(0.01)], [Verdict::Same, Verdict::NotKnownYet]);
    }
}
