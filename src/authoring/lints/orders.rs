//! Tells the author what each sentence that seems to order a reveal or a lie does to the speech check.

use crate::lang;
use crate::problem::Finding;
use crate::strategy::orders::{self, TypedOrder};
use crate::strategy::passage::{PassageKind, Place};
use crate::strategy::typed::Conditions;
use crate::strategy::{AnswerKind, Compilation, Permission, Strategy, keys};
use crate::text::excerpt;

pub fn lint(compiled: &mut Compilation) {
    let vocabulary = compiled.scope.vocabulary;
    let merged = compiled.merged;
    let mut conditions = Conditions::new(vocabulary);
    conditions.learn(&merged.tree);
    let still_sent = [merged.tree.leaves(), merged.passages.iter().map(|it| &it.node).collect()].concat();
    let anywhere = Place::default();

    for (layer, file) in compiled.layers.iter_mut().zip(compiled.files) {
        if layer.origin.path().is_none() {
            continue;
        }
        let passages = file.passages.iter().filter(|it| it.kind != PassageKind::Allows);
        let shared = ["persona", "texts", "vars"].into_iter().filter_map(|key| file.tree.get(key));
        let shared = shared.flat_map(|node| node.leaves()).map(|node| (&anywhere, node));
        for (place, node) in passages.map(|it| (&it.place, &it.node)).chain(shared) {
            if !still_sent.iter().any(|sent| sent.file == node.file && sent.line == node.line) {
                continue;
            }
            let roles = place.roles(vocabulary);
            let mut found = orders::in_text(node, vocabulary, &conditions);
            found.retain(|typed| would_be_stopped(&compiled.strategy, typed, place, &roles));
            let finding = |typed: &TypedOrder| {
                let spellings =
                    keys::spelt_as(&vocabulary.permissions, typed.order.permission).unwrap_or_default();
                tell(typed, place, keys::role_name(spellings, lang::current())).about(&typed.sentence)
            };
            layer.add_in_text(node, found.iter().map(finding).collect());
        }
    }
}

/// Whether the order reaches a speech of some role that no `allow` covers. `roles` are those of its place.
fn would_be_stopped(strategy: &Strategy, typed: &TypedOrder, place: &Place, roles: &[usize]) -> bool {
    let tool = place.tool.as_ref();
    let is_spoken =
        tool.and_then(|it| strategy.tools.get(it)).is_none_or(|it| it.plan(None).answer == AnswerKind::Text);
    let covers = |it: &Permission, role: usize| {
        it.sentence.is_none()
            && it.name == typed.order.permission
            && (it.roles.is_empty() || it.roles.contains(&role))
            && (it.tool.is_none() || tool.is_none() || it.tool.as_ref() == tool)
    };
    let mut reached = typed.order.roles.iter().filter(|role| roles.is_empty() || roles.contains(role));
    // An `allow` under any one of several roles shows that the author knows the key.
    is_spoken
        && reached.clone().next().is_some()
        && !reached.any(|&role| strategy.permissions.iter().any(|it| covers(it, role)))
}

fn tell(typed: &TypedOrder, place: &Place, permission: &str) -> Finding {
    let sentence = excerpt(&typed.sentence, 40);
    if typed.permits() && place.conditions.iter().all(|phrase| phrase.expression.is_some()) {
        return Finding::note(
            typed.line,
            tr!(
                "read \"{sentence}\" as `allow: {permission}`. Where this sentence applies, such a speech is not stopped.",
                "「{sentence}」を「許可: {permission}」として読みました。この文が当てはまる場面では、そのような発言を止めません。"
            ),
        );
    }
    Finding::warning(
        typed.line,
        tr!(
            "\"{sentence}\" looks like an order for a speech that jinro stops. If you mean it, put the text under `policy:` (for a tool, `prompt:`), and add the line `allow: {permission}` beside that.",
            "「{sentence}」のとおりに話すと、jinro がその発言を止めます。止めないようにするには、この文章を「方針:」（ツールなら「指示:」）の下に書き、それと並べて「許可: {permission}」の行を足してください。"
        ),
    )
}
