//! A call as templates see it. Each variable is computed when it is first used.

mod auto;
mod passages;
mod permissions;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use minijinja::value::{Enumerator, Object, Serde};
use minijinja::{Error, ErrorKind, Value};
use parking_lot::Mutex;

use super::Request;
use super::arguments::{check_nesting, holds_tags, without_tags};
use super::record::Stage;
use crate::game::{Call, Game, Objection, Turn};
use crate::model::Message;
use crate::prose::fit;
use crate::strategy::{AnswerKind, BUILT_IN, Fuel, RenderError, RenderFault, Strategy, Template, ToolPlan};
use crate::text::{child_pointer, digest, suggestion};

/// How deep texts and snippets may include each other.
const MAX_INCLUDES: usize = 16;
/// The text that only ever grows at its end, so that a cache can hold it from one call to the next.
const HISTORY: &str = "history";

/// What stays the same through one call.
pub struct Situation {
    pub strategy: Arc<Strategy>,
    pub request: Request,
    pub turn: Turn,
    pub memory: String,
    pub notes: String,
}

/// One question within a call: a step of thinking, the answer itself, or the notes.
#[derive(Clone, Default)]
pub struct Step {
    pub prompt: Option<Template>,
    pub stage: Stage,
    pub analysis: String,
    /// What was wrong with the last speech, when it is asked for again.
    pub objection: Option<Objection>,
}

impl Situation {
    /// Fails with the text of a tool error.
    pub fn read(game: &dyn Game, strategy: Arc<Strategy>, request: Request) -> Result<Situation, String> {
        let tool = &request.tool;
        if !strategy.tools.contains_key(tool) {
            let near = suggestion(tool, strategy.tools.keys().map(String::as_str));
            let all = strategy.tools.keys().cloned().collect::<Vec<_>>().join(", ");
            return Err(tr!(
                "there is no tool `{tool}`.{near} The tools are {all}.",
                "「{tool}」というツールはありません。{near}ツールは {all} です。"
            ));
        }
        Situation::new(game, strategy, request)
    }

    /// For a request that need not name a tool, and so has no plan.
    pub fn new(game: &dyn Game, strategy: Arc<Strategy>, request: Request) -> Result<Situation, String> {
        check_nesting(&request.arguments)?;
        let as_sent = Situation::as_sent(game, strategy, request)?;
        if !holds_tags(&as_sent.request.arguments) {
            return Ok(as_sent);
        }
        let arguments = Arc::new(without_tags(&as_sent.request.arguments, &as_sent.turn.targets));
        let mut clean = Situation::as_sent(game, as_sent.strategy, Request { arguments, ..as_sent.request })?;
        clean.turn.notice = as_sent.turn.notice.or(clean.turn.notice);
        Ok(clean)
    }

    fn as_sent(game: &dyn Game, strategy: Arc<Strategy>, request: Request) -> Result<Situation, String> {
        let Request { tool, arguments, .. } = &request;
        let inputs = strategy.evaluate_inputs(arguments);
        let call = Call {
            tool,
            arguments,
            language: strategy.language.code(),
            vars: &strategy.vars,
            inputs: &inputs,
            experience: request.experience.clone(),
            is_served: request.is_served,
            declared: &*request.declared,
            reader: strategy.reader(),
        };
        let turn =
            catch_unwind(AssertUnwindSafe(|| game.turn(&call))).unwrap_or_else(|_| Err(internal_error()))?;
        Ok(Situation { strategy, request, turn, memory: String::new(), notes: String::new() })
    }

    pub fn plan(&self) -> &ToolPlan {
        self.strategy.tools[&self.request.tool].plan(self.turn.role)
    }

    pub fn role(&self) -> Option<&crate::strategy::RolePolicy> {
        self.strategy.roles.get(self.turn.role?)
    }

    pub fn max_chars(&self) -> usize {
        let own = self.strategy.tools.get(&self.request.tool).map(|tool| tool.plan(self.turn.role).max_chars);
        own.into_iter().chain(self.request.max_chars).min().unwrap_or_default()
    }

    /// A speech, cut to the strategy's limit and the caller's.
    pub fn fit(&self, text: &str) -> String {
        match self.request.max_chars {
            Some(limit) if !self.request.counts_spaces => {
                let letters = text.trim().chars().enumerate().filter(|(_, c)| !c.is_whitespace());
                let with_spaces = letters.map(|(at, _)| at).nth(limit).unwrap_or(usize::MAX);
                fit(text, with_spaces.min(self.plan().max_chars))
            }
            _ => fit(text, self.max_chars()),
        }
    }

    pub fn answer_step(&self, analysis: &str) -> Step {
        Step {
            prompt: self.plan().prompt.clone(),
            stage: Stage::Answer,
            analysis: analysis.to_owned(),
            objection: None,
        }
    }

    pub fn wants_target(&self, step: &Step) -> bool {
        let is_tool = self.strategy.tools.contains_key(&self.request.tool);
        step.stage == Stage::Answer && is_tool && self.plan().answer == AnswerKind::Target
    }

    pub fn context(self: &Arc<Self>, step: &Step, shrink: u32) -> Arc<Context> {
        self.context_on(self.request.fuel.clone(), step, shrink)
    }

    /// A fallback has its own limit on template work, since it is most needed when the prompt has used
    /// up the call's.
    pub fn fallback_context(self: &Arc<Self>) -> Arc<Context> {
        self.context_on(Fuel::default(), &self.answer_step(""), 0)
    }

    fn context_on(self: &Arc<Self>, fuel: Fuel, step: &Step, shrink: u32) -> Arc<Context> {
        Arc::new(Context {
            situation: self.clone(),
            step: step.clone(),
            shrink,
            fuel,
            state: Mutex::default(),
        })
    }

    /// The messages for one step. `shrink` grows until they are within the size limit.
    pub fn messages(
        self: &Arc<Self>,
        step: &Step,
        shrink: &mut u32,
        is_retry: bool,
    ) -> Result<Vec<Message>, RenderError> {
        loop {
            let guarded = self.context(step, *shrink);
            guarded
                .state
                .lock()
                .known
                .extend(self.turn.withheld.iter().map(|(name, it)| (name.to_string(), it.clone())));
            // A template that cannot do without what is withheld is better sent than lost.
            let mut messages = guarded.messages(is_retry);
            let is_broken = messages.as_ref().is_err_and(|error| error.fault == RenderFault::Broken);
            if is_broken && !self.turn.withheld.is_empty() {
                messages = self.context(step, *shrink).messages(is_retry);
            }
            match messages {
                Err(error) if error.fault == RenderFault::TooLarge && *shrink < Turn::SMALLEST => {
                    *shrink += 1
                }
                result => return result,
            }
        }
    }
}

pub fn internal_error() -> String {
    tr!("an internal error (a bug in jinro)", "内部エラー（jinro の不具合）")
}

fn includes_itself() -> String {
    tr!("a text includes itself", "文章が自分自身を含んでいます")
}

pub struct Context {
    situation: Arc<Situation>,
    step: Step,
    shrink: u32,
    fuel: Fuel,
    state: Mutex<RenderState>,
}

#[derive(Default)]
struct RenderState {
    known: HashMap<String, Value>,
    including: Vec<Template>,
    /// The innermost failure, which names the line that is really at fault.
    failure: Option<RenderError>,
}

impl Context {
    pub fn render(self: &Arc<Self>, template: &Template) -> Result<String, RenderError> {
        let render = || {
            self.situation.strategy.templates.render(
                template,
                Value::from_dyn_object(self.clone()),
                &self.fuel,
            )
        };
        let rendered = catch_unwind(AssertUnwindSafe(render))
            .unwrap_or_else(|_| Err(RenderError::new(internal_error())));
        rendered.map_err(|outer| self.state.lock().failure.take().unwrap_or(outer))
    }

    fn messages(self: &Arc<Self>, is_retry: bool) -> Result<Vec<Message>, RenderError> {
        let layout = &self.situation.strategy.layout;
        let render =
            |part: &Option<Template>| part.as_ref().map_or(Ok(String::new()), |part| self.render(part));
        let system = render(&layout.system)?;
        let mut user = render(&layout.user)?;
        if is_retry {
            // An author's `correction` may have no words for a kind of objection that is newer than it.
            let correction =
                self.step.objection.as_ref().and_then(|_| self.render(layout.correction.as_ref()?).ok());
            let again = correction.map_or_else(|| render(&layout.retry), Ok)?;
            // In the same message, since some models refuse two in a row from the user.
            user = format!("{user}\n\n{again}").trim_end().to_owned();
        }
        let user =
            Message { lasting_bytes: self.end_of_history(&user).unwrap_or(0), ..Message::new("user", user) };
        Ok([Message::new("system", system), user].into_iter().filter(|it| !it.content.is_empty()).collect())
    }

    /// `None` where `user` has no history, or no later request will repeat it.
    fn end_of_history(&self, user: &str) -> Option<usize> {
        let history =
            self.state.lock().known.get(HISTORY).filter(|_| self.situation.request.tab.is_in_game())?.clone();
        let history = history.as_str()?;
        Some(memchr::memmem::find(user.as_bytes(), history.as_bytes())? + history.len())
    }

    /// Another template's text, as a value. A failure in it fails whatever uses the value.
    fn include(self: &Arc<Self>, template: Option<&Template>) -> Value {
        let Some(template) = template else { return Value::from("") };
        let mut state = self.state.lock();
        if state.including.contains(template) || state.including.len() >= MAX_INCLUDES {
            return Error::new(ErrorKind::InvalidOperation, includes_itself()).into();
        }
        state.including.push(template.clone());
        drop(state);
        let rendered = self.render(template);
        let mut state = self.state.lock();
        state.including.pop();
        rendered.map_or_else(
            |error| {
                Error::new(ErrorKind::InvalidOperation, state.failure.insert(error).detail.clone()).into()
            },
            Value::from,
        )
    }

    fn compute(self: &Arc<Self>, name: &str) -> Option<Value> {
        let situation = &*self.situation;
        let Situation { strategy, request, turn, .. } = situation;
        Some(match name {
            "input" => Serde(&*request.arguments).into(),
            "tool" => request.tool.as_str().into(),
            "name" => strategy.name.as_str().into(),
            "targets" => turn.targets.iter().collect(),
            "max_chars" => situation.max_chars().into(),
            "analysis" => self.step.analysis.as_str().into(),
            "answer" => match self.step.stage {
                Stage::Think => "analysis".into(),
                Stage::Answer if situation.wants_target(&self.step) => "target".into(),
                Stage::Answer => "text".into(),
                Stage::Learn => "notes".into(),
            },
            "memory" => situation.memory.as_str().into(),
            "notes" => situation.notes.as_str().into(),
            "role" => situation.role().map_or("", |role| role.name).into(),
            "policy" => self.policy(),
            "role_policy" => self.role_policy(turn.role),
            "policies" => self.policies(),
            "prompt" => self.prompt(),
            "$seed" => digest(request.arguments.to_string()).into(),
            _ => match strategy.texts.get(name) {
                Some(text) => self.include(Some(text)),
                None => self.later_variable(name.strip_prefix(BUILT_IN).unwrap_or(name))?,
            },
        })
    }

    /// Those that a text of the same name hides, and the game's.
    fn later_variable(self: &Arc<Self>, name: &str) -> Option<Value> {
        let Situation { strategy, turn, .. } = &*self.situation;
        Some(match name {
            "forbidden_words" => strategy.forbidden_words.iter().collect(),
            "instructions" => self.instructions().into(),
            "persona" => self.include(strategy.persona.as_ref()),
            "active_cases" => self.active_cases(),
            "briefing" => self.include(strategy.layout.briefing.as_ref()),
            "auto_tools" => self.auto_tools(),
            "objection" => Serde(&self.step.objection).into(),
            _ => turn.variables.as_ref()?(name, self.shrink)?,
        })
    }

    fn instructions(self: &Arc<Self>) -> String {
        let parts = ["policy", "role_policy", "prompt"].map(|name| self.get_value(&name.into()));
        parts.iter().flatten().filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
    }

    /// The part of `vars` at `pointer`. Its snippets are rendered only if they are used.
    fn var(self: &Arc<Self>, pointer: String, value: &serde_json::Value) -> Value {
        match (self.situation.strategy.snippets.get(&pointer), value) {
            (Some(snippet), _) => self.include(Some(snippet)),
            (None, serde_json::Value::Object(_)) => {
                Value::from_object(Vars { context: self.clone(), pointer })
            }
            (None, serde_json::Value::Array(items)) => {
                (0..).zip(items).map(|(at, item)| self.var(format!("{pointer}/{at}"), item)).collect()
            }
            (None, _) => Serde(value).into(),
        }
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("Context")
    }
}

impl Object for Context {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = self.situation.strategy.aliases.resolve(key.as_str()?);
        if name == "vars" {
            // Not kept in `known`: it points back here, and the two would never be freed.
            return Some(self.var(String::new(), &self.situation.strategy.vars));
        }
        let known = self.state.lock().known.get(name).cloned();
        known.or_else(|| {
            let value = self.compute(name)?;
            self.state.lock().known.insert(name.to_owned(), value.clone());
            Some(value)
        })
    }
}

#[derive(Debug)]
struct Vars {
    context: Arc<Context>,
    pointer: String,
}

impl Vars {
    fn fields(&self) -> Option<&serde_json::Map<String, serde_json::Value>> {
        self.context.situation.strategy.vars.pointer(&self.pointer)?.as_object()
    }
}

impl Object for Vars {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.to_string();
        let pointer = child_pointer(&self.pointer, &name);
        Some(self.context.var(pointer, self.fields()?.get(&name)?))
    }

    fn enumerate(self: &Arc<Self>) -> Enumerator {
        Enumerator::Values(self.fields().into_iter().flatten().map(|(name, _)| name.into()).collect())
    }
}
