//! From files to a checked strategy, with every problem found on the way.

use super::bounds::on_deep_stack;
use super::chain::{Chain, Layer};
use super::compile::{Compilation, compile};
use super::expand::expand;
use super::merge::overlay_expanded;
use super::node::{self, Node};
use super::origin::Origin;
use super::passage::Expanded;
use super::typed::Conditions;
use super::{Strategy, keys};
use crate::files::Files;
use crate::game::{Game, Vocabulary};
use crate::lang::Lang;
use crate::problem::Problem;
use crate::text::hide;

/// Looks for more faults in a strategy that has been compiled. The server needs none to answer a call.
pub type Lint = fn(&mut Compilation);

/// The strategy, unless one of the problems is an error. `secrets` must not appear in its files.
pub fn load(
    origin: &Origin,
    game: &dyn Game,
    files: &mut Files,
    secrets: &[String],
    lint: Lint,
) -> (Option<Strategy>, Vec<Problem>) {
    on_deep_stack(|| {
        let vocabulary = &game.vocabulary();
        let (mut layers, language) = Chain { game, vocabulary, files, secrets }.read(origin);
        let expanded = expand_chain(&mut layers, vocabulary, language);
        let mut merged = Expanded::default();
        for child in expanded.iter().rev() {
            overlay_expanded(&mut merged, child);
        }
        // A strategy with `extends: none` still prints a null as the base strategy does.
        let nothing = word_for_null(&merged.tree).or_else(|| word_for_null(&base(game, language)?));
        let nothing = nothing.unwrap_or_else(|| "null".to_owned());
        let mut compiled = compile(&mut layers, &expanded, &merged, vocabulary, language, nothing);
        lint(&mut compiled);
        let strategy = compiled.strategy;
        let problems: Vec<Problem> =
            layers.into_iter().flat_map(|layer| problems_of(layer, secrets)).collect();
        if problems.iter().any(Problem::is_error) { (None, problems) } else { (Some(strategy), problems) }
    })
}

/// Each layer in its long form. What is wrong is added to the layer that it is in.
pub fn expand_chain(layers: &mut [Layer], vocabulary: &Vocabulary, language: Lang) -> Vec<Expanded> {
    let mut conditions = Conditions::new(vocabulary);
    let mut tools = Vec::new();
    let mut all = Vec::new();
    layers.iter().for_each(|layer| conditions.learn(&layer.root));
    for layer in layers.iter_mut().rev() {
        let declared = layer.setting("tools").and_then(Node::map).into_iter().flatten();
        tools.extend(declared.map(|(name, _)| keys::tool(vocabulary, name).unwrap_or(name).to_owned()));
        let read = layer.root.map().map(|_| expand(&layer.root, vocabulary, language, &tools, &conditions));
        let (expanded, findings) = read.unwrap_or_default();
        layer.findings.extend(findings);
        all.insert(0, expanded);
    }
    all
}

fn word_for_null(file: &Node) -> Option<String> {
    file.get("layout")?.get("nothing")?.text().map(str::to_owned)
}

fn base(game: &dyn Game, language: Lang) -> Option<Node> {
    let (root, _) = node::parse(game.shipped(&format!("base.{}", language.code()))?, 0, &[]).ok()?;
    Some(root)
}

fn problems_of(mut layer: Layer, secrets: &[String]) -> Vec<Problem> {
    let file = layer.origin.label();
    let text = hide(layer.text.clone(), secrets);
    layer
        .findings
        .sort_by_key(|finding| (finding.line, std::cmp::Reverse(finding.severity), finding.message.clone()));
    layer.findings.iter_mut().for_each(|finding| finding.message = hide(finding.message.clone(), secrets));
    let mut problems: Vec<Problem> =
        layer.findings.into_iter().map(|finding| finding.in_file(&file, &text)).collect();
    // Nobody can act on a remark about a built-in file.
    problems.retain(|problem| problem.is_error() || layer.origin.path().is_some());
    problems.dedup();
    problems
}
