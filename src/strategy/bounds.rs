//! Keeps a template from overflowing the stack, which would end the whole process. The engine bounds
//! neither the length of a chain in the source nor the depth of a value.

use minijinja::machinery::{Token, tokenize};
use minijinja::syntax::SyntaxConfig;
use minijinja::tests::is_sameas;
use minijinja::value::ValueKind;
use minijinja::{Error, ErrorKind, State, Value};

/// For threads that compile or render. Only what is used of it takes memory.
pub const STACK_BYTES: usize = 64 << 20;
/// `elif`s in one `if`, or operators and operands in one expression.
const MAX_CHAIN: usize = 1000;
const MAX_VALUE_DEPTH: usize = 128;
/// The filter through which every `set` passes its value.
pub const STORED: &str = "__stored";

fn tokens(source: &str) -> impl Iterator<Item = (Token<'_>, minijinja::machinery::Span)> {
    tokenize(source, false, SyntaxConfig::default()).map_while(Result::ok)
}

/// The line on which a chain grows too long, if one does.
pub fn overlong_chain(source: &str) -> Option<usize> {
    // The length so far of each chain that is open: an `if`, a tag, or an item in brackets.
    let mut chains = Vec::<usize>::new();
    let mut total = 0;
    let mut starts_tag = false;
    for (token, span) in tokens(source) {
        let open = chains.len();
        match token {
            Token::Ident("if") if starts_tag => chains.insert(open - 1, 0),
            Token::Ident("endif") if starts_tag && open > 1 => total -= chains.remove(open - 2),
            Token::Ident("elif") if starts_tag && open > 1 => {
                chains[open - 2] += 1;
                total += 1;
            }
            Token::BlockStart
            | Token::VariableStart
            | Token::ParenOpen
            | Token::BracketOpen
            | Token::BraceOpen => {
                chains.push(0);
            }
            Token::BlockEnd | Token::VariableEnd => total -= chains.pop().unwrap_or(0),
            Token::Comma => total -= chains.last_mut().map_or(0, std::mem::take),
            Token::TemplateData(_) => {}
            _ => {
                if matches!(token, Token::ParenClose | Token::BracketClose | Token::BraceClose) {
                    total -= chains.pop().unwrap_or(0);
                }
                if let Some(chain) = chains.last_mut() {
                    *chain += 1;
                    total += 1;
                }
            }
        }
        starts_tag = matches!(token, Token::BlockStart);
        if total > MAX_CHAIN {
            return Some(1 + source[..span.start_offset as usize].matches('\n').count());
        }
    }
    None
}

/// `source` with each `{% set a.b = value %}` as `{% set a.b = (value)|__stored(a) %}`.
pub fn with_checked_sets(source: &str) -> String {
    let mut checked = String::new();
    let mut done = 0;
    let mut tokens = tokens(source);
    while tokens.any(|(token, _)| matches!(token, Token::BlockStart)) {
        let tag: Vec<_> =
            tokens.by_ref().take_while(|(token, _)| !matches!(token, Token::BlockEnd)).collect();
        let is_target = |token: &Token| {
            matches!(
                token,
                Token::Ident(_) | Token::Dot | Token::Comma | Token::ParenOpen | Token::ParenClose
            )
        };
        let Some(assign) = tag.iter().position(|(token, _)| !is_target(token)) else { continue };
        let (Token::Ident("set"), Token::Assign) = (&tag[0].0, &tag[assign].0) else { continue };
        let owners = tag[..assign].windows(2).filter_map(|pair| match pair {
            [(Token::Ident(owner), _), (Token::Dot, _)] => Some(*owner),
            _ => None,
        });
        let start = tag[assign].1.end_offset as usize;
        let end = tag[tag.len() - 1].1.end_offset as usize;
        let owner = owners.take(1).collect::<String>();
        checked += &format!("{}({})|{STORED}({owner})", &source[done..start], &source[start..end]);
        done = end;
    }
    checked + &source[done..]
}

/// Refuses a value that nests too deep, or that holds the namespace which it is to be stored in.
pub fn stored(state: &State, value: Value, owner: Option<Value>) -> Result<Value, Error> {
    // A lazy list hides what it was made from, and in a loop that grows without end.
    let is_lazy = owner.is_some() && value.kind() == ValueKind::Iterable;
    let value = if is_lazy { value.try_iter()?.take(1 << 20).collect() } else { value };
    check(state, &value, owner.as_ref(), MAX_VALUE_DEPTH)?;
    Ok(value)
}

fn check(state: &State, value: &Value, owner: Option<&Value>, room: usize) -> Result<(), Error> {
    // A game's own objects hold nothing of a template's, and to look into them would compute them.
    let is_templates =
        |name: &str| ["minijinja", "alloc", "indexmap"].iter().any(|home| name.starts_with(home));
    let Some(object) = value.as_object().filter(|object| is_templates(object.type_name())) else {
        return Ok(());
    };
    if room == 0 || owner.is_some_and(|owner| is_sameas(value, owner)) {
        let why = tr!(
            "this value holds itself, or nests too deep",
            "この値は自分自身を含んでいるか、入れ子が深すぎます"
        );
        return Err(Error::new(ErrorKind::InvalidOperation, why));
    }
    let visit = |part: Value| state.consume_fuel(1).and_then(|()| check(state, &part, owner, room - 1));
    match value.kind() {
        ValueKind::Map => {
            object.try_iter_pairs().into_iter().flatten().flat_map(<[Value; 2]>::from).try_for_each(visit)
        }
        ValueKind::Seq => object.try_iter().into_iter().flatten().try_for_each(visit),
        _ => Ok(()),
    }
}

/// Runs `work` on a stack that holds the deepest template that is accepted.
pub fn on_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let language = crate::lang::current();
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let running = thread
            .spawn_scoped(scope, || crate::lang::with(language, work))
            .expect("a thread can be started");
        running.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
