//! What a call would send, with no model asked.

use std::sync::Arc;

use crate::game::Game;
use crate::model::purse::Purchase;
use crate::model::{Endpoint, Message, ReplyCap, prompt_tokens};
use crate::player::{Request, Situation, Stage, Step, auto_answer, legal};
use crate::settings::Settings;
use crate::strategy::{AnswerKind, Passage, RenderError, Strategy, Template, ToolPlan};
use crate::text::excerpt;

#[derive(Default)]
pub struct Preview {
    pub requests: Vec<(Stage, Vec<Message>)>,
    /// The answer that needs no model: the `reply` or the `auto`, or else the fallback.
    pub template_answer: Option<String>,
    /// The tool's `auto` answers this call.
    pub is_auto: bool,
    pub failures: Vec<RenderError>,
    situation: Option<Arc<Situation>>,
}

/// Fails with the text of the tool error that the call would get.
pub fn preview(game: &dyn Game, strategy: &Arc<Strategy>, request: Request) -> Result<Preview, String> {
    let memory = request.memory.clone().unwrap_or_default();
    let situation = Arc::new(Situation { memory, ..Situation::read(game, strategy.clone(), request)? });
    let plan = situation.plan();
    let step = situation.answer_step("");
    let mut preview = Preview::default();
    match auto_answer(&situation) {
        Ok(answer) => preview.template_answer = answer,
        Err(error) => preview.failures.push(error),
    }
    preview.is_auto = preview.template_answer.is_some();

    let private = |stage, prompt: &Template| Step { prompt: Some(prompt.clone()), stage, ..Step::default() };
    let mut steps = Vec::new();
    if plan.asks_model() && !preview.is_auto {
        steps.extend(plan.think.iter().map(|prompt| private(Stage::Think, prompt)));
        steps.push(step.clone());
    }
    steps.extend(plan.learn.iter().map(|prompt| private(Stage::Learn, prompt)));
    for step in steps {
        match situation.messages(&step, &mut 0, false) {
            Ok(messages) => preview.requests.push((step.stage, messages)),
            Err(error) => preview.failures.push(error),
        }
    }
    if plan.answer != AnswerKind::None {
        for template in plan.reply.iter().chain(&plan.fallbacks) {
            match situation.context(&step, 0).render(template) {
                Ok(text) => preview.template_answer = preview.template_answer.or(legal(&situation, &text)),
                Err(error) => preview.failures.push(error),
            }
        }
    }
    Ok(Preview { situation: Some(situation), ..preview })
}

/// Whether the call is one that `passage` is for, with each of its conditions that jinro can decide holding.
pub fn holds(
    game: &dyn Game,
    strategy: &Arc<Strategy>,
    request: Request,
    passage: &Passage,
) -> Result<bool, RenderError> {
    let situation = Arc::new(Situation::read(game, strategy.clone(), request).map_err(RenderError::new)?);
    let context = situation.context(&situation.answer_step(""), 0);
    for condition in passage.conditions.iter().filter(|it| it.test.is_some()) {
        if context.decide(condition)? != Some(true) {
            return Ok(false);
        }
    }
    Ok(context.concerns(passage))
}

impl Preview {
    /// The permissions that hold for the call's speech.
    pub fn allowed(&self) -> Vec<String> {
        let spoken = self.situation.as_ref().filter(|it| it.turn.censor.is_some());
        spoken.map(Situation::allowed).unwrap_or_default()
    }

    /// The requests that follow a step of thinking, as they would be if that had given `analysis`.
    pub fn after_thinking(&self, analysis: &str) -> Vec<Vec<Message>> {
        let thinks =
            |it: &&Arc<Situation>| !self.is_auto && it.plan().asks_model() && !it.plan().think.is_empty();
        let Some(situation) = self.situation.as_ref().filter(thinks) else { return Vec::new() };
        let answer = situation.answer_step(analysis);
        let thought =
            |prompt: &Template| Step { prompt: Some(prompt.clone()), stage: Stage::Think, ..answer.clone() };
        let steps = situation.plan().think[1..].iter().map(thought).chain([answer.clone()]);
        steps.map(|step| situation.messages(&step, &mut 0, false).unwrap_or_default()).collect()
    }

    pub fn plan(&self) -> Option<&ToolPlan> {
        self.situation.as_ref().map(|situation| situation.plan())
    }

    pub fn estimated_tokens(&self) -> u64 {
        self.requests.iter().map(|(_, messages)| prompt_tokens(messages)).sum()
    }

    /// The call's requests, as the purse would be told of them.
    pub fn purchases(&self, settings: &Settings, is_in_game: bool) -> Vec<Purchase> {
        let Some(situation) = &self.situation else { return Vec::new() };
        let mut endpoints =
            situation.plan().models.iter().filter_map(|it| Endpoint::resolve(it, settings).ok());
        let model = endpoints.next().map(|endpoint| endpoint.key).unwrap_or_default();
        let purchase = |(stage, messages): &(Stage, Vec<Message>)| Purchase {
            model: model.clone(),
            purpose: Some(stage.purpose(&situation.request.tool)),
            is_in_game,
            prompt_tokens: prompt_tokens(messages),
            cap: ReplyCap::default(),
        };
        self.requests.iter().map(purchase).collect()
    }

    /// Why `template` would fail in this call, were it sent.
    pub fn failure_of(&self, template: &Template) -> Option<RenderError> {
        let situation = self.situation.as_ref()?;
        situation.context(&situation.answer_step(""), 0).render(template).err()
    }

    /// Each of `names` with its value in this call, as a template would print it.
    pub fn variables<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Vec<(&'a str, String)> {
        let Some(situation) = &self.situation else { return Vec::new() };
        let context = minijinja::Value::from_dyn_object(situation.context(&situation.answer_step(""), 0));
        let show = |name| {
            situation
                .strategy
                .templates
                .show(name, context.clone())
                .unwrap_or_else(|error| excerpt(&error.message, 200))
        };
        names.into_iter().map(|name| (name, show(name))).collect()
    }
}
