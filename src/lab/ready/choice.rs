//! Which of several strategies or models to enter: they are drilled against each other.

use std::sync::Arc;

use anyhow::Result;
use itertools::Itertools;
use serde::Serialize;

use crate::arena::{Estimate, Verdict};
use crate::lab::drill::{Contender, Drill, DrillReport, Pool, SceneFilter};
use crate::model::purse::{Account, Allowance};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct CandidateRow {
    pub label: String,
    /// Points a game above the first candidate that was drilled. `None` where no scene was judged.
    pub marks: Option<Estimate>,
    /// Of a late call to its model: the mean.
    pub seconds: Option<f64>,
    /// In the late calls and the drills together.
    pub fallbacks: usize,
    pub calls: usize,
    pub contest_tokens: u64,
    pub contest_yen: Option<f64>,
    /// Whether it passed the lines about its answers. Otherwise it is not drilled.
    pub answers: bool,
    /// Those that a drill showed to be better.
    pub beaten_by: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EntryChoice {
    pub label: String,
    /// The drills showed it to be better than every other. Otherwise it is the cheapest of those that none beat.
    pub is_told_apart: bool,
    pub reason: String,
}

/// Drills each pair of those that answer, on an even share of `allowance`, and notes in `rows` what came of it.
pub async fn drill(
    contenders: &[Contender],
    rows: &mut [CandidateRow],
    allowance: Allowance,
    account: &Arc<Account>,
    show: &dyn Fn(String),
) -> Result<()> {
    let sound = rows.iter().positions(|row| row.answers).collect_vec();
    let pairs: Vec<[usize; 2]> = sound.iter().copied().array_combinations().collect();
    let Some(&[first, _]) = pairs.first() else { return Ok(()) };
    let Contender { player, setup, .. } = &contenders[first];
    let pool = Pool::gather(&SceneFilter::all_for(player), &setup.strategy, drop).await?;
    rows[first].marks = Some(Estimate::around(0.0, 0.0));
    for (&[a, b], number) in pairs.iter().zip(1..) {
        show(tr!("Drill {number} of {}", "採点 {number}/{}", pairs.len()));
        let mut drill = Drill::new(vec![contenders[a].clone(), contenders[b].clone()], pool.clone()).await?;
        drill.tried = pairs.len();
        drill.slice = allowance.share(1.0 / pairs.len() as f64);
        note(&drill.run(account, drop).await?, [a, b], a == first, rows);
    }
    Ok(())
}

fn note(report: &DrillReport, pair: [usize; 2], gives_marks: bool, rows: &mut [CandidateRow]) {
    for (side, at) in pair.into_iter().enumerate() {
        rows[at].calls += report.scenes.len();
        rows[at].fallbacks += report.scenes.iter().filter(|scene| scene.answers[side].is_fallback).count();
    }
    let Some(comparison) = report.comparison else { return };
    let [a, b] = pair;
    if gives_marks && (comparison.is_tested || comparison.verdict == Verdict::Same) {
        rows[b].marks = Some(comparison.gap);
    }
    let (winner, loser) = match comparison.verdict {
        Verdict::Better if !comparison.has_more_faults() => (b, a),
        Verdict::Worse if comparison.faults.low <= 0.0 => (a, b),
        _ => return,
    };
    rows[loser].beaten_by.push(rows[winner].label.clone());
}

/// Its place in `rows`, and why. `None` if none of them answers.
pub fn choose(rows: &[CandidateRow]) -> Option<(usize, EntryChoice)> {
    let sound = rows.iter().enumerate().filter(|(_, row)| row.answers).collect_vec();
    let unbeaten = sound.iter().copied().min_set_by_key(|(_, row)| row.beaten_by.len());
    let (at, row) = *unbeaten.iter().min_by_key(|(_, row)| row.contest_tokens)?;
    let label = row.label.clone();
    let is_told_apart =
        sound.len() > 1 && sound.iter().all(|(other, it)| *other == at || it.beaten_by.contains(&label));
    let reason = match (sound.len(), unbeaten.len()) {
        (1, _) => tr!("Only {label} answers as it should.", "きちんと答えるのは {label} だけです。"),
        _ if is_told_apart => tr!(
            "Enter {label}: the drills showed it to be better than each of the others.",
            "{label} がおすすめです。採点で、ほかのどれよりも良いと分かりました。"
        ),
        (_, 1) => tr!(
            "The drills cannot name the best. {label} is the only one that no other was shown to beat.",
            "採点では、どれが最善かは決められませんでした。ほかに負けなかったのは {label} だけです。"
        ),
        _ => tr!(
            "The drills cannot tell these apart: {}. Of them, {label} takes the fewest tokens.",
            "採点では、次の差は分かりませんでした: {}。この中でトークンがいちばん少ないのは {label} です。",
            unbeaten.iter().map(|(_, row)| &row.label).join(&tr!(", ", "、"))
        ),
    };
    Some((at, EntryChoice { label, is_told_apart, reason }))
}
