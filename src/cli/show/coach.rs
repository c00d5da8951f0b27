//! A coaching's estimate and its offers as text.

use indicatif::HumanCount;
use itertools::Itertools;

use super::{money, price};
use crate::lab::changes::DiffLine;
use crate::lab::coach::{Coaching, Suggestion};
use crate::lab::estimate::Quote;
use crate::model::purse::Paid;

pub fn coach_cost(quote: &Quote) -> String {
    let tokens = HumanCount(quote.tokens);
    let price = price(quote.yen);
    let headline = tr!(
        "Estimate: up to {tokens} tokens{price}, for the coach and the tests of its edits together.",
        "見積もり: コーチへの相談と提案の検証を合わせて、最大 {tokens} トークン{price}。"
    );
    money::quoted(headline, quote)
}

/// The changed lines, each run of them with one line of context before it.
pub fn changes(lines: &[DiffLine]) -> String {
    let is_changed = |at: usize| lines.get(at).is_some_and(|line| line.0 != ' ');
    let shown = lines
        .iter()
        .enumerate()
        .filter(|(at, line)| is_changed(*at) || is_changed(at + 1) && !line.1.is_empty());
    shown.map(|(_, DiffLine(sign, text))| format!("   {sign} {text}")).join("\n")
}

pub fn coached(coaching: &Coaching, paid: Paid) -> String {
    let Coaching { moments, games, .. } = *coaching;
    let source = if coaching.is_from_games {
        tr!(
            "The coach read {games} of your games whole, and {moments} moments.",
            "コーチは、対戦の記録から {games} 試合の全体と {moments} 場面を読みました。"
        )
    } else {
        tr!(
            "The coach read {moments} weak answers from a drill.",
            "コーチは、採点で見つかった悪い答えを {moments} 場面読みました。"
        )
    };
    let refused = coaching
        .refused
        .iter()
        .map(|why| tr!("A proposal was refused: {why}", "受け付けなかった提案があります: {why}"));
    ((moments + games > 0).then_some(source).into_iter())
        .chain((1..).zip(&coaching.edits).map(|(number, edit)| suggestion(number, edit)))
        .chain(refused)
        .chain(coaching.remark.clone())
        .chain([money::paid(paid)])
        .join("\n\n")
}

fn suggestion(number: usize, Suggestion { edit, changes: lines, label, drill, .. }: &Suggestion) -> String {
    let scenes = drill.scenes.len();
    let tokens = HumanCount(drill.tokens);
    let price = price(drill.yen);
    let lines = changes(lines);
    let reason = &edit.reason;
    let gap = drill.comparison.map_or(0.0, |it| it.gap.value);
    tr!(
        "{number}. {label}\n{lines}\n   Reason: {reason}\n   Test: {gap:+.2} points a game, in {scenes} scenes that the coach did not see. {tokens} tokens{price}.",
        "{number}. {label}\n{lines}\n   理由: {reason}\n   検証: コーチが見ていない {scenes} 場面で、1試合あたり {gap:+.2} 点。{tokens} トークン{price}。"
    )
}
