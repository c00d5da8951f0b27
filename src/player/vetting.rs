//! From a model's reply to a speech that may be spoken, or to the reason why not.

use std::sync::Arc;

use super::context::Situation;
use super::reading::{Spoken, Unspoken, Untagged, asks_for_labels, read_speech};
use crate::game::{Objection, Speech};
use crate::model::Completion;
use crate::prose::sentences;
use crate::text::fold;

pub enum Unusable {
    NoAnswer,
    Stopped(Objection),
}

pub fn vet(
    situation: &Arc<Situation>,
    reply: &Completion,
    asked_for_tags: bool,
    analysis: &str,
    allowed: &[String],
) -> Result<Spoken, Unusable> {
    let turn = &situation.turn;
    let untagged = match turn.censor {
        None => Untagged::Any,
        Some(_) if asked_for_tags && !situation.asks_for_parts(asks_for_labels) => Untagged::Plain,
        Some(_) => Untagged::PlainOrLabelled,
    };
    let Spoken { text, meant } = match read_speech(reply, turn, untagged) {
        Ok(spoken) => Spoken { text: situation.fit(&spoken.text), ..spoken },
        Err(Unspoken::Empty) => return Err(Unusable::NoAnswer),
        Err(Unspoken::Unmarked) => {
            let reason = tr!("it does not show which part is public", "どこが公開する部分か分かりません");
            return Err(Unusable::Stopped(Objection { kind: "unmarked", about: String::new(), reason }));
        }
    };
    if text.is_empty() {
        return Err(Unusable::NoAnswer);
    }
    if let Some(word) = forbidden_word(situation, &text) {
        let reason = tr!("it holds the forbidden word \"{word}\"", "禁止ワード「{word}」が入っています");
        return Err(Unusable::Stopped(Objection { kind: "forbidden", about: word.clone(), reason }));
    }
    let analysis = format!("{}\n{analysis}", situation.memory);
    let policy = situation.role_sentences();
    let speech = Speech { text: &text, meant: meant.as_ref(), analysis: &analysis, policy: &policy, allowed };
    match turn.censor.as_ref().and_then(|censor| censor(&speech)) {
        Some(objection) => Err(Unusable::Stopped(objection)),
        None => Ok(Spoken { text, meant }),
    }
}

/// A fallback's sentences that hold no forbidden word. Any answer is better than none, so at worst all.
pub fn without_forbidden_words(situation: &Situation, text: String) -> String {
    let allowed: String =
        sentences(&text).into_iter().filter(|it| forbidden_word(situation, it).is_none()).collect();
    if allowed.trim().is_empty() { text } else { allowed.trim().to_owned() }
}

fn forbidden_word<'a>(situation: &'a Situation, text: &str) -> Option<&'a String> {
    let text = fold(text);
    situation.strategy.forbidden_words.iter().find(|word| {
        let word = fold(word);
        // "AI" is not in "said".
        let joins = |edge: Option<char>, next: Option<char>| {
            [edge, next].iter().all(|c| c.is_some_and(|c| c.is_ascii_alphabetic()))
        };
        text.match_indices(&word).any(|(at, _)| {
            let after = &text[at + word.len()..];
            !joins(word.chars().next(), text[..at].chars().next_back())
                && !joins(word.chars().next_back(), after.strip_prefix('s').unwrap_or(after).chars().next())
        })
    })
}
