//! The formal language of the AIWolf protocol division: `COMINGOUT Agent[01] SEER`, `AND (…) (…)`.

use super::markers::{SPEAKER, seat_of};
use super::{Attitude, Basis, Judgement, SpeechAct};
use crate::werewolf::role::Role;

const OPERATORS: &[&str] = &["request", "inquire", "because", "day", "not", "and", "or", "xor"];
const VERBS: &[&str] = &[
    "comingout",
    "estimate",
    "divination",
    "divined",
    "identified",
    "guard",
    "guarded",
    "vote",
    "voted",
    "attack",
    "attacked",
    "agree",
    "disagree",
    "over",
    "skip",
];
/// Operators nested deeper than this are passed over.
const MAX_DEPTH: usize = 8;

/// `None` when the marked speech is not in this language.
pub fn read(marked: &str) -> Option<Vec<SpeechAct>> {
    Sentence::parse(marked, 0).map(|sentence| sentence.acts())
}

struct Sentence<'a> {
    /// False when another agent is the subject, as in a retelling.
    is_own: bool,
    verb: &'a str,
    words: Vec<&'a str>,
    operands: Vec<Sentence<'a>>,
}

impl<'a> Sentence<'a> {
    fn parse(text: &'a str, depth: usize) -> Option<Sentence<'a>> {
        let (head, tail) = text.split_at(text.find('(').unwrap_or(text.len()));
        let mut words = head.split_whitespace().peekable();
        let subject = words.next_if(|word| is_agent(word));
        let verb = words.next()?;
        let is_known = if tail.is_empty() { VERBS } else { OPERATORS }.contains(&verb);
        let words: Vec<&str> = words.collect();
        if !is_known || !words.iter().all(|word| is_argument(word)) {
            return None;
        }
        let insides = if depth < MAX_DEPTH { bracketed(tail)? } else { Vec::new() };
        let operands = (insides.into_iter())
            .map(|operand| Sentence::parse(operand, depth + 1))
            .collect::<Option<_>>()?;
        Some(Sentence { is_own: subject.is_none_or(is_speaker), verb, words, operands })
    }

    fn acts(&self) -> Vec<SpeechAct> {
        let operands = self.operands.iter().flat_map(Sentence::acts);
        match self.verb {
            _ if !self.is_own => Vec::new(),
            "and" | "because" | "day" => operands.collect(),
            "not" => operands.filter_map(negate).collect(),
            // To ask for votes on someone is to stand against them. No other request asserts anything.
            "request" => (self.operands.iter().filter(|asked| asked.verb == "vote"))
                .filter_map(|asked| Some(SpeechAct::Stance(Attitude::Suspect, asked.target()?)))
                .collect(),
            _ => self.act().into_iter().collect(),
        }
    }

    fn target(&self) -> Option<usize> {
        self.words.first()?.chars().next().and_then(seat_of)
    }

    fn act(&self) -> Option<SpeechAct> {
        let role = self.words.get(1).and_then(|word| Role::parse(word));
        let verdict = |power| {
            let is_werewolf = role == Some(Role::Werewolf);
            let verdict = Judgement { target: self.target()?, is_werewolf, power, basis: Basis::FirstHand };
            (is_werewolf || self.words.get(1) == Some(&"human")).then_some(SpeechAct::Verdict(verdict))
        };
        match self.verb {
            "comingout" if is_speaker(self.words.first()?) => role.map(SpeechAct::Claim),
            "divined" => verdict(Some(Role::Seer)),
            "identified" => verdict(Some(Role::Medium)),
            "vote" => Some(SpeechAct::Stance(Attitude::Vote, self.target()?)),
            "estimate" if role?.sides_with_wolves() => {
                Some(SpeechAct::Stance(Attitude::Suspect, self.target()?))
            }
            "estimate" => Some(SpeechAct::Stance(Attitude::Support, self.target()?)),
            _ => None,
        }
    }
}

fn negate(act: SpeechAct) -> Option<SpeechAct> {
    match act {
        SpeechAct::Claim(role) => Some(SpeechAct::Retract(Some(role))),
        SpeechAct::Stance(Attitude::Suspect, seat) => Some(SpeechAct::Stance(Attitude::Support, seat)),
        _ => None,
    }
}

fn is_speaker(word: &str) -> bool {
    word.chars().eq([SPEAKER])
}

fn is_agent(word: &str) -> bool {
    let mut chars = word.chars();
    let is_other = chars.next().and_then(seat_of).is_some() && chars.next().is_none();
    is_other || is_speaker(word) || word == "any" || word.starts_with("agent[")
}

/// An agent, a role, a species, a day, or the `TALK day1 ID:3` that one agrees with.
fn is_argument(word: &str) -> bool {
    is_agent(word)
        || ["human", "talk", "whisper"].contains(&word)
        || word.ends_with(|c: char| c.is_ascii_digit())
        || Role::parse(word).is_some()
}

/// The insides of `(a) (b (c))`. `None` when the brackets do not balance, or text stands between them.
fn bracketed(text: &str) -> Option<Vec<&str>> {
    let mut insides = Vec::new();
    let mut depth = 0_usize;
    let mut start = 0;
    for (at, c) in text.char_indices() {
        match (c, depth) {
            ('(', 0) => {
                depth = 1;
                start = at + 1;
            }
            ('(', _) => depth += 1,
            (')', 1) => {
                depth = 0;
                insides.push(&text[start..at]);
            }
            (')', 2..) => depth -= 1,
            (_, 0) if !c.is_whitespace() => return None,
            _ => {}
        }
    }
    (depth == 0).then_some(insides)
}
