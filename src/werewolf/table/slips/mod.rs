//! Checks a speech against what its seat knows, before anyone hears it.

mod echo;
mod intent;
mod results;
#[cfg(test)]
mod tests;
mod turns;

use super::Table;
use super::roster::Seat;
use super::speech::{Secret, SpeechAct, SpeechReader};
use crate::game::Speech;
use crate::text::excerpt;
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
                tr!("it repeats the private analysis: {about}", "非公開の分析を写しています: {about}")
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
        let acts = reader.read(speaker, speech.text);
        let is_secret = self.view.role.is_some_and(Role::sides_with_wolves);
        if is_secret
            && let Some(kind) = self.giveaway(&reader.secrets(speaker, speech.text), &acts, speech.text)
            && !self.means_to_reveal(me, tool, kind, speech.instructions)
        {
            return Some(kind.about(""));
        }
        let untrue = me.and_then(|me| self.untrue_result(me, &acts));
        untrue.or_else(|| {
            let is_announcement =
                |sentence: &str| reader.read(speaker, sentence).iter().any(SpeechAct::is_announcement);
            let repeated = echo::repeated(speech.text, speech.analysis, &self.view.talks, echo::OF_ANALYSIS);
            repeated.into_iter().find(|it| !is_announcement(it)).map(|it| SlipKind::Analysis.about(it))
        })
    }

    fn giveaway(&self, secrets: &[Secret], acts: &[SpeechAct], text: &str) -> Option<SlipKind> {
        let confesses =
            acts.iter().any(|act| matches!(act, SpeechAct::Claim(role) if role.sides_with_wolves()));
        if confesses || secrets.contains(&Secret::Side) {
            return Some(SlipKind::Side);
        }
        let told = secrets.iter().find_map(|secret| match *secret {
            // To call a human one's friend is only good cover.
            Secret::Ally(named) if named.is_none_or(|seat| self.is_ally(seat)) => Some(SlipKind::Allies),
            Secret::Whispers => Some(SlipKind::Whispers),
            Secret::Attack => Some(SlipKind::Attack),
            Secret::Side | Secret::Ally(_) => None,
        });
        // A seat's own whisper may be a rehearsal of what it means to say.
        let heard = self.view.whispers.iter().filter(|it| Some(&it.speaker) != self.view.me.as_ref());
        let heard = heard.map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n");
        let repeats_whisper = || !echo::repeated(text, &heard, &self.view.talks, echo::OF_WHISPER).is_empty();
        told.or_else(|| repeats_whisper().then_some(SlipKind::Whispers))
    }
}
