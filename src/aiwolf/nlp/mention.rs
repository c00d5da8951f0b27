//! A speech that addresses a player as `@name`. The server gives the words after the name a limit of their own.

use super::allowance::TalkLimits;
use crate::prose::sentence_end;

/// `speech`, which is within the limit for a whole one, with no more after its mention than `limit` lets through.
///
/// It is cut at the end of a sentence. Where not even one fits, the `@` goes instead, and all the words stay.
pub fn fit(speech: &str, others: &[&str], limit: TalkLimits) -> String {
    // A server takes `@ミナト` for ミナ too, and then counts the ト.
    let name_at = |at: usize| {
        others.iter().filter(|name| speech[at + 1..].starts_with(**name)).map(|name| name.len()).min()
    };
    let Some(end) = speech.match_indices('@').find_map(|(at, _)| Some(at + 1 + name_at(at)?)) else {
        return speech.to_owned();
    };
    // Servers honour one mention, and differ in which.
    let after = without_mentions(&speech[end..], others);
    let room = limit.room_in(&after);
    let kept = if room == after.len() { Some(room) } else { sentence_end(&after, room) };
    match kept {
        Some(kept) => [&speech[..end], after[..kept].trim_end()].concat(),
        None => without_mentions(speech, others),
    }
}

fn without_mentions(text: &str, others: &[&str]) -> String {
    let is_mention = |at: usize| {
        let after = text[at..].trim_start_matches('@');
        text[at..].starts_with('@') && others.iter().any(|name| after.starts_with(name))
    };
    text.char_indices().filter(|&(at, _)| !is_mention(at)).map(|(_, c)| c).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_follows_a_mention_ends_with_a_whole_sentence_within_its_limit() {
        use TalkLimits::{Chars, Letters, Words};
        for (speech, limit, sent) in [
            (
                "おはよう。@リン なぜですか。理由を教えてください。",
                Letters(10),
                "おはよう。@リン なぜですか。",
            ),
            ("@リン なぜですか。", Letters(6), "@リン なぜですか。"),
            ("@リン なぜですか。", Chars(6), "リン なぜですか。"),
            ("@リン なぜですか。", Letters(0), "リン なぜですか。"),
            ("@ミナト なぜですか。", Letters(6), "ミナト なぜですか。"),
            ("@リン と @ミナ は白。", Letters(10), "@リン と ミナ は白。"),
            ("@アオイ は私です。長く話します。", Letters(3), "@アオイ は私です。長く話します。"),
            ("Hi. @Kai why me? Tell us all now.", Words(4), "Hi. @Kai why me?"),
        ] {
            assert_eq!(fit(speech, &["ミナ", "ミナト", "リン", "Kai"], limit), sent);
        }
    }
}
