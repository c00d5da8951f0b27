//! What a strategy lets through the speech check: what it names under `allow`, and what it plainly orders.

use super::Compiler;
use crate::strategy::node::Node;
use crate::strategy::orders::{self, TypedOrder};
use crate::strategy::passage::{PassageKind, TypedPassage};
use crate::strategy::typed::Conditions;
use crate::strategy::{Permission, keys};

impl Compiler<'_> {
    pub(super) fn permissions(&mut self, passages: &[TypedPassage]) -> Vec<Permission> {
        let vocabulary = self.scope.vocabulary;
        let mut permissions = Vec::new();
        for TypedPassage { place, node, .. } in passages.iter().filter(|it| it.kind == PassageKind::Allows) {
            let words = keys::words(node.text().unwrap_or_default());
            for name in words.iter().filter_map(|word| keys::permission(vocabulary, word)) {
                permissions.push(Permission {
                    name,
                    roles: place.roles(vocabulary),
                    tool: place.tool.clone(),
                    conditions: place.conditions.iter().map(|phrase| self.condition(phrase, node)).collect(),
                    sentence: None,
                });
            }
        }

        let mut conditions = Conditions::new(vocabulary);
        conditions.learn(self.merged);
        let mut texts: Vec<&Node> = self.merged.leaves();
        texts.extend(passages.iter().filter(|it| it.kind != PassageKind::Allows).map(|it| &it.node));
        let base = self.layers.iter().rposition(|layer| layer.origin.path().is_none());
        for text in texts.into_iter().filter(|text| Some(text.file) != base) {
            for TypedOrder { order, sentence, phrases, .. } in
                orders::in_text(text, vocabulary, &conditions).into_iter().filter(TypedOrder::permits)
            {
                permissions.push(Permission {
                    name: order.permission,
                    roles: order.roles,
                    tool: order.tool.map(str::to_owned),
                    conditions: phrases.iter().map(|phrase| self.condition(phrase, text)).collect(),
                    sentence: Some(sentence),
                });
            }
        }
        permissions
    }
}
