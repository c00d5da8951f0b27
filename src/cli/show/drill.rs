//! A drill's estimate and its report as text.

use anstyle::Style;
use indicatif::HumanCount;
use itertools::Itertools;

use super::grid::grid;
use super::{money, paint, price, role_name};
use crate::arena::Verdict;
use crate::lab::drill::{DrillCost, DrillReport, DrillStop, SceneResult, ScoredAnswer};
use crate::model::purse::Paid;
use crate::text::excerpt;

const SHOWN_SCENES: usize = 5;
const SHOWN_PARTS: usize = 6;

pub fn cost(cost: &DrillCost) -> String {
    let DrillCost { scenes, ties, minutes, quote } = cost;
    let tokens = HumanCount(quote.tokens);
    let price = price(quote.yen);
    let mut text = tr!(
        "Estimate: up to {scenes} scenes, for about {tokens} tokens{price} and {minutes} min.",
        "見積もり: 最大 {scenes} 場面で、約 {tokens} トークン{price}、約 {minutes} 分。"
    );
    if *ties > 0 {
        text += &tr!(
            " {ties} scenes that the edit does not touch are not asked.",
            "変更が及ばない {ties} 場面は、モデルに聞きません。"
        );
    }
    money::quoted(text, quote)
}

pub fn drilled(report: &DrillReport, paid: Paid) -> String {
    let labels = report.labels.iter().map(|label| excerpt(label, 40)).collect_vec();
    let mut lines =
        if report.comparison.is_some() { compared(report, &labels) } else { scored(report, &labels) };
    lines.extend(expectations(report));
    let has_verdict = report.comparison.is_some_and(|it| it.verdict != Verdict::NotKnownYet);
    if let Some(cause) = report.cause.as_ref().filter(|_| report.stopped == DrillStop::Budget && !has_verdict)
    {
        lines.push(tr!(
        "\nThe budget ran out: {cause}. Running it again goes on from here, for that much more. --role or --tool spends it where the edit is.",
        "\n予算がなくなったため止めました（{cause}）。もう一度実行すると、新たに上限まで使って続きから調べます。--role や --tool で、直した場面に絞ることもできます。"
    ));
    }
    let scenes = report.scenes.len();
    let paid = money::paid(paid);
    let recorded = report.scenes.iter().filter(|result| result.is_recorded()).count();
    lines.push(tr!(
        "\n{scenes} scenes, {recorded} of them from recorded games. {paid}",
        "\n{scenes} 場面（うち対戦の記録から {recorded}）。{paid}"
    ));
    lines.push(tr!(
        "Answers are judged by playing on among model-free players, over what the seat could know. That cannot see charm, persuasion, or how real opponents react.",
        "採点は、その席から見えていた情報をもとに、モデルを使わないプレイヤーで続きを対戦した結果です。話し方の魅力や説得力、本物の相手の反応までは測れません。"
    ));
    lines.join("\n") + "\n"
}

fn compared(report: &DrillReport, labels: &[String]) -> Vec<String> {
    let Some(comparison) = report.comparison else { return Vec::new() };
    let a = &labels[0];
    let b = &labels[1];
    let gap = comparison.gap;
    if comparison.verdict == Verdict::Same && !comparison.is_tested {
        return vec![tr!(
            "B ({b}) and A ({a}) do the same in every scene.",
            "B（{b}）と A（{a}）は、どの場面でも同じ動きをします。"
        )];
    }
    let verdict = comparison.verdict.describe(a, b);
    let value = gap.value;
    let low = gap.low;
    let high = gap.high;
    let mut lines = vec![paint(Style::new().bold(), verdict)];
    if comparison.is_tested {
        lines.push(tr!(
            "B - A: {value:+.2} points a game ({low:+.2} to {high:+.2}), where a win is 5.",
            "B - A: 1試合あたり {value:+.2} 点（{low:+.2}〜{high:+.2}。勝ちは 5 点）。"
        ));
    }
    lines.extend(remarks(report));
    let parts = report.parts.iter().filter_map(|part| Some((part, part.gap.filter(|gap| *gap != 0.0)?)));
    let rows =
        parts.sorted_by(|a, b| b.1.abs().total_cmp(&a.1.abs())).take(SHOWN_PARTS).map(|(part, gap)| {
            vec![
                role_name(part.role).to_owned(),
                part.tool.label().to_owned(),
                part.scenes.to_string(),
                format!("{gap:+.2}"),
            ]
        });
    let rows = [heading(&["B - A".to_owned()])].into_iter().chain(rows).collect_vec();
    if rows.len() > 1 {
        lines.push(tr!("\nWhere it comes from:\n{}", "\n差の内訳:\n{}", grid(&rows, 2)));
        lines.push(tr!("The scenes that changed most:", "変化の大きかった場面:"));
    }
    let changed =
        report.scenes.iter().filter(|result| result.gap() != 0.0 && !result.is_typed()).take(SHOWN_SCENES);
    lines.extend(changed.map(|result| scene(result, ["A", "B"], result.gap())));
    lines
}

fn remarks(report: &DrillReport) -> impl Iterator<Item = String> {
    report.remarks.iter().map(|remark| excerpt(remark, 600))
}

fn heading(more: &[String]) -> Vec<String> {
    [&[tr!("role", "役職"), tr!("tool", "場面"), tr!("scenes", "数")], more].concat()
}

fn scored(report: &DrillReport, labels: &[String]) -> Vec<String> {
    let rows = report.parts.iter().map(|part| {
        let names = [role_name(part.role).to_owned(), part.tool.label().to_owned(), part.scenes.to_string()];
        names.into_iter().chain(part.scores.iter().map(|score| format!("{score:.1}"))).collect()
    });
    let mut lines = vec![
        tr!(
            "Points that follow from an answer, where a win is 5. Compare along a row, and trust little of a few scenes.",
            "答えのあとに見込める得点です（勝ちは 5 点）。同じ行の中で比べてください。場面の数が少ない行は目安です。"
        ),
        grid(&[heading(labels)].into_iter().chain(rows).collect_vec(), 2),
    ];
    lines.extend(remarks(report));
    let worst = report.scenes.iter().filter(|result| result.gap() > 0.0).take(SHOWN_SCENES).collect_vec();
    if !worst.is_empty() {
        lines.push(tr!("The worst answers:", "特に損をした答え:"));
    }
    lines.extend(worst.iter().map(|result| scene(result, [&labels[0], &labels[1]], -result.gap())));
    lines
}

fn expectations(report: &DrillReport) -> Vec<String> {
    // Expectations are shown for B in a comparison, and otherwise for the one strategy.
    let judged = if report.comparison.is_some() { 1 } else { 0 };
    let typed = report.scenes.iter().filter(|result| result.is_typed()).sorted_by_key(|result| &result.id);
    let line = |result: &SceneResult| {
        let answer = &result.answers[judged];
        let symbol = answer.meets_expectations.map_or("-", |is_met| if is_met { "○" } else { "×" });
        let expected = excerpt(&result.expectations.join(", "), 300);
        let shown = report.labels.iter().zip(&result.answers).take(judged + 1);
        let answers = shown.map(|(label, answer)| answered(label, answer)).join("\n");
        format!("  {symbol} {}  {expected}\n{answers}", excerpt(&result.id, 80))
    };
    let mut lines = typed.map(line).collect_vec();
    if !lines.is_empty() {
        lines.insert(0, tr!("\nYour scenes:", "\n書いた場面:"));
    }
    lines
}

fn scene(result: &SceneResult, labels: [&str; 2], gap: f64) -> String {
    let id = excerpt(&result.id, 80);
    let seat = excerpt(&result.seat, 40);
    let day = result.day;
    let role = role_name(result.role);
    let tool = result.tool.label();
    let point = result.turning_point.map(|point| format!(" [{}]", point.label())).unwrap_or_default();
    let title = tr!(
        "  {gap:+.1}  Day {day}, {seat} the {role}, {tool}{point}  {id}",
        "  {gap:+.1}  {day}日目 {role}の{seat}の{tool}{point}  {id}"
    );
    let mut lines = vec![title];
    if result.tool.takes_speech() {
        lines.extend(result.last_talks.iter().map(|talk| format!("      | {talk}")));
    }
    lines.extend(labels.iter().zip(&result.answers).map(|(label, answer)| answered(label, answer)));
    lines.join("\n")
}

fn answered(label: &str, answer: &ScoredAnswer) -> String {
    let truth = answer.true_role.map(|role| format!(" [{}]", role_name(role))).unwrap_or_default();
    let faults = answer.faults.iter().map(|fault| format!("\n        ⚠ {}", excerpt(fault, 200))).join("");
    let reading = answer.reading.as_ref().map(|it| format!("\n        {it}")).unwrap_or_default();
    format!("      {}: {}{truth}{reading}{faults}", excerpt(label, 40), excerpt(&answer.text, 160))
}
