//! What a model says that its own speech does, as in `{"claim": "占い師", "results": {"ミナ": "白"}, "vote": "リン"}`.
//!
//! Others hear only the words. So a declared act counts only where the speech names its player or its role.

use serde_json::Value;

use super::markers::{SPEAKER, is_marker, seat_of};
use super::words::{en, ja};
use super::{Attitude, Basis, Judgement, SpeechAct};
use crate::pattern::Pattern;
use crate::text::fold;
use crate::werewolf::role::Role;

static JAPANESE_VERDICT: Pattern = ja("^<verdict>");
static ENGLISH_VERDICT: Pattern = en("^<verdict>");
static POWER_WORD: Pattern = Pattern::new("占|霊|divin|check|seer|medium");

/// `speech` has a marker for each name, and `mark` does the same to a name in `meant`.
pub fn acts(meant: &Value, speech: &str, mark: impl Fn(&str) -> String) -> Vec<SpeechAct> {
    let named = |name: &str| {
        let marker = mark(name).chars().find(|&c| is_marker(c))?;
        speech.contains(marker).then_some(marker)
    };
    let claim = meant["claim"].as_str().and_then(Role::parse);
    let power = claim.filter(|role| role.gets_results());
    // Without a word on where it comes from, a result is one only in the mouth of a player who has claimed.
    let basis =
        if power.is_some() || POWER_WORD.is_match(speech) { Basis::Announcement } else { Basis::Finding };

    let mut acts = Vec::new();
    for (name, result) in meant["results"].as_object().into_iter().flatten() {
        if let Some((target, is_werewolf)) = named(name).and_then(seat_of).zip(is_werewolf(result)) {
            acts.push(SpeechAct::Verdict(Judgement { target, is_werewolf, power, basis }));
        }
    }
    let tells_a_result = power.is_some() && !acts.is_empty();
    if let Some(role) = claim
        && (tells_a_result || names_role(speech, role))
    {
        acts.insert(0, SpeechAct::Claim(role));
    }
    match meant["vote"].as_str().and_then(named) {
        Some(SPEAKER) => acts.push(SpeechAct::OwnVote),
        voted => acts.extend(voted.and_then(seat_of).map(|seat| SpeechAct::Stance(Attitude::Vote, seat))),
    }
    acts
}

fn is_werewolf(result: &Value) -> Option<bool> {
    let Some(word) = result.as_str() else { return result.as_bool() };
    let word = fold(word.trim());
    let found = JAPANESE_VERDICT.captures(&word).or_else(|| ENGLISH_VERDICT.captures(&word))?;
    Some(found.name("wolf").is_some())
}

fn names_role(speech: &str, role: Role) -> bool {
    role.spellings().iter().chain(role.facts().clipped).any(|word| speech.contains(word))
}

/// Where the words plainly say otherwise, they win, as they are what the table hears. A declared vote comes last,
/// and so is the one that stands.
pub fn merge(read: &[SpeechAct], declared: Vec<SpeechAct>) -> Vec<SpeechAct> {
    let mut acts = read.to_vec();
    for act in declared {
        let is_overruled = read.iter().any(|heard| match (heard, &act) {
            (SpeechAct::Claim(_), SpeechAct::Claim(_)) => true,
            (SpeechAct::Verdict(heard), SpeechAct::Verdict(meant)) => {
                heard.target == meant.target
                    && heard.is_werewolf != meant.is_werewolf
                    && heard.basis >= Basis::Finding
            }
            _ => false,
        });
        if is_overruled {
            continue;
        }
        match act {
            SpeechAct::Verdict(meant) => acts.retain(|heard| match heard {
                SpeechAct::Verdict(heard) => heard.target != meant.target || heard.basis > meant.basis,
                _ => *heard != SpeechAct::Unclear,
            }),
            SpeechAct::Claim(_) => acts.retain(|heard| *heard != SpeechAct::Unclear),
            _ => {}
        }
        acts.push(act);
    }
    acts
}
