//! Turns each player's name in a speech into one marker character, so that rules need not know how a
//! name is spelt.

use unicode_normalization::UnicodeNormalization;

use crate::names::{self, Lexicon, Names};
use crate::werewolf::role::Role;
use crate::werewolf::table::roster::{MAX_SEATS, Seat};

/// Markers are private-use characters: first one for each seat, then this one for the speaker.
pub const SPEAKER: char = '\u{E0FF}';
const FIRST_SEAT: u32 = 0xE000;
const SOMEONE: &str = "\u{E000}";
const _: () = assert!(FIRST_SEAT + MAX_SEATS as u32 <= SPEAKER as u32);

/// Kanji that terse players write straight after or before a name, as in 「昨夜光白」.
const GAME_KANJI: &str = "白黒吊投占霊人狼村真偽怪疑処追護襲噛視夜日晩目果";

pub fn seat_of(marker: char) -> Option<Seat> {
    (FIRST_SEAT..SPEAKER as u32).contains(&(marker as u32)).then(|| (marker as u32 - FIRST_SEAT) as Seat)
}

pub fn is_marker(c: char) -> bool {
    c == SPEAKER || seat_of(c).is_some()
}

/// Japanese players write results as circles too.
pub fn is_japanese(c: char) -> bool {
    names::is_japanese(c) || matches!(c, '●' | '○')
}

pub fn names_of(players: &[String]) -> Names {
    let neighbours = GAME_KANJI.split_inclusive(|_| true).collect();
    Names::new(players, Lexicon { neighbours, is_common: |word| Role::parse(word).is_some() })
}

/// The text in lower case and standard width, with a marker for each name and its honorific.
pub fn mark(names: &Names, text: &str, speaker: Seat) -> String {
    let text: String = text.nfkc().filter(|&c| !is_marker(c)).collect();
    let mut marked = String::with_capacity(text.len());
    let mut done = 0;
    for mention in names.find(&text) {
        marked += &text[done..mention.name.start].to_lowercase();
        let seat = char::from_u32(FIRST_SEAT + mention.index as u32).unwrap_or(SPEAKER);
        marked.push(if mention.index == speaker { SPEAKER } else { seat });
        done = mention.end;
    }
    marked + &text[done..].to_lowercase()
}

/// A marked speech on one line, with the same marker for all but the speaker.
pub fn masked(marked: &str) -> String {
    marked.replace(|c| seat_of(c).is_some(), SOMEONE).replace('\n', " ")
}

/// A masked speech, for a person to read.
pub fn unmasked(masked: &str) -> String {
    masked
        .replace(SOMEONE, &tr!("(someone)", "〇〇"))
        .replace(SPEAKER, &tr!("(its own name)", "（自分の名前）"))
}
