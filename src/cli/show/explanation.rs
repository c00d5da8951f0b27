//! A model's account of a game, as plain text.

use indicatif::HumanCount;

use super::money::{price, quoted};
use crate::lab::estimate::Quote;
use crate::lab::review::explanation::{Citation, Explanation, Heed, LineVerdict};

pub fn explain_cost(quote: &Quote) -> String {
    let tokens = HumanCount(quote.tokens);
    let price = price(quote.yen);
    let headline = match quote.tokens {
        0 => tr!(
            "This game has been explained, so it costs nothing.",
            "この対戦の感想戦は保存してあるため、無料です。"
        ),
        _ => tr!(
            "Estimate: {tokens} tokens{price}. A reply that cannot be read is asked for once more.",
            "見積もり: {tokens} トークン{price}。返事を読み取れないときは、もう一度だけ聞き直します。"
        ),
    };
    quoted(headline, quote)
}

pub fn account(Explanation { model, points, lines, dropped, .. }: &Explanation) -> Vec<String> {
    let mut shown = vec![tr!(
        "\nThe opinion of {model}. jinro has checked only that what it cites exists.",
        "\n{model} の意見です。jinro が確かめたのは、引かれた発言が実際にあることだけです。"
    )];
    for (number, point) in (1..).zip(points) {
        shown.push(format!("  {number}. {}", point.text));
        shown.extend(point.citations.iter().map(cited));
    }
    let of_heed = |heed| lines.iter().filter(move |it| it.heed == heed);
    for (heed, title) in [
        (Heed::Ignored, tr!("Lines that the seat ignored:", "従わなかった文:")),
        (Heed::Followed, tr!("Lines that it followed:", "従った文:")),
        (Heed::NoOccasion, tr!("Lines that it had no occasion to follow:", "出番のなかった文:")),
    ] {
        shown.extend(of_heed(heed).next().map(|_| title));
        shown.extend(of_heed(heed).flat_map(verdict));
    }
    if *dropped > 0 {
        shown.push(tr!(
            "{dropped} more remarks were dropped, as they cited nothing that bears them out.",
            "ほかの {dropped} 件は、根拠の発言が見つからなかったため捨てました。"
        ));
    }
    shown
}

fn verdict(LineVerdict { line, heed, note, citation }: &LineVerdict) -> Vec<String> {
    let mut shown = vec![format!("  {line}")];
    if *heed == Heed::Ignored {
        shown.extend((!note.is_empty()).then(|| format!("      {note}")));
        shown.extend(citation.as_ref().map(cited));
    }
    shown
}

fn cited(Citation { day, speaker, text, call }: &Citation) -> String {
    let call = call.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
    tr!("      Day {day}, {speaker}: \"{text}\"{call}", "      {day}日目 {speaker}「{text}」{call}")
}
