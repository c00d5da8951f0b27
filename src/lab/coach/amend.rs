//! Makes one edit in a strategy's text as it was typed, so that its comments and its order stay.
//!
//! An edit is tried in each way that it could be typed, and the text is read back. It counts as made only
//! if the one passage has changed as asked, and nothing else at all.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::authoring::{Outline, PlanText};
use crate::game::{Game, Vocabulary};
use crate::lang::Lang;
use crate::strategy::keys;
use crate::strategy::typed::{TypedLine, split_comment};
use crate::text::{fold, regex, squeeze};
use crate::werewolf::Werewolf;

const STEP: &str = "  ";

/// Replaces `old` wherever it stands, or with no `old`, adds `new` at the place that the rest names.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(default, deny_unknown_fields)]
pub struct CoachEdit {
    pub role: String,
    pub tool: String,
    pub condition: String,
    pub old: String,
    pub new: String,
    pub reason: String,
}

struct TypedFile<'a> {
    text: &'a str,
    lines: Vec<TypedLine<'a>>,
    texts: Vec<PlanText>,
    vocabulary: Vocabulary,
    language: Lang,
}

/// The text with the edit made, or why it cannot be.
pub fn amend(text: &str, edit: &CoachEdit, language: Lang) -> Result<String, String> {
    let vocabulary = Werewolf.vocabulary();
    let outline = Outline::new(text, &vocabulary);
    let lines = text.lines().zip(1..).map(|(line, number)| TypedLine::new(number, line)).collect();
    let file = TypedFile { text, lines, texts: outline.texts(), vocabulary, language };
    let condition = outline.wording_of(&edit.condition).unwrap_or(edit.condition.clone());
    let place = file.place_of(&CoachEdit { condition, ..edit.clone() })?;
    if file.has_had(edit, &place) {
        return Err(tr!("that edit is already in the file", "その提案は、すでにファイルに入っています"));
    }
    let (attempts, expected) =
        if edit.old.is_empty() { file.adding(place) } else { file.replacing(edit, &place)? };
    let is_as_asked = |attempt: &String| {
        let after = Outline::new(attempt, &file.vocabulary);
        after.frame() == outline.frame() && fingerprint(&after.texts()) == fingerprint(&expected)
    };
    attempts.into_iter().find(is_as_asked).ok_or_else(|| {
        tr!(
            "it cannot be made without changing something else in the file",
            "ファイルのほかの部分を変えずには書き込めません"
        )
    })
}

/// The sorted characters under each role, tool and condition. It compares texts however they are laid out.
fn fingerprint(texts: &[PlanText]) -> Vec<String> {
    let by_place =
        texts.iter().into_group_map_by(|it| format!("{:?} {:?} {:?}", it.audience, it.tool, it.conditions));
    let letters = |texts: Vec<&PlanText>| {
        texts
            .iter()
            .flat_map(|it| it.text.chars())
            .filter(|c| !c.is_whitespace() && *c != '・')
            .sorted()
            .collect::<String>()
    };
    let fingerprints = by_place.into_iter().map(|(place, texts)| (place, letters(texts)));
    fingerprints
        .filter(|(_, letters)| !letters.is_empty())
        .map(|(place, letters)| place + &letters)
        .sorted()
        .collect()
}

/// What marks a line as an item of a list.
fn bullet(line: &TypedLine) -> Option<&'static str> {
    line.item()
        .map(|_| "- ")
        .filter(|it| line.text.starts_with(it))
        .or(line.text.starts_with('・').then_some("・"))
}

fn is_same_place(a: &PlanText, b: &PlanText) -> bool {
    (a.audience, &a.tool, &a.conditions) == (b.audience, &b.tool, &b.conditions)
}

impl TypedFile<'_> {
    fn place_of(&self, edit: &CoachEdit) -> Result<PlanText, String> {
        let unknown = |name: &str| {
            tr!(
                "`{name}` is no role, tool or condition",
                "「{name}」は、役職、場面、条件のどれでもありません"
            )
        };
        let given = |name: &str| Some(name.trim().to_owned()).filter(|it| !it.is_empty());
        let audience = given(&edit.role)
            .map(|role| keys::audience(&self.vocabulary, &role).ok_or_else(|| unknown(&role)));
        let tool =
            given(&edit.tool).map(|tool| keys::tool(&self.vocabulary, &tool).ok_or_else(|| unknown(&tool)));
        let conditions = Vec::from_iter(given(&edit.condition));
        let is_key = |it: &&String| {
            keys::child(keys::Kind::Section(keys::Section::Root), it, &self.vocabulary).is_some()
                || keys::Section::Tool.key(it).is_some()
        };
        if let Some(key) = conditions.iter().find(is_key) {
            return Err(unknown(key));
        }
        let audience = audience.transpose()?.map(|it| it.spellings);
        let tool = tool.transpose()?.map(str::to_owned);
        Ok(PlanText { audience, tool, conditions, text: edit.new.clone(), line: 0 })
    }

    /// To make it again would double its words.
    fn has_had(&self, edit: &CoachEdit, place: &PlanText) -> bool {
        let mut holders = self.texts.iter().filter(|it| !edit.new.is_empty() && it.text.contains(&edit.new));
        if edit.old.is_empty() {
            return holders.any(|it| is_same_place(it, place));
        }
        let has_old_words = self.texts.iter().any(|it| it.text.contains(&edit.old));
        holders.next().is_some() && (edit.new.contains(&edit.old) || !has_old_words)
    }

    /// The candidate files to try, and the texts that the right one reads back as. `adding` gives the same.
    fn replacing(&self, edit: &CoachEdit, place: &PlanText) -> Result<(Vec<String>, Vec<PlanText>), String> {
        let holders = self.texts.iter().positions(|it| it.text.contains(&edit.old));
        let nearness =
            |at: &usize| (self.texts[*at].audience != place.audience, self.texts[*at].tool != place.tool);
        let at = holders.min_by_key(nearness).ok_or_else(|| {
            tr!(
                "the words to change are in no policy, prompt or condition of this file",
                "直すという文が、このファイルの方針、指示、条件の中にありません"
            )
        })?;
        let mut expected = self.texts.clone();
        expected[at].text = expected[at].text.replacen(&edit.old, &edit.new, 1);
        let tag = regex(r"(?s)\{[{%#].*?[}%#]\}");
        let tags = |text: &str| tag.find_iter(text).map(|it| it.as_str().to_owned()).collect_vec();
        if tags(&expected[at].text) != tags(&self.texts[at].text) {
            return Err(tr!("it changes Jinja", "Jinja の部分を変えようとしています"));
        }
        let attempts = self.text.match_indices(&edit.old).flat_map(|(start, old)| {
            let made = self.splice(start..start + old.len(), &edit.new);
            let line = self.text[..start].matches('\n').count();
            // A line that is left with no words goes too.
            let without_line = made
                .split_inclusive('\n')
                .enumerate()
                .filter(|(at, _)| *at != line)
                .map(|(_, it)| it)
                .collect();
            let has_comment = !split_comment(self.lines[line].text).1.is_empty();
            if edit.new.is_empty() && !has_comment { vec![without_line, made] } else { vec![made] }
        });
        Ok((attempts.collect(), expected))
    }

    fn adding(&self, added: PlanText) -> (Vec<String>, Vec<PlanText>) {
        let own = self.texts.iter().rfind(|it| is_same_place(it, &added));
        let appended = own.and_then(|own| self.appended(own, &added.text));
        let nested = self.nested(&added);
        // After a Jinja tag, a sentence would run on from whatever the tag prints.
        let attempts = if own.is_some_and(|it| it.text.ends_with('}')) {
            [nested, appended]
        } else {
            [appended, nested]
        };
        (attempts.into_iter().flatten().collect(), self.texts.iter().cloned().chain([added]).collect())
    }

    fn splice(&self, range: Range<usize>, with: &str) -> String {
        [&self.text[..range.start], with, &self.text[range.end..]].concat()
    }

    /// The sentence after the last words of a text that the file already has.
    fn appended(&self, own: &PlanText, sentence: &str) -> Option<String> {
        let last = own.text.lines().last()?.trim();
        let entry = own.line.checked_sub(1)?;
        let (at, line) = self
            .lines
            .iter()
            .enumerate()
            .take(self.end_of(entry))
            .skip(entry)
            .rfind(|(_, it)| it.text.contains(last))?;
        if at > entry && line.item().unwrap_or(line.text).trim_end() == last {
            let bullet = bullet(line).unwrap_or_default();
            return Some(self.with_lines(at + 1..at + 1, vec![format!("{}{bullet}{sentence}", line.indent)]));
        }
        let end = line.text.rfind(last)? + last.len();
        let gap = if last.ends_with(['。', '！', '？']) { "" } else { " " };
        Some(self.with_lines(
            at..at + 1,
            vec![[line.indent, &line.text[..end], gap, sentence, &line.text[end..]].concat()],
        ))
    }

    /// The sentence under keys of its own, inside the deepest section that the file already has.
    fn nested(&self, added: &PlanText) -> Option<String> {
        let in_language = |ja: &str, en: &str| (if self.language == Lang::Ja { ja } else { en }).to_owned();
        let tool = added.tool.as_ref().and_then(|tool| keys::spelt_as(&self.vocabulary.tools, tool));
        // A role's spellings start with the Japanese one, and a tool's with the English one.
        let role_key = added.audience.map(|it| in_language(it[0], it[1]));
        let tool_key = tool.map(|it| in_language(it[1], it[0]));
        let mut path = role_key.into_iter().chain(tool_key).chain(added.conditions.clone()).peekable();
        let mut section = None;
        let mut body = 0..self.lines.len();
        while let Some(at) = path.peek().and_then(|key| self.child(body.clone(), key)) {
            section = Some(at);
            body = at + 1..self.end_of(at);
            path.next();
        }
        let mut keys = path.collect_vec();
        // A bare text would replace what is inherited.
        if added.conditions.is_empty() || keys.is_empty() {
            keys.push(in_language("追加", "add"));
        }
        let typed = |indent: &str| {
            let lines =
                keys.iter().enumerate().map(|(depth, key)| format!("{indent}{}{key}:", STEP.repeat(depth)));
            let value = if added.text.contains([':', '#', '"', '\'', '[', '{']) {
                serde_json::json!(added.text).to_string()
            } else {
                added.text.clone()
            };
            format!("{} {value}", lines.collect_vec().join("\n"))
        };
        let Some(at) = section else { return Some(self.with_lines(body.end..body.end, vec![typed("")])) };
        let head = self.lines[at];
        let entry = self.lines[at].entry()?;
        let first = self.lines[body.clone()].iter().find(|it| it.is_content());
        let inner = format!("{}{STEP}", head.indent);
        if split_comment(entry.value).0.is_empty()
            && first.is_none_or(|it| it.entry().is_some() && bullet(it).is_none())
        {
            let indent = first.map_or(&*inner, |it| it.indent);
            return Some(self.with_lines(body.end..body.end, vec![typed(indent)]));
        }
        // Plain text becomes the section's main text, so that more can stand beside it.
        let is_tool = keys::tool(&self.vocabulary, entry.name()).is_some();
        let main = if is_tool { in_language("指示", "prompt") } else { in_language("方針", "policy") };
        let opening = [
            format!("{}{}:", head.indent, entry.key),
            format!("{inner}{main}: {}", entry.value).trim_end().to_owned(),
        ];
        let moved = self.lines[body.clone()].iter().map(|it| {
            let indent = if it.width() > head.width() { it.indent } else { &inner };
            format!("{indent}{STEP}{}", it.text).trim_end().to_owned()
        });
        Some(self.with_lines(at..body.end, opening.into_iter().chain(moved).chain([typed(&inner)]).collect()))
    }

    /// The line of the entry, directly within `body`, whose key means the same as `key`.
    fn child(&self, body: Range<usize>, key: &str) -> Option<usize> {
        let meaning = |name: &str| {
            let audience = keys::audience(&self.vocabulary, name).map(|it| it.spellings[0]);
            audience
                .or(keys::tool(&self.vocabulary, name))
                .map_or_else(|| squeeze(&fold(name)), str::to_owned)
        };
        let width = self.lines[body.clone()].iter().find(|it| it.is_content())?.width();
        body.into_iter().find(|at| {
            let line = self.lines[*at];
            line.is_content()
                && line.width() == width
                && line.entry().is_some_and(|it| meaning(it.name()) == meaning(key))
        })
    }

    /// Just past the last line that belongs to the entry at line `at`.
    fn end_of(&self, at: usize) -> usize {
        let below = self.lines.iter().enumerate().skip(at + 1).filter(|(_, it)| it.is_content());
        // A list need not be indented.
        let width = self.lines[at].width();
        let belongs =
            |line: &TypedLine| line.width() > width || line.width() == width && bullet(line).is_some();
        below.take_while(|(_, it)| belongs(it)).last().map_or(at, |(last, _)| last) + 1
    }

    fn with_lines(&self, range: Range<usize>, new: Vec<String>) -> String {
        let mut lines = self.text.lines().map(str::to_owned).collect_vec();
        lines.splice(range, new);
        lines.join("\n") + "\n"
    }
}
