//! The policies and the prompt of one call, with all that was added to them and the cases that may hold.

use std::sync::Arc;

use itertools::Itertools;
use minijinja::{Value, context};

use super::{Context, includes_itself};
use crate::player::record::Stage;
use crate::strategy::{Condition, Passage, RenderError, Template};

impl Context {
    pub(super) fn policy(self: &Arc<Self>) -> Value {
        let strategy = &self.situation.strategy;
        let persona = strategy.persona.as_ref().and(strategy.layout.persona.as_ref());
        let added = self.additions(None).filter(|it| it.roles.is_empty()).map(|it| &it.text);
        self.include_all(persona.into_iter().chain(&strategy.policy).chain(added))
    }

    /// Its group's policy, its own, and what was added to either.
    pub(super) fn role_policy(self: &Arc<Self>, role: Option<usize>) -> Value {
        let own = role.and_then(|role| self.situation.strategy.roles.get(role)?.policy.as_ref());
        let passages = self.additions(None).filter(|it| role.is_some_and(|role| it.roles.contains(&role)));
        let (added, of_group): (Vec<_>, Vec<_>) = passages.partition(|it| it.is_added);
        self.include_all(of_group.iter().map(|it| &it.text).chain(own).chain(added.iter().map(|it| &it.text)))
    }

    pub(super) fn prompt(self: &Arc<Self>) -> Value {
        let situation = &*self.situation;
        let role = self.situation.turn.role;
        let is_asked = |it: &&Passage| role.map_or(it.roles.is_empty(), |role| it.is_for(role));
        let mut parts: Vec<&Template> = self.step.prompt.iter().collect();
        if self.step.stage == Stage::Answer {
            parts.extend(self.additions(Some(&situation.request.tool)).filter(is_asked).map(|it| &it.text));
        }
        if situation.strategy.passages.iter().any(|it| !it.conditions.is_empty()) {
            parts.extend(&situation.strategy.layout.cases);
        }
        self.include_all(parts.into_iter())
    }

    /// Each role's policy, and its own prompt for this tool, for a call that names no role.
    pub(super) fn policies(self: &Arc<Self>) -> Value {
        let strategy = &self.situation.strategy;
        let tool = &self.situation.request.tool;
        let prompt_of = |role| strategy.tools.get(tool)?.plan(role).prompt.as_ref();
        let entry = |(index, role): (usize, &crate::strategy::RolePolicy)| {
            let own = prompt_of(Some(index)).filter(|&own| Some(own) != prompt_of(None));
            let added = self.additions(Some(tool)).filter(|it| it.roles.contains(&index)).map(|it| &it.text);
            let prompt = self.include_all(own.into_iter().chain(added));
            context! { role => role.name, policy => self.role_policy(Some(index)), prompt }
        };
        strategy.roles.iter().enumerate().map(entry).collect()
    }

    /// The cases that hold, and those that only the model can judge. The one that prevails is last.
    pub(super) fn active_cases(self: &Arc<Self>) -> Value {
        let strategy = &self.situation.strategy;
        let role = self.situation.turn.role;
        let case = |passage: &Passage| {
            let mut held = Vec::new();
            let mut open = Vec::new();
            for condition in &passage.conditions {
                match self.decide(condition).unwrap_or_default() {
                    Some(false) => return None,
                    Some(true) => held.push(condition.typed.as_str()),
                    None => open.push(condition.typed.as_str()),
                }
            }
            let text = self.include(Some(&passage.text));
            if text.as_str() == Some("") {
                return None;
            }
            // A case names its roles only when the call does not say which role the seat has.
            let named_roles: &[usize] = if role.is_none() { &passage.roles } else { &[] };
            let roles: Value = named_roles.iter().map(|&role| strategy.roles[role].name).collect();
            Some(context! { roles, held => Value::from_iter(held), open => Value::from_iter(open), text })
        };
        let cases = strategy.passages.iter().filter(|it| !it.conditions.is_empty() && self.concerns(it));
        cases.sorted_by_key(|it| it.precedence(strategy)).filter_map(case).collect()
    }

    /// Whether a passage is for this tool and, as far as is known, this role.
    pub fn concerns(&self, passage: &Passage) -> bool {
        passage.tool.as_ref().is_none_or(|tool| *tool == self.situation.request.tool)
            && self.situation.turn.role.is_none_or(|role| passage.is_for(role))
    }

    /// `None` for a condition that only a model can judge, or whose facts this call lacks.
    pub fn decide(self: &Arc<Self>, condition: &Condition) -> Result<Option<bool>, RenderError> {
        let turn = &self.situation.turn;
        let lacks_role = turn.role.is_none() && condition.reads.contains("role");
        let is_lacking = lacks_role || turn.lacking.iter().any(|name| condition.reads.contains(*name));
        match &condition.test {
            // A test may use `active_cases`, and so include itself.
            Some(test) if !is_lacking => match self.include(Some(test)).as_str() {
                Some(text) => Ok(Some(!text.is_empty())),
                None => Err(self
                    .state
                    .lock()
                    .failure
                    .take()
                    .unwrap_or_else(|| RenderError::new(includes_itself()))),
            },
            _ => Ok(None),
        }
    }

    fn additions<'a>(&'a self, tool: Option<&'a String>) -> impl Iterator<Item = &'a Passage> {
        self.situation
            .strategy
            .passages
            .iter()
            .filter(move |it| it.conditions.is_empty() && it.tool.as_ref() == tool)
    }

    /// The texts as lines of one, or the first of them that failed.
    fn include_all<'t>(self: &Arc<Self>, templates: impl Iterator<Item = &'t Template>) -> Value {
        let mut texts = Vec::new();
        for text in templates.map(|template| self.include(Some(template))) {
            match text.as_str() {
                None => return text,
                Some("") => {}
                Some(_) => texts.push(text),
            }
        }
        texts.iter().filter_map(Value::as_str).join("\n").into()
    }
}
