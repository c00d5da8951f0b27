//! Checks a speech against what its seat knows, before anyone hears it.

mod echo;
mod results;
mod secrets;
#[cfg(test)]
mod tests;
mod turns;

use super::Table;
use super::roster::Seat;
use super::speech::{SpeechAct, SpeechReader};
use crate::game::Speech;
use crate::text::excerpt;
use crate::werewolf::allow::Allow;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub kind: SlipKind,
    /// The player that it is about, or the words at fault. It may be empty.
    pub about: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlipKind {
    Side,
    Allies,
    Whispers,
    Attack,
    Analysis,
    WrongResult,
    ChangedResult,
    ImpossibleResult,
    OtherTurns,
    SelfVote,
}

impl SlipKind {
    /// As records and templates have it.
    pub fn name(self) -> &'static str {
        match self {
            SlipKind::Side => "side",
            SlipKind::Allies => "allies",
            SlipKind::Whispers => "whispers",
            SlipKind::Attack => "attack",
            SlipKind::Analysis => "analysis",
            SlipKind::WrongResult => "wrong_result",
            SlipKind::ChangedResult => "changed_result",
            SlipKind::ImpossibleResult => "impossible_result",
            SlipKind::OtherTurns => "other_turns",
            SlipKind::SelfVote => "self_vote",
        }
    }

    fn about(self, about: &str) -> Slip {
        Slip { kind: self, about: excerpt(about, 60) }
    }
}

impl Slip {
    pub fn describe(&self) -> String {
        let about = &self.about;
        match self.kind {
            SlipKind::Side => tr!("it gives away the speaker's side", "人狼陣営であることを明かしています"),
            SlipKind::Allies => tr!("it gives away an ally", "仲間の人狼を明かしています"),
            SlipKind::Whispers => tr!("it gives away the whispers", "密談の内容を明かしています"),
            SlipKind::Attack => tr!("it gives away the attack", "自分たちの襲撃を明かしています"),
            SlipKind::Analysis => {
                tr!(
                    "it repeats the private analysis or policy: {about}",
                    "非公開の分析か方針を写しています: {about}"
                )
            }
            SlipKind::WrongResult => {
                tr!("its result on {about} is not the one on record", "{about}の結果が記録と違います")
            }
            SlipKind::ChangedResult => {
                tr!("it changes the result told on {about}", "前に伝えた{about}の結果を変えています")
            }
            SlipKind::ImpossibleResult => {
                tr!("its result on {about} cannot be", "{about}について、ありえない結果を伝えています")
            }
            SlipKind::OtherTurns => tr!("it goes on to speak for {about}", "{about}の発言まで書いています"),
            SlipKind::SelfVote => {
                tr!("it promises a vote for the speaker itself", "自分に投票すると言っています")
            }
        }
    }
}

impl Table {
    /// The worst thing wrong with a speech that this seat is about to make.
    pub fn slip(&self, tool: Tool, speech: &Speech) -> Option<Slip> {
        let reader = SpeechReader::new(&self.roster().names);
        let me = self.me();
        let other_turn = turns::other_speaker(speech.text, &self.roster().names, me);
        if other_turn.is_some() || tool == Tool::Whisper {
            return other_turn.map(|name| SlipKind::OtherTurns.about(name));
        }
        // A call that does not name its seat can still give its side away.
        let speaker = me.unwrap_or(Seat::MAX);
        let acts = self.acts_of(speaker, speech);
        // The words overrule a declaration that differs from them. Either may be what was misread, so both are checked.
        let declared =
            speech.meant.map(|meant| reader.declared(speaker, speech.text, meant)).unwrap_or_default();
        let is_secret = self.view.role.is_some_and(Role::sides_with_wolves);
        if is_secret && let Some(kind) = self.secret_told(tool, speech, &[&acts[..], &declared].concat()) {
            return Some(kind.about(""));
        }
        if !Allow::FalseResult.holds_for(speech)
            && let Some(me) = me
            && let Some(untrue) = self.untrue_result(me, &acts).or_else(|| self.untrue_result(me, &declared))
        {
            return Some(untrue);
        }
        if tool == Tool::Speak && acts.contains(&SpeechAct::OwnVote) && !Allow::SelfVote.holds_for(speech) {
            return Some(SlipKind::SelfVote.about(""));
        }

        let mut repeated = echo::repeated(speech.text, speech.analysis, &self.view.talks, echo::OF_ANALYSIS);
        // A result or a vote is settled in private in order to be said.
        let is_announcement = |sentence: &str| {
            reader.read_with(speaker, sentence, speech.meant).iter().any(SpeechAct::is_announcement)
        };
        repeated.retain(|sentence| !is_announcement(sentence));
        if is_secret {
            repeated.extend(echo::recited_policy(speech.text, speech.policy));
        }
        repeated.first().map(|sentence| SlipKind::Analysis.about(sentence))
    }
}
