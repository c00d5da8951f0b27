//! What the speech check needs of the strategy in one call: what is allowed, and which sentences are private.

use std::sync::Arc;

use itertools::Itertools;

use super::{Context, Situation};
use crate::prose::sentences;
use crate::strategy::{Condition, Passage, Permission, Template};

impl Situation {
    /// The names of the permissions that hold.
    pub fn allowed(self: &Arc<Self>) -> Vec<String> {
        let context = self.context(&self.answer_step(""), 0);
        let holding = self.strategy.permissions.iter().filter(|permission| context.grants(permission));
        holding.map(|permission| permission.name.to_owned()).unique().collect()
    }

    /// The sentences that the author typed for this role and not for every other, as they are sent.
    pub fn role_sentences(self: &Arc<Self>) -> String {
        let context = self.context(&self.answer_step(""), 0);
        let passages =
            self.strategy.passages.iter().filter(|it| !it.roles.is_empty() && context.concerns(it));
        let general_prompt = &self.strategy.tools[&self.request.tool].plan(None).prompt;
        let own_prompt = self.plan().prompt.iter().filter(|prompt| Some(*prompt) != general_prompt.as_ref());
        let policy = self.role().and_then(|role| role.policy.as_ref());
        let mut sent = context.sentences_of(passages.map(|it| &it.text).chain(own_prompt).chain(policy));
        // A variable may have brought in what everyone knows.
        sent.retain(|sentence| self.strategy.sources.iter().any(|(_, source)| source.contains(sentence)));
        sent.join("\n")
    }

    /// Whether the author's texts ask for a reply in parts of their own, such as JSON or headings.
    pub fn asks_for_parts(self: &Arc<Self>, is_request: impl Fn(&str) -> bool) -> bool {
        let context = self.context(&self.answer_step(""), 0);
        let mut sent = context.sentences_of(context.texts(|_| true).into_iter());
        sent.retain(|sentence| !self.holds_in_call(sentence));
        is_request(&sent.join("\n"))
    }

    /// A prompt may quote the call, so a sentence that stands there may be another player's.
    fn holds_in_call(&self, sentence: &str) -> bool {
        crate::player::arguments::holds_text(&self.request.arguments, &|text| text.contains(sentence))
    }
}

impl Context {
    fn grants(self: &Arc<Self>, permission: &Permission) -> bool {
        let Situation { request, turn, .. } = &*self.situation;
        let is_for_role =
            permission.roles.is_empty() || turn.role.is_some_and(|it| permission.roles.contains(&it));
        if !is_for_role || permission.tool.as_ref().is_some_and(|tool| *tool != request.tool) {
            return false;
        }
        let Some(sentence) = &permission.sentence else {
            // An `allow` under a condition that only the model can judge is left to the model, like the text beside it.
            return permission.conditions.iter().all(|it| matches!(self.decide(it), Ok(None | Some(true))));
        };
        let surely_sent = || self.sentences_of(self.texts(|it| self.surely_hold(&it.conditions)).into_iter());
        self.surely_hold(&permission.conditions)
            && surely_sent().contains(sentence)
            && !self.situation.holds_in_call(sentence)
    }

    fn surely_hold(self: &Arc<Self>, conditions: &[Condition]) -> bool {
        conditions.iter().all(|it| matches!(self.decide(it), Ok(Some(true))))
    }

    /// The policies and the prompt of this call, with the passages that concern it and that are `wanted`.
    fn texts(&self, wanted: impl Fn(&Passage) -> bool) -> Vec<&Template> {
        let situation = &*self.situation;
        let strategy = &situation.strategy;
        let role_policy = situation.role().and_then(|role| role.policy.as_ref());
        let passages =
            strategy.passages.iter().filter(|it| self.concerns(it) && wanted(it)).map(|it| &it.text);
        let general = strategy.persona.iter().chain(&strategy.policy);
        general.chain(role_policy).chain(&situation.plan().prompt).chain(passages).collect()
    }

    fn sentences_of<'t>(self: &Arc<Self>, templates: impl Iterator<Item = &'t Template>) -> Vec<String> {
        let text = templates.filter_map(|template| self.render(template).ok()).join("\n");
        sentences(&text).into_iter().map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned).collect()
    }
}
