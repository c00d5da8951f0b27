//! The many ways in which one condition is typed: endings, digits, and patterns such as `(a|b)N`.

use crate::text::{fold, squeeze};

/// Where a wording takes a number.
pub const SLOT: &str = "#";
const MOST_WORDINGS: usize = 5000;
const LONGEST_KEY: usize = 64;

/// What may stand around a condition without changing it.
#[rustfmt::skip]
const OPENINGS: &[&str] = &[
    "もし", "自分が", "自分に", "自分は", "私が", "あなたが", "今日が", "今が",
    "if", "when", "once", "on", "in", "at", "with", "iam", "im", "ihave", "ihavebeen", "i", "youare", "youhave", "you",
    "itis", "its", "thereare", "thereis", "the", "an", "a", "my",
];
#[rustfmt::skip]
const ENDINGS: &[&str] = &[
    "は", "に", "で", "の", "な", "ら", "なら", "ならば", "とき", "時", "場合", "際", "だった", "になった", "である", "であれば",
    "かつ", "and",
];
/// What makes a phrase a condition, though jinro does not know it.
#[rustfmt::skip]
const CONDITIONAL_ENDINGS: &[&str] = &[
    "たら", "だら", "なら", "ならば", "れば", "えば", "せば", "けば", "とき", "時", "場合", "際", "うち", "まで", "以降", "以上", "以下",
    "たあと", "た後", "の後", "のあと", "る前", "の前", "た日", "い日", "の日", "の朝", "の夜", "翌日", "翌朝", "序盤", "中盤", "終盤",
];
const CONDITIONAL_OPENINGS: &[&str] =
    &["if", "when", "whenever", "unless", "once", "after", "before", "while", "until", "during"];
#[rustfmt::skip]
const NUMERALS: [[&str; 2]; 15] = [
    ["一", "one"], ["二", "two"], ["三", "three"], ["四", "four"], ["五", "five"], ["六", "six"], ["七", "seven"], ["八", "eight"],
    ["九", "nine"], ["十", "ten"], ["十一", "eleven"], ["十二", "twelve"], ["十三", "thirteen"], ["十四", "fourteen"], ["十五", "fifteen"],
];

/// A wording less its width, case, spaces and commas, with its numbers in digits.
pub fn plain(typed: &str) -> String {
    let digits = |word: &str| {
        NUMERALS
            .iter()
            .position(|[_, english]| *english == word)
            .map_or(word.to_owned(), |at| (at + 1).to_string())
    };
    let words: String = fold(typed).split([' ', '_', '-']).map(digits).collect();
    let mut plain = words
        .replace(['\'', '’', '、', ',', '・', '「', '」'], "")
        .replace("ひとり", "1人")
        .replace("ふたり", "2人");
    for (at, [japanese, _]) in NUMERALS.iter().enumerate().rev() {
        if plain.contains(japanese) {
            plain = plain.replace(japanese, &(at + 1).to_string());
        }
    }
    plain
}

/// `text` with `by` in place of each `N` that is a word of its own.
pub fn fill(text: &str, by: &str) -> String {
    let joins = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_slot = |at: usize| !text[..at].ends_with(joins) && !text[at + 1..].starts_with(joins);
    text.char_indices()
        .map(|(at, c)| if c == 'N' && is_slot(at) { by.to_owned() } else { c.to_string() })
        .collect()
}

/// Every plain wording that a pattern stands for. Brackets do not nest.
pub fn unfold(pattern: &str) -> Vec<String> {
    let mut wordings = vec![String::new()];
    for (at, part) in plain(&fill(pattern, SLOT)).split(['(', ')']).enumerate() {
        let choices: Vec<&str> = if at % 2 == 1 { part.split('|').collect() } else { vec![part] };
        let longer =
            wordings.iter().flat_map(|start| choices.iter().map(move |choice| [start, *choice].concat()));
        wordings = longer.take(MOST_WORDINGS).collect();
    }
    wordings
}

/// A plain wording, and all that is left of it as openings and endings are taken off. The longest come first.
pub fn stems(plain: &str) -> Vec<&str> {
    let mut stems = vec![plain];
    if plain.chars().count() > LONGEST_KEY {
        return stems;
    }
    let mut next = 0;
    while let Some(&stem) = stems.get(next) {
        let opened = OPENINGS.iter().filter_map(|opening| stem.strip_prefix(opening));
        for shorter in opened.chain(ENDINGS.iter().filter_map(|ending| stem.strip_suffix(ending))) {
            if !shorter.is_empty() && !stems.contains(&shorter) {
                stems.push(shorter);
            }
        }
        next += 1;
    }
    stems.sort_by_key(|stem| std::cmp::Reverse(stem.len()));
    stems
}

/// A wording with a slot for its first number, and that number.
pub fn slotted(plain: &str) -> Option<(String, u32)> {
    let start = plain.find(|c: char| c.is_ascii_digit())?;
    let after = plain[start..].trim_start_matches(|c: char| c.is_ascii_digit());
    Some(([&plain[..start], SLOT, after].concat(), plain[start..plain.len() - after.len()].parse().ok()?))
}

pub fn is_conditional(typed: &str) -> bool {
    let folded = fold(typed);
    let squeezed = squeeze(typed);
    let opening = folded.split_once([' ', '_']).map(|(first, _)| first);
    let bare = squeezed.trim_end_matches('は').trim_end_matches('に');
    opening.is_some_and(|word| CONDITIONAL_OPENINGS.contains(&word))
        || CONDITIONAL_ENDINGS.iter().any(|ending| bare.ends_with(ending))
}

/// Whether two wordings that are one character apart differ only by a typo. In a short phrase, a different
/// kanji is more likely a different verb.
pub fn is_slip(typed: &str, known: &str) -> bool {
    let kanji = |text: &str| text.chars().filter(|c| ('一'..='龯').contains(c)).collect::<String>();
    let length = known.chars().count();
    length >= 8 || length >= 4 && kanji(typed) == kanji(known)
}
