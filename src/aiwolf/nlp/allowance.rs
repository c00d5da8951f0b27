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
        let length = |value: Option<i64>| value.and_then(|value| usize::try_from(value).ok());
        let share = length(spare).map(|spare| spare.div_ceil(turns.max(1)));
        let budget = [length(limits.base_length), share].into_iter().flatten().reduce(usize::saturating_add);
        match [budget, length(limits.per_talk)].into_iter().flatten().filter(|&limit| limit > 0).min() {
            None => TalkLimits::Unlimited,
            Some(words) if limits.count_in_word == Some(true) => TalkLimits::Words(words),
            Some(chars) if limits.count_spaces == Some(true) => TalkLimits::Chars(chars),
            Some(letters) => TalkLimits::Letters(letters),
        }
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
