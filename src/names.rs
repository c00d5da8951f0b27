//! Finds people's names in a text, however they are spelt, and never as part of another word.

use std::cmp::Reverse;
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

#[rustfmt::skip]
pub const HONORIFICS: &[&str] = &[
    "さん", "くん", "ちゃん", "さま", "たん", "どの", "君", "様", "氏", "殿", "嬢", "先生", "先輩", "サン", "クン", "-san", "-kun", "-chan",
    "っち", "ぴょん", "きゅん", "ちゃま",
];
const PARTICLES: &str = "はがをにのもとへでっだ";
/// These are names only when spelt exactly as the name is: Will, ミナ.
const ORDINARY_WORDS: &[&str] =
    &["みな", "a", "i", "will", "may", "mark", "hope", "faith", "an", "so", "do", "me", "can"];

pub fn is_japanese(c: char) -> bool {
    matches!(WritingSystem::of(c), WritingSystem::Hiragana | WritingSystem::Katakana | WritingSystem::Kanji)
}

#[derive(Clone, Copy, PartialEq)]
enum WritingSystem {
    Hiragana,
    Katakana,
    Kanji,
    /// Letters and digits of the scripts that put spaces between words.
    Spaced,
    Other,
}

impl WritingSystem {
    fn of(c: char) -> WritingSystem {
        match c {
            'ぁ'..='ゖ' => WritingSystem::Hiragana,
            'ァ'..='ヺ' | 'ー' => WritingSystem::Katakana,
            '一'..='鿿' | '々' => WritingSystem::Kanji,
            _ if c.is_ascii_digit() || c.is_lowercase() || c.is_uppercase() => WritingSystem::Spaced,
            _ => WritingSystem::Other,
        }
    }
}

/// What the caller knows of the words around names.
pub struct Lexicon {
    /// Words in kanji that may touch a name in kanji without making it another word.
    pub neighbours: Vec<&'static str>,
    /// Whether a part of a long name is too common a word to stand for it.
    pub is_common: fn(&str) -> bool,
}

/// No kanji may touch a name, and no part of a name stands for it.
impl Default for Lexicon {
    fn default() -> Lexicon {
        Lexicon { neighbours: Vec::new(), is_common: |_| true }
    }
}

pub struct Mention {
    /// Which of the names.
    pub index: usize,
    pub name: Range<usize>,
    /// Where any honorific after it ends.
    pub end: usize,
    /// Whether it is the whole name as it is spelt, and touches nothing that could make it another.
    pub is_sure: bool,
}

struct Spelling {
    written: Vec<char>,
    folded: Vec<char>,
    index: usize,
    is_whole: bool,
}

/// A word that folds to a spelling, with the text on each side of it.
struct Occurrence<'t> {
    before: &'t str,
    word: &'t [char],
    after: &'t str,
}

pub struct Names {
    /// Every way to write each name, longest first, so that ミナト is never read as ミナ.
    spellings: Vec<Spelling>,
    neighbours: Vec<&'static str>,
}

impl Names {
    pub fn new(names: &[String], lexicon: Lexicon) -> Names {
        let spell = |index: usize, text: &str, is_whole: bool| {
            let written: Vec<char> = text.chars().collect();
            Spelling { folded: written.iter().copied().map(fold).collect(), written, index, is_whole }
        };
        let names: Vec<String> = names.iter().map(|name| name.trim().nfkc().collect()).collect();
        let mut spellings: Vec<_> =
            names.iter().enumerate().map(|(index, name)| spell(index, name, true)).collect();
        let mut short = Vec::new();
        for (index, name) in names.iter().enumerate() {
            short.extend(short_forms(name, lexicon.is_common).iter().map(|form| spell(index, form, false)));
        }
        let is_shared = |form: &Spelling| {
            short.iter().any(|other| other.index != form.index && other.folded == form.folded)
        };
        let shared: Vec<bool> = short.iter().map(is_shared).collect();
        spellings.extend(short.into_iter().zip(shared).filter(|(_, shared)| !shared).map(|(form, _)| form));
        spellings.retain(|spelling| !spelling.folded.is_empty());
        spellings.sort_by_key(|spelling| Reverse(spelling.folded.len()));
        Names { spellings, neighbours: lexicon.neighbours }
    }

    /// The names in `text`, in order. It must be in standard width (NFKC).
    pub fn find(&self, text: &str) -> Vec<Mention> {
        let written: Vec<char> = text.chars().collect();
        let folded: Vec<char> = written.iter().copied().map(fold).collect();
        let mut mentions: Vec<Mention> = Vec::new();
        for (at, (start, _)) in text.char_indices().enumerate() {
            let last_end = mentions.last().map_or(0, |mention| mention.end);
            if start < last_end {
                continue;
            }
            let candidate = |spelling: &Spelling| {
                let word = &written[at..at + spelling.folded.len()];
                let length: usize = word.iter().map(|c| c.len_utf8()).sum();
                Occurrence { before: &text[last_end..start], word, after: &text[start + length..] }
            };
            let fitting = self.spellings.iter().filter(|spelling| {
                spelling.folded[0] == folded[at]
                    && folded[at..].starts_with(&spelling.folded)
                    && self.is_name(spelling, &candidate(spelling))
            });
            // Of two names that differ only in case or kana, the one spelt as written wins.
            let best =
                fitting.min_by_key(|it| (Reverse(it.folded.len()), !written[at..].starts_with(&it.written)));
            if let Some(spelling) = best {
                let found = Occurrence { before: &text[..start], ..candidate(spelling) };
                let name = start..text.len() - found.after.len();
                let end = name.end + honorific_length(found.after);
                mentions.push(Mention {
                    index: spelling.index,
                    name,
                    end,
                    is_sure: self.is_sure(spelling, &found),
                });
            }
        }
        mentions
    }

    fn follows_neighbour(&self, before: &str) -> bool {
        self.neighbours.iter().any(|word| before.ends_with(word))
    }

    fn precedes_neighbour(&self, after: &str) -> bool {
        self.neighbours.iter().any(|word| after.starts_with(word))
    }

    fn is_sure(&self, spelling: &Spelling, &Occurrence { before, word, after }: &Occurrence) -> bool {
        let touches = |edge: char, next: Option<char>| {
            next.is_some_and(|next| match WritingSystem::of(edge) {
                _ if next.is_ascii_digit() => true,
                // Words in these have no visible ends.
                WritingSystem::Hiragana | WritingSystem::Other => false,
                script => WritingSystem::of(next) == script || script == WritingSystem::Spaced && next == '_',
            })
        };
        let is_open = self.follows_neighbour(before) || !touches(word[0], before.chars().next_back());
        let is_closed = self.precedes_neighbour(after)
            || honorific_length(after) > 0
            || !touches(word[word.len() - 1], after.chars().next());
        spelling.is_whole && word == spelling.written && is_open && is_closed
    }

    /// Whether the candidate is the name, and not part of another word.
    fn is_name(&self, spelling: &Spelling, candidate: &Occurrence) -> bool {
        let Occurrence { word, after: rest, .. } = *candidate;
        let first = WritingSystem::of(word[0]);
        let last = WritingSystem::of(word[word.len() - 1]);
        let before = candidate.before.chars().next_back();
        let after = rest.chars().next();
        let has_honorific = honorific_length(rest) > 0;
        let is_addressed = has_honorific || before == Some('@');
        let joins = |script: WritingSystem, next: Option<char>, is_neighbour: bool| {
            next.filter(|&c| WritingSystem::of(c) == script).is_some_and(|c| match script {
                WritingSystem::Spaced => true,
                WritingSystem::Katakana => before != Some('@') || c != 'ー',
                WritingSystem::Kanji => word.len() == 1 && !is_addressed && !is_neighbour,
                WritingSystem::Hiragana => word.len() < 4 && !is_addressed && !PARTICLES.contains(c),
                WritingSystem::Other => false,
            })
        };
        let next_is_name = self
            .spellings
            .iter()
            .any(|next| rest.chars().take(next.written.len()).eq(next.written.iter().copied()));
        let is_closed = has_honorific || (next_is_name && last != WritingSystem::Spaced);
        // Three kana, spelt as the name is, are seldom the end of another word: やさしいあおい.
        let is_open = first == WritingSystem::Hiragana && word.len() > 2 && word == spelling.written;
        if (joins(first, before, self.follows_neighbour(candidate.before)) && !is_open)
            || (joins(last, after, self.precedes_neighbour(rest)) && !is_closed)
        {
            return false;
        }
        if word == spelling.written {
            return true;
        }
        // ミナと is not a spelling of ミナト.
        let has = |script| word.iter().any(|&c| c != 'ー' && WritingSystem::of(c) == script);
        let is_ordinary =
            ORDINARY_WORDS.iter().any(|plain| plain.chars().eq(spelling.folded.iter().copied()));
        if (has(WritingSystem::Hiragana) && has(WritingSystem::Katakana))
            || (is_ordinary && before != Some('@'))
        {
            return false;
        }
        // Two kana spell too many ordinary words: はる, あい.
        let is_short = first == WritingSystem::Hiragana && word.len() < 3;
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
fn honorific_length(after: &str) -> usize {
    let rest = after.trim_start_matches(' ');
    let spaces = after.len() - rest.len();
    // After a space, 君 is "you".
    let mut possible =
        HONORIFICS.iter().filter(|honorific| spaces == 0 || !["君", "どの"].contains(honorific));
    possible.find(|honorific| rest.starts_with(*honorific)).map_or(0, |honorific| spaces + honorific.len())
}

/// `Agent[01]` as `Agent01` or `Agent 1`; `山田 太郎` as `山田`, `太郎` or `山田太郎`.
fn short_forms(name: &str, is_common: fn(&str) -> bool) -> Vec<String> {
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
            .filter(|part| part.len() > 2 && !part.eq_ignore_ascii_case("the") && !is_common(part))
            .map(|part| part.to_string())
            .chain([parts.concat()])
            .collect(),
    }
}
