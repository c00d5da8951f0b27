//! YAML to a checked, immutable [`Strategy`]: merge, compile, reload.

mod bounds;
pub mod chain;
mod compile;
pub mod expand;
pub mod keys;
mod live;
mod load;
pub mod merge;
pub mod node;
pub mod orders;
mod origin;
pub mod passage;
mod reader;
mod template_error;
mod templates;
pub mod typed;
mod watch;
mod yaml_error;

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::time::Duration;

pub use bounds::STACK_BYTES;
pub use compile::Compilation;
use indexmap::IndexMap;
pub use live::{Live, Setup};
pub use load::{Lint, expand_chain, load};
use minijinja::context;
use minijinja::value::Serde;
pub use origin::Origin;
pub use reader::ReaderTemplate;
use serde_json::{Map, Value};
pub use templates::{Fuel, RenderError, RenderFault, Template, Templates};

use crate::game::{Reader, Vocabulary};
use crate::lang::Lang;
use crate::model::ModelSpec;

pub const DEFAULT_FILE: &str = "strategy.yaml";

/// The variables that the core gives every template, beside the game's and the strategy's `texts`.
#[rustfmt::skip]
pub const VARIABLES: &[&str] = &[
    "input", "tool", "targets", "max_chars", "vars", "analysis", "memory", "notes", "role", "name",
    "policy", "role_policy", "policies", "prompt", "answer",
];

/// Variables whose names an existing strategy may already use for a text of its own, which then wins.
pub const LATER_VARIABLES: &[&str] =
    &["forbidden_words", "instructions", "objection", "persona", "active_cases", "briefing", "auto_tools"];

/// Before a later variable's name, gives that variable even where a text of the author's hides it.
pub const BUILT_IN: &str = "_built_in_";

pub struct Strategy {
    pub name: String,
    pub language: Lang,
    /// A hash of the text of every file in the chain.
    pub version: String,
    /// The chain's files and their text, the strategy's own first.
    pub sources: Vec<(Origin, String)>,
    /// The files as they were merged.
    pub written: passage::Expanded,
    pub deadline: Duration,
    pub model: ModelSpec,
    pub policy: Option<Template>,
    pub persona: Option<Template>,
    pub passages: Vec<Passage>,
    pub permissions: Vec<Permission>,
    pub forbidden_words: Vec<String>,
    /// In the order of the game's vocabulary.
    pub roles: Vec<RolePolicy>,
    pub tools: IndexMap<String, DeclaredTool>,
    pub prompts: IndexMap<String, Prompt>,
    pub layout: Layout,
    pub texts: IndexMap<String, Template>,
    pub aliases: typed::Aliases,
    pub vars: Value,
    /// The strings in `vars` that hold tags, by their JSON pointer.
    pub snippets: IndexMap<String, Template>,
    /// Each key of `input` and its expression.
    pub inputs: Vec<(String, String)>,
    pub reader: Option<ReaderTemplate>,
    pub templates: Templates,
}

pub struct RolePolicy {
    pub name: &'static str,
    pub policy: Option<Template>,
}

/// An addition, a group's policy, or a case under conditions.
pub struct Passage {
    /// Empty for every role.
    pub roles: Vec<usize>,
    pub tool: Option<String>,
    pub conditions: Vec<Condition>,
    pub text: Template,
    pub is_added: bool,
    /// Its place in `sources`, and its line there.
    pub file: usize,
    pub line: usize,
}

/// One thing that the speech check lets through, and where.
pub struct Permission {
    pub name: &'static str,
    /// Empty for every role.
    pub roles: Vec<usize>,
    pub tool: Option<String>,
    pub conditions: Vec<Condition>,
    /// Where no `allow` gives it, the sentence that plainly orders it. It then holds only where that is sent.
    pub sentence: Option<String>,
}

pub struct Condition {
    pub typed: String,
    /// Equal for two wordings of one condition.
    pub meaning: String,
    /// Gives some text while the condition holds. `None` where only a model can judge it.
    pub test: Option<Template>,
    /// The variables, and fields such as `a.b`, that the test reads.
    pub reads: BTreeSet<String>,
}

impl Passage {
    pub fn is_for(&self, role: usize) -> bool {
        self.roles.is_empty() || self.roles.contains(&role)
    }

    /// Of two cases that hold, the one with the greater value prevails. Between equals, the later one does.
    pub fn precedence(&self, strategy: &Strategy) -> impl Ord + use<> {
        let is_the_authors = self.file == 0 || strategy.sources[self.file].0.path().is_some();
        let conditions: usize = self.conditions.iter().map(|it| typed::Conditions::count(&it.meaning)).sum();
        let roles = if self.roles.is_empty() { usize::MAX } else { self.roles.len() };
        (is_the_authors, conditions, self.tool.is_some(), Reverse(roles))
    }
}

pub struct Layout {
    pub system: Option<Template>,
    pub user: Option<Template>,
    pub retry: Option<Template>,
    pub correction: Option<Template>,
    pub briefing: Option<Template>,
    pub persona: Option<Template>,
    pub cases: Option<Template>,
}

pub struct DeclaredTool {
    pub description: String,
    pub input_schema: Map<String, Value>,
    plan: ToolPlan,
    role_plans: Vec<Option<ToolPlan>>,
}

pub struct Prompt {
    pub description: String,
    /// Each argument's name and description.
    pub arguments: Vec<(String, String)>,
    pub text: Option<Template>,
}

/// How one tool is answered from one role.
pub struct ToolPlan {
    pub answer: AnswerKind,
    pub prompt: Option<Template>,
    pub think: Vec<Template>,
    pub remember_days: Option<u32>,
    pub learn: Option<Template>,
    pub reply: Option<Template>,
    /// `None` too where a `reply`, or a prompt that was written over it, has taken its place.
    pub auto: Option<Auto>,
    /// The author's, then the base's in case that one fails too.
    pub fallbacks: Vec<Template>,
    /// The model, then any backup.
    pub models: Vec<ModelSpec>,
    pub max_chars: usize,
}

/// An answer with no model, which gives way to any plan that is written for its tool.
pub struct Auto {
    pub text: Template,
    /// Its place in `sources`. What that file's parents say of the tool is no plan.
    pub file: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnswerKind {
    Text,
    Target,
    None,
}

impl DeclaredTool {
    pub fn plan(&self, role: Option<usize>) -> &ToolPlan {
        role.and_then(|role| self.role_plans.get(role)?.as_ref()).unwrap_or(&self.plan)
    }

    pub fn plans(&self) -> impl Iterator<Item = &ToolPlan> {
        [&self.plan].into_iter().chain(self.role_plans.iter().flatten())
    }
}

impl Auto {
    /// Whether `passage` is a plan for `tool`, wherever its role and its conditions fit.
    pub fn gives_way_to(&self, passage: &Passage, tool: &str) -> bool {
        passage.tool.as_deref() == Some(tool) && passage.file <= self.file
    }
}

impl ToolPlan {
    /// In some calls at least: `auto` may answer the others.
    pub fn asks_model(&self) -> bool {
        self.reply.is_none() && self.answer != AnswerKind::None
    }

    /// For the answer, or for the notes after it.
    pub fn uses_model(&self) -> bool {
        self.asks_model() || self.learn.is_some()
    }
}

impl Strategy {
    pub fn plans(&self) -> impl Iterator<Item = &ToolPlan> {
        self.tools.values().flat_map(DeclaredTool::plans)
    }

    pub fn remembers(&self) -> bool {
        self.plans().any(|plan| plan.remember_days.is_some())
    }

    pub fn reader(&self) -> Option<&dyn Reader> {
        self.reader.as_ref().map(|reader| reader as _)
    }

    /// Each `input:` line that gives a value in this call: its key, its expression and that value.
    pub fn evaluate_inputs(&self, arguments: &Value) -> Vec<(&str, &str, Value)> {
        if self.inputs.is_empty() {
            return Vec::new();
        }
        let input = context! { input => minijinja::Value::from(Serde(arguments)) };
        let values =
            self.inputs.iter().map(|(_, expression)| self.templates.evaluate(expression, input.clone()));
        self.inputs
            .iter()
            .zip(values)
            .filter_map(|((name, expression), value)| Some((&**name, &**expression, value?)))
            .collect()
    }

    /// What decides a condition that is typed so, among the game's and those that this strategy uses.
    pub fn meaning_of(&self, typed: &str, vocabulary: &Vocabulary) -> Option<String> {
        let mut used = self.passages.iter().flat_map(|passage| &passage.conditions);
        let as_typed = used.find(|it| typed::wording::plain(&it.typed) == typed::wording::plain(typed));
        as_typed.map(|it| it.meaning.clone()).or_else(|| typed::Conditions::new(vocabulary).expression(typed))
    }

    pub fn uses_model(&self) -> bool {
        self.plans().any(ToolPlan::uses_model)
    }
}
