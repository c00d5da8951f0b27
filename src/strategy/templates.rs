//! The Jinja engine as strategies get it: strict, bounded, and printing values as people write them.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Rest, ValueKind};
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, UndefinedBehavior, Value};

use super::bounds::{STORED, stored, with_checked_sets};
use crate::lang::Lang;
use crate::text::{escape_odd_breaks, push_quoted};

/// The most steps that one template may take.
const FUEL: u64 = 2_000_000;
/// The most steps for all the templates of one call.
const CALL_FUEL: u64 = 2 * FUEL;
/// Starting a template costs about this many of its steps.
const START_FUEL: u64 = 20;
pub const MAX_RENDERED_BYTES: usize = 2 << 20;

/// The work that the templates of one call have done. Its clones count together.
#[derive(Clone, Default)]
pub struct Fuel(Arc<AtomicU64>);

impl Fuel {
    /// Stops the work at the next template that it starts.
    pub fn drain(&self) {
        self.burn(CALL_FUEL);
    }

    fn burn(&self, steps: u64) {
        self.0.fetch_add(steps, Ordering::Relaxed);
    }

    fn is_spent(&self) -> bool {
        self.0.load(Ordering::Relaxed) >= CALL_FUEL
    }
}

/// A compiled template, by its name in [`Templates`].
#[derive(Clone, Debug, PartialEq)]
pub struct Template(String);

#[derive(Clone, Debug)]
pub struct RenderError {
    /// Starts with `FILE:LINE:`.
    pub message: String,
    /// The reason alone, as a game's function gave it.
    pub detail: String,
    pub fault: RenderFault,
    /// Whether the template reads the raw arguments, and so depends on the caller's shape.
    pub reads_input: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RenderFault {
    /// The text is over the size limit. It may fit with less of the game in it.
    TooLarge,
    TooMuchWork,
    Broken,
}

impl RenderError {
    pub fn new(message: String) -> RenderError {
        RenderError { detail: message.clone(), message, fault: RenderFault::Broken, reads_input: false }
    }
}

/// Where a template was typed: its file, and the line there of each of its own lines.
struct SourceLines {
    file: String,
    lines: Vec<usize>,
}

pub struct Templates {
    pub env: Environment<'static>,
    /// For `input:` expressions, where a path that this call lacks is no error.
    lenient: Environment<'static>,
    places: Vec<SourceLines>,
}

impl Templates {
    pub(super) fn new(language: Lang, nothing: String) -> Templates {
        let mut env = Environment::new();
        env.set_syntax(
            SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build().unwrap_or_default(),
        );
        env.set_auto_escape_callback(|_| AutoEscape::None);
        env.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        env.set_fuel(Some(FUEL));
        env.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
        let comma = if language == Lang::En { ", " } else { "、" };
        env.set_formatter(move |out, _, value| Ok(print(out, value, comma, &nothing, 0)?));
        env.remove_global("debug");
        env.add_filter(STORED, stored);
        env.add_filter("quote", quote);
        env.add_filter("random", random);
        env.add_filter("tojson", to_json);
        let mut lenient = env.clone();
        lenient.set_undefined_behavior(UndefinedBehavior::Chainable);
        Templates { env, lenient, places: Vec::new() }
    }

    /// In these, a path that the call lacks is no error.
    pub(super) fn lenient() -> Templates {
        let templates = Templates::new(Lang::En, String::new());
        Templates { env: templates.lenient.clone(), ..templates }
    }

    pub(super) fn add(&mut self, source: &str, file: String, lines: Vec<usize>) -> Result<Template, Error> {
        let name = self.places.len().to_string();
        self.places.push(SourceLines { file, lines });
        // The source as typed goes first, so that an error points into it.
        self.env.add_template_owned(name.clone(), source.to_owned())?;
        let checked = with_checked_sets(source);
        if checked != source {
            self.env.add_template_owned(name.clone(), checked)?;
        }
        Ok(Template(name))
    }

    pub fn get(&self, template: &Template) -> Result<minijinja::Template<'_, '_>, Error> {
        self.env.get_template(&template.0)
    }

    /// The rendered text, less the blank space around it.
    pub fn render(&self, template: &Template, context: Value, fuel: &Fuel) -> Result<String, RenderError> {
        let mut output = Bounded(Vec::new());
        if fuel.is_spent() {
            let out_of_fuel = self.explain(&ErrorKind::OutOfFuel.into());
            let message = self.place(Some(&template.0), None) + &out_of_fuel.detail;
            return Err(RenderError { message, ..out_of_fuel });
        }
        let rendered = self.get(template).and_then(|found| {
            let captured = found.render_captured_to(context, &mut output)?;
            Ok(captured.state().fuel_levels().map_or(0, |(burnt, _)| burnt))
        });
        // A failure does not say how far it got.
        let burnt = match &rendered {
            Ok(burnt) => *burnt,
            Err(error) if error.kind() == ErrorKind::OutOfFuel => FUEL,
            Err(_) => FUEL / 100,
        };
        fuel.burn(START_FUEL + burnt);
        rendered.map_err(|error| self.explain(&error))?;
        // On Japanese text, this checks UTF-8 many times faster than the standard library does.
        let (text, _) = encoding_rs::UTF_8.decode_without_bom_handling(&output.0);
        Ok(text.trim_end().trim_start_matches(['\n', ' ']).to_owned())
    }

    /// What `{{ name }}` prints.
    pub fn show(&self, name: &str, context: Value) -> Result<String, RenderError> {
        self.env.render_str(&format!("{{{{ {name} }}}}"), context).map_err(|error| self.explain(&error))
    }

    /// An `input:` expression's value, unless this call has nothing there.
    pub fn evaluate(&self, expression: &str, context: Value) -> Option<serde_json::Value> {
        let value = self.lenient.compile_expression_owned(expression.to_owned()).ok()?.eval(context).ok()?;
        serde_json::to_value(value).ok().filter(|value| !value.is_null())
    }

    /// `FILE:LINE: ` for a line of the template of this name.
    fn place(&self, name: Option<&str>, line: Option<usize>) -> String {
        let place = name.and_then(|name| self.places.get(name.parse::<usize>().ok()?));
        place.map_or_else(String::new, |SourceLines { file, lines }| {
            let line = lines.get(line.unwrap_or(1).saturating_sub(1)).or(lines.last());
            format!("{file}:{}: ", line.unwrap_or(&1))
        })
    }

    fn explain(&self, error: &Error) -> RenderError {
        let at = self.place(error.name(), error.line());
        let detail = match (error.kind(), error.detail()) {
            (ErrorKind::WriteFailure, _) => {
                tr!("the text is over the limit of 2 MiB", "文章が上限の 2 MiB を超えました")
            }
            (ErrorKind::OutOfFuel, _) => {
                tr!("the template works too long", "テンプレートの繰り返しが多すぎます")
            }
            (ErrorKind::UndefinedError, detail) => {
                let detail = detail.map(|detail| format!(" ({detail})")).unwrap_or_default();
                tr!("this call has no such value{detail}", "この呼び出しには、その値がありません{detail}")
            }
            (kind, detail) => detail.map_or_else(|| kind.to_string(), str::to_owned),
        };
        let fault = match error.kind() {
            ErrorKind::WriteFailure => RenderFault::TooLarge,
            ErrorKind::OutOfFuel => RenderFault::TooMuchWork,
            _ => RenderFault::Broken,
        };
        let template = error.name().and_then(|name| self.env.get_template(name).ok());
        let reads_input =
            template.is_some_and(|template| template.undeclared_variables(false).contains("input"));
        RenderError { message: format!("{at}{detail}"), detail, fault, reads_input }
    }
}

struct Bounded(Vec<u8>);

impl io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MAX_RENDERED_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Prints `A、B` for a list and `nothing` for a null. What holds a map is printed as JSON.
fn print(
    out: &mut minijinja::Output,
    value: &Value,
    comma: &str,
    nothing: &str,
    depth: usize,
) -> std::fmt::Result {
    match value.kind() {
        ValueKind::String => out.write_str(value.as_str().unwrap_or_default()),
        ValueKind::None => out.write_str(nothing),
        ValueKind::Bool => write!(out, "{}", value.is_true()),
        ValueKind::Seq | ValueKind::Iterable if depth == 0 => {
            for (at, item) in value.try_iter().into_iter().flatten().enumerate() {
                out.write_str(if at == 0 { "" } else { comma })?;
                print(out, &item, comma, nothing, depth + 1)?;
            }
            Ok(())
        }
        ValueKind::Map | ValueKind::Seq | ValueKind::Iterable => {
            out.write_str(&to_json(value, Rest(Vec::new())).unwrap_or_default())
        }
        _ => write!(out, "{value}"),
    }
}

/// JSON for a model to read: the built-in filter is for HTML, and spends tokens on escapes.
fn to_json(value: &Value, indent: Rest<Value>) -> Result<String, Error> {
    let json =
        if indent.is_empty() { serde_json::to_string(value) } else { serde_json::to_string_pretty(value) };
    let json = json.map_err(|error| Error::new(ErrorKind::InvalidOperation, error.to_string()))?;
    Ok(escape_odd_breaks(&json))
}

fn quote(text: &str) -> String {
    let mut quoted = String::with_capacity(text.len() + 2);
    push_quoted(&mut quoted, text);
    quoted
}

/// One item of a list. The call itself is the seed, so the same call always picks the same.
fn random(state: &State, items: Value) -> Result<Value, Error> {
    let items: Vec<Value> = items.try_iter()?.collect();
    let mut hasher = DefaultHasher::new();
    (state.lookup("$seed"), &items).hash(&mut hasher);
    let index = hasher.finish().checked_rem(items.len() as u64);
    Ok(index.map_or_else(|| Value::from(""), |index| items[index as usize].clone()))
}
