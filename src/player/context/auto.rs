//! Whether a tool's `auto` answers a call, or the author has a plan for it that a model must follow.

use std::sync::Arc;

use minijinja::Value;

use super::Context;
use crate::strategy::{Passage, Template};

impl Context {
    /// The `auto` of `tool`, unless it gives way to a plan in this call.
    pub fn auto(self: &Arc<Self>, tool: &str) -> Option<&Template> {
        let strategy = &self.situation.strategy;
        let role = self.situation.turn.role;
        let declared = strategy.tools.get(tool)?;
        let auto = declared.plan(role).auto.as_ref()?;
        // A call that names no role may be for the one that has a prompt of its own.
        if role.is_none() && declared.plans().any(|plan| plan.auto.is_none() && plan.asks_model()) {
            return None;
        }
        let is_plan = |it: &&Passage| auto.gives_way_to(it, tool) && role.is_none_or(|role| it.is_for(role));
        let has_plan = strategy.passages.iter().filter(is_plan).any(|plan| self.may_be_sent(plan));
        (!has_plan).then_some(&auto.text)
    }

    /// The tools that have an `auto` and no plan, as things stand.
    pub(super) fn auto_tools(self: &Arc<Self>) -> Value {
        self.situation.strategy.tools.keys().filter(|tool| self.auto(tool).is_some()).collect()
    }

    fn may_be_sent(self: &Arc<Self>, passage: &Passage) -> bool {
        let is_ruled_out = passage.conditions.iter().any(|it| matches!(self.decide(it), Ok(Some(false))));
        !is_ruled_out && self.include(Some(&passage.text)).as_str() != Some("")
    }
}
