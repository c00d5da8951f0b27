//! What `adapt` will cost, and what came of it.

use indicatif::HumanCount;
use itertools::Itertools;

use super::money::{self, price};
use crate::lab::adapt::Adaptation;
use crate::lab::estimate::Quote;

pub fn adapt_cost(quote: &Quote) -> String {
    let (tokens, price) = (HumanCount(quote.tokens), price(quote.yen));
    let headline = if quote.tokens == 0 {
        tr!(
            "Estimate: nothing, as no new answer is needed.",
            "見積もり: 新しくモデルに聞く必要がないため、無料です。"
        )
    } else {
        tr!(
            "Estimate: {tokens} tokens{price}, if the model's second draft is right.",
            "見積もり: モデルが2回目の案で正しく書けた場合、{tokens} トークン{price}。"
        )
    };
    money::quoted(headline, quote)
}

pub fn adapted(adaptation: &Adaptation) -> String {
    let section = |(title, lines): (String, Vec<String>)| {
        format!("\n\n{title}\n{}", lines.iter().map(|line| format!("  {line}")).join("\n"))
    };
    adaptation.headline.clone() + &adaptation.sections().into_iter().map(section).collect::<String>()
}
