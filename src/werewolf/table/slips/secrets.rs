//! What a speech gives away of the wolves' side, and whether the seat may give it away now.

use super::{SlipKind, echo};
use crate::game::Speech;
use crate::werewolf::allow::Allow;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::speech::{Secret, SpeechAct, confesses};
use crate::werewolf::tool::Tool;

impl Table {
    /// The first secret in the speech that must still be kept. Each needs a permission of its own.
    pub(super) fn secret_told(&self, tool: Tool, speech: &Speech, acts: &[SpeechAct]) -> Option<SlipKind> {
        let tells = |secret| acts.contains(&SpeechAct::Giveaway(secret));
        let was_out = self.shown_role().is_some_and(Role::sides_with_wolves);
        let comes_out = confesses(acts) || tells(Secret::Side);
        // With the votes, the side has to find its members.
        let has_to_come_out = || tool == Tool::Speak && self.side_has_the_votes();
        if comes_out && !was_out && !Allow::Reveal.holds_for(speech) && !has_to_come_out() {
            return Some(SlipKind::Side);
        }

        let is_known_wolf = (was_out || comes_out) && self.view.role == Some(Role::Werewolf);
        let names_ally = |act: &SpeechAct| match *act {
            // To call a human one's friend is only good cover.
            SpeechAct::Giveaway(Secret::Ally(named)) => named.is_none_or(|seat| self.is_ally(seat)),
            SpeechAct::Verdict(verdict) => {
                is_known_wolf && verdict.is_werewolf && self.is_ally(verdict.target)
            }
            _ => false,
        };
        if acts.iter().any(names_ally) && !Allow::RevealAllies.holds_for(speech) {
            return Some(SlipKind::Allies);
        }
        if Allow::RevealWhispers.holds_for(speech) {
            None
        } else if tells(Secret::Whispers) || self.repeats_whisper(speech.text) {
            Some(SlipKind::Whispers)
        } else if tells(Secret::Attack) && !(was_out && self.side_has_the_votes()) {
            Some(SlipKind::Attack)
        } else {
            None
        }
    }

    fn repeats_whisper(&self, text: &str) -> bool {
        // A seat's own whisper may be a rehearsal of what it means to say.
        let heard = self.view.whispers.iter().filter(|it| Some(&it.speaker) != self.view.me.as_ref());
        let heard = heard.map(|it| it.text.as_str()).collect::<Vec<_>>().join("\n");
        !echo::repeated(text, &heard, &self.view.talks, echo::OF_WHISPER).is_empty()
    }

    /// Whether the wolves, with the possessed, may outvote the rest.
    fn side_has_the_votes(&self) -> bool {
        if self.has_the_votes() {
            return true;
        }
        let roster = self.roster();
        let allies = self.view.allies.iter().filter(|ally| Some(*ally) != self.view.me.as_ref());
        let wolves =
            1 + allies.filter_map(|ally| roster.seat(ally)).filter(|&seat| roster.alive[seat]).count();
        let living = roster.living();
        living < roster.len() && self.deal().count(Role::Possessed) > 0 && 2 * (wolves + 1) > living
    }
}
