//! Full-width characters in the syntax of a template. Prose and string literals are never touched.

use crate::ime::{fold_syntax, half_width, literal_len};
use crate::problem::Finding;

/// The length of the two characters at the start of `text`, if they are `pair` in either width.
fn pair_len(text: &str, pair: [char; 2]) -> Option<usize> {
    let mut chars = text.chars();
    let (first, second) = (chars.next()?, chars.next()?);
    ([half_width(first), half_width(second)] == pair).then(|| first.len_utf8() + second.len_utf8())
}

/// The length of the tag at the start of `text`, if it is closed.
fn tag_len(text: &str) -> Option<usize> {
    let kinds = [(['{', '{'], ['}', '}']), (['{', '%'], ['%', '}'])];
    let (mut at, close) = kinds.iter().find_map(|&(open, close)| Some((pair_len(text, open)?, close)))?;
    let (mut depth, longest) = (0, 4000);
    while let Some(c) = text[at..].chars().next().filter(|_| at < longest) {
        if let Some(len) = pair_len(&text[at..], close).filter(|_| depth <= 0) {
            return Some(at + len);
        }
        depth += i32::from(half_width(c) == '{') - i32::from(half_width(c) == '}');
        at += literal_len(&text[at..text.floor_char_boundary(at + longest)]).unwrap_or(c.len_utf8());
    }
    None
}

/// A template with its tags in half-width, and a note for each that was not.
pub fn mend_tags(template: &str) -> (String, Vec<Finding>) {
    let (mut mended, mut notes, mut rest, mut is_raw, mut line) =
        (String::new(), Vec::new(), template, false, 1);
    while let Some(start) = rest.find(['{', '｛']) {
        mended += &rest[..start];
        line += rest[..start].matches('\n').count();
        rest = &rest[start..];
        let comment =
            (rest.starts_with("{#") && !is_raw).then(|| rest.find("#}").map_or(rest.len(), |end| end + 2));
        let tag = tag_len(rest).filter(|_| comment.is_none());
        let word = tag.map(|len| fold_syntax(&rest[..len]).replace(['{', '}', '-', '+', ' '], ""));
        let tag = tag.filter(|_| !is_raw || word.as_deref() == Some("%endraw%"));
        let (typed, after) = rest.split_at(tag.or(comment).unwrap_or(rest.ceil_char_boundary(1)));
        let meant = if tag.is_some() { fold_syntax(typed) } else { typed.to_owned() };
        if tag.is_some() {
            is_raw = word.as_deref() == Some("%raw%");
        }
        if meant != typed {
            let message =
                tr!("read `{typed}` as `{meant}`.", "「{typed}」を半角の「{meant}」として読みました。");
            notes.push(Finding::note(line, message).about(typed));
        }
        line += typed.matches('\n').count();
        mended += &meant;
        rest = after;
    }
    (mended + rest, notes)
}
