//! From files to a checked strategy, with every problem found on the way.

use super::bounds::on_deep_stack;
use super::chain::{Chain, Layer, Origin};
use super::compile::compile;
use super::expand::Expander;
use super::merge::overlay_file;
use super::node::{self, Node};
use super::{Strategy, keys};
use crate::files::Files;
use crate::game::Game;
use crate::lang::Lang;
use crate::problem::Problem;
use crate::text::hide;

/// The strategy, unless one of the problems is an error. `secrets` must not appear in its files.
pub fn load(
    origin: &Origin,
    game: &dyn Game,
    files: &mut Files,
    secrets: &[String],
) -> (Option<Strategy>, Vec<Problem>) {
    on_deep_stack(|| load_chain(origin, game, files, secrets))
}

fn load_chain(
    origin: &Origin,
    game: &dyn Game,
    files: &mut Files,
    secrets: &[String],
) -> (Option<Strategy>, Vec<Problem>) {
    let vocabulary = &game.vocabulary();
    let (mut layers, language) = Chain { game, vocabulary, files, secrets }.read(origin);
    let (mut merged, mut tools, mut root) = (Node::default(), Vec::new(), None);
    for layer in layers.iter_mut().rev().filter(|layer| layer.root.map().is_some()) {
        let declared = layer.setting("tools").and_then(Node::map).into_iter().flatten();
        tools.extend(declared.map(|(name, _)| keys::tool(vocabulary, name).unwrap_or(name).to_owned()));
        let mut expander = Expander { vocabulary, language, tools: &tools, findings: Vec::new() };
        let expanded = expander.file(&layer.root);
        layer.findings.extend(expander.findings);
        overlay_file(&mut merged, &expanded);
        root.get_or_insert(expanded);
    }
    // A strategy that starts from nothing still prints a null in the base's word.
    let nothing = word_for_null(&merged).or_else(|| word_for_null(&base(game, language)?));
    let nothing = nothing.unwrap_or_else(|| "null".to_owned());
    let strategy = compile(&merged, &root.unwrap_or_default(), &mut layers, vocabulary, language, nothing);
    let problems: Vec<Problem> = layers.into_iter().flat_map(|layer| problems_of(layer, secrets)).collect();
    (Some(strategy).filter(|_| !problems.iter().any(Problem::is_error)), problems)
}

fn word_for_null(file: &Node) -> Option<String> {
    file.get("layout")?.get("nothing")?.text().map(str::to_owned)
}

fn base(game: &dyn Game, language: Lang) -> Option<Node> {
    let (root, _) = node::parse(game.shipped(&format!("base.{}", language.code()))?, 0, &[]).ok()?;
    Some(root)
}

fn problems_of(mut layer: Layer, secrets: &[String]) -> Vec<Problem> {
    let (file, text) = (layer.origin.label(), hide(layer.text.clone(), secrets));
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
