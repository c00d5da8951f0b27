//! Where in one file's text each role, tool and condition is spoken of.

use serde_json::Value;

use crate::game::Vocabulary;
use crate::lang::Lang;
use crate::strategy::expand::expand;
use crate::strategy::node;
use crate::strategy::passage::{Expanded, PassageKind};
use crate::strategy::typed::{Conditions, mend};

pub struct Outline {
    expanded: Expanded,
    conditions: Conditions,
}

/// A policy, a prompt, an addition or a case.
#[derive(Clone)]
pub struct PlanText {
    /// All the spellings of its role or group.
    pub audience: Option<&'static [&'static str]>,
    pub tool: Option<String>,
    pub conditions: Vec<String>,
    pub text: String,
    pub line: usize,
}

impl Outline {
    /// Roles go by their Japanese names. What cannot be read is left out.
    pub fn new(text: &str, vocabulary: &Vocabulary) -> Outline {
        let mended = mend(text, vocabulary);
        let root = node::parse(&mended.yaml, 0, &mended.origins).map(|(root, _)| root).unwrap_or_default();
        let tools: Vec<String> = vocabulary.tools.iter().map(|spellings| spellings[0].to_owned()).collect();
        let mut conditions = Conditions::new(vocabulary);
        conditions.learn(&root);
        let (expanded, _) = expand(&root, vocabulary, Lang::Ja, &tools, &conditions);
        Outline { expanded, conditions }
    }

    /// The line of the entry at this path of the long form, such as `roles`, a role, `policy`.
    pub fn line(&self, path: &[&str]) -> Option<usize> {
        path.iter().try_fold(&self.expanded.tree, |node, key| node.get(key)).map(|node| node.line)
    }

    /// The text of a key at the top, such as `extends`, and its line.
    pub fn top_text(&self, key: &str) -> Option<(&str, usize)> {
        let node = self.expanded.tree.get(key)?;
        Some((node.text()?, node.line))
    }

    /// Whether jinro decides this condition, and not the model.
    pub fn decides(&self, typed: &str) -> bool {
        self.conditions.expression(typed).is_some()
    }

    /// The condition as this file words it, if it has one that means the same.
    pub fn wording_of(&self, typed: &str) -> Option<String> {
        let expression = self.conditions.expression(typed)?;
        let mut phrases = self.expanded.passages.iter().flat_map(|it| &it.place.conditions);
        phrases.find(|it| it.meaning() == expression).map(|it| it.typed.clone())
    }

    pub fn texts(&self) -> Vec<PlanText> {
        let texts =
            self.expanded.passages.iter().filter(|it| it.kind != PassageKind::Allows).filter_map(|it| {
                let place = it.place.clone();
                let text = it.node.text()?.trim().to_owned();
                let conditions = place.conditions.into_iter().map(|phrase| phrase.typed).collect();
                Some(PlanText {
                    audience: place.audience,
                    tool: place.tool,
                    conditions,
                    text,
                    line: it.node.line,
                })
            });
        texts.collect()
    }

    /// All that the file sets, less its `texts()`.
    pub fn frame(&self) -> Value {
        let allows = self.expanded.passages.iter().filter(|it| it.kind == PassageKind::Allows);
        let allows: Vec<Value> = allows.map(|it| it.node.to_json()).collect();
        serde_json::json!([without_texts(self.expanded.tree.to_json()), allows])
    }
}

fn without_texts(mut section: Value) -> Value {
    let Some(fields) = section.as_object_mut() else { return section };
    fields.retain(|key, value| {
        let inner = match value {
            Value::Object(inner) if matches!(key.as_str(), "roles" | "tools") => inner,
            _ => return !matches!(key.as_str(), "policy" | "prompt" | "replace"),
        };
        inner.values_mut().for_each(|it| *it = without_texts(it.take()));
        inner.retain(|_, it| it.as_object().is_none_or(|it| !it.is_empty()));
        !inner.is_empty()
    });
    section
}
