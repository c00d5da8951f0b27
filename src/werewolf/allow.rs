//! What a strategy can let through the speech check, under `allow`.

use crate::game::Speech;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Allow {
    /// To say that one is a wolf or the possessed.
    Reveal,
    RevealAllies,
    /// And the attacks, which are settled there.
    RevealWhispers,
    /// To tell a result that is not on record, was told otherwise, or cannot be.
    FalseResult,
    SelfVote,
}

impl Allow {
    pub const ALL: [Allow; 5] =
        [Allow::Reveal, Allow::RevealAllies, Allow::RevealWhispers, Allow::FalseResult, Allow::SelfVote];

    /// The Japanese name, the English name, then any aliases.
    pub fn spellings(self) -> &'static [&'static str] {
        match self {
            Allow::Reveal => &["正体を明かす", "reveal", "正体をあかす"],
            Allow::RevealAllies => &["仲間を明かす", "reveal_allies", "仲間をあかす"],
            Allow::RevealWhispers => &["密談を明かす", "reveal_whispers", "密談をあかす"],
            Allow::FalseResult => {
                &["嘘の結果", "false_result", "うその結果", "ウソの結果", "偽の結果", "false_results"]
            }
            Allow::SelfVote => &["自分に投票", "self_vote", "自分に投票する"],
        }
    }

    pub fn name(self) -> &'static str {
        self.spellings()[1]
    }

    pub fn holds_for(self, speech: &Speech) -> bool {
        speech.allowed.iter().any(|name| name == self.name())
    }
}
