//! Which condition a typed key is: one that the game or the author has defined, or a phrase for the model.

use std::sync::OnceLock;

use indexmap::IndexMap;

use super::wording::{self, SLOT};
use crate::game::Vocabulary;
use crate::strategy::keys::Section;
use crate::strategy::node::{self, Data, Node};
use crate::text::nearest;

/// Between the expressions of two conditions that were run together.
const JOINT: &str = ") and (";

pub struct Conditions {
    built_in: &'static str,
    /// Each wording of the author's, and its expression. The first file to define one wins.
    own: IndexMap<String, String>,
    /// The game's own conditions, parsed at first use since most strategies have none.
    known: OnceLock<IndexMap<String, String>>,
}

/// A known condition that a typed one resembles.
pub struct NearCondition {
    pub wording: String,
    /// The two are so alike that the typed one must be a typo.
    pub is_typo: bool,
}

impl Conditions {
    pub fn new(vocabulary: &Vocabulary) -> Conditions {
        Conditions { built_in: vocabulary.conditions, own: IndexMap::new(), known: OnceLock::new() }
    }

    /// Adds what a file defines under `conditions:`.
    pub fn learn(&mut self, root: &Node) {
        add_definitions(root, &mut self.own);
    }

    fn known(&self) -> &IndexMap<String, String> {
        self.known.get_or_init(|| {
            let mut known = IndexMap::new();
            if let Ok((root, _)) = node::parse(self.built_in, 0, &[]) {
                add_definitions(&root, &mut known);
            }
            known
        })
    }

    /// The template expression that decides `typed`, which may be two conditions run together.
    pub fn expression(&self, typed: &str) -> Option<String> {
        let plain = wording::plain(typed);
        let is_digit = |c: char| c.is_ascii_digit();
        let both = |(at, _)| {
            let (first, second) = plain.split_at(at);
            let splits_number = first.ends_with(is_digit) && second.starts_with(is_digit);
            if splits_number {
                return None;
            }
            let first = self.single(first)?;
            Some(format!("({first}{JOINT}{})", self.single(second)?))
        };
        self.single(&plain).or_else(|| plain.char_indices().take(32).find_map(both))
    }

    /// How many conditions were run together in an expression.
    pub fn count(expression: &str) -> usize {
        expression.split(JOINT).count()
    }

    fn single(&self, plain: &str) -> Option<String> {
        // An author may define a condition by naming one of the game's.
        let own =
            look_up(&self.own, plain).map(|own| look_up(self.known(), &wording::plain(&own)).unwrap_or(own));
        own.or_else(|| look_up(self.known(), plain))
    }

    pub fn is_condition(&self, typed: &str) -> bool {
        wording::is_conditional(typed) || self.expression(typed).is_some()
    }

    pub fn near(&self, typed: &str) -> Option<NearCondition> {
        let plain = wording::plain(typed);
        let number = wording::slotted(&plain).map_or(2, |(_, number)| number).to_string();
        let all: Vec<String> =
            self.own.keys().chain(self.known().keys()).map(|it| it.replace(SLOT, &number)).collect();
        let one_off = wording::stems(&plain).into_iter().find_map(|stem| {
            let known = all
                .iter()
                .find(|known| strsim::osa_distance(stem, known) == 1 && known.chars().count() > 2)?;
            Some(NearCondition {
                wording: plain.replacen(stem, known, 1),
                is_typo: wording::is_slip(stem, known),
            })
        });
        if one_off.is_some() || wording::is_conditional(typed) {
            return one_off;
        }
        let known = nearest(&plain, all.iter().map(String::as_str))?;
        Some(NearCondition { wording: known.to_owned(), is_typo: true })
    }
}

fn look_up(wordings: &IndexMap<String, String>, plain: &str) -> Option<String> {
    wording::stems(plain).into_iter().find_map(|stem| {
        wordings.get(stem).cloned().or_else(|| {
            let (slotted, number) = wording::slotted(stem)?;
            Some(wording::fill(wordings.get(&slotted)?, &number.to_string()))
        })
    })
}

fn add_definitions(root: &Node, wordings: &mut IndexMap<String, String>) {
    let is_it = |typed: &str| Section::Root.key(typed).is_some_and(|key| key.name == "conditions");
    let sections = root.map().into_iter().flatten().filter(|(typed, _)| is_it(typed));
    for (name, definition) in sections.filter_map(|(_, section)| section.map()).flatten() {
        let Some(expression) = definition.get("if").unwrap_or(definition).text() else { continue };
        let others = definition.get("also").into_iter().flat_map(|also| match &also.data {
            Data::List(items) => items.iter().collect(),
            _ => vec![also],
        });
        for pattern in [name.as_str()].into_iter().chain(others.filter_map(Node::text).flat_map(str::lines)) {
            for each in wording::unfold(pattern) {
                wordings.entry(each).or_insert_with(|| bare_expression(expression));
            }
        }
    }
}

fn bare_expression(typed: &str) -> String {
    let inside = typed.trim().strip_prefix("{{").and_then(|inside| inside.strip_suffix("}}"));
    inside.unwrap_or(typed).trim().replace(['≦', '≤'], "<=").replace(['≧', '≥'], ">=").replace('≠', "!=")
}
