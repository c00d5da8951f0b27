//! A crossword helper on the same core as the Werewolf player: one strategy file, and a solver that
//! its templates call. Run it with `cargo run --example crossword`.

mod desk;
mod puzzle;
mod search;

use std::process::ExitCode;
use std::sync::Arc;

use desk::Desk;
use jinro::minijinja::value::Serde;
use jinro::minijinja::{Error, ErrorKind, Value};
use jinro::{Call, Game, Turn, Vocabulary};
use parking_lot::Mutex;
use puzzle::Mistake;

#[derive(Default)]
struct Crossword {
    desk: Arc<Mutex<Desk>>,
}

impl Game for Crossword {
    fn vocabulary(&self) -> Vocabulary {
        let mut vocabulary = Vocabulary::default();
        vocabulary.variables = desk::FUNCTIONS.iter().map(|(name, _)| *name).collect();
        vocabulary
    }

    fn shipped(&self, name: &str) -> Option<&'static str> {
        (name == "crossword").then_some(include_str!("crossword.yaml"))
    }

    fn turn(&self, call: &Call) -> Result<Turn, String> {
        let desk = self.desk.clone();
        let wordings = call.vars["mistakes"].clone();
        let mut turn = Turn::default();
        turn.variables = Some(Box::new(move |name, _| {
            let &(_, function) = desk::FUNCTIONS.iter().find(|(known, _)| *known == name)?;
            let desk = desk.clone();
            let wordings = wordings.clone();
            Some(Value::from_function(move |input: Value| {
                let result = function(&mut desk.lock(), &serde_json::to_value(input).unwrap_or_default());
                result.map(|json| Value::from(Serde(json))).map_err(|mistake| in_words(mistake, &wordings))
            }))
        }));
        Ok(turn)
    }
}

/// The strategy has the words for each mistake, with `$1`, `$2`… for its details.
fn in_words(Mistake(kind, details): Mistake, wordings: &serde_json::Value) -> Error {
    let mut pieces = wordings[kind].as_str().unwrap_or(kind).split('$');
    let start = pieces.next().unwrap_or_default().to_owned();
    let filled = pieces.map(|piece| {
        let detail =
            piece.get(..1).and_then(|digit| details.get(digit.parse::<usize>().ok()?.checked_sub(1)?));
        detail.map_or_else(|| format!("${piece}"), |detail| format!("{detail}{}", &piece[1..]))
    });
    Error::new(ErrorKind::InvalidOperation, start + &filled.collect::<String>())
}

fn main() -> ExitCode {
    jinro::serve(Crossword::default(), "crossword")
}
