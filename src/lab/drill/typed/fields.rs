//! The lines of a scene file, sorted under their keys.
//!
//! It looks like YAML, but talk is full of colons and quotation marks, and is typed in Notepad. So a known key at the
//! start of a line opens a field, and whatever follows belongs to it as it stands.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::lang::{self, Lang};
use crate::text::{fold, nearest, regex};

pub const VERSION: &str = "1";

/// One item of a list. A quotation is kept whole, whatever commas it holds.
static ITEM: LazyLock<Regex> = LazyLock::new(|| regex(r#"(?:「.*?」|『.*?』|".*?"|[^,、，。])+"#));

/// A line's number, and what is wrong there.
#[derive(Debug)]
pub struct LineError(pub usize, pub String);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SceneKey {
    Role,
    Name,
    Day,
    Players,
    Tool,
    Talk,
    Allies,
    Exiled,
    Attacked,
    Results,
    Expect,
    Call,
    Version,
}

const KEYS: [(SceneKey, [&str; 2]); 13] = [
    (SceneKey::Role, ["role", "役職"]),
    (SceneKey::Name, ["name", "名前"]),
    (SceneKey::Day, ["day", "日"]),
    (SceneKey::Players, ["players", "人数"]),
    (SceneKey::Tool, ["tool", "場面"]),
    (SceneKey::Talk, ["talk", "会話"]),
    (SceneKey::Allies, ["allies", "仲間"]),
    (SceneKey::Exiled, ["exiled", "追放"]),
    (SceneKey::Attacked, ["attacked", "襲撃"]),
    (SceneKey::Results, ["results", "結果"]),
    (SceneKey::Expect, ["expect", "期待"]),
    (SceneKey::Call, ["call", "呼び出し"]),
    (SceneKey::Version, ["version", "版"]),
];

impl SceneKey {
    pub fn label(self) -> &'static str {
        KEYS[self as usize].1[usize::from(lang::current() == Lang::Ja)]
    }
}

/// The fields of one scene, each as its lines and their numbers.
pub struct Fields<'t> {
    pub line: usize,
    lines: BTreeMap<SceneKey, Vec<(usize, &'t str)>>,
}

impl<'t> Fields<'t> {
    /// A line of `---` starts another scene.
    pub fn read(text: &'t str) -> Result<Vec<Fields<'t>>, LineError> {
        let mut scenes: Vec<Fields> = Vec::new();
        // The key being read, and how deep it stands.
        let mut open: Option<(SceneKey, usize)> = None;
        for (number, line) in (1..).zip(text.lines()) {
            let typed = line.trim();
            if typed.is_empty() || typed.starts_with(['#', '＃']) || typed.starts_with("```") {
                continue;
            }
            if fold(typed) == "---" {
                open = None;
                continue;
            }
            let depth = line.len() - line.trim_start().len();
            let (head, value) = typed
                .split_once([':', '：'])
                .map_or((String::new(), typed), |(head, value)| (fold(head.trim()), value));
            let key =
                KEYS.iter().find(|(_, spellings)| spellings.contains(&head.as_str())).map(|(key, _)| *key);
            let (key, value) = match (key, open) {
                // Under the talk it may be part of a speech or the seat's own results, and `staging` asks which.
                (Some(SceneKey::Results), Some((SceneKey::Talk, key_depth))) if depth > key_depth => {
                    (SceneKey::Talk, typed)
                }
                (Some(key), _) => {
                    if open.is_none() {
                        scenes.push(Fields { line: number, lines: BTreeMap::new() });
                    }
                    if scenes.last().is_some_and(|scene| scene.lines.contains_key(&key)) {
                        return Err(LineError(
                            number,
                            tr!(
                                "`{head}` is given twice. Put a line of --- between two scenes",
                                "「{head}」が2回書かれています。場面と場面の間には --- の行を入れてください"
                            ),
                        ));
                    }
                    open = Some((key, depth));
                    (key, value.trim().trim_start_matches(['|', '｜', '>']))
                }
                (None, Some((key, key_depth))) if depth > key_depth || head.is_empty() => (key, typed),
                // Talk need not be indented, as long as none of it is.
                (None, Some((SceneKey::Talk, _)))
                    if scenes.last().is_some_and(|scene| !scene.has_indented_talk(text)) =>
                {
                    (SceneKey::Talk, typed)
                }
                (None, _) => {
                    return Err(LineError(number, unknown_key(if head.is_empty() { typed } else { &head })));
                }
            };
            let value = value.trim().trim_start_matches(['-', '・', '－']).trim();
            if let Some(scene) = scenes.last_mut() {
                // An empty field gets its entry too, so that a repeat of its key is noticed.
                let lines = scene.lines.entry(key).or_default();
                if !value.is_empty() {
                    lines.push((number, value));
                }
            }
        }
        for scene in &scenes {
            scene.parsed(SceneKey::Version, |version| {
                let newer = tr!(
                    "this scene was written by a newer jinro",
                    "この場面は、新しい版の jinro で作られたものです"
                );
                if version == VERSION { Ok(()) } else { Err(newer) }
            })?;
        }
        Ok(scenes)
    }

    fn has_indented_talk(&self, text: &str) -> bool {
        let first = self.lines(SceneKey::Talk).first().and_then(|(number, _)| text.lines().nth(number - 1));
        first.is_some_and(|line| line.starts_with(char::is_whitespace))
    }

    pub fn lines(&self, key: SceneKey) -> &[(usize, &'t str)] {
        self.lines.get(&key).map_or(&[], Vec::as_slice)
    }

    /// A list, typed on one line or on many.
    pub fn items(&self, key: SceneKey) -> Vec<(usize, String)> {
        let items = self.lines(key).iter().flat_map(|&(number, line)| {
            let line = unquoted(without_comment(line).trim_matches(['[', ']', '［', '］']));
            ITEM.find_iter(line).map(move |item| (number, unquoted(item.as_str().trim()).to_owned()))
        });
        items.filter(|(_, item)| !item.is_empty()).collect()
    }

    pub fn parsed<T>(
        &self,
        key: SceneKey,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, LineError> {
        match *self.lines(key) {
            [] => Ok(None),
            [(number, value)] => {
                let value = if key == SceneKey::Call { value } else { unquoted(without_comment(value)) };
                parse(value).map(Some).map_err(|message| LineError(number, message))
            }
            [_, (number, value), ..] => Err(LineError(number, unknown_key(value))),
        }
    }
}

fn without_comment(value: &str) -> &str {
    value.split(" #").next().unwrap_or(value).trim()
}

fn unquoted(value: &str) -> &str {
    let inside =
        |quote| value.strip_prefix(quote)?.strip_suffix(quote).filter(|inside| !inside.contains(quote));
    inside('"').or_else(|| inside('\'')).unwrap_or(value)
}

fn unknown_key(typed: &str) -> String {
    let typed = crate::text::excerpt(typed, 40);
    let all: Vec<&str> = KEYS[..=SceneKey::Expect as usize].iter().map(|(key, _)| key.label()).collect();
    let near = nearest(&typed, KEYS.iter().flat_map(|(_, spellings)| *spellings));
    let advice = near.map_or_else(|| all.join(", "), str::to_owned);
    tr!(
        "`{typed}` is not a key of a scene. Use: {advice}",
        "「{typed}」は場面の項目ではありません。使えるのは: {advice}"
    )
}
