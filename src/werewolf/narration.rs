//! Events in words, for people.

use super::event::{Act, Seat};
use super::role::Side;
use crate::text::excerpt;

/// One line. `who` writes a player's name.
pub fn describe(act: &Act, who: impl Fn(Seat) -> String) -> String {
    let said = |text: &str| excerpt(text, usize::MAX);
    match *act {
        Act::Talk { seat, ref text } => format!("{}: {}", who(seat), said(text)),
        Act::LastWords { seat, ref text } => {
            tr!("{} (last words): {}", "{}（遺言）: {}", who(seat), said(text))
        }
        Act::Whisper { seat, ref text } => {
            tr!("{} (whisper): {}", "{}（密談）: {}", who(seat), said(text))
        }
        Act::Vote { seat, target, is_revote: false } => {
            tr!("  vote    {} → {}", "  投票  {} → {}", who(seat), who(target))
        }
        Act::Vote { seat, target, .. } => {
            tr!("  revote  {} → {}", "  決選投票  {} → {}", who(seat), who(target))
        }
        Act::Divine { seat, target, .. } => {
            tr!("  divine  {} → {}", "  占い  {} → {}", who(seat), who(target))
        }
        Act::Guard { seat, target } => {
            tr!("  guard   {} → {}", "  護衛  {} → {}", who(seat), who(target))
        }
        Act::AttackVote { seat, target } => {
            tr!("  attack  {} → {}", "  襲撃  {} → {}", who(seat), who(target))
        }
        Act::Exile { target: Some(target), .. } => {
            tr!("▶ {} is exiled.", "▶ {} が追放されました。", who(target))
        }
        Act::Exile { target: None, .. } => {
            tr!("▶ The vote is tied, and nobody is exiled.", "▶ 同票のため、誰も追放されませんでした。")
        }
        Act::Attack { is_blocked: true, .. } | Act::Attack { target: None, .. } => {
            tr!("▶ Nobody died tonight.", "▶ 今夜の犠牲者はいませんでした。")
        }
        Act::Attack { target: Some(target), .. } => {
            tr!("▶ {} is killed by the wolves.", "▶ {} が襲撃されました。", who(target))
        }
        Act::Gone { target } => {
            tr!("▶ {} is out of the game.", "▶ {} がゲームから抜けました。", who(target))
        }
        Act::Fault { seat, tool, ref fault } => {
            let name = who(seat);
            let tool = tool.name();
            let why = said(&fault.describe());
            tr!("  fault   {name} ({tool}): {why}", "  反則  {name}（{tool}）: {why}")
        }
        Act::End { winner: None } => tr!("The game was broken off.", "対戦は途中で終わりました。"),
        Act::End { winner: Some(Side::Village) } => {
            tr!("The village wins.", "村人陣営の勝利です。")
        }
        Act::End { winner: Some(Side::Wolves) } => {
            tr!("The wolves win.", "人狼陣営の勝利です。")
        }
    }
}

pub fn heading(day: u32, is_night: bool) -> String {
    match (day, is_night) {
        (0, _) => tr!("The first night", "最初の夜"),
        (day, false) => tr!("Day {day}", "{day}日目 昼"),
        (day, true) => tr!("Night {day}", "{day}日目 夜"),
    }
}
