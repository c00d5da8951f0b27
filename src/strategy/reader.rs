//! `reader`: a template that is run for what it tells the game, and not for its text.

use minijinja::Value;

use super::bounds::overlong_chain;
use super::chain::Layer;
use super::node::{Data, Node};
use super::template_error::explain_template_error;
use super::templates::{Fuel, Template, Templates};
use crate::game::Reader;
use crate::problem::Finding;

pub struct ReaderTemplate {
    pub source: String,
    /// Its place in the strategy's `sources`.
    pub file: usize,
    template: Template,
    templates: Templates,
}

impl ReaderTemplate {
    /// It is compiled as typed: a full-width sign in it may be one that the caller sends. `lines` are its lines in
    /// the file of that `label`. A finding's line is counted within `source`.
    pub fn new(source: &str, label: String, lines: Vec<usize>) -> Result<ReaderTemplate, Finding> {
        if !source.contains("{{") && !source.contains("{%") {
            let message = tr!(
                "`reader` takes a template, or the name of a .yaml file that has one. `jinro adapt` writes it.",
                "「読み取り」には、テンプレートか、それを書いた .yaml ファイルの名前を書きます。jinro adapt で作れます。"
            );
            return Err(Finding::error(1, message));
        }
        if let Some(line) = overlong_chain(source) {
            let message =
                tr!("this template chains over 1,000 operators.", "演算子が 1,000 個を超えて続いています。");
            return Err(Finding::error(line, message));
        }
        let mut templates = Templates::lenient();
        let template =
            templates.add(source, label, lines).map_err(|error| explain_template_error(&error, source))?;
        Ok(ReaderTemplate { source: source.to_owned(), file: 0, template, templates })
    }

    pub(super) fn compile(node: &Node, layer: &mut Layer) -> Option<ReaderTemplate> {
        let Data::Scalar { text, lines, .. } = &node.data else { return None };
        let lines = if lines.is_empty() { vec![node.line] } else { lines.clone() };
        let compiled = ReaderTemplate::new(text, layer.origin.label(), lines);
        Some(ReaderTemplate {
            file: node.file,
            ..compiled.map_err(|it| layer.add_in_text(node, vec![it])).ok()?
        })
    }
}

impl Reader for ReaderTemplate {
    fn run(&self, context: Value) -> Result<(), String> {
        let rendered = self.templates.render(&self.template, context, &Fuel::default());
        rendered.map(drop).map_err(|error| error.message)
    }
}
