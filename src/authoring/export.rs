//! A strategy and its local parents, written as one file.

use serde_json::{Map, Value};

use crate::files::Files;
use crate::game::{Game, Vocabulary};
use crate::lang::Lang;
use crate::strategy::chain::Chain;
use crate::strategy::keys::{self, Section};
use crate::strategy::merge::overlay_expanded;
use crate::strategy::node::{Data, Node};
use crate::strategy::passage::{Expanded, PassageKind, TypedPassage};
use crate::strategy::{Origin, expand_chain};

/// For a strategy that loads. One with no local parent is given as it is, comments and all.
pub fn export(origin: &Origin, game: &dyn Game, files: &mut Files) -> String {
    let vocabulary = &game.vocabulary();
    let (mut layers, language) = Chain { game, vocabulary, files, secrets: &[] }.read(origin);
    let local = layers.iter().take_while(|layer| layer.origin.path().is_some()).count();
    if local <= 1 {
        return layers.swap_remove(0).text;
    }
    let expanded = expand_chain(&mut layers, vocabulary, language);
    let mut merged = Expanded::default();
    expanded[..local].iter().rev().for_each(|file| overlay_expanded(&mut merged, file));

    let mut root = Map::new();
    let eldest = layers[..local].iter().rposition(|layer| !layer.is_reader).unwrap_or_default();
    if let Some(parent) = expanded[eldest].tree.get("extends") {
        root.insert("extends".to_owned(), long_form(parent));
    }
    let writer = YamlWriter { vocabulary, language };
    for (key, node) in merged.tree.map().into_iter().flatten().filter(|(key, _)| *key != "extends") {
        match key.as_str() {
            "roles" | "tools" => root.extend(node.map().into_iter().flatten().map(|it| writer.section(it))),
            _ => drop(root.insert(writer.key(Section::Root, key), long_form(node))),
        }
    }
    merged.passages.iter().for_each(|written| writer.insert(&mut root, written));
    // A tool of the author's own has to be declared.
    let is_own = |tool: &&String| keys::tool(vocabulary, tool).is_none();
    let own = merged
        .tree
        .get("tools")
        .and_then(Node::map)
        .into_iter()
        .flat_map(|tools| tools.keys())
        .filter(is_own);
    let declared: Map<_, _> = own.filter_map(|tool| root.shift_remove_entry(tool)).collect();
    root.insert("tools".to_owned(), declared.into());
    root.retain(|key, value| {
        key == "vars" || shorten(value, keys::child(ROOT, key, vocabulary).is_none_or(takes_text))
    });
    serde_yaml::to_string(&root).unwrap_or_default()
}

const ROOT: keys::Kind = keys::Kind::Section(Section::Root);

fn takes_text(kind: keys::Kind) -> bool {
    matches!(kind, keys::Kind::Section(section) if section.takes_conditions())
}

struct YamlWriter<'a> {
    vocabulary: &'a Vocabulary,
    language: Lang,
}

impl YamlWriter<'_> {
    fn key(&self, section: Section, name: &str) -> String {
        let alias = section.key(name).and_then(|key| key.aliases.first().copied());
        match alias {
            Some(japanese) if self.language == Lang::Ja => japanese.to_owned(),
            _ => name.to_owned(),
        }
    }

    fn tool(&self, name: &str) -> String {
        match keys::spelt_as(&self.vocabulary.tools, name) {
            Some(&[.., japanese]) if self.language == Lang::Ja => japanese.to_owned(),
            _ => name.to_owned(),
        }
    }

    /// A role or a tool.
    fn section(&self, (name, node): (&String, &Node)) -> (String, Value) {
        let Some(entries) = node.map() else { return (self.tool(name), Value::Null) };
        let mut fields = Map::new();
        for (key, value) in entries {
            let is_meant = node.get("replace").map(|it| it.file) == node.get("prompt").map(|it| it.file);
            match key.as_str() {
                "tools" => fields.extend(value.map().into_iter().flatten().map(|it| self.section(it))),
                "replace" => {}
                "prompt" if is_meant && value.data != Data::Null => {
                    drop(fields.insert(self.key(Section::Tool, "replace"), long_form(value)))
                }
                _ => drop(fields.insert(self.key(Section::Case, key), long_form(value))),
            }
        }
        (self.tool(name), fields.into())
    }

    fn insert(&self, root: &mut Map<String, Value>, TypedPassage { place, node, kind }: &TypedPassage) {
        let audience = place.audience.map(|spellings| keys::role_name(spellings, self.language).to_owned());
        let conditions = place.conditions.iter().map(|phrase| phrase.typed.clone());
        let mut path =
            audience.into_iter().chain(place.tool.as_deref().map(|tool| self.tool(tool))).chain(conditions);
        let Some(section) =
            path.try_fold(root, |map, key| map.entry(key).or_insert(Map::new().into()).as_object_mut())
        else {
            return;
        };
        let name = match kind {
            PassageKind::Adds => "add",
            PassageKind::Allows => "allow",
            PassageKind::Replaces | PassageKind::Main => "policy",
        };
        let key = self.key(Section::Case, name);
        let text = section.get(&key).and_then(Value::as_str).zip(node.text());
        let text = text.map_or_else(
            || long_form(node),
            |(before, text)| format!("{}\n{text}", before.trim_end()).into(),
        );
        section.insert(key, text);
    }
}

/// Unlike `to_json`, keeps each `null`: it may remove something from a shipped parent.
fn long_form(node: &Node) -> Value {
    match &node.data {
        Data::Map(entries) => entries.iter().map(|(key, node)| (key.clone(), long_form(node))).collect(),
        _ => node.to_json(),
    }
}

/// Writes a lone policy or prompt as plain text. Says whether anything is left of `value`.
fn shorten(value: &mut Value, takes_text: bool) -> bool {
    let Value::Object(fields) = value else { return true };
    if takes_text {
        fields.retain(|key, inner| Section::Tool.key(key).is_some() || shorten(inner, true));
        let is_main =
            |key: &str| Section::Case.key(key).is_some_and(|key| matches!(key.name, "policy" | "prompt"));
        if let [(key, Value::String(text))] = fields.iter().collect::<Vec<_>>()[..]
            && is_main(key)
        {
            *value = text.clone().into();
            return true;
        }
    }
    !fields.is_empty()
}
