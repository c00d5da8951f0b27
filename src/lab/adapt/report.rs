//! What came of an adaptation.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::werewolf::shape::proof::LeftPlaces;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Adaptation {
    pub headline: String,
    /// The reader that is offered. There is none unless it is proved.
    pub reader: Option<String>,
    /// The calls are read exactly as the strategy stands, by its own reader or as our own shape.
    pub is_needless: bool,
    /// Why the last draft was refused.
    pub faults: Vec<String>,
    pub calls: usize,
    pub games: usize,
    /// The drafts that the model has written, now or in a kept answer.
    pub rounds: usize,
    /// One game, as the reader read it.
    pub story: Vec<String>,
    #[serde(flatten)]
    pub left: LeftPlaces,
    pub unseen_roles: Vec<String>,
    pub unseen_tools: Vec<String>,
    /// Such as a re-vote, or a result of wolf.
    pub unseen_facts: Vec<String>,
    pub tokens: u64,
    pub yen: Option<f64>,
}

impl Adaptation {
    /// What the user reads before accepting: each title, and its lines.
    pub fn sections(&self) -> Vec<(String, Vec<String>)> {
        let places = |places: &BTreeSet<String>| places.iter().cloned().collect();
        let unseen = [
            (tr!("Roles", "役職"), &self.unseen_roles),
            (tr!("Tools", "ツール"), &self.unseen_tools),
            (tr!("Events", "出来事"), &self.unseen_facts),
        ];
        let unseen = unseen.into_iter().filter(|(_, names)| !names.is_empty());
        let sections = [
            (tr!("What was wrong with the last draft:", "最後の案の問題点:"), self.faults.clone()),
            (tr!("One game, as it was read:", "対戦の一つは、次のように読めました:"), self.story.clone()),
            (
                tr!(
                    "Not seen yet, and so not proved. Adapt again once you have played them:",
                    "まだ記録にないため、検証できていないもの（対戦したあとで、もう一度実行してください）:"
                ),
                unseen.map(|(what, names)| format!("{what}: {}", names.join(&tr!(", ", "、")))).collect(),
            ),
            (
                tr!("Passed to the model as it comes:", "変数にはせず、そのままモデルに渡す部分:"),
                places(&self.left.passed_on),
            ),
            (
                tr!(
                    "Skipped, as the reader says that it adds nothing:",
                    "ほかと重複するなどの理由で、読み飛ばす部分:"
                ),
                places(&self.left.skipped),
            ),
            (
                tr!(
                    "Left unread. It names no other player:",
                    "読んでいない部分（ほかのプレイヤーの名前は含みません）:"
                ),
                places(&self.left.unread),
            ),
        ];
        sections.into_iter().filter(|(_, lines)| !lines.is_empty()).collect()
    }
}
