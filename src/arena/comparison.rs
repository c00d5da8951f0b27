//! Whether strategy B does better than strategy A, from games paired by seed.

use serde::{Serialize, Serializer};

use super::score::{GameScore, SeatScore};
use super::standings::{Standing, Tally, votes};
use super::stats::{self, Estimate, Split};
use super::verdict::{Verdict, is_mostly_fallbacks};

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
    /// It rests on wins alone: one test, so that its level holds.
    #[serde(serialize_with = "as_released")]
    #[cfg_attr(test, ts(as = "Verdict"))]
    pub verdict: Verdict,
    /// About how many more games each strategy needs to show a true `gap` in win rate. Both are left out when one
    /// strategy is better.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_games: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gap: Option<f64>,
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

#[derive(Clone, Copy, Debug, PartialEq)]
struct GamesNeeded {
    more_games: usize,
    gap: f64,
}

/// In this report's JSON, it is `standstill` that says "same".
fn as_released<S: Serializer>(verdict: &Verdict, out: S) -> Result<S::Ok, S::Error> {
    if *verdict == Verdict::Same { Verdict::NotKnownYet.serialize(out) } else { verdict.serialize(out) }
}

/// In each pair, entrant 0 played the first game and entrant 1 the second.
pub fn compare(pairs: &[[GameScore; 2]], labels: &[String], cycle: usize) -> GameComparison {
    let seats_of = |entrant: usize| -> Vec<&SeatScore> {
        pairs.iter().flat_map(|pair| &pair[entrant].seats).filter(|seat| seat.entrant == entrant).collect()
    };
    let a = seats_of(0);
    let b = seats_of(1);
    let split = Split::of(a.iter().zip(&b).map(|(a, b)| (a.won, b.won)));
    let score_gaps: Vec<f64> = a.iter().zip(&b).map(|(a, b)| b.score - a.score).collect();
    let standing =
        |entrant: usize, seats| Standing { entrant, label: labels[entrant].clone(), tally: Tally::of(seats) };
    let standing_a = standing(0, &a);
    let standing_b = standing(1, &b);
    let fell_back =
        [&standing_a, &standing_b].iter().any(|it| is_mostly_fallbacks(it.tally.fallbacks, it.tally.calls));
    let verdict = if fell_back { Verdict::NotKnownYet } else { verdict(split) };
    let standstill = match verdict {
        Verdict::Same => Some(Standstill::Same),
        _ if fell_back => Some(Standstill::Fallbacks),
        _ => None,
    };
    let needed = matches!(verdict, Verdict::Same | Verdict::NotKnownYet).then(|| games_needed(split, cycle));
    GameComparison {
        standstill,
        more_games: needed.map(|it| it.more_games),
        gap: needed.map(|it| it.gap),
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

fn verdict(split: Split) -> Verdict {
    match split.gap() {
        Some(gap) if split.p_value() < stats::LEVEL => Verdict::of_clear_gap(gap.value),
        Some(gap) => Verdict::of_unclear_gap(gap, SMALLEST_GAP),
        None => Verdict::NotKnownYet,
    }
}

/// More games come in whole cycles of roles.
fn games_needed(split: Split, cycle: usize) -> GamesNeeded {
    let gap = split.gap().map_or(0.0, |gap| gap.value.abs()).max(SMALLEST_GAP);
    let more_games = split.pairs_needed(gap).saturating_sub(split.pairs).max(1).next_multiple_of(cycle);
    GamesNeeded { more_games, gap }
}

impl GameComparison {
    pub fn describe(&self, a: &str, b: &str) -> String {
        let verdict = self.verdict.describe(a, b);
        match (self.standstill, self.more_games.zip(self.gap)) {
            (Some(Standstill::Fallbacks), _) => tr!(
                "No verdict: fallbacks gave most of the answers, so this did not measure the strategies.",
                "判定できません。答えの大半が予備の答え（fallback）だったため、作戦の強さは測れていません。"
            ),
            (Some(Standstill::Same), _) => {
                let points = SMALLEST_GAP * 100.0;
                tr!(
                    "{verdict} Any gap in win rate is under {points} points.",
                    "{verdict}勝率の差は、あっても{points}ポイント未満です。"
                )
            }
            (None, Some((more_games, gap))) => {
                let points = (gap * 100.0).round();
                tr!(
                    "{verdict} A gap of {points} points in win rate needs about {more_games} more games each.",
                    "{verdict}勝率{points}ポイントの差を確かめるには、あと約{more_games}試合ずつ必要です。"
                )
            }
            (None, None) => verdict,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_verdict_follows_the_pairs_that_one_side_won_alone() {
        let split = |only_a, only_b| Split { pairs: 36, only_a, only_b };
        assert_eq!(verdict(split(1, 9)), Verdict::Better);
        assert_eq!(verdict(split(9, 1)), Verdict::Worse);
        assert_eq!(verdict(split(3, 9)), Verdict::NotKnownYet);
        assert_eq!(verdict(Split { pairs: 400, only_a: 2, only_b: 3 }), Verdict::Same);
        assert_eq!(games_needed(split(8, 8), 9), GamesNeeded { more_games: 1368, gap: 0.05 });
        assert_eq!(games_needed(split(3, 9), 9).more_games, 63);
    }
}
