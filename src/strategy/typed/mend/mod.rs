//! Rewrites a typed strategy as the YAML that it was meant to be.
//!
//! The pass walks the lines knowing what kind of value each key takes, since only that tells a
//! full-width colon after a key from one in a sentence. A file that needs no mending is left alone.

mod prose;
mod values;

use super::conditions::Conditions;
use super::lines::{KeyLine, TypedLine};
use crate::game::Vocabulary;
use crate::problem::Finding;
use crate::strategy::keys::{self, Kind, Section};
use crate::strategy::node::MAX_DEPTH;
use crate::text::nearest;

pub struct Mended {
    pub yaml: String,
    /// For each line of `yaml`, the typed line that it came from.
    pub origins: Vec<usize>,
    pub findings: Vec<Finding>,
}

pub fn mend(source: &str, vocabulary: &Vocabulary) -> Mended {
    let mut mender = Mender {
        vocabulary,
        conditions: Conditions::new(vocabulary),
        source,
        output: Vec::new(),
        findings: Vec::new(),
        is_changed: false,
    };
    let mut lines: Vec<TypedLine> =
        (1..).zip(source.lines()).map(|(number, line)| TypedLine::new(number, line)).collect();
    mender.remove_frame(&mut lines);
    match lines.iter().find(|line| line.is_content()) {
        Some(first) if first.text.starts_with('{') && !first.text.starts_with("{{") => {
            mender.copy(&lines, 0, 0)
        }
        _ => mender.map(&lines, Kind::Section(Section::Root), 0),
    }
    let Mender { output, findings, is_changed, .. } = mender;
    if !is_changed {
        return Mended { yaml: source.to_owned(), origins: (1..=lines.len()).collect(), findings };
    }
    let yaml = output.iter().map(|(_, line)| format!("{line}\n")).collect();
    Mended { yaml, origins: output.into_iter().map(|(origin, _)| origin).collect(), findings }
}

struct Mender<'a> {
    vocabulary: &'a Vocabulary,
    conditions: Conditions,
    source: &'a str,
    output: Vec<(usize, String)>,
    findings: Vec<Finding>,
    is_changed: bool,
}

/// A key or a list item, with all that belongs to it.
#[derive(Clone, Copy)]
struct Field<'a> {
    line: TypedLine<'a>,
    /// `key:` or `-`, as it is written out.
    head: &'a str,
    inline: &'a str,
    body: &'a [TypedLine<'a>],
    kind: Kind,
    depth: usize,
}

impl Mender<'_> {
    fn emit(&mut self, line: &TypedLine, depth: usize, text: &str) {
        self.output.push((line.number, format!("{}{text}", "  ".repeat(depth))));
    }

    fn report(&mut self, finding: Finding) {
        self.is_changed = true;
        self.findings.push(finding);
    }

    fn note(&mut self, line: &TypedLine, message: String) {
        self.report(Finding::note(line.number, message));
    }

    fn note_indent(&mut self, line: &TypedLine) {
        self.note(
            line,
            tr!(
                "read the indent as half-width spaces, lined up with the others.",
                "字下げを半角スペースにそろえて読みました。"
            ),
        );
    }

    /// Blanks a pasted code fence, and YAML's document markers.
    fn remove_frame(&mut self, lines: &mut [TypedLine]) {
        let content: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].is_content()).collect();
        for (place, &at) in content.iter().enumerate() {
            let line = lines[at];
            let is_fence = ["```", "~~~", "｀｀｀"].iter().any(|fence| line.text.starts_with(fence));
            let is_marker = line.text.starts_with("%YAML") || matches!(line.text.trim_end(), "---" | "...");
            if line.indent.is_empty() && (is_fence || is_marker) || is_fence && place == 0 {
                let is_between = place > 0 && place + 1 < content.len() && !self.source.starts_with("%YAML");
                if is_fence || is_between {
                    self.note(
                        &line,
                        tr!(
                            "skipped this fence or ruled line.",
                            "コードの囲みや区切りの線を読み飛ばしました。"
                        ),
                    );
                }
                lines[at].text = "";
            }
        }
    }

    /// Writes lines out as they are, but for their indents, of which `columns` are dropped.
    fn copy(&mut self, lines: &[TypedLine], columns: usize, depth: usize) {
        for line in lines {
            if line.is_content() && line.spaces() < line.indent.len() {
                self.note_indent(line);
            }
            self.emit(
                line,
                depth,
                &format!("{}{}", " ".repeat(line.width().saturating_sub(columns)), line.text),
            );
        }
    }

    fn kind_of(&self, parent: Kind, entry: &KeyLine) -> Option<Kind> {
        keys::child(parent, entry.name(), self.vocabulary)
    }

    /// Whether the line starts with one of the fixed keys of `parent`.
    fn has_known_key(&self, parent: Kind, line: &TypedLine) -> bool {
        matches!(parent, Kind::Section(_))
            && line.entry().is_some_and(|entry| self.kind_of(parent, &entry).is_some())
    }

    /// Whether the lines under a key that takes either text or a map are a map.
    fn is_map(&self, kind: Kind, first: &TypedLine, body: &[TypedLine]) -> bool {
        let Some(entry) = first.entry() else { return false };
        match kind {
            Kind::Section(section) if section.takes_conditions() && self.lists_cases(kind, first, body) => {
                true
            }
            Kind::Section(section) => {
                let is_slip = entry.key.is_ascii()
                    && nearest(entry.name(), section.keys().iter().map(|key| key.name)).is_some();
                entry.is_yaml || is_slip || self.has_known_key(kind, first)
            }
            Kind::Named(_) | Kind::Data => true,
            Kind::Any => entry.is_yaml,
            Kind::Places => !entry.name().contains('.'),
            _ => false,
        }
    }

    /// A sentence may open with a condition and a colon, so it takes a key on every line to make a map.
    fn lists_cases(&self, kind: Kind, first: &TypedLine, body: &[TypedLine]) -> bool {
        body.iter().filter(|line| line.is_content() && line.width() <= first.width()).all(|line| {
            self.has_known_key(kind, line)
                || line.entry().is_some_and(|it| self.conditions.is_condition(it.name()))
        })
    }

    fn map(&mut self, mut lines: &[TypedLine], kind: Kind, depth: usize) {
        let column = lines.iter().find(|line| line.is_content()).map_or(0, TypedLine::width);
        while let Some((line, rest)) = lines.split_first() {
            lines = rest;
            if !line.is_content() {
                if line.text.starts_with('＃') || line.spaces() < line.indent.len() {
                    self.is_changed = true;
                }
                continue;
            }
            let entry = if depth < MAX_DEPTH { line.entry() } else { None };
            let child = entry.as_ref().and_then(|entry| self.kind_of(kind, entry)).unwrap_or(match kind {
                Kind::Section(section) if section.takes_conditions() => Kind::Section(Section::Case),
                _ => Kind::Any,
            });
            let inline = entry.as_ref().map_or("", |entry| entry.value);
            let (body, rest) = rest.split_at(self.body_len(line, inline, rest, kind, child));
            lines = rest;
            let Some(entry) = entry else {
                // YAML allows odder keys than `entry` does, and the author's own maps may have them.
                if matches!(kind, Kind::Section(_)) || !line.text.contains(':') || depth >= MAX_DEPTH {
                    self.report(Finding::error(line.number, stray_line()));
                } else {
                    self.emit(line, depth, line.text);
                    self.copy(body, line.width(), depth);
                }
                continue;
            };
            if line.width() != column || line.spaces() < line.indent.len() {
                self.note_indent(line);
            }
            let head = format!("{}:", entry.key);
            if !entry.is_clean {
                self.note(
                    line,
                    tr!(
                        "read as `{head} `, with a half-width colon and space.",
                        "「{head} 」（半角のコロンと半角スペース）として読みました。"
                    ),
                );
            }
            self.value(Field { line: *line, head: &head, inline, body, kind: child, depth });
        }
    }

    /// How many of the lines after a key belong to its value.
    fn body_len(&self, key: &TypedLine, inline: &str, rest: &[TypedLine], parent: Kind, kind: Kind) -> usize {
        let is_open = super::lines::split_comment(inline).0.is_empty() || inline.starts_with(['&', '＃']);
        let is_bracketed = inline.starts_with(['{', '[', '｛', '［']);
        let is_block = inline.starts_with(['|', '｜', '>', '＞', '"', '\''])
            || is_bracketed && !inline.starts_with("{{");
        let belongs = |line: &TypedLine| {
            if line.width() > key.width() {
                // After a finished value, a key that is indented too far is still the next key.
                let is_next_key = !is_open && !is_block && self.has_known_key(parent, line);
                let is_prose =
                    line.entry().is_some_and(|entry| !entry.is_yaml) && line.spaces() > key.width();
                !is_next_key || is_prose || self.has_known_key(kind, line)
            } else {
                is_open
                    && line.width() == key.width()
                    && (line.item().is_some() || line.text.starts_with('・'))
                    || is_bracketed && line.text.starts_with(['}', ']'])
            }
        };
        let end = rest.iter().position(|line| line.is_content() && !belongs(line)).unwrap_or(rest.len());
        rest[..end]
            .iter()
            .rposition(|line| line.is_content() || line.is_comment() && line.width() > key.width())
            .map_or(0, |last| last + 1)
    }

    fn list(&mut self, mut lines: &[TypedLine], kind: Kind, depth: usize) {
        while let Some((line, rest)) = lines.split_first() {
            let belongs =
                |next: &TypedLine| next.text.is_empty() || next.width() > line.width() && line.is_content();
            let (body, rest) = rest.split_at(rest.iter().take_while(|next| belongs(next)).count());
            lines = rest;
            if line.is_content() {
                if line.spaces() < line.indent.len() || !line.text.starts_with("- ") && line.text != "-" {
                    self.note_indent(line);
                }
                let inline = line.item().unwrap_or(line.text);
                self.value(Field { line: *line, head: "-", inline, body, kind, depth });
            }
        }
    }
}

fn stray_line() -> String {
    tr!(
        "this line belongs to no key. Write `key: text`; to go on from the line above, indent it by two spaces; for a comment, start it with #.",
        "この行がどの項目のものか分かりません。「項目: 文章」の形にしてください。上の行の続きなら行頭に半角スペースを2つ、メモなら # を付けます。"
    )
}
