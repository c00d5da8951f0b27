//! How a speech was read, in words for the user.

use itertools::Itertools;

use super::Table;
use super::ledger::{Heard, Ledger, as_last_words};
use super::roster::Seat;
use super::speech::{SpeechAct, SpeechReader};
use crate::game::Speech;
use crate::lang;
use crate::text::excerpt;
use crate::werewolf::tool::Tool;

impl Table {
    /// What this seat's speech does.
    pub(super) fn acts_of(&self, me: Seat, speech: &Speech) -> std::sync::Arc<[SpeechAct]> {
        SpeechReader::new(&self.roster().names).read_with(me, speech.text, speech.meant)
    }

    /// `None` for an answer that the table does not hear.
    pub fn reading(&self, tool: Tool, speech: &Speech) -> Option<String> {
        let me = self.me()?;
        let acts = match tool {
            Tool::Speak => self.acts_of(me, speech).to_vec(),
            Tool::LastWords => as_last_words(&self.acts_of(me, speech)),
            _ => return None,
        };
        let heard = self.ledger().clone().hear(me, self.view.day, &acts, self.roster());
        let words = self
            .describe(&heard)
            .unwrap_or_else(|| tr!("no claim, result or vote", "名乗り、結果、投票先のどれもなし"));
        Some(labelled(&words, speech.meant.is_some()))
    }

    /// One for each of the view's talks. It is empty where the talk holds no claim, result or vote.
    pub fn readings(&self) -> Vec<String> {
        let mut all = Vec::new();
        Ledger::gather(&self.view, self.roster(), |heard| all.push(self.describe(&heard)));
        let label =
            |(words, talk): (Option<String>, _)| Some(labelled(&words?, self.view.meant_by(talk).is_some()));
        all.into_iter().zip(&self.view.talks).map(|it| label(it).unwrap_or_default()).collect()
    }

    fn describe(&self, heard: &Heard) -> Option<String> {
        let name = |seat| excerpt(self.name(seat), 40);
        let mut parts = Vec::new();
        if heard.has_retracted {
            parts.push(tr!("takes back its claim", "名乗りを撤回"));
        }
        if let Some(role) = heard.claim {
            parts.push(tr!("claims {}", "{}を名乗る", role.name(lang::current())));
        }
        for result in &heard.results {
            let target = name(result.target);
            parts.push(if result.is_werewolf {
                tr!("found {target} a werewolf", "{target}の結果は人狼")
            } else {
                tr!("found {target} human", "{target}の結果は人間")
            });
        }
        if let Some(target) = heard.vote {
            parts.push(tr!("will vote for {}", "{}に投票する", name(target)));
        }
        if heard.is_unclear {
            parts.push(tr!(
                "looks like a claim or a result, which could not be read",
                "名乗りか結果のようですが、読み取れません"
            ));
        }
        (!parts.is_empty()).then(|| parts.iter().join(" / "))
    }
}

fn labelled(words: &str, was_declared: bool) -> String {
    if was_declared {
        tr!("Read as (with what the model declared): {words}", "読み取り（モデルの申告を含む）: {words}")
    } else {
        tr!("Read as: {words}", "読み取り: {words}")
    }
}
