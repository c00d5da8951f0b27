//! Checks of the strategy as a whole: keys that are each valid, but together do not do what they say.

use std::collections::BTreeSet;

use crate::game::Vocabulary;
use crate::problem::Finding;
use crate::strategy::node::{Data, Node};
use crate::strategy::{AnswerKind, Strategy, Template, ToolPlan, VARIABLES};
use crate::text::suggestion;

/// A `deadline` of more than this many times the base strategy's gets a warning.
const DEADLINE_TOLERANCE: f64 = 1.15;

/// Each finding comes with the index of its file.
pub fn review(
    strategy: &Strategy,
    merged: &Node,
    root: &Node,
    vocabulary: &Vocabulary,
) -> Vec<(usize, Finding)> {
    let mut findings = Vec::new();
    let mut warn = |node: &Node, message| findings.push((node.file, Finding::warning(node.line, message)));

    let layout = merged.get("layout").and_then(Node::map).into_iter().flatten();
    let own_frame = layout
        .filter(|(key, _)| ["system", "user"].contains(&key.as_str()))
        .map(|(_, node)| node)
        .min_by_key(|node| node.file);
    if let Some(frame) = own_frame.filter(|frame| strategy.sources[frame.file].0.path().is_some()) {
        let framed = reach(strategy, strategy.layout.system.iter().chain(&strategy.layout.user));
        let shows_game = |used: &BTreeSet<String>| {
            used.contains("input") || vocabulary.state.iter().any(|name| used.contains(*name))
        };
        let prompt_shows_game =
            |plan: &&ToolPlan| framed.contains("prompt") && shows_game(&reach(strategy, &plan.prompt));
        let asking: Vec<_> = strategy.plans().filter(|plan| plan.asks_model()).collect();
        if !vocabulary.state.is_empty() && !shows_game(&framed) && !asking.iter().all(prompt_shows_game) {
            let name = vocabulary.state[0];
            warn(
                frame,
                tr!(
                    "this `layout` leaves the game out, so the model plays blind. Add `{{{{ {name} }}}}`.",
                    "この layout には対戦の状況が入っていないため、モデルは何も知らずに答えます。「{{{{ {name} }}}}」を入れてください。"
                ),
            );
        }
        let adds_to = |is_of_role: bool| {
            let mut passages = strategy.passages.iter();
            passages
                .any(|it| it.conditions.is_empty() && it.tool.is_none() && it.roles.is_empty() != is_of_role)
        };
        let has_policy = strategy.policy.is_some() || strategy.persona.is_some() || adds_to(false);
        let parts = [("prompt", !asking.is_empty()), ("policy", has_policy)];
        // The base's own use of `policies` is only for a call that names no role.
        let lists_all = merged.entries("layout").any(|(_, part)| {
            part.file == frame.file && part.text().is_some_and(|text| text.contains("policies"))
        });
        let role_policy =
            (strategy.roles.iter().any(|role| role.policy.is_some()) || adds_to(true)) && !lists_all;
        for (part, _) in parts
            .into_iter()
            .chain([("role_policy", role_policy), ("briefing", strategy.layout.briefing.is_some())])
            .filter(|(part, is_set)| *is_set && !framed.contains(*part))
        {
            warn(
                frame,
                tr!(
                    "this `layout` has no `{{{{ {part} }}}}`, so that text is never sent.",
                    "この layout には「{{{{ {part} }}}}」がないため、その文章は送られません。"
                ),
            );
        }
    }

    if let Some(node) = merged.get("deadline")
        && merged.number("deadline") > root.number("deadline").map(|usual| usual * DEADLINE_TOLERANCE)
    {
        warn(
            node,
            tr!(
                "the caller may give up before this `deadline`.",
                "この deadline より先に、相手が時間切れにするおそれがあります。"
            ),
        );
    }
    for (name, node) in merged
        .get("tools")
        .and_then(Node::map)
        .into_iter()
        .flatten()
        .filter(|(_, node)| node.data == Data::Null)
    {
        warn(
            node,
            tr!(
                "`null` removes the tool `{name}`: calling it is an error.",
                "null でツール「{name}」がなくなります。呼ばれるとエラーになります。"
            ),
        );
    }
    let role_tools = merged.entries("roles").flat_map(|(_, role)| role.entries("tools"));
    for (name, entry) in merged.entries("tools").chain(role_tools) {
        let Some(tool) = strategy.tools.get(name) else { continue };
        let usual = root.get("tools").and_then(|tools| tools.get(name)?.number("max_chars"));
        if let Some(node) = entry.get("max_chars")
            && let Some(usual) = usual
            && entry.number("max_chars") > Some(usual)
        {
            warn(
                node,
                tr!(
                    "the caller may refuse more than {usual} characters.",
                    "{usual} 文字を超える答えは受け付けられないおそれがあります。"
                ),
            );
        }
        if let Some(node) = entry.get("prompt")
            && tool.plan(None).answer == AnswerKind::None
        {
            warn(
                node,
                tr!(
                    "`{name}` has no answer, so this is never sent. To keep notes for later games, write it under `learn:`.",
                    "「{name}」には答えがないため、この文章は送られません。次の対戦にメモを残すなら learn: に書きます。"
                ),
            );
        }
        if let Some(node) = entry
            .get("prompt")
            .filter(|prompt| entry.get("reply").is_some_and(|reply| reply.file == prompt.file))
        {
            warn(
                node,
                tr!(
                    "`reply` answers with no model, so this `prompt` is never sent.",
                    "reply はモデルを使わずに答えるため、この prompt は送られません。"
                ),
            );
        }
        if let Some(node) = entry.get("auto")
            && let Some(key) = ["reply", "prompt", "think", "model"]
                .into_iter()
                .find(|key| entry.get(key).is_some_and(|it| it.file == node.file))
        {
            warn(
                node,
                tr!(
                    "`auto` gives way to the `{key}` beside it, so it never answers. Remove one of the two.",
                    "auto は、並べて書いた {key} に譲るため、使われません。どちらかを消してください。"
                ),
            );
        }
        if let Some(node) = entry.get("remember_days")
            && tool.plans().all(|plan| plan.think.is_empty() && plan.remember_days.is_some())
        {
            warn(
                node,
                tr!(
                    "`remember_days` keeps what `think` gives, and this tool has no `think`.",
                    "remember_days は think の分析を覚える設定ですが、think がありません。"
                ),
            );
        }
    }

    for passage in &strategy.passages {
        let tools =
            strategy.tools.iter().filter(|(name, _)| passage.tool.as_ref().is_none_or(|tool| tool == *name));
        let roles = || (0..strategy.roles.len()).filter(|&role| passage.is_for(role)).map(Some);
        // A passage for every role also serves calls that name no role.
        let general = if passage.roles.is_empty() { Some(None) } else { None };
        if !tools
            .flat_map(|(_, tool)| roles().chain(general).map(|role| tool.plan(role)))
            .any(|plan| plan.uses_model())
        {
            warn(
                &Node { file: passage.file, line: passage.line, ..Node::default() },
                tr!(
                    "no model is asked here, so this text is never sent.",
                    "ここではモデルを使わないため、この文章は送られません。"
                ),
            );
        }
    }

    // A group of values that the base defines is read by name, so another name in it does nothing.
    for (group, usual) in root.entries("vars").filter_map(|(group, node)| Some((group, node.map()?))) {
        let given = merged.get("vars").into_iter().flat_map(|vars| vars.entries(group));
        for (name, node) in given.filter(|(name, _)| !usual.contains_key(*name)) {
            let near = suggestion(name, usual.keys().map(String::as_str));
            warn(
                node,
                tr!("`vars.{group}` has no `{name}`.{near}", "vars.{group} に「{name}」はありません。{near}"),
            );
        }
    }

    let mut refuse = |node: &Node, message| findings.push((node.file, Finding::error(node.line, message)));
    for (name, node) in merged.entries("texts") {
        if VARIABLES.contains(&name) || vocabulary.variables.contains(&name) {
            refuse(
                node,
                tr!(
                    "`{name}` is already a variable. Choose another name.",
                    "「{name}」はすでにある変数です。別の名前にしてください。"
                ),
            );
        }
    }
    let policy = strategy.policy.iter().map(|text| ("policy", text, merged.get("policy")));
    let texts = strategy
        .texts
        .iter()
        .map(|(name, text)| (name.as_str(), text, merged.get("texts").and_then(|texts| texts.get(name))));
    for (name, text, node) in policy.chain(texts) {
        if let Some(node) = node
            && reach(strategy, [text]).contains(name)
        {
            refuse(node, tr!("`{name}` includes itself.", "「{name}」の中で「{name}」自身を使っています。"));
        }
    }
    findings
}

/// Every variable that these templates use, directly or through the texts that they include.
pub fn reach<'a>(
    strategy: &'a Strategy,
    templates: impl IntoIterator<Item = &'a Template>,
) -> BTreeSet<String> {
    let mut pending: Vec<_> = templates.into_iter().collect();
    let mut used = BTreeSet::new();
    while let Some(template) = pending.pop() {
        for path in
            strategy.templates.get(template).map(|found| found.undeclared_variables(true)).unwrap_or_default()
        {
            let name = strategy.aliases.resolve(path.split('.').next().unwrap_or_default());
            if used.insert(name.to_owned()) | used.insert(path.clone()) {
                if let Some(text) = strategy.texts.get(name) {
                    pending.push(text);
                } else if name == "policy" {
                    pending.extend(&strategy.policy);
                } else if name == "briefing" {
                    pending.extend(&strategy.layout.briefing);
                }
                if name == "vars" {
                    let pointer = path.trim_start_matches("vars").replace('.', "/");
                    pending.extend(strategy.snippets.get(&pointer));
                }
            }
        }
    }
    used
}
