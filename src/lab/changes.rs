//! What differs between two texts, line by line.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use itertools::Itertools;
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

/// `now` without the change from `before` to `after`. `None` if a later change touches the same lines.
pub fn reverted(now: &str, before: &str, after: &str) -> Option<String> {
    if now == after {
        return Some(before.to_owned());
    }
    let [now, before, after] = [now, before, after].map(|text| text.lines().join("\n") + "\n");
    let undoing = replacements(&after, &before);
    let later = replacements(&after, &now);
    // A line that is put back has no extent, so it must not meet the later change even at an end.
    let clashes = |(ours, theirs): (&Replacement, &Replacement)| match ours.0.is_empty() {
        true => theirs.0.start <= ours.0.start && ours.0.start <= theirs.0.end,
        false => theirs.0.start < ours.0.end && ours.0.start < theirs.0.end,
    };
    if undoing.iter().cartesian_product(&later).any(clashes) {
        return None;
    }
    let mut lines = after.split_inclusive('\n').map(str::to_owned).collect_vec();
    for (range, text) in undoing.into_iter().chain(later).sorted_by_key(|(it, _)| (it.start, it.end)).rev() {
        lines.splice(range, [text]);
    }
    Some(lines.concat())
}

/// Lines of one text, and what stands in their place in another.
type Replacement = (Range<usize>, String);

fn replacements(old: &str, new: &str) -> Vec<Replacement> {
    let input = InternedInput::new(old, new);
    let replacement = |hunk: Hunk| {
        let tokens = &input.after[hunk.after.start as usize..hunk.after.end as usize];
        let text = tokens.iter().map(|&token| input.interner[token]).collect();
        (hunk.before.start as usize..hunk.before.end as usize, text)
    };
    Diff::compute(Algorithm::Histogram, &input).hunks().map(replacement).collect()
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
