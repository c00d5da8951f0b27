//! What must be said beside a drill's verdict, in sentences that both faces show.

use itertools::Itertools;

use super::report::{ClearPart, DrillComparison, DrillReport};
use crate::arena::{Estimate, Verdict};
use crate::lang;

pub fn remarks(report: &DrillReport) -> Vec<String> {
    let mut remarks = report.comparison.map(|it| of_comparison(report, it)).unwrap_or_default();
    if report.left_out > 0 {
        let count = report.left_out;
        let cause = report.outage.as_deref().unwrap_or_default();
        remarks.push(tr!(
            "{count} scenes were left out, as the model did not answer them ({cause}). The next run asks them again.",
            "モデルが答えなかった {count} 場面は、判定に入れていません（{cause}）。次に実行したときに聞き直します。"
        ));
    }
    remarks
}

fn of_comparison(report: &DrillReport, comparison: DrillComparison) -> Vec<String> {
    let mut remarks = Vec::new();
    if !comparison.is_tested && comparison.verdict != Verdict::Same {
        remarks.push(tr!(
            "The edit was not tested: no scene that it changes was judged.",
            "この変更は試せていません。変更が効く場面を、ひとつも採点していません。"
        ));
    }
    if !report.untested.is_empty() {
        let names = report.untested.iter().map(|name| format!("`{name}`")).join(", ");
        remarks.push(tr!(
            "Not tested: {names}. A drill asks single scenes, with no memory, of a model that answers. `jinro compare` plays whole games.",
            "{names} の変更は試せていません。場面ごとの採点では、記憶を使わず、モデルが答えたときだけを見るためです。試合を通した効果は jinro compare で調べられます。"
        ));
    }
    if !comparison.is_tested {
        return remarks;
    }
    if let Some(role) = comparison.role {
        let role = role.name(lang::current());
        remarks
            .push(tr!("The gap is for a game as the {role}.", "差は、{role}になった試合1回あたりの点です。"));
    }
    if let Some(tool) = comparison.tool {
        let tool = tool.label();
        remarks.push(tr!("Only \"{tool}\" was judged.", "「{tool}」の場面だけで判定しました。"));
    }
    if !report.clear_parts.is_empty() {
        let parts = report.clear_parts.iter().map(part).join(&tr!("; ", "、"));
        remarks.push(tr!("By part: {parts}.", "場面別では、{parts}。"));
    }
    let Estimate { value, low, high } = comparison.faults;
    if comparison.is_by_faults {
        remarks.push(tr!(
            "These scenes cannot be played on, so the gap is in expectations and faults alone.",
            "書いた場面は続きを対戦できないため、期待どおりかどうかと減点だけで比べています。"
        ));
    } else if low > 0.0 || high < 0.0 {
        let size = value.abs();
        let side = if value < 0.0 { "B" } else { "A" };
        remarks.push(tr!(
            "Apart from that, {side} has clearly more faults, such as stopped speeches and fallbacks: {size:.2} points off a game.",
            "これとは別に、止められた発言や予備の答えなどの減点は {side} のほうがはっきり多く、1試合あたり {size:.2} 点の差です。"
        ));
    }
    remarks
}

fn part(part: &ClearPart) -> String {
    let role = part.role.map(|role| role.name(lang::current()));
    let name = role.into_iter().chain([part.tool.label()]).join(&tr!("'s ", "の"));
    let gap = part.gap.value;
    if part.verdict == Verdict::Better {
        tr!("{name} is better ({gap:+.2})", "{name}は良くなりました（{gap:+.2}）")
    } else {
        tr!("{name} is worse ({gap:+.2})", "{name}は悪くなりました（{gap:+.2}）")
    }
}
