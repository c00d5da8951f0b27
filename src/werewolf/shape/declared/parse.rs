//! `parse`: what a reader has for facts that stand inside a text.

use std::fmt;
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock};

use lru::LruCache;
use minijinja::value::Object;
use minijinja::{Error, ErrorKind, State, Value};
use parking_lot::Mutex;
use regex::{Captures, Regex, RegexBuilder};
use serde_json::Value as Json;

use super::tracked::SharedCall;

const KEPT_PATTERNS: NonZeroUsize = NonZeroUsize::new(128).unwrap();
const MAX_PATTERN_BYTES: usize = 1 << 20;
/// In steps of a template.
const COMPILING_FUEL: u64 = 10_000;
const BYTES_A_STEP: usize = 16;
/// JSON in JSON, as often as anyone packs it.
const MOST_OPENINGS: usize = 3;

pub struct Parse(pub SharedCall);

impl fmt::Debug for Parse {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("parse")
    }
}

impl Object for Parse {
    fn call_method(
        self: &Arc<Self>,
        state: &mut State,
        method: &str,
        args: &[Value],
    ) -> Result<Value, Error> {
        let text = args.last().and_then(Value::as_str).unwrap_or_default();
        state.consume_fuel((text.len() / BYTES_A_STEP) as u64)?;
        let pattern = args.first().and_then(Value::as_str).unwrap_or_default();
        match (method, args) {
            ("match", [_, _]) => {
                let whole = compiled(pattern, true, state)?;
                // To find the groups costs far more than to see that there are none.
                Ok(whole.is_match(text).then(|| whole.captures(text)).flatten().map(groups).into())
            }
            ("all", [_, _]) => Ok(compiled(pattern, false, state)?.captures_iter(text).map(groups).collect()),
            ("json" | "lines", [_]) if text.is_empty() => Ok(Value::UNDEFINED),
            ("json", [packed]) => self.open(packed, || {
                let layers = std::iter::successors(Some(Json::from(text)), |it| {
                    serde_json::from_str(it.as_str()?).ok()
                });
                layers.skip(1).take(MOST_OPENINGS).last()
            }),
            ("lines", [block]) => self.open(block, || Some(text.lines().collect())),
            _ => Err(refusal(tr!(
                "`parse` has match(pattern, text), all(pattern, text), json(text) and lines(text)",
                "parse にあるのは match(pattern, text)、all(pattern, text)、json(text)、lines(text) です"
            ))),
        }
    }
}

impl Parse {
    fn open(&self, text: &Value, inside: impl FnOnce() -> Option<Json>) -> Result<Value, Error> {
        let mut call = self.0.lock();
        let opened = call.open(text, inside).ok_or_else(|| {
            refusal(tr!(
                "only a whole text of the call can be taken apart, and as JSON only if it is JSON",
                "分解できるのは、呼び出しにある文字列の全体だけです（json は JSON のときだけ）"
            ))
        })?;
        Ok(call.look(opened, &self.0))
    }
}

pub fn refusal(why: String) -> Error {
    Error::new(ErrorKind::InvalidOperation, why)
}

/// All that matched, and then each group.
fn groups(found: Captures) -> Value {
    found.iter().map(|group| Value::from(group.map(|it| it.as_str()))).collect()
}

fn compiled(pattern: &str, is_whole: bool, state: &State) -> Result<Arc<Regex>, Error> {
    type Patterns = LruCache<String, Arc<Regex>>;
    static KEPT: LazyLock<[Mutex<Patterns>; 2]> =
        LazyLock::new(|| [(); 2].map(|()| Mutex::new(LruCache::new(KEPT_PATTERNS))));
    let kept = &KEPT[usize::from(is_whole)];
    if let Some(regex) = kept.lock().get(pattern) {
        return Ok(regex.clone());
    }
    state.consume_fuel(COMPILING_FUEL)?;
    let source = if is_whole { format!("^(?:{pattern})$") } else { pattern.to_owned() };
    let built = RegexBuilder::new(&source).dot_matches_new_line(true).size_limit(MAX_PATTERN_BYTES).build();
    let regex = Arc::new(built.map_err(|error| {
        let why = error.to_string().lines().last().unwrap_or_default().to_owned();
        refusal(tr!("this is no pattern ({why})", "正規表現として読めません（{why}）"))
    })?);
    kept.lock().put(pattern.to_owned(), regex.clone());
    Ok(regex)
}
