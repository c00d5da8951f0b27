//! Finds the author's sentences that the model cannot follow: they speak of a text that is not sent, of a choice
//! that it is not asked, or of a manner that a `persona` was meant to replace.
//!
//! Each is a guess from prose, so it only ever gives a warning.

use itertools::{Itertools, iproduct};

use super::topics::{ProseTopic, Topics};
use super::whole::reach;
use crate::game::Vocabulary;
use crate::lang::{self, Lang};
use crate::pattern::Pattern;
use crate::problem::Finding;
use crate::prose::sentences;
use crate::strategy::node::Node;
use crate::strategy::passage::{Expanded, PassageKind, Place};
use crate::strategy::{Compilation, Passage, Strategy, keys};
use crate::text::{excerpt, fold};

/// A Jinja expression, statement or comment, or a name in single braces, which has its own warning.
static TAG: Pattern = Pattern::new(r"[{｛][^{}｛｝]*[}｝]|[{}｛｝]");

/// One of the author's sentences that is still part of the strategy.
struct WrittenSentence<'a> {
    place: Place,
    node: &'a Node,
    /// Within the node's text, from 1.
    line: usize,
    text: &'a str,
}

struct Reviewer<'a> {
    strategy: &'a Strategy,
    vocabulary: &'a Vocabulary,
    merged: &'a Expanded,
}

pub fn lint(compiled: &mut Compilation) {
    let strategy = &compiled.strategy;
    let own = strategy.sources.iter().zip(compiled.files).filter(|((origin, _), _)| origin.path().is_some());
    let sentences = own.flat_map(|(_, file)| sentences_of(file, compiled.merged)).collect_vec();
    if sentences.is_empty() || !strategy.uses_model() {
        return;
    }
    let reviewer = Reviewer { strategy, vocabulary: compiled.scope.vocabulary, merged: compiled.merged };
    let topics = Topics::of(reviewer.vocabulary);
    for sentence in &sentences {
        let texts = topics.texts.iter().filter_map(|(name, it)| reviewer.unsent_text(sentence, name, it));
        let choices =
            topics.choices.iter().filter_map(|(tool, it)| reviewer.unasked_choice(sentence, tool, it));
        let messages = texts.chain(choices).chain(reviewer.rival_manner(sentence, &topics.manner));
        let findings = messages.map(|message| Finding::warning(sentence.line, message).about(sentence.text));
        compiled.layers[sentence.node.file].add_in_text(sentence.node, findings.collect());
    }
}

fn sentences_of<'a>(file: &'a Expanded, merged: &Expanded) -> Vec<WrittenSentence<'a>> {
    let passages = file.passages.iter().filter(|it| it.kind != PassageKind::Allows);
    let mut texts = passages.map(|it| (it.place.clone(), &it.node)).collect_vec();
    texts.extend(file.tree.get("persona").map(|node| (Place::default(), node)));
    let role_tools = file.tree.entries("roles").flat_map(|(_, role)| role.entries("tools"));
    for (tool, entry) in file.tree.entries("tools").chain(role_tools) {
        let steps = entry.get("think").into_iter().flat_map(Node::leaves);
        texts.extend(steps.map(|node| (Place { tool: Some(tool.to_owned()), ..Place::default() }, node)));
    }
    let still_sent = [merged.tree.leaves(), merged.passages.iter().map(|it| &it.node).collect()].concat();
    texts.retain(|(_, node)| still_sent.iter().any(|sent| sent.file == node.file && sent.line == node.line));

    let mut found = Vec::new();
    for (place, node) in texts {
        for (line, typed) in (1..).zip(node.text().unwrap_or_default().lines()) {
            let prose = TAG.split(typed).flat_map(sentences).map(str::trim).filter(|it| !it.is_empty());
            found.extend(prose.map(|text| WrittenSentence { place: place.clone(), node, line, text }));
        }
    }
    found
}

impl Reviewer<'_> {
    fn unsent_text(&self, sentence: &WrittenSentence, name: &str, topic: &ProseTopic) -> Option<String> {
        let words = topic.found_in(sentence.text)?;
        let tools = self.strategy.tools.iter();
        let tools = tools.filter(|(tool, _)| sentence.place.tool.as_ref().is_none_or(|own| own == *tool));
        let asked = iproduct!(tools, self.roles_of(sentence))
            .filter(|((_, declared), role)| declared.plan(Some(*role)).asks_model())
            .collect_vec();
        let is_shown = asked.iter().any(|((tool, _), role)| self.sends(tool, *role, name, topic));
        if asked.is_empty() || is_shown {
            return None;
        }
        let alias = self.vocabulary.aliases.iter().find(|(_, meant)| *meant == name);
        let alias = alias.map_or(name, |(alias, _)| alias);
        let mut parent = format!("{}.{}", topic.sent_by, self.strategy.language.code());
        if !self.vocabulary.shipped.contains(&parent.as_str()) {
            parent.clone_from(&topic.sent_by);
        }
        Some(tr!(
            "this speaks of \"{words}\", but the model is sent no {name} here. Write `{{{{ {name} }}}}` in the tool's prompt, or build on `extends: {parent}`, which sends it.",
            "「{words}」とありますが、ここではモデルに{alias}を送っていません。「発言:」などの文章に「{{{{ {alias} }}}}」と書くか、{alias}を送る「extends: {parent}」を土台にしてください。"
        ))
    }

    /// Whether some prompt for this tool and role holds the text `name`, or a variable that shows the same.
    fn sends(&self, tool: &str, role: usize, name: &str, topic: &ProseTopic) -> bool {
        let Strategy { layout, policy, persona, roles, passages, tools, .. } = self.strategy;
        let plan = tools[tool].plan(Some(role));
        let is_beside = |it: &&Passage| it.is_for(role) && it.tool.as_deref().is_none_or(|own| own == tool);
        let beside = passages.iter().filter(is_beside).map(|it| &it.text);
        let parts = [&layout.system, &layout.user, policy, persona, &roles[role].policy, &plan.prompt];
        let used = reach(self.strategy, parts.into_iter().flatten().chain(&plan.think).chain(beside));
        used.contains(name) || topic.variables.iter().any(|variable| used.contains(variable))
    }

    fn unasked_choice(&self, sentence: &WrittenSentence, tool: &str, topic: &ProseTopic) -> Option<String> {
        if sentence.place.tool.is_some() {
            return None;
        }
        let chooses = |role: usize| {
            topic.roles.is_empty()
                || topic.roles.iter().any(|name| self.vocabulary.roles[role].contains(&name.as_str()))
        };
        let is_unasked = |role: usize| chooses(role) && self.is_auto_despite(sentence, tool, role);
        if !self.roles_of(sentence).into_iter().any(is_unasked) {
            return None;
        }
        topic.found_in(sentence.text)?;
        let text = excerpt(sentence.text, 40);
        let spellings = keys::spelt_as(&self.vocabulary.tools, tool).unwrap_or_default();
        let key = spellings.get(usize::from(lang::current() == Lang::Ja)).copied().unwrap_or(tool);
        let audience = sentence.place.audience.map(|it| keys::role_name(it, self.strategy.language));
        let under = match sentence.place.conditions.last().map(|it| it.typed.as_str()).or(audience) {
            Some(owner) => tr!(", indented under `{owner}:`", "「{owner}:」の下に字下げして"),
            None => String::new(),
        };
        Some(tr!(
            "\"{text}\" seems to be about `{key}`, which jinro chooses with no model, so the model reads it only when it talks. To have the model choose by it, write it as `{key}: …`{under}.",
            "「{text}」は{key}についての文のようですが、{key}の相手は jinro がモデルを使わずに選ぶため、この文は話すときにしか読まれません。この文のとおりに選ばせるには、{under}「{key}: 文章」の形で書いてください。"
        ))
    }

    /// Whether `auto` answers for this role in some call that the sentence is meant for.
    fn is_auto_despite(&self, sentence: &WrittenSentence, tool: &str, role: usize) -> bool {
        let declared = self.strategy.tools.get(tool);
        let Some(auto) = declared.and_then(|it| it.plan(Some(role)).auto.as_ref()) else { return false };
        let given = sentence.place.conditions.iter().map(|phrase| phrase.meaning()).collect_vec();
        let is_always_sent = |plan: &Passage| {
            plan.conditions.iter().all(|it| it.test.is_none() || given.contains(&it.meaning.as_str()))
        };
        let mut plans = self.strategy.passages.iter().filter(|it| auto.gives_way_to(it, tool));
        !plans.any(|plan| plan.is_for(role) && is_always_sent(plan))
    }

    /// A shipped policy leaves its manner out where there is a persona. The author's own parent cannot know to.
    fn rival_manner(&self, sentence: &WrittenSentence, topic: &ProseTopic) -> Option<String> {
        let persona = self.merged.tree.get("persona")?;
        if sentence.node.file <= persona.file || !sentence.place.conditions.is_empty() {
            return None;
        }
        let words = topic.found_in(sentence.text)?;
        if fold(persona.text()?).contains(&words) {
            return None;
        }
        let child = self.strategy.sources[persona.file].0.label();
        Some(tr!(
            "\"{words}\" is still sent beside the `persona` of {child}. Move the way of talking to this file's `persona`, which a child's replaces.",
            "「{words}」は、{child} の「性格」と一緒に送られます。話し方はこのファイルの「性格:」に移すと、引き継いだ側の「性格」で置き換わります。"
        ))
    }

    fn roles_of(&self, sentence: &WrittenSentence) -> Vec<usize> {
        let named = sentence.place.roles(self.vocabulary);
        if named.is_empty() { (0..self.strategy.roles.len()).collect() } else { named }
    }
}
