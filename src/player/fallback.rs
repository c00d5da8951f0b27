//! The answers that need no model.

use std::sync::Arc;

use super::context::Situation;
use super::reading::read_target;
use super::vetting::without_forbidden_words;
use crate::model::Completion;
use crate::strategy::{AnswerKind, RenderError};

/// A template's text as an answer, if it is one.
pub fn legal(situation: &Situation, text: &str) -> Option<String> {
    match situation.plan().answer {
        AnswerKind::Target => {
            read_target(&Completion { text: text.to_owned(), is_cut: false }, &situation.turn).cloned()
        }
        _ => Some(situation.fit(text)).filter(|text| !text.is_empty()),
    }
}

/// What the tool's `auto` answers. `None` where the model is to be asked.
pub fn auto_answer(situation: &Arc<Situation>) -> Result<Option<String>, RenderError> {
    let context = situation.context(&situation.answer_step(""), 0);
    match context.auto(&situation.request.tool) {
        Some(auto) if situation.plan().asks_model() => Ok(legal(situation, &context.render(auto)?)),
        _ => Ok(None),
    }
}

/// The first of the fallbacks that gives a legal answer.
pub fn fallback(situation: &Arc<Situation>) -> Option<String> {
    let plan = situation.plan();
    let render = |template| legal(situation, &situation.fallback_context().render(template).ok()?);
    let answer = plan.fallbacks.iter().find_map(render)?;
    Some(if plan.answer == AnswerKind::Target { answer } else { without_forbidden_words(situation, answer) })
}

/// A legal answer that takes no work, where the tool has one.
pub fn last_resort(situation: &Situation) -> Option<String> {
    if situation.plan().answer == AnswerKind::Target { situation.turn.targets.first().cloned() } else { None }
}
