//! Full-width characters in the syntax of a template. Prose and string literals are never touched.

use crate::ime::{fold_syntax, half_width, literal_len};
use crate::problem::Finding;

const MAX_TAG_BYTES: usize = 4000;

/// The length of the two characters at the start of `text`, if they are `pair` in either width.
fn pair_len(text: &str, pair: [char; 2]) -> Option<usize> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let second = chars.next()?;
    ([half_width(first), half_width(second)] == pair).then(|| first.len_utf8() + second.len_utf8())
}

/// The length of the tag at the start of `text`, if it is closed.
fn tag_len(text: &str) -> Option<usize> {
    let kinds = [(['{', '{'], ['}', '}']), (['{', '%'], ['%', '}'])];
    let (mut at, close) = kinds.iter().find_map(|&(open, close)| Some((pair_len(text, open)?, close)))?;
    let mut depth = 0;
    while at < MAX_TAG_BYTES
        && let Some(c) = text[at..].chars().next()
    {
        if depth <= 0
            && let Some(len) = pair_len(&text[at..], close)
        {
            return Some(at + len);
        }
        depth += i32::from(half_width(c) == '{') - i32::from(half_width(c) == '}');
        at += literal_len(&text[at..text.floor_char_boundary(at + MAX_TAG_BYTES)]).unwrap_or(c.len_utf8());
    }
    None
}

/// A template with its tags in half-width, and a note for each that was not.
pub fn mend_tags(template: &str) -> (String, Vec<Finding>) {
    let mut mended = String::new();
    let mut notes = Vec::new();
    let mut rest = template;
    let mut is_raw = false;
    let mut line = 1;
    while let Some(start) = rest.find(['{', '｛']) {
        mended += &rest[..start];
        line += rest[..start].matches('\n').count();
        rest = &rest[start..];
        // Anything but a tag is copied as it is: a whole comment, or else this one brace.
        let mut len = rest.ceil_char_boundary(1);
        let mut folded_tag = None;
        if rest.starts_with("{#") && !is_raw {
            len = rest.find("#}").map_or(rest.len(), |end| end + 2);
        } else if let Some(end) = tag_len(rest) {
            let folded = fold_syntax(&rest[..end]);
            let word = folded.replace(['{', '}', '-', '+', ' '], "");
            if !is_raw || word == "%endraw%" {
                is_raw = word == "%raw%";
                len = end;
                folded_tag = Some(folded);
            }
        }
        let (typed, after) = rest.split_at(len);
        if let Some(meant) = &folded_tag
            && meant != typed
        {
            let message =
                tr!("read `{typed}` as `{meant}`.", "「{typed}」を半角の「{meant}」として読みました。");
            notes.push(Finding::note(line, message).about(typed));
        }
        line += typed.matches('\n').count();
        mended += folded_tag.as_deref().unwrap_or(typed);
        rest = after;
    }
    (mended + rest, notes)
}
