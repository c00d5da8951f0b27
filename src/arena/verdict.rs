//! Whether strategy B is better than A. Whole games and drills measure the gap differently, and both end here.

use serde::Serialize;

use super::stats::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Better,
    Worse,
    /// Any gap is too small to matter.
    Same,
    NotKnownYet,
}

impl Verdict {
    /// For a gap, B less A, that is too large to be chance.
    pub fn of_clear_gap(gap: f64) -> Verdict {
        if gap > 0.0 { Verdict::Better } else { Verdict::Worse }
    }

    /// For a gap that may be chance. One under `negligible` would not matter.
    pub fn of_unclear_gap(gap: Estimate, negligible: f64) -> Verdict {
        if gap.is_within(negligible) { Verdict::Same } else { Verdict::NotKnownYet }
    }

    /// One sentence.
    pub fn describe(self, a: &str, b: &str) -> String {
        match self {
            Verdict::Better => {
                tr!("B ({b}) is better than A ({a}).", "B（{b}）は A（{a}）より良いと言えます。")
            }
            Verdict::Worse => {
                tr!("B ({b}) is worse than A ({a}).", "B（{b}）は A（{a}）より悪いと言えます。")
            }
            Verdict::Same => {
                tr!("B ({b}) is about the same as A ({a}).", "B（{b}）は A（{a}）と同じくらいです。")
            }
            Verdict::NotKnownYet => {
                tr!(
                    "Not known yet whether B ({b}) differs from A ({a}).",
                    "B（{b}）と A（{a}）の差は、判定保留です。"
                )
            }
        }
    }
}

/// When fallbacks gave most answers, the results say little about the strategies, so there is no verdict.
pub fn is_mostly_fallbacks(fallbacks: u64, answers: u64) -> bool {
    2 * fallbacks > answers
}
