//! Intervals and tests, all two-sided at 95%.

use serde::Serialize;

pub const LEVEL: f64 = 0.05;
const Z: f64 = 1.959_964;
const Z_FOR_80_PERCENT_POWER: f64 = 0.841_621;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn around(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    /// Whether the whole interval is nearer to zero than `limit`.
    pub fn is_within(self, limit: f64) -> bool {
        -limit < self.low && self.high < limit
    }

    fn clamped(self, least: f64, most: f64) -> Estimate {
        Estimate { low: self.low.clamp(least, self.value), high: self.high.clamp(self.value, most), ..self }
    }
}

/// Wilson's interval for a rate.
pub fn wilson(hits: usize, trials: usize) -> Option<Estimate> {
    if trials == 0 {
        return None;
    }
    let n = trials as f64;
    let rate = hits as f64 / trials as f64;
    let centre = (rate + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
    let margin = Z * (rate * (1.0 - rate) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
    Some(Estimate { value: rate, ..Estimate::around(centre, margin) }.clamped(0.0, 1.0))
}

/// Student's interval for a mean. It needs two values.
pub fn mean(values: &[f64]) -> Option<Estimate> {
    if values.len() < 2 {
        return None;
    }
    let n = values.len() as f64;
    let mean = values.iter().sum::<f64>() / n;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (n - 1.0);
    Some(Estimate::around(mean, t_quantile(values.len() - 1) * (variance / n).sqrt()))
}

/// The hits among the trials of one game, or of several.
#[derive(Clone, Copy)]
pub struct HitCount {
    pub hits: f64,
    pub trials: f64,
}

/// A rate whose trials come in games. Games are counted as independent, and trials are not.
pub fn rate_by_game(games: &[HitCount]) -> Option<Estimate> {
    let (rate, residuals) = linearised(games)?;
    let by_game = Estimate::around(rate, mean(&residuals)?.high).clamped(0.0, 1.0);
    // A few games that happen to agree must not claim more than independent trials could.
    let HitCount { hits, trials } = totals(games);
    let by_trial = wilson(hits as usize, trials as usize)?;
    Some(Estimate { value: rate, low: by_game.low.min(by_trial.low), high: by_game.high.max(by_trial.high) })
}

/// The second such rate less the first, over paired games.
pub fn rate_gap_by_game(first: &[HitCount], second: &[HitCount]) -> Option<Estimate> {
    let (first_rate, first) = linearised(first)?;
    let (second_rate, second) = linearised(second)?;
    let gaps: Vec<f64> = first.iter().zip(second).map(|(first, second)| second - first).collect();
    Some(Estimate::around(second_rate - first_rate, mean(&gaps)?.high).clamped(-1.0, 1.0))
}

fn totals(games: &[HitCount]) -> HitCount {
    HitCount {
        hits: games.iter().map(|game| game.hits).sum(),
        trials: games.iter().map(|game| game.trials).sum(),
    }
}

/// The overall rate, and each game's residual from it (the delta method). The residuals have mean zero.
fn linearised(games: &[HitCount]) -> Option<(f64, Vec<f64>)> {
    let HitCount { hits, trials } = totals(games);
    if trials == 0.0 {
        return None;
    }
    let rate = hits / trials;
    let trials_per_game = trials / games.len() as f64;
    Some((rate, games.iter().map(|game| (game.hits - rate * game.trials) / trials_per_game).collect()))
}

/// Paired games, by which of the two strategies won alone.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Split {
    pub pairs: usize,
    pub only_a: usize,
    pub only_b: usize,
}

impl Split {
    pub fn of(wins: impl IntoIterator<Item = (bool, bool)>) -> Split {
        wins.into_iter().fold(Split { pairs: 0, only_a: 0, only_b: 0 }, |split, (a, b)| Split {
            pairs: split.pairs + 1,
            only_a: split.only_a + usize::from(a && !b),
            only_b: split.only_b + usize::from(b && !a),
        })
    }

    /// The exact McNemar test.
    pub fn p_value(self) -> f64 {
        let split = (self.only_a + self.only_b) as f64;
        // In logarithms, since a half to the power of a few thousand underflows.
        let mut log_term = split * 0.5_f64.ln();
        let mut tail = 0.0;
        for k in (0..=self.only_a.min(self.only_b)).map(|k| k as f64) {
            tail += log_term.exp();
            log_term += ((split - k) / (k + 1.0)).ln();
        }
        (2.0 * tail).min(1.0)
    }

    /// B's win rate less A's, with Bonett and Price's adjusted Wald interval.
    pub fn gap(self) -> Option<Estimate> {
        if self.pairs == 0 {
            return None;
        }
        let n = self.pairs as f64 + 2.0;
        let a = (self.only_a as f64 + 1.0) / n;
        let b = (self.only_b as f64 + 1.0) / n;
        let interval = Estimate::around(b - a, Z * ((a + b - (b - a).powi(2)) / n).sqrt());
        let value = (self.only_b as f64 - self.only_a as f64) / self.pairs as f64;
        Some(Estimate { value, ..interval }.clamped(-1.0, 1.0))
    }

    /// The pairs needed to detect a true `gap` with 80% power, if pairs go on disagreeing as often as these did.
    pub fn pairs_needed(self, gap: f64) -> usize {
        let split_rate = ((self.only_a + self.only_b + 1) as f64 / (self.pairs + 2) as f64).max(gap.abs());
        let spread = Z * split_rate.sqrt() + Z_FOR_80_PERCENT_POWER * (split_rate - gap * gap).sqrt();
        (spread / gap).powi(2).ceil() as usize
    }
}

/// Student's 97.5% point: from a table, and then by the Cornish-Fisher expansion.
fn t_quantile(freedom: usize) -> f64 {
    let n = freedom as f64;
    let expansion =
        Z + (Z.powi(3) + Z) / (4.0 * n) + (5.0 * Z.powi(5) + 16.0 * Z.powi(3) + 3.0 * Z) / (96.0 * n * n);
    [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306].get(freedom - 1).copied().unwrap_or(expansion)
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::dice::dice;

    fn percent(estimate: Option<Estimate>) -> (f64, f64) {
        let estimate = estimate.unwrap();
        ((estimate.low * 100.0).round(), (estimate.high * 100.0).round())
    }

    #[test]
    fn known_values() {
        assert_eq!(percent(wilson(6, 10)), (31.0, 83.0));
        assert_eq!(percent(wilson(60, 100)), (50.0, 69.0));
        assert_eq!(percent(mean(&[1.0, 2.0, 3.0])), (-48.0, 448.0));
        assert!((t_quantile(10) - 2.228).abs() < 0.005);
        assert!((Split { pairs: 20, only_a: 1, only_b: 9 }.p_value() - 22.0 / 1024.0).abs() < 1e-12);
        assert_eq!(Split { pairs: 9000, only_a: 3000, only_b: 3000 }.p_value(), 1.0);
        // 45% against 55%, with no correlation.
        assert!(Split { pairs: 2000, only_a: 405, only_b: 605 }.pairs_needed(0.1).abs_diff(395) <= 1);
    }

    #[test]
    fn too_little_data_gives_no_estimate() {
        assert_eq!(wilson(0, 0), None);
        assert_eq!(mean(&[1.0]), None);
        assert_eq!(rate_by_game(&[HitCount { hits: 0.0, trials: 0.0 }; 3]), None);
        assert_eq!(Split::of([]).p_value(), 1.0);
    }

    #[test]
    fn votes_that_move_together_widen_the_interval() {
        let games: Vec<_> =
            (0..40).map(|game| HitCount { hits: f64::from(game % 2) * 5.0, trials: 5.0 }).collect();
        assert_eq!(percent(rate_by_game(&games)), (34.0, 66.0));
        assert_eq!(percent(wilson(100, 200)), (43.0, 57.0));
        assert_eq!(rate_by_game(&[HitCount { hits: 1.0, trials: 2.0 }; 3]), wilson(3, 6));
    }

    /// Roles differ in how often they win, and a shared deal may decide both games of a pair.
    #[test]
    fn a_against_a_is_called_different_no_more_often_than_the_level() {
        const RUNS: usize = 2000;
        let mut dice = dice(1, "simulation");
        for (pairs, shared) in [(9, 0.0), (36, 0.0), (36, 0.5), (108, 0.3), (396, 0.0)] {
            let mut pair = |game: usize| {
                let chance = if game % 9 < 3 { 0.65 } else { 0.35 };
                let a = dice.random_bool(chance);
                (a, if dice.random_bool(shared) { a } else { dice.random_bool(chance) })
            };
            let p_values = (0..RUNS).map(|_| Split::of((0..pairs).map(&mut pair)).p_value());
            let alarms = p_values.filter(|&p| p < LEVEL).count();
            println!("{pairs} pairs, correlation {shared}: {alarms} of {RUNS}");
            assert!(alarms as f64 <= LEVEL * RUNS as f64, "{alarms} false alarms with {pairs} pairs");
        }
    }
}
