//! The account of a reading: what was found where, what was in doubt, and what is left over.

use foldhash::HashMap;
use indexmap::IndexSet;
use serde_json::Value;

use super::path::{Path, Segment};
use super::unpack;
use crate::werewolf::view::Extra;

#[derive(Default)]
pub struct Provenance {
    taken: Taken,
    /// The parts that are no longer trusted. What they took goes back to the rest.
    released: Vec<&'static str>,
    pub sources: IndexSet<FieldSource>,
    pub doubts: Vec<Doubt>,
}

#[derive(Hash, PartialEq, Eq)]
pub struct FieldSource {
    pub field: &'static str,
    pub path: Path,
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
    /// The parts of the view that stand for all of this.
    takers: Vec<&'static str>,
    /// A day's number or heading. It stays for as long as anything beside it does.
    is_label: bool,
    children: HashMap<Segment, Taken>,
}

/// Takes what only repeats a reading, such as each day's survivors. Any fault releases it.
pub const ECHO: &str = "echo";

impl Provenance {
    pub fn take(&mut self, field: &'static str, path: &Path) {
        self.node(path).takers.push(field);
    }

    pub fn take_label(&mut self, path: &Path) {
        self.node(path).is_label = true;
    }

    pub fn release(&mut self, field: &'static str) {
        self.released.push(field);
    }

    pub fn is_taken(&self, path: &Path) -> bool {
        self.nodes_to(path).any(|node| !node.takers.is_empty())
    }

    pub fn found(&mut self, field: &'static str, path: &Path) {
        self.sources.insert(FieldSource { field, path: path.clone() });
    }

    pub fn has_found(&self, field: &str) -> bool {
        self.sources.iter().any(|source| source.field == field)
    }

    pub fn doubt(&mut self, field: &'static str, paths: Vec<Path>) {
        self.doubts.push(Doubt { field, paths });
    }

    /// The call less all that was taken. A call that is no object keeps its remains under `input`.
    pub fn rest(&self, call: &Value) -> Extra {
        match self.taken.remains(call, &self.released) {
            None | Some(Value::Null) => Extra::new(),
            Some(Value::Object(fields)) => fields,
            Some(other) => Extra::from_iter([("input".to_owned(), other)]),
        }
    }

    /// What is left of the value at `path`, whatever has taken the entry around it.
    pub fn remains_at(&self, path: &Path, value: &Value) -> Option<Value> {
        match self.nodes_to(path).nth(path.steps().len() - 1) {
            Some(node) => node.remains(value, &self.released).filter(|_| !node.is_label),
            None => Some(value.clone()),
        }
    }

    fn nodes_to<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Taken> {
        path.steps().into_iter().scan(&self.taken, |node, step| {
            *node = node.children.get(step)?;
            Some(*node)
        })
    }

    fn node(&mut self, path: &Path) -> &mut Taken {
        path.steps()
            .into_iter()
            .fold(&mut self.taken, |node, step| node.children.entry(step.clone()).or_default())
    }
}

impl Taken {
    fn remains(&self, value: &Value, released: &[&str]) -> Option<Value> {
        if !self.takers.is_empty() && !self.takers.iter().any(|taker| released.contains(taker)) {
            return None;
        }
        if self.children.is_empty() {
            return Some(value.clone());
        }
        match value {
            Value::Object(fields) => {
                let kept = self.keep(
                    released,
                    fields.iter().map(|(key, field)| (Segment::Key(key.clone()), key, field)),
                )?;
                Some(kept.into_iter().map(|(key, field)| (key.clone(), field)).collect())
            }
            Value::Array(items) => {
                let kept = self.keep(
                    released,
                    items.iter().enumerate().map(|(at, item)| (Segment::Index(at), (), item)),
                )?;
                Some(kept.into_iter().map(|((), item)| item).collect())
            }
            Value::String(text) if self.children.keys().any(|step| matches!(step, Segment::Line(_))) => {
                let lines: Vec<Value> = text.lines().map(Value::from).collect();
                let kept = self.keep(
                    released,
                    lines.iter().enumerate().map(|(at, line)| (Segment::Line(at), (), line)),
                )?;
                Some(kept.iter().filter_map(|((), line)| line.as_str()).collect::<Vec<_>>().join("\n").into())
            }
            Value::String(text) => match unpack::embedded(text) {
                Some(inner) => self.remains(&inner, released),
                None => Some(value.clone()),
            },
            _ => Some(value.clone()),
        }
    }

    /// The remains of each part, or `None` when only labels would be left.
    fn keep<'v, K>(
        &self,
        released: &[&str],
        parts: impl Iterator<Item = (Segment, K, &'v Value)>,
    ) -> Option<Vec<(K, Value)>> {
        let mut has_content = false;
        let mut kept = Vec::new();
        for (step, key, part) in parts {
            let child = self.children.get(&step);
            if let Some(remains) =
                child.map_or_else(|| Some(part.clone()), |child| child.remains(part, released))
            {
                has_content |= !child.is_some_and(|child| child.is_label);
                kept.push((key, remains));
            }
        }
        has_content.then_some(kept)
    }
}
