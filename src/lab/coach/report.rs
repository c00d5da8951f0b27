//! What a coaching came to, as `--json` prints it.

use serde::Serialize;

use super::amend::CoachEdit;
use crate::arena::Verdict;
use crate::lab::changes::DiffLine;
use crate::lab::drill::DrillReport;
use crate::text::excerpt;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Coaching {
    /// How many moments the coach read, and whether they came from recorded games or from a drill.
    pub moments: usize,
    /// How many games it read whole.
    pub games: usize,
    pub is_from_games: bool,
    /// Those shown to help come first.
    pub edits: Vec<Suggestion>,
    /// Why each of the other proposals was refused.
    pub refused: Vec<String>,
    /// Why there is no edit.
    pub remark: Option<String>,
    /// Paid this time.
    pub tokens: u64,
    pub yen: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Suggestion {
    pub edit: CoachEdit,
    pub changes: Vec<DiffLine>,
    pub verdict: Verdict,
    pub is_recommended: bool,
    /// The verdict in a sentence.
    pub label: String,
    pub drill: DrillReport,
}

impl Suggestion {
    pub(super) fn new(edit: CoachEdit, changes: Vec<DiffLine>, drill: DrillReport) -> Suggestion {
        let verdict = drill.comparison.map_or(Verdict::NotKnownYet, |it| it.verdict);
        let has_more_faults = drill.comparison.is_some_and(|it| it.has_more_faults());
        let label = match verdict {
            Verdict::Better if has_more_faults => tr!(
                "Not recommended: it plays better, but makes more faults.",
                "おすすめしません: 打ち方は良くなりますが、止められる発言などの失敗が増えます。"
            ),
            Verdict::NotKnownYet if drill.comparison.is_none_or(|it| !it.is_tested) => tr!(
                "Not tested: no scene that it changes was judged.",
                "試せていません: この変更が効く場面を採点していません。"
            ),
            Verdict::Better => tr!("Recommended: shown to help.", "おすすめ: 良くなることを確かめました。"),
            Verdict::Worse => tr!("Not recommended: it plays worse.", "おすすめしません: 悪くなりました。"),
            Verdict::Same => tr!(
                "Not shown to help: it plays the same.",
                "効果は確かめられていません: 変わりませんでした。"
            ),
            Verdict::NotKnownYet => tr!(
                "Not shown to help: no clear difference.",
                "効果は確かめられていません: はっきりした差が出ませんでした。"
            ),
        };
        let edit = CoachEdit { reason: excerpt(&edit.reason, 200), ..edit };
        let is_recommended = verdict == Verdict::Better && !has_more_faults;
        Suggestion { edit, changes, verdict, is_recommended, label, drill }
    }
}
