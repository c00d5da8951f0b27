//! `input:`: for each of the game's keys, its places in a call and the names of its entries' fields.

use super::Compiler;
use crate::strategy::node::{Data, Node};
use crate::text::{squeeze, suggestion};

impl Compiler<'_> {
    /// A line for each place, under `name`, and one for each field, under `name.field`.
    pub(super) fn input(&mut self, name: &str, node: &Node) -> Vec<(String, String)> {
        let vocabulary = self.scope.vocabulary;
        let Some(name) = self.one_of("input", name, &vocabulary.inputs, node) else { return Vec::new() };
        let Some(entries) = node.map() else { return self.places(name, node) };
        let fields = [&["from"], &vocabulary.entry_fields[..]].concat();
        let mut lines = Vec::new();
        for (field, node) in entries.iter().filter(|(_, node)| node.data != Data::Null) {
            match (self.one_of(name, field, &fields, node), node.text()) {
                (Some("from"), _) => lines.extend(self.places(name, node)),
                (Some(field), Some(key)) => {
                    lines.push((format!("{name}.{field}"), serde_json::json!(key.trim()).to_string()))
                }
                (Some(_), None) => self.refuse(
                    node,
                    tr!(
                        "`{field}` takes the name of one field.",
                        "「{field}」には項目の名前を一つだけ書きます。"
                    ),
                ),
                (None, _) => {}
            }
        }
        lines
    }

    fn one_of(
        &mut self,
        parent: &str,
        typed: &str,
        known: &[&'static str],
        node: &Node,
    ) -> Option<&'static str> {
        let found = known.iter().copied().find(|name| squeeze(name) == squeeze(typed));
        if found.is_none() {
            let near = suggestion(typed, known.iter().copied());
            let all = known.join(", ");
            let message = tr!(
                "`{parent}` has no key `{typed}`.{near} Its keys are {all}.",
                "{parent} に「{typed}」という項目はありません。{near}書けるのは {all} です。"
            );
            self.refuse(node, message);
        }
        found
    }

    fn places(&mut self, name: &str, node: &Node) -> Vec<(String, String)> {
        let typed = match &node.data {
            Data::List(places) => return places.iter().flat_map(|place| self.places(name, place)).collect(),
            Data::Scalar { text, .. } => text.trim(),
            _ => {
                self.refuse(
                    node,
                    tr!(
                        "a place such as input.history is expected here.",
                        "ここには input.history のような場所を書いてください。"
                    ),
                );
                return Vec::new();
            }
        };
        let expression =
            typed.strip_prefix("{{").and_then(|inside| inside.strip_suffix("}}")).unwrap_or(typed).trim();
        // Compiled as a template only to be checked like one.
        let known = self.typed_templates.len();
        self.template(Some(&node.with_text(format!("{{{{ {expression} }}}}"))));
        for typed in &mut self.typed_templates[known..] {
            typed.sees_only_input = true;
        }
        vec![(name.to_owned(), expression.to_owned())]
    }
}
