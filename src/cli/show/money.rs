//! Quotes and bills as text.

use indicatif::HumanCount;
use itertools::Itertools;

use crate::lab::estimate::{ContestCost, GameCost, Quote};
use crate::model::purse::Paid;

/// The price in brackets, to go after a count of tokens. Empty if it is not known.
pub fn price(yen: Option<f64>) -> String {
    yen.map(|yen| tr!(" (about {yen:.0$} yen)", "（約 {yen:.0$} 円）", yen_digits(yen))).unwrap_or_default()
}

fn yen_digits(yen: f64) -> usize {
    usize::from(yen < 10.0)
}

/// For a progress bar.
pub fn so_far(Paid { tokens, yen, is_waiting, .. }: Paid) -> String {
    let waiting = if is_waiting {
        tr!(", waiting for live play", "、本番を優先して待機中")
    } else {
        String::new()
    };
    tr!("{} tokens{}{waiting}", "{} トークン{}{waiting}", HumanCount(tokens), price(yen))
}

pub fn paid(Paid { tokens, yen, is_estimated, .. }: Paid) -> String {
    let tokens = HumanCount(tokens);
    let price = price(yen);
    let mut text =
        tr!("Paid this time: {tokens} tokens{price}.", "今回使ったのは {tokens} トークン{price}。");
    if is_estimated {
        text += &tr!(
            " The endpoint did not report all of that, so it is an estimate. A limit counts such requests at their worst.",
            "接続先が使用量を知らせなかった分は推定です。上限に対しては、その分を最大の値で数えています。"
        );
    }
    text
}

/// `headline`, and then what the quote rests on and where the run will stop.
pub fn quoted(headline: String, quote: &Quote) -> String {
    let Quote { tokens, yen, is_guess, limit, yen_limit, warning } = quote;
    if *tokens == 0 {
        return headline;
    }
    let limit = limit.map(|limit| tr!("{} tokens", "{} トークン", HumanCount(limit)));
    let yen_limit = yen_limit.map(|yen| tr!("{yen:.0$} yen", "{yen:.0$} 円", yen_digits(yen)));
    let limits = limit.into_iter().chain(yen_limit).join(&tr!(" or ", "か "));
    let limits =
        (!limits.is_empty()).then(|| tr!("It never passes {limits}.", "{limits}を超える前に止まります。"));
    let hint = yen.is_none().then(|| {
        tr!(
            "To see yen, set JINRO_YEN_INPUT and JINRO_YEN_OUTPUT.",
            "円で見るには、JINRO_YEN_INPUT と JINRO_YEN_OUTPUT を設定してください。"
        )
    });
    [Some(headline), is_guess.then(guess), limits, warning.clone(), hint].into_iter().flatten().join("\n")
}

pub fn contest_cost(ContestCost { games, usage, yen, is_guess }: &ContestCost) -> Vec<String> {
    let of_game = |GameCost { players, usage, yen }: &GameCost| {
        let price = yen.map(|yen| tr!(", about {yen:.1} yen", "、約 {yen:.1} 円")).unwrap_or_default();
        let tokens = usage.total().next_multiple_of(1000);
        tr!(
            "A game of {players}: about {tokens} tokens{price}",
            "{players} 人の対戦 1 回: 約 {tokens} トークン{price}"
        )
    };
    let tokens = HumanCount(usage.total().next_multiple_of(10_000));
    let whole = tr!(
        "The whole contest, 144 games of 9 and 52 of 13: about {tokens} tokens{}",
        "大会全体（9人で144試合、13人で52試合）: 約 {tokens} トークン{}",
        price(*yen)
    );
    let hint = tr!(
        "For the price too, put JINRO_YEN_INPUT and JINRO_YEN_OUTPUT (per million tokens) in .env",
        ".env に JINRO_YEN_INPUT と JINRO_YEN_OUTPUT（100万トークンあたりの価格）を書くと、金額も表示します"
    );
    games
        .iter()
        .map(of_game)
        .chain([whole])
        .chain(is_guess.then(guess))
        .chain(yen.is_none().then_some(hint))
        .collect()
}

fn guess() -> String {
    tr!(
        "That is a guess, as this model has no recorded usage yet. Hidden reasoning can make each answer several times dearer.",
        "このモデルの使用量の記録がまだないため、これは推測です。見えない思考の分だけ、1回の答えが数倍高くなることがあります。"
    )
}
