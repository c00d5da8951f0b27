//! `jinro compare`: whether B plays better than A, in the same seat of the same games.

use anyhow::Result;

use super::practice::{self, SeriesArgs, TableArgs, USUAL_CYCLES};
use crate::arena::Format;

/// Enough to tell 45% from 55%, for when games cost nothing.
const FREE_GAMES: usize = 390;

#[derive(clap::Args)]
pub struct Args {
    #[arg(help = tr!("The seat to compare against, such as the strategy before an edit", "比べる基準にする席（直す前の作戦など）"))]
    a: String,
    #[arg(help = tr!("The seat to judge, such as the strategy after it", "強さを確かめたい席（直したあとの作戦など）"))]
    b: String,
    #[arg(long, value_name = "SEAT", help = tr!("An opponent; repeat for more. {}", "対戦相手（複数回指定できる）。{}", practice::seat_help()))]
    against: Vec<String>,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub async fn run(args: &Args) -> Result<()> {
    let rules = args.table.rules(None)?;
    let seats = args.table.seats(&[&[args.a.clone(), args.b.clone()], &args.against[..]].concat())?;
    let usual_games = match seats.iter().any(|seat| seat.waits()) {
        true => USUAL_CYCLES * rules.players(),
        false => FREE_GAMES.next_multiple_of(rules.players()),
    };
    let format = Format::Pairs { games: args.series.games.unwrap_or(usual_games) };
    let plan = args.table.plan(format, rules, args.table.seed.unwrap_or(1), seats)?;
    args.series.play(&args.table, plan).await
}
