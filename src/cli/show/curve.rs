//! The chance of winning through a game, as a bar for each point.

use unicode_width::UnicodeWidthStr;

use crate::lab::review::{Curve, CurvePoint};
use crate::werewolf::view::TimeOfDay;

const BAR_CELLS: usize = 20;
const LABEL_WIDTH: usize = 24;

pub fn bars(curve: &Curve) -> Vec<String> {
    if curve.points.is_empty() {
        return Vec::new();
    }
    let title = match curve.has_true_roles {
        true => tr!(
            "\nOur side's chance of winning, by the true roles, among players like the crowd:",
            "\n自陣営の勝率（本当の役職のまま、平均的な相手で続きを対戦した結果）:"
        ),
        false => tr!(
            "\nOur side's chance of winning, by what the seat knew, among players like the crowd:",
            "\n自陣営の勝率（この席が知っていたことだけで、平均的な相手と続きを対戦した結果）:"
        ),
    };
    let bar = |(at, point): (usize, &CurvePoint)| {
        let label = label(point);
        let padding = " ".repeat(LABEL_WIDTH.saturating_sub(label.width()));
        let filled = ((point.chance * BAR_CELLS as f64).round() as usize).min(BAR_CELLS);
        let cells = "#".repeat(filled) + &".".repeat(BAR_CELLS - filled);
        let is_turn = curve.turn.is_some_and(|[_, to]| to == at);
        let mark =
            if is_turn { tr!("  <- it turned here", "  ← ここで傾いた") } else { String::new() };
        format!("  {label}{padding}{cells} {:3.0}%{mark}", 100.0 * point.chance)
    };
    std::iter::once(title).chain(curve.points.iter().enumerate().map(bar)).collect()
}

fn label(CurvePoint { day, time, .. }: &CurvePoint) -> String {
    match time {
        Some(TimeOfDay::Morning) => tr!("Day {day}, morning", "{day}日目の朝"),
        Some(TimeOfDay::Vote) => tr!("Day {day}, after the talk", "{day}日目の議論のあと"),
        Some(TimeOfDay::Evening) => tr!("Day {day}, after the exile", "{day}日目の追放のあと"),
        None => tr!("The result", "結果"),
    }
}
