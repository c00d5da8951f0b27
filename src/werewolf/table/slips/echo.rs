//! Finds private text that a speech repeats word for word, or nearly.

use std::cell::LazyCell;

use crate::copying::{CopyLength, Wording, letters, share_found};
use crate::pattern::Pattern;
use crate::prose::{blank_quotations, sentences};
use crate::text::fold;
use crate::werewolf::view::Talk;

/// Fifteen Japanese letters do not come up again by chance.
pub const OF_ANALYSIS: CopyLength = CopyLength { run: 45, sentence: 32 };
/// Wolves agree on what to say, and then say much the same.
pub const OF_WHISPER: CopyLength = CopyLength { run: 75, sentence: 53 };

/// The sentences of `speech` that hold a run of `private` which nobody has said in `public`.
pub fn repeated<'a>(speech: &'a str, private: &str, public: &[Talk], length: CopyLength) -> Vec<&'a str> {
    if private.trim().is_empty() {
        return Vec::new();
    }
    let private = Wording::new(private, length);
    let public = LazyCell::new(|| public.iter().map(|talk| letters(&talk.text)).collect::<String>());
    let repeats =
        |sentence: &&str| private.found_in(&letters(sentence)).any(|copied| !public.contains(copied));
    sentences(speech).into_iter().filter(repeats).collect()
}

/// A sentence of a policy is recited when this much of it stands in one or two sentences of the speech.
const RECITED_SHARE: f64 = 0.7;
/// Eight Japanese letters.
const SHORTEST_RECITAL: usize = 24;
/// What only a policy for the wolves' side would order.
static SCHEMING: Pattern = Pattern::new(
    "ふり|フリ|装|なりすま|騙|仲間|襲|噛|密談|正体|バレ|混乱|潜|人狼を(?:助|守|かば)|pretend|pose|fake|all(?:y|ies)|partner|attack|confus|hide",
);

/// The part of `speech` that recites the private `policy` of a wolf or the possessed. One harmless sentence, such as
/// "suspect the quiet ones", may just have been followed. Words in quotation marks are there to be said.
pub fn recited_policy<'a>(speech: &'a str, policy: &str) -> Option<&'a str> {
    let spoken = sentences(speech);
    let recital = |order: &str| {
        let order = letters(order);
        let recites = |at: &usize| {
            share_found(&order, &letters(&spoken[*at..spoken.len().min(at + 2)].concat())) >= RECITED_SHARE
        };
        if order.len() < SHORTEST_RECITAL { None } else { (0..spoken.len()).rfind(recites) }
    };
    let policy = blank_quotations(policy);
    let recited: Vec<(&str, usize)> =
        sentences(&policy).into_iter().filter_map(|order| Some((order, recital(order)?))).collect();
    let scheming = recited.iter().find(|(order, _)| SCHEMING.is_match(&fold(order)));
    scheming.or(recited.get(1)).map(|(_, at)| spoken[*at])
}
