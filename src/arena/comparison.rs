//! Whether strategy B does better than strategy A, from games paired by seed.

use serde::Serialize;

use super::score::{GameScore, SeatScore};
use super::standings::{Standing, Tally, votes};
use super::stats::{self, Estimate, Split};

/// A smaller gap in win rate is not worth the games that it would take to show.
const SMALLEST_GAP: f64 = 0.05;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameComparison {
    pub a: Standing,
    pub b: Standing,
    #[serde(flatten)]
    pub split: Split,
    /// B less A.
    pub difference: Difference,
    pub p_value: f64,
    #[serde(flatten)]
    pub verdict: GameVerdict,
    /// Why more games would not settle it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub standstill: Option<Standstill>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Standstill {
    /// Any gap is too small to be worth showing.
    Same,
    /// They gave most of the answers.
    Fallbacks,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Difference {
    pub win_rate: Option<Estimate>,
    pub mean_score: Option<Estimate>,
    pub votes_on_wolves: Option<Estimate>,
}

/// B against A. It rests on wins alone: one test, so that its level holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "verdict", rename_all = "snake_case")]
pub enum GameVerdict {
    Better,
    Worse,
    NotKnownYet {
        /// About how many more games each strategy needs to show a true `gap` in win rate.
        more_games: usize,
        gap: f64,
    },
}

/// In each pair, entrant 0 played the first game and entrant 1 the second.
pub fn compare(pairs: &[[GameScore; 2]], labels: &[String], cycle: usize) -> GameComparison {
    let seats_of = |entrant: usize| -> Vec<&SeatScore> {
        pairs.iter().flat_map(|pair| &pair[entrant].seats).filter(|seat| seat.entrant == entrant).collect()
    };
    let (a, b) = (seats_of(0), seats_of(1));
    let split = Split::of(a.iter().zip(&b).map(|(a, b)| (a.won, b.won)));
    let score_gaps: Vec<f64> = a.iter().zip(&b).map(|(a, b)| b.score - a.score).collect();
    let standing =
        |entrant: usize, seats| Standing { entrant, label: labels[entrant].clone(), tally: Tally::of(seats) };
    let (standing_a, standing_b) = (standing(0, &a), standing(1, &b));
    let fell_back = is_mostly_fallbacks(&standing_a) || is_mostly_fallbacks(&standing_b);
    let verdict = if fell_back { not_known_yet(split, cycle) } else { verdict(split, cycle) };
    let is_narrow = split.gap().is_some_and(|gap| gap.is_within(SMALLEST_GAP));
    let is_same = is_narrow && matches!(verdict, GameVerdict::NotKnownYet { .. });
    GameComparison {
        standstill: fell_back.then_some(Standstill::Fallbacks).or(is_same.then_some(Standstill::Same)),
        a: standing_a,
        b: standing_b,
        split,
        difference: Difference {
            win_rate: split.gap(),
            mean_score: stats::mean(&score_gaps),
            votes_on_wolves: stats::rate_gap_by_game(&votes(&a), &votes(&b)),
        },
        p_value: split.p_value(),
        verdict,
    }
}

fn is_mostly_fallbacks(standing: &Standing) -> bool {
    2 * standing.tally.fallbacks > standing.tally.calls
}

fn verdict(split: Split, cycle: usize) -> GameVerdict {
    if split.p_value() < stats::LEVEL {
        return if split.only_b > split.only_a { GameVerdict::Better } else { GameVerdict::Worse };
    }
    not_known_yet(split, cycle)
}

/// More games come in whole cycles of roles.
fn not_known_yet(split: Split, cycle: usize) -> GameVerdict {
    let gap = split.gap().map_or(0.0, |gap| gap.value.abs()).max(SMALLEST_GAP);
    let more_games = split.pairs_needed(gap).saturating_sub(split.pairs).max(1).next_multiple_of(cycle);
    GameVerdict::NotKnownYet { more_games, gap }
}

impl GameComparison {
    pub fn describe(&self, a: &str, b: &str) -> String {
        match self.verdict {
            _ if self.standstill == Some(Standstill::Fallbacks) => tr!(
                "No verdict: fallbacks gave most of the answers, so this did not measure the strategies.",
                "判定できません。答えの大半が予備の答え（fallback）だったため、作戦の強さは測れていません。"
            ),
            _ if self.standstill == Some(Standstill::Same) => {
                let points = SMALLEST_GAP * 100.0;
                tr!(
                    "B ({b}) is about the same as A ({a}): any gap in win rate is under {points} points.",
                    "B（{b}）は A（{a}）と同じくらいです。勝率の差は、あっても{points}ポイント未満です。"
                )
            }
            GameVerdict::Better => {
                tr!("B ({b}) is better than A ({a}).", "B（{b}）は A（{a}）より強いと言えます。")
            }
            GameVerdict::Worse => {
                tr!("B ({b}) is worse than A ({a}).", "B（{b}）は A（{a}）より弱いと言えます。")
            }
            GameVerdict::NotKnownYet { more_games, gap } => {
                let points = (gap * 100.0).round();
                tr!(
                    "Not known yet. A gap of {points} points in win rate needs about {more_games} more games each.",
                    "判定保留です。勝率{points}ポイントの差を確かめるには、あと約{more_games}試合ずつ必要です。"
                )
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_follows_the_pairs_that_one_side_won_alone() {
        let verdict_of = |only_a, only_b| verdict(Split { pairs: 36, only_a, only_b }, 9);
        assert_eq!((verdict_of(1, 9), verdict_of(9, 1)), (GameVerdict::Better, GameVerdict::Worse));
        assert_eq!(verdict_of(8, 8), GameVerdict::NotKnownYet { more_games: 1368, gap: 0.05 });
        assert!(matches!(verdict_of(3, 9), GameVerdict::NotKnownYet { more_games: 63, .. }));
    }
}
