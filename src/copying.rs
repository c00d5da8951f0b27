//! Finds what two texts share word for word, whatever their width, case and punctuation.

use crate::prose::sentences;
use crate::text::fold;

/// How many bytes of letters are too many to be shared by chance. A Japanese letter takes three.
#[derive(Clone, Copy)]
pub struct CopyLength {
    /// For any run of letters.
    pub run: usize,
    /// For a whole sentence.
    pub sentence: usize,
}

/// A text, ready to be compared.
pub struct Wording {
    letters: String,
    long_sentences: Vec<String>,
    length: CopyLength,
}

/// A text less its width, case, spaces and punctuation.
pub fn letters(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}

impl Wording {
    pub fn new(text: &str, length: CopyLength) -> Wording {
        let mut long_sentences: Vec<String> = sentences(text).into_iter().map(letters).collect();
        long_sentences.retain(|sentence| sentence.len() >= length.sentence);
        Wording { letters: letters(text), long_sentences, length }
    }

    /// The runs and the whole sentences of this text that stand in `other`, which is given as its [`letters`].
    pub fn found_in<'a>(&'a self, other: &'a str) -> impl Iterator<Item = &'a str> {
        let runs = runs(other, self.length.run).filter(|run| self.letters.contains(run));
        runs.chain(self.long_sentences.iter().map(String::as_str).filter(|it| other.contains(it)))
    }
}

/// How much of `text` stands in `other`, from 0 to 1, in any order and whatever small words were changed. Both are
/// given as their [`letters`].
pub fn share_found(text: &str, other: &str) -> f64 {
    // Two Japanese letters, or six of the alphabet.
    const PIECE_BYTES: usize = 6;
    let found = runs(text, PIECE_BYTES).filter(|piece| other.contains(piece)).count();
    found as f64 / runs(text, PIECE_BYTES).count().max(1) as f64
}

fn runs(letters: &str, bytes: usize) -> impl Iterator<Item = &str> {
    let starts = letters.char_indices().map(|(at, _)| at).filter(move |at| at + bytes <= letters.len());
    starts.map(move |at| &letters[at..letters.ceil_char_boundary(at + bytes)])
}
