//! One file's tree in its one long form: aliases resolved, shorthand written out, kinds checked.
//!
//! Afterwards tools are under `tools`, and roles under `roles`, each with `policy` and `tools`.

mod cases;

use indexmap::IndexMap;

use super::keys::{self, Key, Kind, Section};
use super::node::{Data, Node, given_twice};
use super::passage::{Expanded, PassageKind, Place, TypedPassage};
use super::typed::Conditions;
use crate::game::Vocabulary;
use crate::lang::Lang;
use crate::model::OFFERED_MODEL;
use crate::problem::Finding;
use crate::text::{fold, number, squeeze, suggestion};

pub struct Expander<'a> {
    vocabulary: &'a Vocabulary,
    language: Lang,
    /// The tools that this file and its parents declare.
    tools: &'a [String],
    conditions: &'a Conditions,
    place: Place,
    written: Vec<TypedPassage>,
    findings: Vec<Finding>,
}

/// A typed key and its value, as they go into the tree.
struct TreeEntry {
    /// The map that it goes under, such as `tools`. `None` for its section's own.
    group: Option<&'static str>,
    name: String,
    value: Node,
}

pub fn expand(
    root: &Node,
    vocabulary: &Vocabulary,
    language: Lang,
    tools: &[String],
    conditions: &Conditions,
) -> (Expanded, Vec<Finding>) {
    let mut expander = Expander {
        vocabulary,
        language,
        tools,
        conditions,
        place: Place::default(),
        written: Vec::new(),
        findings: Vec::new(),
    };
    let mut tree = expander.value(root, Kind::Section(Section::Root), "").unwrap_or_default();
    expander.spread_groups(&mut tree);
    (Expanded { tree, passages: expander.written }, expander.findings)
}

impl Expander<'_> {
    fn refuse(&mut self, node: &Node, message: String) -> Option<Node> {
        self.findings.push(Finding::error(node.line, message));
        None
    }

    fn value(&mut self, node: &Node, kind: Kind, key: &str) -> Option<Node> {
        match (kind, &node.data) {
            (Kind::Section(Section::Role | Section::Tool), Data::Null) => {
                self.write(key, node.clone(), PassageKind::Replaces);
                Some(node.clone())
            }
            (_, Data::Null) | (Kind::Any | Kind::Data, _) => Some(node.clone()),
            (_, Data::Empty) => {
                let message = tr!(
                    "`{key}` is empty, so it changes nothing. Write its value after the colon, or indented below.",
                    "「{key}」が空なので、何も変わりません。内容はコロンのあとか、次の行に字下げして書いてください。"
                );
                self.findings.push(Finding::warning(node.line, message));
                None
            }
            (Kind::Section(section), Data::Map(entries)) => Some(node.with(self.section(section, entries))),
            (Kind::Section(section), _) if section != Section::Root => {
                let short = section.shorthand()?;
                let value = self.value(node, section.key(short)?.kind, key)?;
                if section.takes_conditions() {
                    self.write_main(&value);
                }
                let mut entries = IndexMap::from([(short.to_owned(), value)]);
                if section == Section::Layout {
                    entries.insert("system".to_owned(), node.with(Data::Null));
                }
                Some(node.with(Data::Map(entries)))
            }
            (Kind::Named(&each), Data::Map(entries)) => {
                let expand = |(name, node): (&String, _)| {
                    let tool = if each == Kind::Section(Section::Tool) { self.tool(name) } else { None };
                    Some((name.clone(), self.within(|place| place.tool = tool, |this| this.value(node, each, name))?))
                };
                Some(node.with(Data::Map(entries.iter().filter_map(expand).collect())))
            }
            (Kind::Section(_) | Kind::Named(_), _) => {
                self.refuse(node, tr!("lines of `key: value` are expected here.", "ここには「項目: 内容」の形の行を書いてください。"))
            }
            (Kind::Places, Data::List(places)) => {
                Some(node.with(Data::List(places.iter().filter_map(|place| self.value(place, kind, key)).collect())))
            }
            (Kind::Places, Data::Map(_)) => self.value(node, Kind::Named(&Kind::Places), key),
            (Kind::Steps, Data::List(steps)) => {
                Some(node.with(Data::List(steps.iter().filter_map(|step| self.value(step, Kind::Text, key)).collect())))
            }
            (Kind::Steps, _) => Some(node.with(Data::List(vec![self.value(node, Kind::Text, key)?]))),
            (Kind::Words, Data::List(items)) => {
                let items: Vec<Node> = items.iter().filter_map(|item| self.value(item, Kind::Label, key)).collect();
                Some(node.with_text(items.iter().filter_map(Node::text).collect::<Vec<_>>().join("\n")))
            }
            (Kind::Text | Kind::Label, Data::List(items)) => {
                let lines: Vec<Node> = items.iter().filter_map(|item| self.value(item, Kind::Text, key)).collect();
                let message = tr!("read the list under `{key}` as lines of text.", "「{key}」の箇条書きを、1項目1行の文章として読みました。");
                self.findings.push(Finding::note(node.line, message));
                Some(node.with_text(lines.iter().filter_map(Node::text).map(str::trim_end).collect::<Vec<_>>().join("\n")))
            }
            (Kind::Text | Kind::Label | Kind::Words | Kind::Expression | Kind::Places, Data::Scalar { .. }) => Some(node.clone()),
            (_, Data::Scalar { text, .. }) => self.word(node, text.trim(), kind, key),
            _ => self.refuse(
                node,
                tr!(
                    "`{key}` takes one value, not a map or a list. For text, write `{key}: |` and the text indented below.",
                    "「{key}」には値を一つだけ書きます。文章なら「{key}: |」として、次の行に字下げして書いてください。"
                ),
            ),
        }
    }

    fn word(&mut self, node: &Node, text: &str, kind: Kind, key: &str) -> Option<Node> {
        let message = match kind {
            Kind::Number => match number(fold(text).trim_end_matches(['s', '秒', '日', '文', '字'])) {
                Some(value) if value > 0.0 || key == "remember_days" => {
                    return Some(node.with_text(value.to_string()));
                }
                _ => {
                    tr!("`{key}` must be a number above 0.", "「{key}」には 0 より大きい数を書いてください。")
                }
            },
            Kind::Choice(choices) if !choices.contains(&fold(text).as_str()) => {
                tr!(
                    "`{key}` must be one of: {}.",
                    "「{key}」には次のどれかを書いてください: {}",
                    choices.join(", ")
                )
            }
            Kind::Choice(_) => return Some(node.with_text(fold(text))),
            _ if key == "endpoint"
                && !text.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c)) =>
            {
                tr!(
                    "`endpoint` is a short name such as groq. Its URL goes in `.env`, as GROQ_BASE_URL.",
                    "endpoint には groq のような短い名前を書きます。URL は .env に GROQ_BASE_URL=… と書いてください。"
                )
            }
            _ if key != "extends" && !text.chars().all(|c| c.is_ascii_graphic()) => tr!(
                "`{key}` must be a name in ASCII with no spaces, such as {OFFERED_MODEL}.",
                "「{key}」には {OFFERED_MODEL} のように、空白を含まない半角英数字の名前を書いてください。"
            ),
            _ => return Some(node.with_text(text.to_owned())),
        };
        self.refuse(node, message)
    }

    fn section(&mut self, section: Section, entries: &IndexMap<String, Node>) -> Data {
        let mut expanded = Node { data: Data::Map(IndexMap::new()), ..Node::default() };
        for (typed, node) in entries {
            let Some(TreeEntry { group, name, value }) = self.entry(section, typed, node) else { continue };
            match value.map() {
                Some(tools) if group.is_none() && name == "tools" => {
                    for (tool, value) in tools {
                        let name = keys::tool(self.vocabulary, tool).unwrap_or(tool);
                        self.put(&mut expanded, Some("tools"), name, value.clone());
                    }
                }
                _ if group.is_none() && name == "replace" => {
                    self.put(&mut expanded, None, "prompt", value.clone());
                    self.put(&mut expanded, None, &name, value);
                }
                _ => self.put(&mut expanded, group, &name, value),
            }
        }
        expanded.data
    }

    /// `None` for a key that is refused, or whose text is kept as a passage and not in the tree.
    fn entry(&mut self, section: Section, typed: &str, node: &Node) -> Option<TreeEntry> {
        // `allow` is newer than strategies that declare a tool of that name, and the author's name wins.
        let is_own_tool =
            |key: &&Key| key.name == "allow" && section != Section::Tool && self.tool(typed).is_some();
        if let Some(key) = section.key(typed).filter(|key| !is_own_tool(key)) {
            self.note_spelling(node, typed, key.name, key.aliases.contains(&typed));
            if key.name == "allow" {
                self.allow(typed, node);
                return None;
            }
            if key.name == "add" {
                self.passage(typed, node, PassageKind::Adds);
                return None;
            }
            let value = self.value(node, key.kind, typed)?;
            if section.takes_conditions() && matches!(key.name, "policy" | "prompt" | "replace") {
                self.write_main(&value);
            }
            Some(TreeEntry { group: None, name: key.name.to_owned(), value })
        } else if matches!(section, Section::Root | Section::Role)
            && let Some(tool) = self.tool(typed)
        {
            self.note_spelling(node, typed, &tool, self.vocabulary.tools.concat().contains(&typed));
            let read = |this: &mut Self| this.value(node, Kind::Section(Section::Tool), typed);
            let value = self.within(|place| place.tool = Some(tool.clone()), read)?;
            Some(TreeEntry { group: Some("tools"), name: tool, value })
        } else if section == Section::Root
            && let Some(audience) = self.audience(typed)
        {
            let spellings = audience.spellings;
            let name = keys::role_name(audience.spellings, self.language);
            let is_role = self.vocabulary.roles.contains(&spellings);
            self.note_spelling(node, typed, name, spellings[0] == typed || !is_role && spellings[1] == typed);
            let read = |this: &mut Self| this.value(node, Kind::Section(Section::Role), typed);
            let value = self.within(|place| place.audience = Some(spellings), read)?;
            let group = if is_role { "roles" } else { "groups" };
            Some(TreeEntry { group: Some(group), name: name.to_owned(), value })
        } else if section.takes_conditions() && self.condition(typed, node) {
            None
        } else {
            self.refuse(node, self.unknown_key(section, typed));
            None
        }
    }

    fn note_spelling(&mut self, node: &Node, typed: &str, name: &str, is_proper: bool) {
        if typed != name && !is_proper {
            let message = tr!("read `{typed}` as `{name}`.", "「{typed}」を「{name}」として読みました。");
            self.findings.push(Finding::note(node.line, message));
        }
    }

    fn unknown_key(&self, section: Section, typed: &str) -> String {
        let own = || {
            section.keys().iter().flat_map(|key| [key.name].into_iter().chain(key.aliases.iter().copied()))
        };
        let mut known: Vec<&str> = own().collect();
        if matches!(section, Section::Root | Section::Role | Section::Case) {
            known.extend(self.tools.iter().map(String::as_str).chain(self.vocabulary.tools.concat()));
        }
        if matches!(section, Section::Root | Section::Case) {
            known.extend(self.vocabulary.roles.concat());
            known.extend(self.vocabulary.groups.iter().flat_map(|group| group.spellings));
        }
        let mut near = suggestion(typed, known);
        let squeezed = squeeze(typed);
        if near.is_empty()
            && section.takes_conditions()
            && let Some(condition) = self.conditions.near(typed).map(|it| it.wording)
        {
            near = tr!(
                " Did you mean `{condition}`? If not, word it another way.",
                "「{condition}」ですか？違うなら、別の言い方にしてください。"
            );
        }
        let hint = if ["key", "url", "token"].iter().any(|word| squeezed.ends_with(word)) {
            tr!(
                " Keys and URLs go in `.env`, never in a strategy.",
                "キーと URL は作戦ファイルではなく .env に書きます。"
            )
        } else if section != Section::Root
            && keys::child(Kind::Section(Section::Root), typed, self.vocabulary).is_some()
        {
            tr!(
                " It belongs at the top level: remove its indent. If it is text, put `|` after the colon above.",
                "いちばん外側の項目なので、字下げを消してください。文章の一部なら、上の行のコロンのあとに「|」を書きます。"
            )
        } else if section == Section::Case && Section::Tool.key(typed).is_some() {
            tr!(" Only text can depend on a condition.", "条件の下に書けるのは文章だけです。")
        } else if section == Section::Root && Section::Tool.key(typed).is_some() {
            tr!(" It belongs under a tool: indent it there.", "ツールの下に字下げして書く項目です。")
        } else if !near.is_empty() {
            near
        } else if section == Section::Model {
            tr!(" Settings for the API go under `options:`.", "API に渡す値は options: の下に書きます。")
        } else {
            let keys = own().collect::<Vec<_>>().join(", ");
            let as_condition = if section.takes_conditions() {
                tr!(
                    " If it is a condition, start it with `if` or `when`.",
                    "条件なら「〜たら」「〜のとき」の形にしてください。"
                )
            } else {
                String::new()
            };
            as_condition
                + &tr!(
                    " If it is text, put `|` after the colon above and indent it. Keys here include {keys}.",
                    "文章の一部なら、上の行のコロンのあとに「|」を書き、この行を字下げしてください。ここに書ける項目は {keys} などです。"
                )
        };
        tr!("there is no key `{typed}` here.{hint}", "「{typed}」という項目はここにはありません。{hint}")
    }

    fn put(&mut self, into: &mut Node, group: Option<&str>, name: &str, value: Node) {
        let Some(entries) = into.map_mut() else { return };
        match (group, entries.get_mut(group.unwrap_or(name))) {
            (Some(group), _) => {
                let group =
                    entries.entry(group.to_owned()).or_insert_with(|| value.with(Data::Map(IndexMap::new())));
                // A tool may be declared under `tools` and given its prompt at the top level.
                match (group.map_mut().and_then(|group| group.get_mut(name)), value.map()) {
                    (Some(first), Some(more))
                        if first
                            .map()
                            .is_some_and(|first| more.keys().all(|key| !first.contains_key(key))) =>
                    {
                        first.map_mut().into_iter().for_each(|first| first.extend(more.clone()));
                    }
                    _ => self.put(group, None, name, value),
                }
            }
            (None, Some(first)) => self.findings.push(given_twice(name, first.line, value.line)),
            (None, None) => drop(entries.insert(name.to_owned(), value)),
        }
    }
}
