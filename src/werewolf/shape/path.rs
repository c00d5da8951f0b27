//! Where a value stands in a call, and how a strategy's `input:` spells that place.

use std::fmt;
use std::rc::Rc;
use std::sync::LazyLock;

use regex::Regex;
use serde_json::Value;

use super::keys::CallKey;
use crate::text::{excerpt, regex};

const MAX_SHOWN_KEY_CHARS: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Segment {
    Key(String),
    Index(usize),
    /// A line of a block of text.
    Line(usize),
    /// The value of an expression that is not a plain path, and so stands nowhere in the call.
    Computed(String),
}

/// Each path shares its start with its parent, since a call has thousands of them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(Option<Rc<(Path, Segment)>>);

impl Path {
    /// The place that an expression such as `input.state["自分"]` names.
    pub fn of_expression(expression: &str) -> Path {
        let steps = plain_steps(expression.trim()).unwrap_or(vec![Segment::Computed(expression.to_owned())]);
        steps.into_iter().fold(Path::default(), |path, step| path.then(step))
    }

    pub fn steps(&self) -> Vec<&Segment> {
        let links = std::iter::successors(self.0.as_deref(), |(parent, _)| parent.0.as_deref());
        let mut steps: Vec<&Segment> = links.map(|(_, step)| step).collect();
        steps.reverse();
        steps
    }

    /// Itself, its parent and so on.
    pub fn ancestors(&self) -> impl Iterator<Item = &Path> {
        std::iter::successors(Some(self), |path| path.0.as_deref().map(|(parent, _)| parent))
    }

    pub fn then(&self, step: Segment) -> Path {
        Path(Some(Rc::new((self.clone(), step))))
    }

    pub fn key(&self, key: &str) -> Path {
        self.then(Segment::Key(key.to_owned()))
    }

    pub fn index(&self, index: usize) -> Path {
        self.then(Segment::Index(index))
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let steps = self.steps().into_iter();
        steps.filter_map(|step| if let Segment::Key(key) = step { Some(key.as_str()) } else { None })
    }

    pub fn find<'v>(&self, call: &'v Value) -> Option<&'v Value> {
        self.steps().into_iter().try_fold(call, |value, step| match step {
            Segment::Key(key) => value.get(key),
            Segment::Index(at) => value.get(at),
            Segment::Line(_) | Segment::Computed(_) => None,
        })
    }

    /// The same for every entry of a list, every day and every player: `input.days[].votes.*`.
    pub fn pattern(&self, is_player: impl Fn(&str) -> bool) -> String {
        let step = |step: &Segment| match step {
            Segment::Key(key)
                if is_player(key)
                    || key.contains(char::is_numeric) && CallKey::new(key).moment().is_whole =>
            {
                ".*".to_owned()
            }
            Segment::Key(key) => format!(".{}", excerpt(key, MAX_SHOWN_KEY_CHARS)),
            Segment::Index(_) | Segment::Line(_) | Segment::Computed(_) => "[]".to_owned(),
        };
        format!("input{}", self.steps().into_iter().map(step).collect::<String>())
    }
}

fn plain_steps(expression: &str) -> Option<Vec<Segment>> {
    static STEP: LazyLock<Regex> = LazyLock::new(|| {
        regex(r#"^(?:\.([0-9]+)\b|\[([0-9]+)\]|\.(\w+)|\['([^'\\]*)'\]|\[("(?:[^"\\]|\\.)*")\])"#)
    });
    let mut remainder = expression.strip_prefix("input")?;
    let mut steps = Vec::new();
    while !remainder.is_empty() {
        let found = STEP.captures(remainder)?;
        steps.push(if let Some(index) = found.get(1).or(found.get(2)) {
            Segment::Index(index.as_str().parse().ok()?)
        } else if let Some(key) = found.get(3).or(found.get(4)) {
            Segment::Key(key.as_str().to_owned())
        } else {
            Segment::Key(serde_json::from_str(&found[5]).ok()?)
        });
        remainder = &remainder[found[0].len()..];
    }
    Some(steps)
}

impl fmt::Display for Path {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let steps = self.steps();
        if let Some(Segment::Computed(expression)) = steps.first() {
            return out.write_str(expression);
        }
        out.write_str("input")?;
        steps.into_iter().try_for_each(|step| match step {
            Segment::Key(key) if is_identifier(key) => write!(out, ".{key}"),
            Segment::Key(key) => write!(out, "[{}]", quoted(key)),
            Segment::Index(index) => write!(out, "[{index}]"),
            Segment::Line(_) | Segment::Computed(_) => Ok(()),
        })
    }
}

fn is_identifier(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_alphabetic())
        && key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

/// A string literal that both Jinja and YAML read, with nothing in it that a terminal would obey.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_control() => format!("\\u{:04x}", u32::from(c)),
        c => c.to_string(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
