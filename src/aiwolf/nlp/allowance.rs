//! How long a speech may be, and making one fit. The server would silently cut it in mid-sentence.

use itertools::Itertools;

use super::packet::MaxLength;
use crate::prose::fit;

/// Strategies count characters. An English word with its space is about this many.
const CHARS_PER_WORD: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum TalkLimits {
    #[default]
    Unlimited,
    Chars(usize),
    /// Characters other than spaces.
    Letters(usize),
    Words(usize),
}

impl TalkLimits {
    /// Each speech may have `base_length`, plus an equal share of the `spare` length over the `turns` left.
    pub fn new(limits: MaxLength, spare: Option<i64>, turns: usize) -> TalkLimits {
        let parts = [length(limits.base_length), share(spare, turns)];
        let budget = parts.into_iter().flatten().reduce(usize::saturating_add);
        let least = [budget, length(limits.per_talk)].into_iter().flatten().filter(|&limit| limit > 0).min();
        TalkLimits::counted_as(limits, least)
    }

    /// For the words after a mention. `None` where the server makes nothing of mentions.
    pub fn after_mention(limits: MaxLength, spare: Option<i64>, turns: usize) -> Option<TalkLimits> {
        let budget = length(limits.mention_length)?.saturating_add(share(spare, turns).unwrap_or(0));
        Some(TalkLimits::counted_as(limits, Some(budget)))
    }

    fn counted_as(limits: MaxLength, limit: Option<usize>) -> TalkLimits {
        match limit {
            None => TalkLimits::Unlimited,
            Some(words) if limits.count_in_word == Some(true) => TalkLimits::Words(words),
            Some(chars) if limits.count_spaces == Some(true) => TalkLimits::Chars(chars),
            Some(letters) => TalkLimits::Letters(letters),
        }
    }

    /// How many bytes of `text` the server lets through.
    pub fn room_in(self, text: &str) -> usize {
        let starts_word = |at: usize| text[..at].chars().next_back().is_none_or(char::is_whitespace);
        let mut letters = text.char_indices().filter(|(_, c)| !c.is_whitespace());
        let first_over = match self {
            TalkLimits::Unlimited => None,
            TalkLimits::Chars(limit) => text.char_indices().nth(limit),
            TalkLimits::Letters(limit) => letters.nth(limit),
            TalkLimits::Words(limit) => letters.filter(|&(at, _)| starts_word(at)).nth(limit),
        };
        first_over.map_or(text.len(), |(at, _)| at)
    }

    pub fn max_chars(self) -> Option<usize> {
        match self {
            TalkLimits::Unlimited => None,
            TalkLimits::Chars(chars) | TalkLimits::Letters(chars) => Some(chars),
            TalkLimits::Words(words) => Some(words.saturating_mul(CHARS_PER_WORD)),
        }
    }

    /// The contest forbids ASCII commas, because its logs are unquoted CSV.
    pub fn fit(self, line: &str) -> String {
        let has_kana = line.chars().any(|c| ('ぁ'..='ヺ').contains(&c));
        let line =
            if has_kana { line.replace(", ", "、").replace(',', "、") } else { line.replace(',', " ") };
        let line = line.split_whitespace().join(" ");
        match self {
            TalkLimits::Words(limit) => {
                let room = line.split(' ').take(limit).join(" ").encode_utf16().count();
                fit(&line, room)
            }
            TalkLimits::Chars(_) | TalkLimits::Letters(_) | TalkLimits::Unlimited => line,
        }
    }
}

fn length(value: Option<i64>) -> Option<usize> {
    usize::try_from(value?).ok()
}

fn share(spare: Option<i64>, turns: usize) -> Option<usize> {
    Some(length(spare)?.div_ceil(turns.max(1)))
}
