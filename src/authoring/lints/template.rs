//! Mistakes in a template that would otherwise show only on the day that its branch is taken.

use itertools::Itertools;
use minijinja::machinery::{Instruction, get_compiled_template};
use minijinja::{Environment, Error, ErrorKind, Template};

use super::misuse::misuse;
use crate::problem::Finding;
use crate::strategy::keys;
use crate::strategy::typed::TemplateScope;
use crate::text::{nearest, squeeze, suggestion};

/// The engine cannot list its filters and tests, so these are the ones that a slip is matched with.
#[rustfmt::skip]
const COMMON_FILTERS: &[&str] = &[
    "abs", "default", "dictsort", "first", "float", "format", "groupby", "indent", "int", "items", "join", "last",
    "length", "list", "lower", "map", "max", "min", "quote", "random", "reject", "rejectattr", "replace", "reverse",
    "round", "select", "selectattr", "sort", "split", "string", "sum", "tojson", "trim", "unique", "upper",
];
const COMMON_TESTS: &[&str] =
    &["defined", "undefined", "none", "number", "string", "mapping", "sequence", "odd", "even", "in"];

pub fn lint_template(env: &Environment, template: &Template, scope: &TemplateScope) -> Vec<Finding> {
    let code = &get_compiled_template(template).instructions;
    let undeclared = template.undeclared_variables(false);
    let is_unknown = |name: &str| {
        undeclared.contains(name)
            && !is_set(template.source(), name)
            && !scope.variables.contains(name)
            && env.globals().all(|(global, _)| global != name)
    };
    let lacks = |result: Result<(), Error>, kind| result.is_err_and(|error| error.kind() == kind);
    let mut findings = Vec::new();
    for (at, instruction) in (0..).map_while(|at| Some((at, code.get(at)?))) {
        let line = code.get_line(at).unwrap_or(1);
        let (word, message) = match *instruction {
            Instruction::Lookup(name) | Instruction::CallFunction(name, _) if is_unknown(name) => {
                (name, unknown_variable(name, scope))
            }
            Instruction::Lookup("vars") => match code.get(at + 1) {
                Some(&Instruction::GetAttr(name))
                    if !scope.vars.contains(&name) && !allows_absence(template, name) =>
                {
                    let near = suggestion(name, scope.vars.iter().copied());
                    (name, tr!("`vars` has no `{name}`.{near}", "vars に「{name}」はありません。{near}"))
                }
                _ => continue,
            },
            Instruction::Lookup(name) if undeclared.contains(name) && !is_set(template.source(), name) => {
                let after = [code.get(at + 1), code.get(at + 2)];
                let found = misuse(name, scope.aliases.resolve(name), after, scope.vocabulary);
                findings.extend(found.map(|finding| Finding { line, ..finding }.about(name)));
                continue;
            }
            Instruction::ApplyFilter(name, ..)
                if lacks(env.empty_state().apply_filter(name, &[]).map(drop), ErrorKind::UnknownFilter) =>
            {
                let near = suggestion(name, COMMON_FILTERS.iter().copied());
                (
                    name,
                    tr!(
                        "there is no filter `{name}`.{near}",
                        "「{name}」というフィルターはありません。{near}"
                    ),
                )
            }
            Instruction::PerformTest(name, ..)
                if lacks(env.empty_state().perform_test(name, &[]).map(drop), ErrorKind::UnknownTest) =>
            {
                let near = suggestion(name, COMMON_TESTS.iter().copied());
                (
                    name,
                    tr!("there is no test `is {name}`.{near}", "「is {name}」という条件はありません。{near}"),
                )
            }
            Instruction::Include(_) | Instruction::LoadBlocks => (
                "",
                tr!(
                    "a template cannot read a file. Use `extends:` or `vars:`.",
                    "テンプレートからファイルは読めません。extends: か vars: を使ってください。"
                ),
            ),
            Instruction::EmitRaw(prose) if !template.source().contains("endraw") => {
                findings.extend(single_braces(prose, template.source(), scope));
                continue;
            }
            _ => continue,
        };
        findings.push(Finding::error(line, message).about(word));
    }
    findings
}

/// The engine takes a name that is set in each branch of an `if` for undeclared after it.
fn is_set(source: &str, name: &str) -> bool {
    source.split("{%").skip(1).any(|tag| {
        let mut words = tag.split([' ', '\n', '-', '+', '=', '%']).filter(|word| !word.is_empty());
        words.next() == Some("set") && words.next() == Some(name)
    })
}

fn allows_absence(template: &Template, name: &str) -> bool {
    let squeezed = template.source().replace(' ', "");
    ["isdefined", "isnotdefined", "isundefined", "|default", "|d("]
        .iter()
        .any(|guard| squeezed.contains(&format!("{name}{guard}")))
}

fn unknown_variable(name: &str, scope: &TemplateScope) -> String {
    let hint = if keys::role(scope.vocabulary, name).is_some() {
        tr!(
            " To mean the role, put it in quotes: \"{name}\".",
            "役職の名前なら \"{name}\" のように引用符で囲んでください。"
        )
    } else {
        likely_variable(name, scope)
    };
    tr!("there is no variable `{name}`.{hint}", "「{name}」という変数はありません。{hint}")
}

/// The one that it is a known guess for, else the nearest in spelling, else one that it is near a guess for or holds,
/// else the usual ones.
fn likely_variable(name: &str, scope: &TemplateScope) -> String {
    let variables = || scope.variables.iter().copied();
    let misnomers = || scope.vocabulary.misnomers.iter().filter(|(_, meant)| scope.variables.contains(meant));
    let squeezed = squeeze(name);
    let guessed = nearest(&squeezed, misnomers().map(|(guess, _)| *guess));
    let guessed = || misnomers().find(|(guess, _)| Some(*guess) == guessed).map(|(_, meant)| *meant);
    let is_part = |known: &&str| known.len() > 3 && squeezed.contains(squeeze(known).trim_end_matches('s'));
    let known_guess = misnomers().find(|(guess, _)| *guess == squeezed).map(|(_, meant)| *meant);
    // The last character of a Japanese compound says what it is, so of two that are as near, one that keeps it wins.
    let same_kind_first = variables().sorted_by_key(|it| it.chars().last() != name.chars().last());
    let likely = known_guess
        .or_else(|| nearest(name, same_kind_first))
        .or_else(guessed)
        .or_else(|| variables().filter(is_part).max_by_key(|it| it.len()));
    likely.map_or_else(
        || {
            let usual =
                scope.aliases.0.iter().map(|(alias, meant)| if name.is_ascii() { meant } else { alias });
            let usual = usual.copied().chain(variables()).unique().take(8).join(", ");
            tr!(" The variables include {usual}.", "使える変数は {usual} などです。")
        },
        |likely| suggestion(likely, [likely]),
    )
}

/// Finds `{ me }`, which would reach the model as it stands.
fn single_braces(prose: &str, source: &str, scope: &TemplateScope) -> Vec<Finding> {
    let insides = prose.split(['{', '｛']).skip(1).filter_map(|after| Some(after.split_once(['}', '｝'])?.0));
    let variables = insides
        .filter(|inside| inside.trim().split('.').next().is_some_and(|name| scope.variables.contains(name)));
    let finding = |inside: &str| {
        let start =
            ['}', '｝'].iter().find_map(|close| source.find(&format!("{inside}{close}"))).unwrap_or(0);
        let name = inside.trim();
        let message = tr!(
            "`{{{inside}}}` is sent as it stands. For the value, double the braces: `{{{{ {name} }}}}`.",
            "「{{{inside}}}」はそのまま送られます。値を入れるには「{{{{ {name} }}}}」とかっこを二重にしてください。"
        );
        Finding::warning(1 + source[..start].matches('\n').count(), message).about(inside)
    };
    variables.map(finding).collect()
}
