//! Mends a value that is text for the model.

use super::values::probe;
use super::{Field, Mender};
use crate::ime::is_space;
use crate::problem::Finding;
use crate::strategy::keys::Kind;
use crate::strategy::node::Data;
use crate::strategy::typed::lines::{TypedLine, split_comment};

impl Mender<'_> {
    /// Keeps the value as typed if YAML would read all of it as meant, and otherwise makes it a `|` block.
    pub(super) fn prose(&mut self, field: Field) {
        let Field { inline, body, kind, .. } = field;
        if let Some(line) = body
            .iter()
            .find(|line| self.has_known_key(kind, line) && line.entry().is_some_and(|entry| entry.is_yaml))
        {
            let key = if let Kind::Section(section) = kind { section.shorthand() } else { None }
                .unwrap_or_default();
            let is_flow = probe(inline, body).is_some_and(|node| node.map().is_some());
            if !is_flow {
                let message = tr!(
                    "text and keys are mixed here. Put the text above on a line of its own, as `{key}: …`, in line with this one.",
                    "文章と項目が混ざっています。上の文章を「{key}: …」という行にして、この行と字下げをそろえてください。"
                );
                self.report(Finding::error(line.number, message));
                return self.literal(field, inline);
            }
        }
        let texts =
            || [inline].into_iter().chain(body.iter().map(|line| line.text)).filter(|text| !text.is_empty());
        let first = texts().find(|text| !text.starts_with("# ")).unwrap_or_default();
        let is_indented = body.iter().all(|line| !line.is_content() || line.spaces() > field.line.width());
        let is_quoted = first.starts_with(['"', '\'']);
        let is_as_meant = match probe(inline, body).map(|node| node.data) {
            Some(Data::Map(entries)) => {
                first.starts_with('{') && entries.values().any(|node| !matches!(node.data, Data::Empty))
            }
            Some(Data::List(items)) => {
                let has_quotes = first.trim_start_matches(['[', ' ']).starts_with(['"', '\'']);
                first.starts_with('[')
                    && (has_quotes || kind == Kind::Any || items.len() != 1 && !loses_text(first))
            }
            Some(Data::Scalar { .. }) if is_quoted => true,
            Some(Data::Scalar { .. } | Data::Null) => {
                !first.starts_with(['&', '!'])
                    && is_indented
                    && !texts().any(loses_text)
                    && (texts().count() == 1 || !texts().any(is_bullet))
            }
            Some(Data::Empty) => false,
            // An alias needs the whole file, and a plainly broken quote or map is for the parser to name.
            None => {
                first.starts_with(['[', '{'])
                    && first.split([' ', ',', '[', ']', '}']).any(|word| self.is_linked(word, '*', '&'))
                    || first.starts_with('"') && first.contains('\\') && split_comment(first).0.ends_with('"')
                    || first.starts_with('{') && self.has_known_key(kind, &TypedLine::new(0, &first[1..]))
            }
        };
        if let Some(map) = self.full_width_map(field) {
            self.note(&field.line, tr!("read the value as `{map}`.", "値を「{map}」として読みました。"));
            return self.keep(field, &map);
        }
        if !is_as_meant {
            self.refuse_non_prose(field, &texts().collect::<String>());
            return self.literal(field, inline);
        }
        if !is_quoted && !first.starts_with(['{', '[']) && !matches!(kind, Kind::Label | Kind::Any) {
            self.warn_of_comments(field);
        }
        self.keep(field, inline);
    }

    /// Reports what looks more like a file cut short, or a key out of line, than like text.
    fn refuse_non_prose(&mut self, field: Field, text: &str) {
        let pairs = [('[', "]］】"), ('{', "}｝"), ('"', "\"”“＂"), ('\'', "'’‘＇")];
        let unclosed = pairs.into_iter().find(|&(open, closers)| {
            text.strip_prefix(open).is_some_and(|rest| !rest.contains(|c| closers.contains(c)))
        });
        // The template's own error is the better one for a tag.
        if let Some((open, _)) = unclosed
            && !text.starts_with("{{")
            && !text.starts_with("{%")
        {
            let message = tr!(
                "this `{open}` is never closed. Close it or remove it. If it is part of the text, put `|` after the colon and the text on the next line.",
                "「{open}」が閉じていません。閉じるか、消してください。文章の一部なら、コロンのあとに「|」を書き、次の行に文章を書きます。"
            );
            self.report(Finding::error(field.line.number, message));
        }
        let key = field
            .body
            .iter()
            .find(|line| line.is_content() && line.entry().is_some_and(|entry| entry.is_yaml));
        if let Some(line) = key
            && field.kind == Kind::Label
        {
            let message = tr!(
                "this looks like a key, but the key above takes only text. Remove the indent, or put `|` after the colon above.",
                "項目のように見えますが、上の項目には文章しか書けません。字下げを消すか、上の行のコロンのあとに「|」を書いてください。"
            );
            self.report(Finding::error(line.number, message));
        }
    }

    /// `｛prompt：…｝` with its outer braces and the colons after its keys in half-width.
    fn full_width_map(&self, field: Field) -> Option<String> {
        let inside = field.inline.strip_prefix(['{', '｛'])?.strip_suffix(['}', '｝'])?;
        let mut parts: Vec<String> = Vec::new();
        for part in inside.split_inclusive([',', '，', '、']) {
            let line = TypedLine::new(0, part);
            if let Some(entry) = line.entry()
                && self.has_known_key(field.kind, &line)
            {
                parts.push(format!("{}: {}", entry.key, entry.value));
            } else {
                *parts.last_mut()? += part;
            }
        }
        let parts: Vec<&str> = parts.iter().map(|part| part.trim_end_matches([',', '，', '、'])).collect();
        let map = format!("{{{}}}", parts.join(", "));
        let keys =
            |text| probe(text, &[]).and_then(|node| Some(node.map()?.keys().cloned().collect::<Vec<_>>()));
        let typed = keys(field.inline).unwrap_or_default();
        let is_fine = !typed.is_empty()
            && typed.iter().all(|key| !key.contains([':', '：']))
            && typed.len() >= parts.len();
        (!is_fine && keys(&map).is_some()).then_some(map)
    }

    /// ` # …` after prose is a comment to YAML, and may or may not be one to the author.
    fn warn_of_comments(&mut self, field: Field) {
        let lines = [(field.line.number, field.inline)]
            .into_iter()
            .chain(field.body.iter().map(|line| (line.number, line.text)));
        for (number, comment) in lines
            .map(|(number, text)| (number, split_comment(text).1))
            .filter(|(_, comment)| !comment.is_empty())
        {
            let message = tr!(
                "`{comment}` is a comment, and is not sent. To send it, put `|` after the colon and the text on the next line.",
                "「{comment}」はコメントなので送られません。文章に含めるには、コロンのあとに「|」を書き、次の行に文章を書いてください。"
            );
            self.findings.push(Finding::warning(number, message));
        }
    }
}

/// `#1` and `## Heading` are text. Only `# ` is how people start a comment.
fn loses_text(line: &str) -> bool {
    let comment = split_comment(line).1;
    !comment.is_empty() && comment != "#" && !comment[1..].starts_with(is_space)
}

fn is_bullet(line: &str) -> bool {
    let after_number = line.trim_start_matches(char::is_numeric);
    line.starts_with(['・', '･', '●', '■', '◆', '※', '-', '*', '－', '【', '＃', '①', '②'])
        || after_number.len() < line.len() && after_number.starts_with(['.', '．', ')', '）'])
}
