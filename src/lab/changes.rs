//! What differs between two texts, line by line.

use imara_diff::{Algorithm, Diff, InternedInput};
use serde::Serialize;

use crate::text::excerpt;

/// A line's sign (`-`, `+` or a space), and its text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct DiffLine(pub char, pub String);

pub fn diff(old: &str, new: &str) -> Vec<DiffLine> {
    let input = InternedInput::new(old, new);
    let diff = Diff::compute(Algorithm::Histogram, &input);
    let mut lines = Vec::new();
    let mut add = |sign, tokens: &[_]| {
        let texts = tokens.iter().map(|&token| input.interner[token].trim_end_matches('\n'));
        lines.extend(texts.map(|text| DiffLine(sign, text.to_owned())));
    };
    let mut done = 0;
    for hunk in diff.hunks() {
        add(' ', &input.before[done..hunk.before.start as usize]);
        done = hunk.before.end as usize;
        add('-', &input.before[hunk.before.start as usize..done]);
        add('+', &input.after[hunk.after.start as usize..hunk.after.end as usize]);
    }
    add(' ', &input.before[done..]);
    lines
}

/// The first line that was added, or else removed, to tell one version from the next.
pub fn gist(old: &str, new: &str) -> String {
    let lines = diff(old, new);
    let first = |sign| lines.iter().find(|line| line.0 == sign && !line.1.trim().is_empty());
    first('+')
        .or(first('-'))
        .map(|DiffLine(sign, text)| excerpt(&format!("{sign} {}", text.trim()), 60))
        .unwrap_or_default()
}

/// Whether two texts differ only in comments and blank lines.
pub fn is_same(old: &str, new: &str) -> bool {
    diff(&format!("{old}\n"), &format!("{new}\n"))
        .iter()
        .all(|DiffLine(sign, text)| *sign == ' ' || text.trim().is_empty() || text.starts_with('#'))
}
