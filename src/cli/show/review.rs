//! A review as plain text.

use std::collections::HashMap;

use indicatif::HumanCount;
use itertools::Itertools;

use super::{curve, explanation, role_name};
use crate::lab::estimate::yen;
use crate::lab::review::story::Voice;
use crate::lab::review::{Counts, IgnoredLine, Moment, Review, Reviewed};
use crate::settings::Settings;
use crate::text::excerpt;

const LISTED_GAMES: usize = 15;
const LISTED_MOMENTS: usize = 10;
/// The most moments listed of one kind, so that a dead endpoint's fallbacks do not fill the list.
const LISTED_ALIKE: usize = 3;
const LISTED_COSTS: usize = 8;
const LISTED_VERSIONS: usize = 8;
/// Under this many games, wins and losses say little about a strategy.
const FEW_GAMES: usize = 30;

fn record(counts: &Counts) -> String {
    let Counts { won, lost, unknown, .. } = counts;
    let known = tr!("{won} won, {lost} lost", "{won}勝{lost}敗");
    if *unknown == 0 { known } else { tr!("{known}, {unknown} not known", "{known}（不明 {unknown}）") }
}

pub fn game_title(game: &Reviewed) -> String {
    let result = match game.won {
        Some(true) => tr!("won", "勝ち"),
        Some(false) => tr!("lost", "負け"),
        None => tr!("result not known", "勝敗不明"),
    };
    let seat = game.seat.as_deref().unwrap_or("?");
    let role = game.role.map_or("?", role_name);
    excerpt(&format!("{}  {}  {seat}[{role}]  {result}", game.started.format("%m-%d %H:%M"), game.id), 200)
}

pub fn overview(review: &Review, settings: &Settings) -> String {
    let mut lines = standings(review, settings);
    lines.extend(costs(review));
    let older = review.games.len().saturating_sub(LISTED_GAMES);
    lines.push(tr!("\nGames:", "\n対戦:"));
    if older > 0 {
        lines.push(tr!(
            "  ({older} earlier ones are in --json)",
            "  （これより前の {older} 件は --json で見られます）"
        ));
    }
    lines.extend(
        review.games[older..].iter().map(|game| format!("  {}\n      {}", game_title(game), game.why)),
    );

    let all =
        review.games.iter().rev().flat_map(|game| game.moments.iter().map(move |moment| (game, moment)));
    let cost = |moment: &Moment| moment.points_lost.unwrap_or(0.0);
    let all = all.sorted_by(|(_, a), (_, b)| cost(b).total_cmp(&cost(a)).then(a.kind.cmp(&b.kind)));
    let count = all.len();
    lines.push(tr!(
        "\nTelling moments, worst first ({count} in all):",
        "\n見直したい場面（重いものから。全部で {count} 件）:"
    ));
    let mut listed = HashMap::<_, usize>::new();
    let has_room = |(_, moment): &(&Reviewed, &Moment)| {
        *listed.entry(moment.kind).and_modify(|count| *count += 1).or_insert(1) <= LISTED_ALIKE
    };
    lines.extend(all.filter(has_room).take(LISTED_MOMENTS).map(|(game, it)| moment(game, it)));
    lines.extend(super::scouting::report(&review.scouting));
    lines.push(tr!(
        "\nOne game as a story: jinro review --game ID    One call in full: jinro log ID\nA model's account of a game, at a cost: jinro review --explain --game ID",
        "\n対戦を最初から見る: jinro review --game 対戦のID    呼び出しを詳しく見る: jinro log ID\nモデルによる感想戦（有料）: jinro review --explain --game 対戦のID"
    ));
    lines.join("\n")
}

fn standings(review: &Review, settings: &Settings) -> Vec<String> {
    let standings = &review.standings;
    let Counts {
        votes,
        votes_on_wolves,
        wolves_found,
        attacks_blocked,
        calls,
        fallbacks,
        lost_answers,
        usage,
        ..
    } = standings.all;
    let games = review.games.len();
    let tokens = HumanCount(usage.total());
    let price = super::price(yen(usage, settings));
    let roles = standings
        .by_role
        .iter()
        .map(|(role, counts)| format!("{} {}", role_name(*role), record(counts)))
        .join(" / ");
    let mut lines =
        vec![tr!("{games} games: {}.", "{games}試合: {}", record(&standings.all)), format!("  {roles}")];
    let versions =
        standings.by_version.iter().skip(standings.by_version.len().saturating_sub(LISTED_VERSIONS));
    lines.extend(versions.map(|(version, counts)| format!("  {}: {}", excerpt(version, 60), record(counts))));
    lines.push(tr!(
        "Votes on wolves: {votes_on_wolves} of {votes}. Wolves found: {wolves_found}. Attacks blocked: {attacks_blocked}.",
        "人狼への投票は {votes} 票中 {votes_on_wolves} 票、見つけた人狼は {wolves_found} 人、護衛成功は {attacks_blocked} 回。"
    ));
    lines.push(tr!(
        "Of {calls} calls, {fallbacks} fell back and {lost_answers} were lost. {tokens} tokens{price}.",
        "呼び出し {calls} 回のうち、予備の答えは {fallbacks} 回、届かなかった答えは {lost_answers} 回。{tokens} トークン{price}。"
    ));
    if games < FEW_GAMES {
        lines.push(tr!(
            "So few games are mostly luck. The moments below say more than the wins do.",
            "この試合数では、勝ち負けはほとんど運です。勝敗よりも、下の場面を手がかりにしてください。"
        ));
    }
    lines
}

fn costs(Review { costs, ignored_lines, .. }: &Review) -> Vec<String> {
    let mut lines = Vec::new();
    if !costs.is_empty() {
        lines.push(tr!("\nWhat costs most (a win is 5 points):", "\n損の大きい順（勝ちは 5 点）:"));
    }
    for cost in costs.iter().take(LISTED_COSTS) {
        let role = cost.role.map_or("?", role_name);
        let (label, times, points) = (&cost.label, cost.times, cost.points_lost);
        let lost = if points > 0.0 {
            tr!(", {points:.1} points in all", "、合わせて {points:.1} 点")
        } else {
            String::new()
        };
        lines.push(tr!(
            "  As the {role}, {label}: {times}×{lost}",
            "  {role}のとき、{label}: {times} 回{lost}"
        ));
        lines.extend(cost.line.as_ref().map(|line| format!("      {line}")));
    }
    if !ignored_lines.is_empty() {
        lines.push(tr!(
            "\nLines that the model ignores, in the opinion of --explain:",
            "\nモデルが従っていない文（--explain の意見）:"
        ));
    }
    for IgnoredLine { line, ignored, applied, .. } in ignored_lines.iter().take(LISTED_COSTS) {
        lines.push(tr!(
            "  In {ignored} of {applied} games: {line}",
            "  {applied} 試合中 {ignored} 試合: {line}"
        ));
    }
    lines
}

fn moment(game: &Reviewed, moment: &Moment) -> String {
    let Moment { call, day, text, .. } = moment;
    let role = game.role.map_or("?", role_name);
    let tool = moment.tool.label();
    let id = excerpt(&game.id, 60);
    let mut shown = tr!(
        "  {call}  {id}, day {day}, {role}, {tool}: {text}",
        "  {call}  {id} {day}日目 {role}の{tool}: {text}"
    );
    if let Some(points) = moment.points_lost {
        shown += &tr!(" About {points:.1} points lost.", "約 {points:.1} 点の損です。");
    }
    if let Some(better) = moment.better.as_ref().filter(|better| !text.contains(*better)) {
        shown += &tr!(" {better} was better.", "{better}のほうが有利でした。");
    }
    if moment.tool.takes_speech() {
        shown += &format!("\n      「{}」", excerpt(&moment.answer, 70));
    }
    if let Some(line) = &moment.line {
        shown += &format!("\n      {line}");
    }
    shown
}

pub fn stories(review: &Review) -> String {
    let story = |game: &Reviewed| {
        let mut lines = vec![game_title(game)];
        lines.extend(game.story.iter().flat_map(|story| &story.lines).map(|line| match line.voice {
            Voice::Heading => format!("\n── {} ──", line.text),
            Voice::Other | Voice::Ours => line.text.clone(),
            Voice::Aside => format!("      {}", line.text),
            Voice::Moment => format!("    ⚠ {}", line.text),
        }));
        lines.push(String::new());
        lines.extend(verdict_on(game));
        lines.join("\n")
    };
    review.games.iter().map(story).join("\n\n")
}

pub fn explained(review: &Review) -> String {
    review.games.iter().flat_map(|game| [vec![game_title(game)], verdict_on(game)].concat()).join("\n")
}

/// All that is said of a game besides its story.
pub fn verdict_on(game: &Reviewed) -> Vec<String> {
    let mut lines = vec![game.why.clone()];
    lines.extend(curve::bars(&game.curve));
    lines.push(tr!("\nTelling moments: {}", "\n見直したい場面: {} 件", game.moments.len()));
    lines.extend(game.moments.iter().map(|it| moment(game, it)));
    if !game.bad_luck.is_empty() {
        lines.push(tr!("Bad luck, and no fault of the strategy:", "作戦のせいではない不運:"));
        lines.extend(game.bad_luck.iter().map(|luck| format!("  {luck}")));
    }
    lines.extend(game.explanation.iter().flat_map(explanation::account));
    lines
}
