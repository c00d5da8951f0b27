//! Mends one value, by the kind that its key takes.

use super::{Field, Mender};
use crate::ime::{fold_syntax, is_space, space_after_colons};
use crate::strategy::keys::{Kind, Section};
use crate::strategy::node::{self, MAX_DEPTH, Node};
use crate::strategy::typed::lines::{TypedLine, split_comment};
use crate::text::number;

/// What YAML makes of a field's value as it stands.
pub(super) fn probe(inline: &str, body: &[TypedLine]) -> Option<Node> {
    let text: String = body.iter().map(|line| format!("\n  {}", line.text)).collect();
    node::parse(&format!("key: {inline}{text}"), 0, &[])
        .ok()
        .filter(|(_, findings)| findings.is_empty())?
        .0
        .map()?
        .get("key")
        .cloned()
}

/// A block header such as `|-`, in half-width, and any text that follows it.
fn block_header(inline: &str) -> Option<(String, &str)> {
    let rest = inline.strip_prefix(['|', '｜', '>', '＞'])?;
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit() || matches!(c, '-' | '+' | '－'));
    let text = after.trim_start_matches(is_space);
    if text.is_empty() || text.starts_with(['#', '＃']) {
        Some((fold_syntax(&inline[..inline.len() - after.len()]), ""))
    } else {
        inline.starts_with(['|', '｜']).then(|| ("|".to_owned(), rest.trim_start_matches(is_space)))
    }
}

impl Mender<'_> {
    pub(super) fn value(&mut self, field: Field) {
        let Field { inline, kind, .. } = field;
        let (first_word, rest) = inline.split_once(' ').unwrap_or((inline, ""));
        let is_paired = |sigil, other| self.is_linked(first_word, sigil, other);
        let has_body = field.body.iter().any(TypedLine::is_content);
        if is_paired('&', '*')
            || first_word.starts_with('&') && rest.is_empty() && has_body
            || first_word == "!!str"
        {
            self.value(Field {
                head: &format!("{} {first_word}", field.head),
                inline: rest.trim_start(),
                ..field
            });
        } else if is_paired('*', '&') {
            self.keep(field, inline);
        } else if let Some((header, text)) = block_header(inline) {
            self.block(field, &header, text);
        } else if inline.is_empty()
            || inline.starts_with(['#', '＃']) && (has_body || first_word.chars().count() == 1)
        {
            self.is_changed |= inline.starts_with('＃');
            self.nested(field);
        } else if kind.is_prose() {
            self.prose(field);
        } else if kind == Kind::Words {
            self.words(field);
        } else {
            self.word(field);
        }
    }

    /// Whether `word` is a YAML anchor (`&a`) or alias (`*a`): it starts with `sigil`, and the same name
    /// follows `other` somewhere in the file.
    pub(super) fn is_linked(&self, word: &str, sigil: char, other: char) -> bool {
        let name = word.strip_prefix(sigil).filter(|name| name.starts_with(char::is_alphanumeric));
        name.is_some_and(|name| !name.contains('*') && self.source.contains(&format!("{other}{name}")))
    }

    pub(super) fn keep(&mut self, field: Field, inline: &str) {
        self.emit(&field.line, field.depth, &format!("{} {inline}", field.head));
        self.copy(field.body, field.line.width(), field.depth + 1);
    }

    /// A value on the lines under its key.
    fn nested(&mut self, field: Field) {
        let Field { body, kind, depth, .. } = field;
        let Some(at) = body.iter().position(TypedLine::is_content) else { return self.keep(field, "") };
        let first = body[at];
        let is_list = first.item().is_some() && depth < MAX_DEPTH;
        let holds_maps = || {
            body.iter()
                .filter_map(TypedLine::item)
                .any(|item| TypedLine::new(0, item).entry().is_some_and(|entry| entry.is_yaml))
        };
        if self.is_map(kind, &first, body) {
            self.emit(&field.line, depth, field.head);
            self.map(body, kind, depth + 1);
        } else if !kind.is_prose() && !is_list {
            self.is_changed |= first.spaces() <= field.line.width();
            self.word(Field { inline: first.text, body: &body[at + 1..], ..field });
        } else if !kind.is_prose() || is_list && kind == Kind::Any && holds_maps() {
            self.keep(field, "");
        } else if is_list {
            self.emit(&field.line, depth, field.head);
            self.list(body, if kind == Kind::Any { kind } else { Kind::Text }, depth + 1);
        } else {
            self.prose(Field { inline: "", ..field });
        }
    }

    /// The words are the author's own, so nothing in them is folded.
    fn words(&mut self, field: Field) {
        if probe(field.inline, field.body).is_some_and(|node| node.map().is_none()) {
            self.keep(field, field.inline);
        } else {
            self.literal(field, field.inline);
        }
    }

    /// A name, a number or an expression: all syntax, so all of it is folded.
    fn word(&mut self, field: Field) {
        let typed = field.inline;
        let folded = fold_syntax(typed);
        let mut meant =
            if folded.starts_with(['"', '\'']) { folded.trim() } else { split_comment(&folded).0 }.to_owned();
        let is_flow = meant.starts_with(['{', '[']) && !meant.starts_with("{{");
        if is_flow {
            meant = space_after_colons(&meant);
        }
        // In the author's own data, only what turns out to be a number or a structure was syntax.
        if field.kind == Kind::Data
            && !is_flow
            && !meant.starts_with('"')
            && number(meant.trim_start_matches('-')).is_none()
        {
            meant = typed.to_owned();
        }
        let is_expression =
            matches!(field.kind, Kind::Expression | Kind::Places | Kind::Section(Section::Condition))
                && !is_flow;
        if is_expression && probe(&meant, field.body).is_none_or(|node| node.text().is_none()) {
            return self.literal(field, &meant);
        }
        if meant != typed
            && typed.split(" #").next().is_some_and(|value| value.trim_end_matches([' ', '\t']) != meant)
        {
            self.note(&field.line, tr!("read the value as `{meant}`.", "値を「{meant}」として読みました。"));
        }
        self.keep(field, &meant);
    }

    /// Writes the value out as a `|` block, which YAML takes letter for letter.
    pub(super) fn literal(&mut self, field: Field, inline: &str) {
        let culprit =
            field.body.iter().find(|line| inline.is_empty() && !line.text.is_empty()).unwrap_or(&field.line);
        let message = tr!(
            "kept this as text, letter for letter. YAML needs `|` after the colon for that, with the text on the next line.",
            "書かれたとおりの文章として読みました。正式には、コロンのあとに「|」を書き、次の行に文章を書きます。"
        );
        self.note(culprit, message);
        self.write_block(field, "|-", inline, None);
    }

    fn block(&mut self, field: Field, header: &str, text: &str) {
        let after = field.inline.strip_prefix(header);
        if !text.is_empty()
            || after.is_none_or(|after| {
                !after.is_empty() && !after.trim_start_matches([' ', '\t']).starts_with('#')
            })
        {
            self.note(
                &field.line,
                tr!(
                    "read as `{header}`, the start of lines of text.",
                    "複数行の文章を始める半角の「{header}」として読みました。"
                ),
            );
        }
        let stated =
            header.chars().find_map(|c| c.to_digit(10)).map(|digit| field.line.width() + digit as usize);
        let first = field.body.iter().find(|line| !line.text.is_empty() && line.width() > field.line.width());
        let column = stated.or(first.map(TypedLine::spaces)).unwrap_or(0);
        // A comment that stands further out than the text, and after it, is no part of it.
        let is_inside =
            |line: &TypedLine| line.is_content() || first.is_some_and(|first| line.width() >= first.width());
        let end = field.body.iter().rposition(is_inside).map_or(0, |last| last + 1);
        let is_misplaced =
            |line: &&TypedLine| !line.text.is_empty() && line.spaces() < column.max(field.line.width() + 1);
        let misplaced: Vec<&TypedLine> = field.body[..end].iter().filter(is_misplaced).collect();
        misplaced.iter().for_each(|line| self.note_indent(line));
        let header = header.replace(|c: char| c.is_ascii_digit(), "");
        self.write_block(
            Field { body: &field.body[..end], ..field },
            &header,
            text,
            misplaced.is_empty().then_some(column),
        );
    }

    fn write_block(&mut self, field: Field, header: &str, inline: &str, column: Option<usize>) {
        let widths = field.body.iter().filter(|line| !line.text.is_empty()).map(TypedLine::width);
        let column =
            column.or(widths.filter(|&width| width > field.line.width()).min()).unwrap_or(field.line.width());
        self.emit(&field.line, field.depth, &format!("{} {header}2", field.head));
        if !inline.is_empty() {
            self.emit(&field.line, field.depth + 1, inline);
        }
        for line in field.body {
            self.emit(line, field.depth + 1, &line.outdented(column));
        }
    }
}

impl Kind {
    fn is_prose(self) -> bool {
        let takes_text = |section| {
            matches!(
                section,
                Section::Role | Section::Tool | Section::Case | Section::Layout | Section::Prompt
            )
        };
        matches!(self, Kind::Text | Kind::Label | Kind::Steps | Kind::Any)
            || matches!(self, Kind::Section(section) if takes_text(section))
    }
}
