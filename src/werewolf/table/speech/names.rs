//! Finds the players' names in a speech and turns each into one marker character, so that rules need
//! not know how a name is spelt.

use std::cmp::Reverse;

use unicode_normalization::UnicodeNormalization;

use crate::werewolf::role::Role;
use crate::werewolf::table::roster::{MAX_SEATS, Seat};

/// Markers are private-use characters: first one for each seat, then this one for the speaker.
pub const SPEAKER: char = '\u{E0FF}';
const FIRST_SEAT: u32 = 0xE000;
const _: () = assert!(FIRST_SEAT + MAX_SEATS as u32 <= SPEAKER as u32);

const HONORIFICS: &[&str] = &[
    "さん",
    "くん",
    "ちゃん",
    "さま",
    "たん",
    "どの",
    "君",
    "様",
    "氏",
    "殿",
    "嬢",
    "先生",
    "先輩",
    "サン",
    "クン",
    "-san",
];
const PARTICLES: &str = "はがをにのもとへでっだ";
/// Kanji that terse players write straight after or before a name, as in 「昨夜光白」.
const GAME_KANJI: &str = "白黒吊投占霊人狼村真偽怪疑処追護襲噛視夜日晩目果";
/// These are names only when spelt exactly as the name is: Will, ミナ.
const ORDINARY_WORDS: &[&str] =
    &["みな", "a", "i", "will", "may", "mark", "hope", "faith", "an", "so", "do", "me", "can"];

pub fn seat_of(marker: char) -> Option<Seat> {
    (FIRST_SEAT..SPEAKER as u32).contains(&(marker as u32)).then(|| (marker as u32 - FIRST_SEAT) as Seat)
}

pub fn is_marker(c: char) -> bool {
    c == SPEAKER || seat_of(c).is_some()
}

pub fn is_japanese(c: char) -> bool {
    matches!(Script::of(c), Script::Hiragana | Script::Katakana | Script::Kanji) || matches!(c, '●' | '○')
}

#[derive(Clone, Copy, PartialEq)]
enum Script {
    Hiragana,
    Katakana,
    Kanji,
    /// Letters and digits of the scripts that put spaces between words.
    Spaced,
    Other,
}

impl Script {
    fn of(c: char) -> Script {
        match c {
            'ぁ'..='ゖ' => Script::Hiragana,
            'ァ'..='ヺ' | 'ー' => Script::Katakana,
            '一'..='鿿' | '々' => Script::Kanji,
            _ if c.is_ascii_digit() || c.is_lowercase() || c.is_uppercase() => Script::Spaced,
            _ => Script::Other,
        }
    }
}

struct Spelling {
    written: Vec<char>,
    folded: Vec<char>,
    seat: Seat,
}

/// Every way to write each player, longest first, so that ミナト is never read as ミナ.
pub struct Names(Vec<Spelling>);

impl Names {
    pub fn new(players: &[String]) -> Names {
        let spell = |seat: Seat, text: &str| {
            let written: Vec<char> = text.chars().collect();
            Spelling { folded: written.iter().copied().map(fold).collect(), written, seat }
        };
        let names: Vec<String> = players.iter().map(|name| name.trim().nfkc().collect()).collect();
        let mut spellings: Vec<_> = names.iter().enumerate().map(|(seat, name)| spell(seat, name)).collect();
        let short: Vec<Spelling> = (names.iter().enumerate())
            .flat_map(|(seat, name)| short_forms(name).into_iter().map(move |form| spell(seat, &form)))
            .collect();
        let is_shared = |form: &Spelling| {
            short.iter().any(|other| other.seat != form.seat && other.folded == form.folded)
        };
        let shared: Vec<bool> = short.iter().map(is_shared).collect();
        spellings.extend(short.into_iter().zip(shared).filter(|(_, shared)| !shared).map(|(form, _)| form));
        spellings.retain(|spelling| !spelling.folded.is_empty());
        spellings.sort_by_key(|spelling| Reverse(spelling.folded.len()));
        Names(spellings)
    }

    /// The text in lower case and standard width, with a marker for each name and its honorific.
    pub fn mark(&self, text: &str, speaker: Seat) -> String {
        let written: Vec<char> = text.nfkc().filter(|&c| !is_marker(c)).collect();
        let folded: Vec<char> = written.iter().copied().map(fold).collect();
        let mut marked = String::with_capacity(text.len());
        let (mut at, mut last_name_end) = (0, 0);
        while at < written.len() {
            let before = (at > last_name_end).then(|| written[at - 1]);
            let Some(name) = self.name_at(before, &written[at..], &folded[at..]) else {
                marked.extend(written[at].to_lowercase());
                at += 1;
                continue;
            };
            let marker = char::from_u32(FIRST_SEAT + name.seat as u32).filter(|_| name.seat != speaker);
            marked.push(marker.unwrap_or(SPEAKER));
            at += name.written.len();
            at += honorific_length(&written[at..]);
            last_name_end = at;
        }
        marked
    }

    fn name_at(&self, before: Option<char>, written: &[char], folded: &[char]) -> Option<&Spelling> {
        let candidates = self.0.iter().filter(|name| name.folded[0] == folded[0]).filter(|name| {
            folded.starts_with(&name.folded) && {
                let (word, rest) = written.split_at(name.folded.len());
                let next_is_name = self.0.iter().any(|next| rest.starts_with(&next.written));
                name.stands_alone(before, word, rest, next_is_name)
            }
        });
        // Of two players who differ only in case or kana, the one spelt as written wins.
        candidates.min_by_key(|name| (Reverse(name.folded.len()), !written.starts_with(&name.written)))
    }
}

impl Spelling {
    /// Whether `word`, which folds to this spelling, is the name and not part of another word.
    fn stands_alone(&self, before: Option<char>, word: &[char], rest: &[char], next_is_name: bool) -> bool {
        let (first, last) = (Script::of(word[0]), Script::of(word[word.len() - 1]));
        let after = rest.first().copied();
        let has_honorific = honorific_length(rest) > 0;
        let is_addressed = has_honorific || before == Some('@');
        let joins = |script: Script, neighbour: Option<char>| {
            neighbour.filter(|&c| Script::of(c) == script).is_some_and(|c| match script {
                Script::Spaced => true,
                Script::Katakana => before != Some('@') || c != 'ー',
                Script::Kanji => word.len() == 1 && !is_addressed && !GAME_KANJI.contains(c),
                Script::Hiragana => word.len() < 4 && !is_addressed && !PARTICLES.contains(c),
                Script::Other => false,
            })
        };
        let is_closed = has_honorific || (next_is_name && last != Script::Spaced);
        if joins(first, before) || (joins(last, after) && !is_closed) {
            return false;
        }
        if word == self.written {
            return true;
        }
        // ミナと is not a spelling of ミナト.
        let has = |script| word.iter().any(|&c| c != 'ー' && Script::of(c) == script);
        let is_ordinary = ORDINARY_WORDS.iter().any(|plain| plain.chars().eq(self.folded.iter().copied()));
        if (has(Script::Hiragana) && has(Script::Katakana)) || (is_ordinary && before != Some('@')) {
            return false;
        }
        // Two kana spell too many ordinary words: はる, あい.
        let is_short = first == Script::Hiragana && word.len() < 3;
        let is_set_apart =
            before.is_none_or(|c| !is_japanese(c)) && after.is_some_and(|c| PARTICLES.contains(c));
        !is_short || is_addressed || is_set_apart
    }
}

/// Ignores case, and the difference between the two kana.
fn fold(c: char) -> char {
    match c {
        'ァ'..='ヶ' => char::from_u32(c as u32 - ('ァ' as u32 - 'ぁ' as u32)).unwrap_or(c),
        _ => c.to_lowercase().next().unwrap_or(c),
    }
}

/// With the spaces before it, which some servers put around a mention.
fn honorific_length(rest: &[char]) -> usize {
    let spaces = rest.iter().take_while(|&&c| c == ' ').count();
    let starts =
        |honorific: &&&str| honorific.chars().enumerate().all(|(at, c)| rest.get(spaces + at) == Some(&c));
    // After a space, 君 is "you".
    let found =
        HONORIFICS.iter().filter(|honorific| spaces == 0 || !["君", "どの"].contains(honorific)).find(starts);
    found.map_or(0, |honorific| spaces + honorific.chars().count())
}

/// `Agent[01]` as `Agent01` or `Agent 1`; `山田 太郎` as `山田`, `太郎` or `山田太郎`.
fn short_forms(name: &str) -> Vec<String> {
    let parts: Vec<&str> =
        name.split([' ', '・', '_', '[', ']', '(', ')']).filter(|p| !p.is_empty()).collect();
    match parts[..] {
        [] | [_] => Vec::new(),
        [stem, digits] if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            [digits, digits.trim_start_matches('0')]
                .into_iter()
                .filter(|number| !number.is_empty())
                .flat_map(|number| {
                    [format!("{stem}{number}"), format!("{stem} {number}"), format!("{stem}[{number}]")]
                })
                .collect()
        }
        _ => (parts.iter())
            .filter(|part| part.len() > 2 && !part.eq_ignore_ascii_case("the") && Role::parse(part).is_none())
            .map(|part| part.to_string())
            .chain([parts.concat()])
            .collect(),
    }
}
