//! One reason to refuse a reader.

use serde::Serialize;
use serde_json::Value;

use crate::werewolf::shape::fault::{ReadingFault, Why};

/// The prompt of `adapt` has the words for each that a model gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FlawKind {
    /// It is no template, or the strategy does not load with it.
    Malformed,
    Failed,
    Leaked,
    NotAWolf,
    NotOurs,
    Repeated,
    WrongSpeaker,
    Misdated,
    Impossible,
    Rounds,
    Targets,
    Missing,
    UntoldSpeech,
    UntoldVotes,
    Unread,
    Broken,
    Split,
    Ending,
}

#[derive(Clone, Debug)]
pub struct Flaw {
    pub kind: FlawKind,
    /// A part of the view, a place in the call, or an error.
    pub about: String,
    /// Of the call, and so not yet fit for a model.
    pub example: Value,
}

impl Flaw {
    pub fn new(kind: FlawKind, about: &str) -> Flaw {
        Flaw { kind, about: about.to_owned(), example: Value::Null }
    }

    pub fn of(fault: &ReadingFault) -> Option<Flaw> {
        let kind = match fault.why {
            Why::Missing | Why::Incomplete => FlawKind::Missing,
            Why::Impossible | Why::TwoReadings => FlawKind::Impossible,
            Why::NextMorning => FlawKind::Misdated,
            Why::Changed => FlawKind::Broken,
            Why::Unread(_) | Why::Failed(_) => return None,
        };
        Some(Flaw::new(kind, fault.part))
    }

    pub fn describe(&self) -> String {
        let about = &self.about;
        match self.kind {
            FlawKind::Malformed => tr!("It cannot be used: {about}", "形が正しくありません: {about}"),
            FlawKind::Failed => tr!("It fails: {about}", "途中で失敗します: {about}"),
            FlawKind::Leaked => tr!(
                "It makes public what only the wolves know ({about}).",
                "人狼だけが知る内容を、全員が知っているものとして読みます（{about}）。"
            ),
            FlawKind::NotAWolf => {
                tr!("It gives whispers that are no wolf's.", "人狼ではない人の発言を、密談として読みます。")
            }
            FlawKind::NotOurs => tr!(
                "It gives {about} to a seat whose role has none.",
                "その役職が持たないはずの情報（{about}）を読みます。"
            ),
            FlawKind::Repeated => tr!(
                "It gives a speech more often than the call has it.",
                "同じ発言を、呼び出しにある回数より多く読みます。"
            ),
            FlawKind::WrongSpeaker => {
                tr!(
                    "It gives a speech to the wrong player ({about}).",
                    "発言した人を取り違えます（{about}）。"
                )
            }
            FlawKind::Impossible => {
                tr!("What it gives for {about} cannot be true.", "{about} の内容が、ほかの部分と矛盾します。")
            }
            FlawKind::Misdated => tr!("It dates {about} a day out.", "{about} の日付が1日ずれています。"),
            FlawKind::Rounds => tr!(
                "The votes that it gives do not lead to the exile.",
                "読み取った投票と、追放された人が合いません。"
            ),
            FlawKind::Targets => tr!("Its targets are not the call's.", "選べる候補が、呼び出しと違います。"),
            FlawKind::Missing => {
                tr!("It misses all or some of {about}.", "{about} の全部か一部を読み落とします。")
            }
            FlawKind::UntoldSpeech => tr!("It misses speech at {about}.", "{about} の発言を読み落とします。"),
            FlawKind::UntoldVotes => tr!("It misses some votes.", "投票の一部を読み落とします。"),
            FlawKind::Unread => tr!(
                "It does not read {about}, which is about players.",
                "プレイヤーに関する {about} を読んでいません。"
            ),
            FlawKind::Broken => tr!(
                "What it gives for {about} does not carry on from one call to the next.",
                "{about} が、前の呼び出しとつながりません。"
            ),
            FlawKind::Split => {
                tr!("It cuts one game into several.", "1回の対戦を、複数の対戦として読みます。")
            }
            FlawKind::Ending => tr!(
                "What it gives for {about} disagrees with how the game ended.",
                "{about} が、対戦の結末と合いません。"
            ),
        }
    }
}
