//! Finds private text that a speech repeats word for word.

use std::cell::LazyCell;

use crate::copying::{CopyLength, Wording, letters};
use crate::prose::sentences;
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
