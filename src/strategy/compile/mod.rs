//! The merged tree to a [`Strategy`], with every template mended and compiled.

mod inputs;
mod passages;
mod permissions;

use std::collections::{BTreeSet, HashMap};
use std::time::Duration;

use indexmap::IndexMap;
use serde_json::{Value, json};

use super::bounds::overlong_chain;
use super::chain::Layer;
use super::merge::{overlay, overlay_tool};
use super::node::{Data, Node};
use super::passage::Expanded;
use super::reader::ReaderTemplate;
use super::template_error::explain_template_error;
use super::templates::{Template, Templates};
use super::typed::{Aliases, TemplateScope, mend_comparisons, mend_tags};
use super::{
    AnswerKind, Auto, BUILT_IN, DeclaredTool, LATER_VARIABLES, Layout, Prompt, RolePolicy, Strategy,
    ToolPlan, VARIABLES, keys,
};
use crate::game::Vocabulary;
use crate::lang::Lang;
use crate::model::ModelSpec;
use crate::problem::Finding;
use crate::text::{child_pointer, digest};

const DEFAULT_DEADLINE: f64 = 100.0;
const LONGEST_DEADLINE: f64 = 3600.0;
const LONGEST_ANSWER: f64 = 1_000_000.0;
/// The frame of a strategy that has no base. It adds no word of its own.
const BARE_SYSTEM: &str = "{{ policy }}\n\n{{ role_policy }}";
const BARE_USER: &str = "{{ prompt }}";
const BARE_PERSONA: &str = "{{ persona }}";
const BARE_CASES: &str =
    "{% for it in active_cases %}{{ it.roles + it.held + it.open }}: {{ it.text }}\n{% endfor %}";

/// A strategy that has just been compiled, with what it was made from.
pub struct Compilation<'a> {
    pub strategy: Strategy,
    /// The strategy's own file, then its parents. What is wrong is added to the layer that it is in.
    pub layers: &'a mut [Layer],
    /// The same files in their long form.
    pub files: &'a [Expanded],
    pub merged: &'a Expanded,
    /// The last parent by itself.
    pub root: &'a Node,
    pub scope: TemplateScope<'a>,
    pub typed_templates: Vec<TypedTemplate>,
}

/// A template, and where it was typed.
pub struct TypedTemplate {
    pub template: Template,
    pub node: Node,
    /// It is an `input:` expression.
    pub sees_only_input: bool,
}

/// `nothing` is what a null prints as.
pub fn compile<'a>(
    layers: &'a mut [Layer],
    files: &'a [Expanded],
    all_merged: &'a Expanded,
    vocabulary: &'a Vocabulary,
    language: Lang,
    nothing: String,
) -> Compilation<'a> {
    let Expanded { tree: merged, passages } = all_merged;
    let root = files.iter().rev().map(|file| &file.tree).find(|tree| tree.map().is_some()).unwrap_or(merged);
    let names = |key| merged.entries(key).map(|(name, _)| name);
    let given = VARIABLES
        .iter()
        .chain(LATER_VARIABLES)
        .chain(&vocabulary.variables)
        .chain(&vocabulary.later_variables);
    let mut variables: BTreeSet<&str> = given.copied().chain(names("texts")).collect();
    // A text of the author's own wins over an alias of the same name.
    let mut aliases = vocabulary.aliases.clone();
    aliases.retain(|(alias, meant)| variables.contains(meant) && !variables.contains(alias));
    variables.extend(aliases.iter().map(|(alias, _)| alias));
    let aliases = Aliases(aliases);
    // The author's text also wins over a later variable, but only in the author's own templates.
    let is_later = |name: &&str| LATER_VARIABLES.contains(name) || vocabulary.later_variables.contains(name);
    let hidden = names("texts").filter(is_later).collect();
    let tools = names("tools").chain(vocabulary.tools.iter().map(|spellings| spellings[0])).collect();
    let scope = TemplateScope {
        vocabulary,
        language,
        variables,
        aliases: aliases.clone(),
        vars: names("vars").collect(),
        tools,
    };
    let mut compiler = Compiler {
        scope,
        layers,
        templates: Templates::new(language, nothing),
        compiled: HashMap::new(),
        typed_templates: Vec::new(),
        hidden,
        merged,
        root,
    };

    let frame = merged.get("layout").cloned().unwrap_or_default();
    let bare = |text: &str| merged.get("layout").is_none().then(|| merged.with_text(text.to_owned()));
    let layout = Layout {
        system: compiler.template(frame.get("system").or(bare(BARE_SYSTEM).as_ref())),
        user: compiler.template(frame.get("user").or(bare(BARE_USER).as_ref())),
        retry: compiler.template(frame.get("retry")),
        correction: compiler.template(frame.get("correction")),
        briefing: compiler.template(frame.get("briefing")),
        persona: compiler.template(frame.get("persona").or(Some(&merged.with_text(BARE_PERSONA.to_owned())))),
        cases: compiler.template(frame.get("cases").or(Some(&merged.with_text(BARE_CASES.to_owned())))),
    };
    compiler.check_definitions();
    let mut snippets = IndexMap::new();
    if let Some(vars) = merged.get("vars") {
        compiler.snippets(vars, String::new(), &mut snippets);
    }
    let strategy = Strategy {
        name: label(merged, "name"),
        language,
        version: digest(
            compiler.layers.iter().map(|layer| layer.text.as_str()).collect::<Vec<_>>().join("\0"),
        ),
        sources: compiler.layers.iter().map(|layer| (layer.origin.clone(), layer.text.clone())).collect(),
        written: all_merged.clone(),
        deadline: Duration::from_secs_f64(
            merged.number("deadline").unwrap_or(DEFAULT_DEADLINE).min(LONGEST_DEADLINE),
        ),
        model: compiler.model(&Node::default(), "model").unwrap_or_default(),
        policy: compiler.template(merged.get("policy")),
        persona: compiler.template(merged.get("persona")),
        passages: passages.iter().filter_map(|written| compiler.passage(written)).collect(),
        permissions: compiler.permissions(passages),
        aliases,
        forbidden_words: keys::words(&label(merged, "forbid")),
        roles: compiler
            .roles()
            .map(|(name, role)| RolePolicy {
                name,
                policy: compiler.template(role.and_then(|role| role.get("policy"))),
            })
            .collect(),
        tools: merged
            .entries("tools")
            .map(|(name, entry)| (name.to_owned(), compiler.tool(name, entry)))
            .collect(),
        prompts: merged
            .entries("prompts")
            .map(|(name, entry)| (name.to_owned(), compiler.prompt(entry)))
            .collect(),
        texts: merged
            .entries("texts")
            .filter_map(|(name, text)| Some((name.to_owned(), compiler.template(Some(text))?)))
            .collect(),
        inputs: merged.entries("input").flat_map(|(name, node)| compiler.input(name, node)).collect(),
        reader: merged
            .get("reader")
            .and_then(|node| ReaderTemplate::compile(node, &mut compiler.layers[node.file])),
        vars: merged.get("vars").map_or_else(|| json!({}), Node::to_json),
        layout,
        snippets,
        templates: compiler.templates,
    };
    let Compiler { layers, scope, typed_templates, .. } = compiler;
    Compilation { strategy, layers, files, merged: all_merged, root, scope, typed_templates }
}

fn label(node: &Node, key: &str) -> String {
    node.get(key).and_then(Node::text).unwrap_or_default().trim().to_owned()
}

struct Compiler<'a> {
    scope: TemplateScope<'a>,
    layers: &'a mut [Layer],
    templates: Templates,
    /// Roles share most of their templates.
    compiled: HashMap<(usize, usize, String), Option<Template>>,
    typed_templates: Vec<TypedTemplate>,
    /// The later variables that a text of the author's hides.
    hidden: Vec<&'a str>,
    merged: &'a Node,
    root: &'a Node,
}

impl<'a> Compiler<'a> {
    fn refuse(&mut self, node: &Node, message: String) {
        self.layers[node.file].findings.push(Finding::error(node.line, message));
    }

    fn roles(&self) -> impl Iterator<Item = (&'static str, Option<&'a Node>)> + use<'a> {
        let roles = self.merged.get("roles");
        let language = self.scope.language;
        let names =
            self.scope.vocabulary.roles.iter().map(move |spellings| keys::role_name(spellings, language));
        names.map(move |name| (name, roles.and_then(|roles| roles.get(name))))
    }

    fn template(&mut self, node: Option<&Node>) -> Option<Template> {
        let node = node?;
        self.template_as(node, self.layers[node.file].origin.path().is_none())
    }

    fn template_as(&mut self, node: &Node, is_built_in: bool) -> Option<Template> {
        let Data::Scalar { text, lines, .. } = &node.data else { return None };
        let key = (node.file, node.line, text.clone());
        if let Some(compiled) = self.compiled.get(&key) {
            return compiled.clone();
        }
        let (source, mut findings) = mend_tags(text);
        if let Some(line) = overlong_chain(&source) {
            let message = tr!(
                "this template chains over 1,000 `elif`s or operators. Split it, or keep the cases in `vars`.",
                "elif や演算子が 1,000 個を超えて続いています。分けて書くか、vars に表としてまとめてください。"
            );
            let line = lines.get(line - 1).copied().unwrap_or(node.line);
            self.layers[node.file].findings.push(Finding::error(line, message));
            return self.compiled.entry(key).or_default().clone();
        }
        let (source, comparisons) = mend_comparisons(&source, &self.scope);
        findings.extend(comparisons);
        let layer = &mut self.layers[node.file];
        let places = if lines.is_empty() { vec![node.line] } else { lines.clone() };
        let wanted = self.hidden.iter().filter(|name| is_built_in && source.contains(**name));
        let prelude: String = wanted.map(|name| format!("{{% set {name} = {BUILT_IN}{name} %}}")).collect();
        let added = self.templates.add(&format!("{prelude}{source}"), layer.origin.label(), places);
        match &added {
            // The lints do not know the prelude's names.
            Ok(_) if !prelude.is_empty() => {}
            Ok(template) => self.typed_templates.push(TypedTemplate {
                template: template.clone(),
                node: node.clone(),
                sees_only_input: false,
            }),
            Err(error) => findings.push(explain_template_error(error, &source)),
        }
        layer.add_in_text(node, findings);
        self.compiled.entry(key).or_insert(added.ok()).clone()
    }

    fn snippets(&mut self, node: &Node, pointer: String, snippets: &mut IndexMap<String, Template>) {
        match &node.data {
            Data::Scalar { text, .. } if text.contains(['{', '｛']) => {
                snippets.extend(self.template(Some(node)).map(|template| (pointer, template)));
            }
            Data::List(items) => (0..)
                .zip(items)
                .for_each(|(at, item)| self.snippets(item, format!("{pointer}/{at}"), snippets)),
            Data::Map(entries) => entries
                .iter()
                .for_each(|(name, entry)| self.snippets(entry, child_pointer(&pointer, name), snippets)),
            _ => {}
        }
    }

    fn tool(&mut self, name: &str, entry: &Node) -> DeclaredTool {
        let mut input_schema = entry
            .get("input_schema")
            .map(Node::to_json)
            .and_then(|schema| schema.as_object().cloned())
            .unwrap_or_default();
        input_schema.entry("type").or_insert("object".into());
        let role_plans = self.roles().map(|(_, role)| {
            let mut own = entry.clone();
            overlay_tool(&mut own, role?.get("tools")?.get(name)?);
            Some(self.plan(name, &own))
        });
        let role_plans = role_plans.collect();
        DeclaredTool {
            description: label(entry, "description"),
            input_schema,
            role_plans,
            plan: self.plan(name, entry),
        }
    }

    fn plan(&mut self, name: &str, entry: &Node) -> ToolPlan {
        let base = self.root.get("tools").and_then(|tools| tools.get(name));
        let fallbacks = [entry.get("fallback"), base.and_then(|base| base.get("fallback"))];
        let mut fallbacks: Vec<Template> =
            fallbacks.into_iter().filter_map(|node| self.template(node)).collect();
        fallbacks.dedup();
        let steps = if let Some(Data::List(steps)) = entry.get("think").map(|think| &think.data) {
            &steps[..]
        } else {
            &[]
        };
        let max_chars =
            entry.number("max_chars").or_else(|| base?.number("max_chars")).unwrap_or(LONGEST_ANSWER);
        ToolPlan {
            answer: match label(entry, "answer").as_str() {
                "target" => AnswerKind::Target,
                "none" => AnswerKind::None,
                _ => AnswerKind::Text,
            },
            prompt: self.template(entry.get("prompt")),
            think: steps.iter().filter_map(|step| self.template(Some(step))).collect(),
            remember_days: entry
                .number("remember_days")
                .filter(|&days| days > 0.0)
                .map(|days| days.ceil() as u32),
            learn: self.template(entry.get("learn")),
            reply: self.template(entry.get("reply")),
            auto: self.auto(entry),
            fallbacks,
            models: [self.model(entry, "model").unwrap_or_default()]
                .into_iter()
                .chain(self.model(entry, "backup_model"))
                .collect(),
            max_chars: max_chars.clamp(1.0, LONGEST_ANSWER) as usize,
        }
    }

    fn auto(&mut self, entry: &Node) -> Option<Auto> {
        let node = entry.get("auto")?;
        let text = self.template(Some(node))?;
        let mut asking = ["prompt", "think", "model"].into_iter().filter_map(|key| entry.get(key));
        if entry.get("reply").is_some()
            || asking.any(|it| it.leaves().iter().any(|leaf| leaf.file <= node.file))
        {
            return None;
        }
        Some(Auto { text, file: node.file })
    }

    /// The strategy's `model` or `backup_model`, with the tool's own laid over it.
    fn model(&mut self, tool: &Node, key: &str) -> Option<ModelSpec> {
        let mut node = self.merged.get(key).cloned().unwrap_or_default();
        if let Some(own) = tool.map().and_then(|tool| tool.get(key)) {
            overlay(&mut node, own);
        }
        node.map()?;
        for (option, value) in
            node.entries("options").filter(|(name, _)| ["model", "messages", "stream"].contains(name))
        {
            self.refuse(
                value,
                tr!(
                    "jinro sets `{option}` itself. Remove it from `options`.",
                    "「{option}」は jinro が決めます。options から消してください。"
                ),
            );
        }
        let word = |key| Some(label(&node, key)).filter(|word| !word.is_empty());
        let options = node.entries("options").map(|(name, value)| (name.to_owned(), value.to_json()));
        Some(ModelSpec {
            name: word("name"),
            endpoint: word("endpoint"),
            options: options.filter(|(_, value)| *value != Value::Null).collect(),
        })
    }

    fn prompt(&mut self, entry: &Node) -> Prompt {
        let arguments = entry
            .entries("arguments")
            .map(|(name, about)| (name.to_owned(), about.text().unwrap_or_default().to_owned()));
        Prompt {
            description: label(entry, "description"),
            arguments: arguments.collect(),
            text: self.template(entry.get("prompt")),
        }
    }
}
