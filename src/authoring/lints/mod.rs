//! Finds what a strategy that compiles would still get wrong.

mod misuse;
mod orders;
mod overriding;
mod template;
pub mod topics;
mod unheeded;
mod whole;

use self::overriding::Override;
use self::template::lint_template;
use crate::problem::Finding;
use crate::strategy::merge::overlay_expanded;
use crate::strategy::passage::Expanded;
use crate::strategy::{Compilation, Origin};

/// Adds each finding to the file that it is in.
pub fn lint(compiled: &mut Compilation) {
    lint_overrides(compiled);
    lint_templates(compiled);
    orders::lint(compiled);
    unheeded::lint(compiled);
    lint_language(compiled);
    let vocabulary = compiled.scope.vocabulary;
    for (file, finding) in whole::review(&compiled.strategy, &compiled.merged.tree, compiled.root, vocabulary)
    {
        compiled.layers[file].findings.push(finding);
    }
}

fn lint_overrides(compiled: &mut Compilation) {
    let origins: Vec<Origin> = compiled.layers.iter().map(|layer| layer.origin.clone()).collect();
    let aliases = &compiled.scope.aliases;
    let mut merged = Expanded::default();
    for (at, child) in compiled.files.iter().enumerate().rev() {
        let inherited = origins[at].path().map(|_| merged.clone());
        overlay_expanded(&mut merged, child);
        if let Some(inherited) = &inherited {
            let laid_over = Override { aliases, origins: &origins, at, inherited, child, merged: &merged };
            compiled.layers[at].findings.extend(laid_over.warnings());
        }
    }
}

/// `language` picks the base, but not the translation of a shipped parent.
fn lint_language(compiled: &mut Compilation) {
    let Some(at) = compiled.layers.iter().position(|layer| layer.origin.path().is_none()) else { return };
    let Origin::Shipped(parent) = &compiled.layers[at].origin else { return };
    let twin = format!("{parent}.{}", compiled.strategy.language.code());
    if let Some(node) = compiled.files[..at].iter().rev().find_map(|file| file.tree.get("extends"))
        && compiled.scope.vocabulary.shipped.contains(&twin.as_str())
    {
        let message = tr!(
            "`{parent}` is written in another language than this strategy's. `extends: {twin}` is its translation.",
            "「{parent}」は、この作戦の language とは別の言語で書かれています。翻訳は「extends: {twin}」です。"
        );
        compiled.layers[node.file].findings.push(Finding::note(node.line, message));
    }
}

fn lint_templates(compiled: &mut Compilation) {
    let templates = &compiled.strategy.templates;
    let mut input_scope = compiled.scope.clone();
    input_scope.variables = ["input"].into();
    for typed in &compiled.typed_templates {
        let scope = if typed.sees_only_input { &input_scope } else { &compiled.scope };
        if let Ok(template) = templates.get(&typed.template) {
            let findings = lint_template(&templates.env, &template, scope);
            compiled.layers[typed.node.file].add_in_text(&typed.node, findings);
        }
    }
}
