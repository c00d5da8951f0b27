//! Finds the sentences of a text that order something for which the speech check needs a permission.

use super::node::Node;
use super::passage::Phrase;
use super::typed::Conditions;
use crate::game::{Order, Vocabulary};
use crate::pattern::Pattern;
use crate::prose::sentences;

/// A Jinja statement or comment.
static BLOCK: Pattern = Pattern::new(r"[{｛][%％#].*?[%％#][}｝]");

pub struct TypedOrder {
    pub order: Order,
    pub sentence: String,
    /// Within the text, from 1.
    pub line: usize,
    /// The order's own conditions.
    pub phrases: Vec<Phrase>,
}

impl TypedOrder {
    /// An order on a condition that only a model can judge would leave the check off for the whole game.
    pub fn permits(&self) -> bool {
        self.order.is_plain && self.phrases.iter().all(|phrase| phrase.expression.is_some())
    }
}

pub fn in_text(node: &Node, vocabulary: &Vocabulary, conditions: &Conditions) -> Vec<TypedOrder> {
    let Some((read_order, text)) = vocabulary.read_order.zip(node.text()) else { return Vec::new() };
    let mut orders = Vec::new();
    for (line, typed) in (1..).zip(text.lines()) {
        for sentence in BLOCK.split(typed).flat_map(sentences).map(str::trim) {
            if let Some(order) = read_order(sentence) {
                let phrase = |typed: &String| Phrase {
                    typed: typed.clone(),
                    expression: conditions.expression(typed),
                };
                let phrases = order.conditions.iter().map(phrase).collect();
                orders.push(TypedOrder { order, sentence: sentence.to_owned(), line, phrases });
            }
        }
    }
    orders
}
