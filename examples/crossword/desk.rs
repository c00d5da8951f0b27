//! The puzzle being worked on and its candidates: one function for each tool, from JSON to JSON.

use std::collections::HashMap;

use serde_json::{Map, Value, json};

use crate::puzzle::{Cell, Clue, Mistake, Puzzle, hiragana, is_kana, letters};
use crate::search::{MAX_CANDIDATES, Slot, search};

type Function = fn(&mut Desk, &Value) -> Result<Value, Mistake>;

pub const FUNCTIONS: [(&str, Function); 5] = [
    ("setup", Desk::setup),
    ("register_candidates", Desk::register_candidates),
    ("get_candidates", Desk::get_candidates),
    ("search_consistent_sets", Desk::search_consistent_sets),
    ("render_solution", Desk::render_solution),
];

#[derive(Default)]
pub struct Desk {
    puzzle: Option<Puzzle>,
    /// By clue, in the puzzle's order.
    candidates: Vec<Vec<String>>,
}

fn text<'a>(input: &'a Value, name: &str) -> Result<&'a str, Mistake> {
    input[name].as_str().ok_or_else(|| Mistake::new("missing", &[&name]))
}

/// A list of texts, which a model may also send as one text with commas.
fn texts<'a>(input: &'a Value, name: &str) -> Result<Vec<&'a str>, Mistake> {
    let listed = input[name].as_array().and_then(|items| items.iter().map(Value::as_str).collect());
    listed.map_or_else(|| Ok(text(input, name)?.split([',', '、', '\n']).collect()), Ok)
}

impl Desk {
    fn puzzle(&self) -> Result<&Puzzle, Mistake> {
        self.puzzle.as_ref().ok_or_else(|| Mistake::new("no_puzzle", &[]))
    }

    fn clue(&self, id: &str) -> Result<(usize, &Clue), Mistake> {
        let clues = &self.puzzle()?.clues;
        let all = || clues.iter().map(|clue| &*clue.id).collect::<Vec<_>>().join(", ");
        clues
            .iter()
            .enumerate()
            .find(|(_, clue)| clue.id.eq_ignore_ascii_case(&hiragana(id)))
            .ok_or_else(|| Mistake::new("no_such_clue", &[&id, &all()]))
    }

    fn setup(&mut self, input: &Value) -> Result<Value, Mistake> {
        let puzzle = Puzzle::read(text(input, "grid_text")?, text(input, "clue_text")?)?;
        let clues = puzzle.clues.iter().map(|Clue { id, is_across, text, cells }| {
            let direction = if *is_across { "across" } else { "down" };
            json!({"id": id, "direction": direction, "row": cells[0].0 + 1, "column": cells[0].1 + 1, "length": cells.len(), "clue": text})
        });
        let answer = json!({"clues": clues.collect::<Vec<_>>()});
        *self = Desk { candidates: vec![Vec::new(); puzzle.clues.len()], puzzle: Some(puzzle) };
        Ok(answer)
    }

    fn register_candidates(&mut self, input: &Value) -> Result<Value, Mistake> {
        let (index, clue) = self.clue(text(input, "clue_id")?)?;
        let id = clue.id.clone();
        let length = clue.cells.len();
        let known = &mut self.candidates[index];
        let mut rejected = Vec::new();
        for word in texts(input, "candidates")?.into_iter().map(hiragana) {
            match word.chars().count() {
                count if count != length => {
                    rejected.push(json!({"word": word, "reason": "wrong_length", "length": count}))
                }
                _ if !is_kana(&word) => rejected.push(json!({"word": word, "reason": "not_kana"})),
                _ if known.iter().any(|other| letters(other) == letters(&word)) => {}
                _ if known.len() >= MAX_CANDIDATES => {
                    rejected.push(json!({"word": word, "reason": "too_many", "limit": MAX_CANDIDATES}))
                }
                _ => known.push(word),
            }
        }
        Ok(json!({"clue_id": id, "length": length, "candidates": known, "rejected": rejected}))
    }

    fn get_candidates(&mut self, input: &Value) -> Result<Value, Mistake> {
        let (index, clue) = self.clue(text(input, "clue_id")?)?;
        Ok(json!({"clue_id": clue.id, "length": clue.cells.len(), "candidates": self.candidates[index]}))
    }

    fn search_consistent_sets(&mut self, input: &Value) -> Result<Value, Mistake> {
        let clues = &self.puzzle()?.clues;
        let named = if input["clue_ids"].is_null() { Vec::new() } else { texts(input, "clue_ids")? };
        let named: Vec<usize> = named.into_iter().map(|id| Ok(self.clue(id)?.0)).collect::<Result<_, _>>()?;
        let slots = clues.iter().zip(&self.candidates).enumerate().map(|(index, (clue, words))| {
            let is_wanted = named.is_empty() || named.contains(&index);
            let words = if is_wanted { words.iter().map(|word| letters(word)).collect() } else { Vec::new() };
            Slot { cells: &clue.cells, words }
        });
        let slots: Vec<Slot> = slots.collect();
        let found = search(&slots);
        let sets = found.sets.iter().map(|set| {
            let taken = || set.iter().enumerate().filter_map(|(index, word)| Some((index, (*word)?)));
            let known: HashMap<Cell, char> = taken()
                .flat_map(|(index, word)| {
                    slots[index].cells.iter().copied().zip(slots[index].words[word].clone())
                })
                .collect();
            let pattern = |clue: &Clue| {
                clue.cells.iter().map(|cell| known.get(cell).unwrap_or(&'？')).collect::<String>()
            };
            let assignments: Map<_, _> = taken()
                .map(|(index, word)| (clues[index].id.clone(), json!(self.candidates[index][word])))
                .collect();
            let left_over: Map<_, _> = clues
                .iter()
                .zip(set)
                .filter(|(_, word)| word.is_none())
                .map(|(clue, _)| (clue.id.clone(), json!(pattern(clue))))
                .collect();
            json!({"assignments": assignments, "left_over": left_over})
        });
        Ok(
            json!({"size": found.size, "clues": clues.len(), "search_complete": found.is_complete(), "sets": sets.collect::<Vec<_>>()}),
        )
    }

    fn render_solution(&mut self, input: &Value) -> Result<Value, Mistake> {
        let mut filled = HashMap::<Cell, (char, &str)>::new();
        let assignments =
            input["assignments"].as_object().ok_or_else(|| Mistake::new("missing", &[&"assignments"]))?;
        for id in assignments.keys() {
            let (_, clue) = self.clue(id)?;
            let word = hiragana(text(&input["assignments"], id)?);
            if !is_kana(&word) {
                return Err(Mistake::new("not_kana", &[&clue.id, &word]));
            }
            if word.chars().count() != clue.cells.len() {
                return Err(Mistake::new("wrong_length", &[&clue.id, &clue.cells.len(), &word]));
            }
            for (&cell, letter) in clue.cells.iter().zip(letters(&word)) {
                if let Some((theirs, other)) =
                    filled.insert(cell, (letter, &clue.id)).filter(|(theirs, _)| *theirs != letter)
                {
                    return Err(Mistake::new(
                        "clash",
                        &[&(cell.0 + 1), &(cell.1 + 1), &other, &theirs, &clue.id, &letter],
                    ));
                }
            }
        }
        let draw = |cell, is_open| {
            filled.get(&cell).map_or(if is_open { '？' } else { '＃' }, |(letter, _)| *letter)
        };
        let rows = self.puzzle()?.grid.iter().enumerate().map(|(row, cells)| {
            (0..).zip(cells).map(|(column, &is_open)| draw((row, column), is_open)).collect::<String>()
        });
        Ok(rows.collect())
    }
}
