//! Compiles passages, and the tests of their conditions.

use super::Compiler;
use crate::strategy::node::Node;
use crate::strategy::passage::{PassageKind, Phrase, TypedPassage};
use crate::strategy::typed::{Conditions, wording};
use crate::strategy::{Condition, Passage, Template};

impl Compiler<'_> {
    pub(super) fn passage(&mut self, TypedPassage { place, node, kind }: &TypedPassage) -> Option<Passage> {
        if *kind == PassageKind::Allows {
            return None;
        }
        Some(Passage {
            text: self.template(Some(node))?,
            roles: place.roles(self.scope.vocabulary),
            tool: place.tool.clone(),
            conditions: place.conditions.iter().map(|phrase| self.condition(phrase, node)).collect(),
            is_added: *kind == PassageKind::Adds,
            file: node.file,
            line: node.line,
        })
    }

    pub(super) fn condition(&mut self, phrase: &Phrase, at: &Node) -> Condition {
        // What is wrong with an expression is told where it is defined.
        let told = self.layers[at.file].findings.len();
        let known = self.typed_templates.len();
        let test = phrase.expression.as_ref().and_then(|expression| self.test(expression, at));
        self.layers[at.file].findings.truncate(told);
        self.typed_templates.truncate(known);
        let read = test
            .iter()
            .flat_map(|test| self.templates.get(test))
            .flat_map(|it| it.undeclared_variables(true));
        let reads = read.flat_map(|path| {
            let variable = self.scope.aliases.resolve(path.split('.').next().unwrap_or_default()).to_owned();
            [variable, path]
        });
        Condition {
            typed: phrase.typed.clone(),
            meaning: phrase.meaning().to_owned(),
            reads: reads.collect(),
            test,
        }
    }

    fn test(&mut self, expression: &str, at: &Node) -> Option<Template> {
        let test = at.with_text(format!("{{% if {expression} %}}1{{% endif %}}"));
        let mut own = self.merged.entries("conditions").filter_map(|(_, it)| it.get("if")?.text());
        let is_the_authors = own.any(|defined| defined.contains(expression));
        self.template_as(&test, !is_the_authors)
    }

    /// Compiles the author's own conditions, used or not.
    pub(super) fn check_definitions(&mut self) {
        let merged = self.merged;
        let mut conditions = Conditions::new(self.scope.vocabulary);
        conditions.learn(merged);
        for (name, definition) in merged.entries("conditions") {
            let first_wording = wording::unfold(name).swap_remove(0).replace(wording::SLOT, "1");
            match definition.get("if").zip(conditions.expression(&first_wording)) {
                Some((node, expression)) => drop(self.test(&expression, node)),
                None => self.refuse(
                    definition,
                    tr!(
                        "`{name}` needs `if:`, which says when it holds.",
                        "「{name}」には、成り立つときの式を「if:」で書いてください。"
                    ),
                ),
            }
        }
    }
}
