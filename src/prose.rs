//! Sentences and quotations, in Japanese and English.

use std::ops::Range;

use crate::text::is_unprintable;

const QUOTES: [(char, char); 4] = [('「', '」'), ('"', '"'), ('“', '”'), ('『', '』')];
const CLOSERS: [char; 8] = ['」', '』', '）', ')', '"', '”', '’', '】'];

/// The outermost quotations that are closed, with their quotation marks, in order.
pub fn quotations(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    let mut open: Vec<(usize, char)> = Vec::new();
    for (at, c) in text.char_indices() {
        if let Some((start, _)) = open.pop_if(|(_, closer)| *closer == c) {
            found.truncate(found.partition_point(|earlier| earlier.start < start));
            found.push(start..at + c.len_utf8());
        } else if let Some(&(_, closer)) = QUOTES.iter().find(|(opener, _)| *opener == c) {
            open.push((at, closer));
        } else if c == '\n' {
            // A `"` may open or close, so one that is left open ends with its line.
            open.pop_if(|(_, closer)| *closer == '"');
        }
    }
    found
}

/// `text` with nothing between its quotation marks, and every byte where it was.
pub fn blank_quotations(text: &str) -> String {
    let mut blanked = text.to_owned();
    for range in quotations(text) {
        let mark = text[range.start..].chars().next().map_or(0, char::len_utf8);
        let inside = range.start + mark..range.end - mark;
        blanked.replace_range(inside.clone(), &"_".repeat(inside.len()));
    }
    blanked
}

/// What is inside, when the whole text is one quotation.
pub fn unquote(text: &str) -> &str {
    let mut inside = text.chars();
    inside.next();
    inside.next_back();
    if quotations(text).first() == Some(&(0..text.len())) { inside.as_str().trim() } else { text }
}

fn ends_sentence(c: char, after: &str) -> bool {
    matches!(c, '。' | '！' | '？' | '!' | '?' | '．' | '\n')
        || c == '.' && after.trim_start_matches(CLOSERS).chars().next().is_none_or(char::is_whitespace)
}

/// Each sentence with its closing mark. Together they are the whole text.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        if ends_sentence(c, &text[end..]) || end == text.len() {
            sentences.push(&text[start..end]);
            start = end;
        }
    }
    sentences
}

/// The end of the last sentence that is whole within the first `within` bytes.
pub fn sentence_end(text: &str, within: usize) -> Option<usize> {
    let ends =
        text[..within].char_indices().rev().find(|&(at, c)| ends_sentence(c, &text[at + c.len_utf8()..]));
    let after = &text[ends.map(|(at, c)| at + c.len_utf8())?..within];
    Some(within - after.trim_start_matches(CLOSERS).len())
}

/// `text` within `limit` UTF-16 units, which is how JavaScript and Java count, cut at a sentence end.
pub fn fit(text: &str, limit: usize) -> String {
    let clean: String =
        text.trim().chars().filter(|&c| matches!(c, '\n' | '\t') || !is_unprintable(c)).collect();
    let mut units = 0;
    let over = clean.char_indices().find(|(_, c)| {
        units += c.len_utf16();
        units > limit
    });
    let end = over.map_or(clean.len(), |(room, _)| {
        let pause = || clean[..room].rfind(['、', ',', '，', ' ']).filter(|&pause| pause > room / 2);
        sentence_end(&clean, room).or_else(pause).unwrap_or(room)
    });
    clean[..end].trim().to_owned()
}
