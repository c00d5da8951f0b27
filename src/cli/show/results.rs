//! Standings and comparisons as tables.

use super::grid::grid;
use super::role_name;
use crate::arena::{Estimate, GameComparison, RunReport, Standing, Tally};
use crate::text::excerpt;
use crate::werewolf::role::Role;

const LONGEST_LABEL: usize = 40;

pub fn report(report: &RunReport) -> String {
    if let Some(comparison) = &report.comparison {
        return compared(comparison);
    }
    let games = report.games.len();
    let seed = report.seed;
    let heading = tr!(
        "{games} games, seed {seed}. Ranges are 95% intervals.",
        "{games}試合、シード {seed}。範囲は95%区間です。"
    );
    if report.final_standings.is_empty() {
        return format!("{heading}\n\n{}", standings(&report.standings));
    }
    let qualifiers = tr!("Qualifiers", "予選");
    let last = tr!("Final", "決勝");
    format!(
        "{heading}\n\n{qualifiers}\n{}\n{last}\n{}",
        standings(&report.standings),
        standings(&report.final_standings)
    )
}

fn standings(table: &[Standing]) -> String {
    let name =
        |standing: &Standing| format!("#{} {}", standing.entrant, excerpt(&standing.label, LONGEST_LABEL));
    let mut totals = vec![vec![
        String::new(),
        tr!("entrant", "参加者"),
        tr!("games", "試合"),
        tr!("score", "得点"),
        tr!("win rate", "勝率"),
        tr!("votes on wolves", "人狼への投票"),
        tr!("faults", "反則"),
        tr!("fallbacks", "予備の答え"),
        tr!("mean/max s", "平均/最長 秒"),
        tr!("tokens", "トークン"),
    ]];
    let roles: Vec<Role> = Role::ALL
        .into_iter()
        .filter(|role| table.iter().any(|it| it.tally.roles.contains_key(role)))
        .collect();
    let mut by_role = vec![vec![tr!("wins/games by role", "役職別の勝利/試合")]];
    by_role[0].extend(roles.iter().map(|role| role_name(*role).to_owned()));
    for (standing, rank) in table.iter().zip(1..) {
        let tally = &standing.tally;
        totals.push(vec![
            rank.to_string(),
            name(standing),
            tally.games.to_string(),
            format!("{:.1}", tally.score),
            rate(tally.win_rate),
            rate(tally.votes_on_wolves),
            tally.faults.to_string(),
            tally.fallbacks.to_string(),
            latency(tally),
            tally.tokens.to_string(),
        ]);
        let record =
            |role| tally.roles.get(role).map_or("-".to_owned(), |it| format!("{}/{}", it.wins, it.games));
        by_role.push([name(standing)].into_iter().chain(roles.iter().map(record)).collect());
    }
    format!("{}\n{}", grid(&totals, 2), grid(&by_role, 1))
}

fn compared(comparison: &GameComparison) -> String {
    let GameComparison { a, b, split, difference, p_value, .. } = comparison;
    let a_label = excerpt(&a.label, LONGEST_LABEL);
    let b_label = excerpt(&b.label, LONGEST_LABEL);
    let row = |name: String, show: fn(&Tally) -> String, gap: String| {
        vec![name, show(&a.tally), show(&b.tally), gap]
    };
    let alone = |name, show| row(name, show, String::new());
    let rows = [
        vec![String::new(), format!("A: {a_label}"), format!("B: {b_label}"), "B - A".to_owned()],
        row(tr!("win rate", "勝率"), |it| rate(it.win_rate), points(difference.win_rate)),
        alone(tr!("  village side", "  村人陣営"), |it| rate(it.village_win_rate)),
        alone(tr!("  wolf side", "  人狼陣営"), |it| rate(it.wolf_win_rate)),
        row(tr!("score per game", "1試合の得点"), |it| amount(it.mean_score), amount(difference.mean_score)),
        row(
            tr!("votes on wolves", "人狼への投票"),
            |it| rate(it.votes_on_wolves),
            points(difference.votes_on_wolves),
        ),
        alone(tr!("faults", "反則"), |it| it.faults.to_string()),
        alone(tr!("fallbacks/calls", "予備の答え/呼び出し"), |it| {
            format!("{}/{}", it.fallbacks, it.calls)
        }),
        alone(tr!("mean/max s", "平均/最長 秒"), latency),
        alone(tr!("tokens", "トークン"), |it| it.tokens.to_string()),
    ];
    let pairs = split.pairs;
    let only_a = split.only_a;
    let only_b = split.only_b;
    let p = if *p_value < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p_value:.3}") };
    let basis = tr!(
        "{pairs} paired games. A alone won {only_a}, B alone {only_b} (exact McNemar, {p}). Ranges are 95% intervals.",
        "同じ配役で{pairs}組。A だけの勝ちは{only_a}組、B だけの勝ちは{only_b}組（McNemar の正確検定、{p}）。範囲は95%区間です。"
    );
    format!("{}\n{basis}\n{}\n", grid(&rows, 1), comparison.describe(&a_label, &b_label))
}

fn shown(estimate: Option<Estimate>, scale: f64, show: fn(f64, f64, f64) -> String) -> String {
    estimate.map_or("-".to_owned(), |it| show(it.value * scale, it.low * scale, it.high * scale))
}

fn rate(estimate: Option<Estimate>) -> String {
    shown(estimate, 100.0, |value, low, high| format!("{value:.0}% ({low:.0}-{high:.0})"))
}

fn points(estimate: Option<Estimate>) -> String {
    shown(estimate, 100.0, |value, low, high| {
        tr!("{value:+.1} ({low:+.1} to {high:+.1})", "{value:+.1} ({low:+.1}〜{high:+.1})")
    })
}

fn amount(estimate: Option<Estimate>) -> String {
    shown(estimate, 1.0, |value, low, high| {
        tr!("{value:.2} ({low:.2} to {high:.2})", "{value:.2} ({low:.2}〜{high:.2})")
    })
}

fn latency(tally: &Tally) -> String {
    format!("{:.1}/{:.1}", tally.mean_seconds, tally.cost.slowest_millis as f64 / 1000.0)
}
