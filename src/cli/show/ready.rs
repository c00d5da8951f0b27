//! The checklist, and the candidates side by side, as text.

use anstream::adapter::strip_str;
use indicatif::HumanCount;
use itertools::Itertools;

use super::grid::grid;
use super::money::{price, quoted};
use crate::lab::ready::{CandidateRow, CheckLine, CheckState, Readiness, ReadyEstimate};

pub fn ready_cost(ReadyEstimate { quote, contest_tokens, contest_yen }: &ReadyEstimate) -> String {
    let headline = tr!(
        "Estimate: this check takes up to {} tokens{}. The whole contest takes about {} tokens{}.",
        "見積もり: この確認に最大 {} トークン{}、大会全体に約 {} トークン{}。",
        HumanCount(quote.tokens),
        price(quote.yen),
        HumanCount(contest_tokens.next_multiple_of(10_000)),
        price(*contest_yen)
    );
    quoted(headline, quote)
}

pub fn readiness(Readiness { is_ready, lines, candidates, choice, caveat, .. }: &Readiness) -> String {
    let table = (!candidates.is_empty()).then(|| side_by_side(candidates));
    let reason = choice.as_ref().map(|it| it.reason.clone());
    let checklist = lines.iter().map(line).join("\n");
    let has_advice = lines.iter().any(|it| it.state == CheckState::Advice);
    let verdict = is_ready.then(|| match has_advice {
        true => tr!(
            "Ready to enter. The lines marked -- are advice.",
            "出場できます。「--」の項目は、おすすめの対策です。"
        ),
        false => tr!("Ready to enter.", "出場できます。"),
    });
    [table, reason, caveat.clone(), Some(checklist), verdict].into_iter().flatten().join("\n\n")
}

fn line(CheckLine { state, text, cure, .. }: &CheckLine) -> String {
    let mark = match state {
        CheckState::Holds => "OK",
        CheckState::Advice => "--",
        CheckState::Fails => "NG",
    };
    format!("{mark}  {text}{}", cure.as_ref().map(|cure| format!("\n    → {cure}")).unwrap_or_default())
}

fn side_by_side(candidates: &[CandidateRow]) -> String {
    let headings = vec![
        tr!("Candidate", "候補"),
        tr!("Marks (points a game)", "採点（1試合あたりの点差）"),
        tr!("Seconds", "秒"),
        tr!("Fallbacks", "予備の答え"),
        tr!("The contest's tokens", "大会のトークン"),
    ];
    let cells = |row: &CandidateRow| {
        let marks = row.marks.map(|it| format!("{:+.2} ({:+.2} .. {:+.2})", it.value, it.low, it.high));
        vec![
            row.label.clone(),
            marks.unwrap_or_else(|| "-".to_owned()),
            row.seconds.map_or_else(|| "-".to_owned(), |seconds| format!("{seconds:.1}")),
            format!("{}/{}", row.fallbacks, row.calls),
            format!("{}{}", HumanCount(row.contest_tokens.next_multiple_of(10_000)), price(row.contest_yen)),
        ]
    };
    let rows = [headings].into_iter().chain(candidates.iter().map(cells)).collect_vec();
    strip_str(grid(&rows, 1).trim_end()).to_string()
}
