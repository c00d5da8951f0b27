//! `jinro replay`: recorded calls asked again, with the old and the new answer side by side.

use std::sync::Arc;

use anyhow::Result;
use futures::StreamExt;
use indicatif::HumanCount;
use itertools::{EitherOrBoth, Itertools};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::common::{self, StrategyArg, note, print};
use super::selection::SelectionArgs;
use super::{show, spending};
use crate::lab::diagnosis::verify_models;
use crate::lab::replay::{Replayed, Totals, quote, replay, truths};
use crate::model::purse::{Account, Allowance};
use crate::player::{CallRecord, Mode};
use crate::text::{excerpt, printable};
use crate::werewolf::Werewolf;

/// Each call costs money, so more than this must be asked for.
const USUAL_CALLS: usize = 10;
const COLUMN: usize = 46;

#[derive(clap::Args)]
pub struct ReplayArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[command(flatten)]
    selection: SelectionArgs,
}

pub async fn run(mut args: ReplayArgs) -> Result<()> {
    args.selection.skips_fillers = true;
    let player = common::open(
        args.strategy.origin(),
        Arc::new(Werewolf),
        &args.selection.logs.log_dir,
        Mode::Practice,
    )?;
    let mut calls = Vec::new();
    args.selection.each(Some(USUAL_CALLS), |record| {
        calls.push(record);
        Ok(())
    })?;
    let truths = truths(&calls, args.selection.selection(), &player.live().setup().strategy);
    let quote = quote(&player, &calls);
    if quote.tokens > 0 {
        let tokens = HumanCount(quote.tokens);
        let price = show::price(quote.yen);
        note(&show::quoted(
            tr!("Estimate: about {tokens} tokens{price}.", "見積もり: 約 {tokens} トークン{price}。"),
            &quote,
        ));
    }
    let account = Account::new(Allowance::new(None, None, &player.live().setup().settings)?);
    let mut totals = Totals::default();
    let work = async {
        verify_models(&[&player], &account).await?;
        let mut answers = std::pin::pin!(replay(&player, calls, &truths, &account));
        while let Some(replayed) = answers.next().await {
            totals.add(&replayed);
            print(&side_by_side(&replayed))?;
        }
        anyhow::Ok(())
    };
    let outcome = spending::see_through(&account, work, || ()).await;
    let Totals { calls, changed } = totals;
    let paid = show::paid(account.paid());
    print(&tr!(
        "{changed} of {calls} answers changed. {paid}",
        "{calls} 件のうち {changed} 件の答えが変わりました。{paid}"
    ))?;
    account.halt().map_or(outcome, |halt| Err(anyhow::Error::msg(halt.explain())))
}

fn side_by_side(replayed: &Replayed) -> String {
    let Replayed { before: old, now: new, scores } = replayed;
    let column = |title: String, record: &CallRecord, which: usize| {
        let score = scores.as_ref().map(|scores| {
            let points = scores[which].points;
            let faults = scores[which].faults.join(" ");
            wrap(&printable(&tr!("→ {points:.1} points {faults}", "→ {points:.1} 点 {faults}")))
        });
        let heading = format!("{title} ({}, {})", record.strategy_version, record.source.label());
        [heading]
            .into_iter()
            .chain(wrap(&printable(&record.answer)))
            .chain(score.into_iter().flatten())
            .collect_vec()
    };
    let rows = column(tr!("Before", "前"), old, 0)
        .into_iter()
        .zip_longest(column(tr!("Now", "今"), new, 1))
        .map(|row| {
            let (left, right) = EitherOrBoth::or_default(row);
            format!("  {left}{} | {right}\n", " ".repeat(COLUMN.saturating_sub(left.width())))
        });
    let verdict = if replayed.is_changed() { tr!("changed", "変化あり") } else { tr!("same", "同じ") };
    let cause = new.cause.as_ref().map(|cause| format!("  {cause}\n")).unwrap_or_default();
    format!(
        "{} {} {}: {verdict}\n{}{cause}",
        old.id,
        excerpt(&old.summary, 60),
        old.tool,
        rows.collect::<String>()
    )
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines = Vec::new();
    let mut line = String::new();
    for c in text.chars() {
        if c == '\n' || line.width() + c.width().unwrap_or(0) > COLUMN {
            lines.push(std::mem::take(&mut line));
        }
        if c != '\n' {
            line.push(c);
        }
    }
    lines.push(line);
    lines
}
