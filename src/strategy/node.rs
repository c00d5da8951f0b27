//! YAML as a tree in which every value knows its line.

use std::collections::HashMap;

use indexmap::IndexMap;
use saphyr_parser::{Event, Parser, ScalarStyle, Span};
use serde_json::Value;

use super::yaml_error::explain_yaml_error;
use crate::problem::Finding;

pub const MAX_DEPTH: usize = 32;
/// Counts each use of an alias afresh, in bytes, so that a small file cannot unfold into a huge one.
const MAX_UNFOLDED: usize = 8 << 20;
/// The parser's anchor id for a value that has none.
const NO_ANCHOR: usize = 0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    /// Which file of the `extends` chain this is in.
    pub file: usize,
    /// The line of the value's key.
    pub line: usize,
    pub data: Data,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Data {
    /// Nothing was typed.
    #[default]
    Empty,
    /// `null` or `~` was typed.
    Null,
    /// `lines` holds the file's line for each line of `text`, where those are known.
    Scalar {
        text: String,
        is_plain: bool,
        lines: Vec<usize>,
    },
    List(Vec<Node>),
    Map(IndexMap<String, Node>),
}

impl Node {
    /// Every value at any depth that is neither a map nor a list.
    pub fn leaves(&self) -> Vec<&Node> {
        match &self.data {
            Data::Map(entries) => entries.values().flat_map(Node::leaves).collect(),
            Data::List(items) => items.iter().flat_map(Node::leaves).collect(),
            _ => vec![self],
        }
    }

    /// Another value at the same place.
    pub fn with(&self, data: Data) -> Node {
        Node { file: self.file, line: self.line, data }
    }

    pub fn with_text(&self, text: String) -> Node {
        self.with(Data::Scalar { text, is_plain: false, lines: Vec::new() })
    }

    pub fn text(&self) -> Option<&str> {
        if let Data::Scalar { text, .. } = &self.data { Some(text) } else { None }
    }

    pub fn map(&self) -> Option<&IndexMap<String, Node>> {
        if let Data::Map(entries) = &self.data { Some(entries) } else { None }
    }

    pub fn map_mut(&mut self) -> Option<&mut IndexMap<String, Node>> {
        if let Data::Map(entries) = &mut self.data { Some(entries) } else { None }
    }

    /// The value under `key`, unless `null` has removed it.
    pub fn get(&self, key: &str) -> Option<&Node> {
        self.map()?.get(key).filter(|node| node.data != Data::Null)
    }

    pub fn number(&self, key: &str) -> Option<f64> {
        self.get(key)?.text()?.parse().ok()
    }

    /// The entries of the map under `key` that have not been removed.
    pub fn entries<'a>(&'a self, key: &str) -> impl Iterator<Item = (&'a str, &'a Node)> + use<'a> {
        let entries = self.get(key).and_then(Node::map).into_iter().flatten();
        entries.filter(|(_, node)| node.data != Data::Null).map(|(name, node)| (name.as_str(), node))
    }

    pub fn to_json(&self) -> Value {
        match &self.data {
            Data::Empty | Data::Null => Value::Null,
            Data::Scalar { text, is_plain: true, .. } if text.len() < 32 && text.is_ascii() => {
                let typed = serde_yaml::from_str(text)
                    .ok()
                    .filter(|value: &Value| value.is_number() || value.is_boolean());
                typed.unwrap_or_else(|| text.as_str().into())
            }
            Data::Scalar { text, .. } => text.as_str().into(),
            Data::List(items) => items.iter().map(Node::to_json).collect(),
            Data::Map(entries) => {
                let kept = entries.iter().filter(|(_, node)| node.data != Data::Null);
                kept.map(|(name, node)| (name.clone(), node.to_json())).collect()
            }
        }
    }

    fn size(&self) -> usize {
        64 + match &self.data {
            Data::Empty | Data::Null => 0,
            Data::Scalar { text, .. } => text.len(),
            Data::List(items) => items.iter().map(Node::size).sum(),
            Data::Map(entries) => entries.values().map(Node::size).sum(),
        }
    }
}

/// Parses one document. `origins` gives the file's line for each line of `yaml`.
pub fn parse(yaml: &str, file: usize, origins: &[usize]) -> Result<(Node, Vec<Finding>), Finding> {
    let events = Parser::new_from_str(yaml);
    let mut reader =
        TreeBuilder { events, file, origins, anchors: HashMap::new(), unfolded: 0, findings: Vec::new() };
    let root = reader.node(0)?.unwrap_or_default();
    if let Some(second) = reader.node(0)?.filter(|node| node.data != Data::Empty) {
        let message = tr!(
            "a second document starts here. Remove the `---` above.",
            "ここから別の文書になっています。上の「---」を消してください。"
        );
        reader.findings.push(Finding::error(second.line, message));
    }
    Ok((root, reader.findings))
}

pub fn given_twice(key: &str, first: usize, second: usize) -> Finding {
    let message = tr!(
        "`{key}` is given twice, on lines {first} and {second}. Join the two, or delete one.",
        "「{key}」が {first} 行目と {second} 行目の二か所にあります。一つにまとめてください。"
    );
    Finding::error(second, message)
}

struct TreeBuilder<'a, Events> {
    events: Events,
    file: usize,
    origins: &'a [usize],
    anchors: HashMap<usize, Node>,
    unfolded: usize,
    findings: Vec<Finding>,
}

impl<'a, Events: Iterator<Item = Result<(Event<'a>, Span), saphyr_parser::ScanError>>>
    TreeBuilder<'_, Events>
{
    fn origin(&self, line: usize) -> usize {
        self.origins.get(line.saturating_sub(1)).or(self.origins.last()).copied().unwrap_or(line)
    }

    /// The next value, or `None` at the end of what holds it.
    fn node(&mut self, depth: usize) -> Result<Option<Node>, Finding> {
        let (event, span) = match self.events.next() {
            None => return Ok(None),
            Some(Ok(next)) => next,
            Some(Err(error)) => {
                return Err(Finding::error(
                    self.origin(error.marker().line()),
                    explain_yaml_error(error.info()),
                ));
            }
        };
        let line = self.origin(span.start.line());
        if depth > MAX_DEPTH || self.unfolded > MAX_UNFOLDED {
            let message = tr!(
                "this nests deeper than {MAX_DEPTH} levels, or repeats too much.",
                "入れ子が {MAX_DEPTH} 段を超えているか、繰り返しが多すぎます。"
            );
            return Err(Finding::error(line, message));
        }
        let (anchor, data) = match event {
            Event::StreamStart | Event::DocumentStart(_) | Event::DocumentEnd => return self.node(depth),
            Event::Alias(anchor) => {
                let (size, data) = self
                    .anchors
                    .get(&anchor)
                    .map(|node| (node.size(), node.data.clone()))
                    .unwrap_or_default();
                self.unfolded += size;
                (NO_ANCHOR, data)
            }
            Event::Scalar(text, style, anchor, _) => (anchor, self.scalar(text.into_owned(), style, span)),
            Event::SequenceStart(anchor, _) => (
                anchor,
                Data::List(
                    std::iter::from_fn(|| self.node(depth + 1).transpose()).collect::<Result<_, _>>()?,
                ),
            ),
            Event::MappingStart(anchor, _) => (anchor, self.map(depth + 1)?),
            _ => return Ok(None),
        };
        let node = Node { file: self.file, line, data };
        if anchor != NO_ANCHOR {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn scalar(&self, text: String, style: ScalarStyle, span: Span) -> Data {
        let is_plain = style == ScalarStyle::Plain;
        match text.as_str() {
            _ if is_plain && (text.is_empty() || span.start.index() == span.end.index()) => Data::Empty,
            "~" | "null" | "Null" | "NULL" if is_plain => Data::Null,
            _ if style == ScalarStyle::Literal => {
                // The span starts at the bar.
                let lines = (span.start.line() + 1..)
                    .take(text.lines().count())
                    .map(|line| self.origin(line))
                    .collect();
                Data::Scalar { text, is_plain, lines }
            }
            _ => Data::Scalar { text, is_plain, lines: Vec::new() },
        }
    }

    fn map(&mut self, depth: usize) -> Result<Data, Finding> {
        let mut entries = IndexMap::<String, Node>::new();
        let mut merged = IndexMap::new();
        while let Some(key) = self.node(depth)? {
            let value = Node { line: key.line, ..self.node(depth)?.unwrap_or_default() };
            let name = key.text().map_or_else(|| key.to_json().to_string(), str::to_owned);
            match (entries.get(&name), value.map()) {
                (Some(first), _) => self.findings.push(given_twice(&name, first.line, key.line)),
                (None, Some(shared)) if name == "<<" => merged.extend(shared.clone()),
                _ => drop(entries.insert(name, value)),
            }
        }
        merged.extend(entries);
        Ok(Data::Map(merged))
    }
}
