//! The account of a reading: what was found where, what was in doubt, and what is left over.

use std::collections::HashMap;

use serde_json::Value;

use super::path::{Path, Segment};
use super::unpack;
use crate::werewolf::view::Extra;

#[derive(Default)]
pub struct Provenance {
    taken: Taken,
    pub sources: Vec<Source>,
    pub doubts: Vec<Doubt>,
}

#[derive(Hash, PartialEq)]
pub struct Source {
    pub field: &'static str,
    pub path: Path,
    /// False when the field was worked out from what is there, so that `input:` could not point at it.
    pub is_direct: bool,
}

/// A field with two readings, neither of which was chosen.
#[derive(Hash)]
pub struct Doubt {
    pub field: &'static str,
    pub paths: Vec<Path>,
}

/// The recognised parts of a call, as a tree of the call's own shape.
#[derive(Default)]
struct Taken {
    is_whole: bool,
    /// A day's number or heading. It stays for as long as anything beside it does.
    is_label: bool,
    children: HashMap<Segment, Taken>,
}

impl Provenance {
    pub fn take(&mut self, path: &Path) {
        self.node(path).is_whole = true;
    }

    pub fn take_label(&mut self, path: &Path) {
        self.node(path).is_label = true;
    }

    pub fn is_taken(&self, path: &Path) -> bool {
        let mut nodes = path.steps().iter().scan(&self.taken, |node, step| {
            *node = node.children.get(step)?;
            Some(*node)
        });
        nodes.any(|node| node.is_whole)
    }

    pub fn found(&mut self, field: &'static str, path: &Path) {
        self.add(Source { field, path: path.clone(), is_direct: true });
    }

    pub fn derived(&mut self, field: &'static str, path: &Path) {
        self.add(Source { field, path: path.clone(), is_direct: false });
    }

    pub fn doubt(&mut self, field: &'static str, paths: Vec<Path>) {
        self.doubts.push(Doubt { field, paths });
    }

    /// The call less all that was taken. A call that is no object keeps its remains under `input`.
    pub fn rest(&self, call: &Value) -> Extra {
        match self.taken.remains(call) {
            None | Some(Value::Null) => Extra::new(),
            Some(Value::Object(fields)) => fields,
            Some(other) => Extra::from_iter([("input".to_owned(), other)]),
        }
    }

    fn add(&mut self, source: Source) {
        if !self.sources.contains(&source) {
            self.sources.push(source);
        }
    }

    fn node(&mut self, path: &Path) -> &mut Taken {
        path.steps().iter().fold(&mut self.taken, |node, step| node.children.entry(step.clone()).or_default())
    }
}

impl Taken {
    fn remains(&self, value: &Value) -> Option<Value> {
        if self.is_whole {
            return None;
        }
        if self.children.is_empty() {
            return Some(value.clone());
        }
        match value {
            Value::Object(fields) => {
                let kept =
                    self.keep(fields.iter().map(|(key, field)| (Segment::Key(key.clone()), key, field)))?;
                Some(kept.into_iter().map(|(key, field)| (key.clone(), field)).collect())
            }
            Value::Array(items) => {
                let kept =
                    self.keep(items.iter().enumerate().map(|(at, item)| (Segment::Index(at), (), item)))?;
                Some(kept.into_iter().map(|((), item)| item).collect())
            }
            Value::String(text) if self.children.keys().any(|step| matches!(step, Segment::Line(_))) => {
                let lines: Vec<Value> = text.lines().map(Value::from).collect();
                let kept =
                    self.keep(lines.iter().enumerate().map(|(at, line)| (Segment::Line(at), (), line)))?;
                Some(kept.iter().filter_map(|((), line)| line.as_str()).collect::<Vec<_>>().join("\n").into())
            }
            Value::String(text) => match unpack::embedded(text) {
                Some(inner) => self.remains(&inner),
                None => Some(value.clone()),
            },
            _ => Some(value.clone()),
        }
    }

    /// The remains of each part, or `None` when only labels would be left.
    fn keep<'v, K>(&self, parts: impl Iterator<Item = (Segment, K, &'v Value)>) -> Option<Vec<(K, Value)>> {
        let mut has_content = false;
        let mut kept = Vec::new();
        for (step, key, part) in parts {
            let child = self.children.get(&step);
            if let Some(remains) = child.map_or_else(|| Some(part.clone()), |child| child.remains(part)) {
                has_content |= !child.is_some_and(|child| child.is_label);
                kept.push((key, remains));
            }
        }
        has_content.then_some(kept)
    }
}
