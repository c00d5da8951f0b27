//! Finds private text that a speech repeats word for word.

use crate::prose::sentences;
use crate::text::fold;
use crate::werewolf::view::Talk;

/// A run of this many bytes of letters does not come up again by chance: 15 in Japanese, 45 in English.
pub const OF_ANALYSIS: usize = 45;
/// Wolves agree on what to say, and then say much the same.
pub const OF_WHISPER: usize = 75;
/// A whole sentence counts from this share of a run.
const WHOLE_SENTENCE: f64 = 0.7;

fn letters(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

/// The sentences of `speech` that hold a run of `private` which nobody has said in `public`.
pub fn repeated<'a>(speech: &'a str, private: &str, public: &[Talk], run: usize) -> Vec<&'a str> {
    let private_letters = letters(private);
    if private_letters.is_empty() {
        return Vec::new();
    }
    let mut whole: Vec<String> = sentences(private).into_iter().map(letters).collect();
    whole.retain(|sentence| sentence.len() as f64 >= run as f64 * WHOLE_SENTENCE);
    let public =
        std::cell::LazyCell::new(|| public.iter().map(|talk| letters(&talk.text)).collect::<String>());
    let repeats = |sentence: &&str| {
        let said = letters(sentence);
        let runs = said.char_indices().filter(|(at, _)| at + run <= said.len());
        let runs = runs.map(|(at, _)| &said[at..said.ceil_char_boundary(at + run)]);
        let copied = runs.filter(|it| private_letters.contains(it));
        copied
            .chain(whole.iter().map(String::as_str).filter(|it| said.contains(it)))
            .any(|it| !public.contains(it))
    };
    sentences(speech).into_iter().filter(repeats).collect()
}
