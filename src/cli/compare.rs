//! `jinro compare`: whether B plays better than A, in the same seat of the same games.

use anyhow::Result;

use super::practice::{self, SeriesArgs, TableArgs};
use crate::lab::compare::Matchup;
use crate::werewolf::role::Role;

#[derive(clap::Args)]
pub struct CompareArgs {
    #[arg(help = tr!("The seat to compare against, such as the strategy before an edit", "比べる基準にする席（直す前の作戦など）"))]
    pub a: String,
    #[arg(help = tr!("The seat to judge, such as the strategy after it", "強さを確かめたい席（直したあとの作戦など）"))]
    pub b: String,
    #[arg(long, value_name = "SEAT", help = tr!("An opponent; repeat for more. {}", "対戦相手（複数回指定できる）。{}", practice::seat_help()))]
    against: Vec<String>,
    #[arg(long, value_parser = |name: &str| Role::try_from(name.to_owned()), help = tr!("Play only this role", "この役職だけで比べる"))]
    role: Option<Role>,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    table: TableArgs,
}

pub async fn run(args: &CompareArgs) -> Result<()> {
    let table = &args.table;
    let matchup = Matchup {
        rules: table.rules(None)?,
        a: table.seat(&args.a)?,
        b: table.seat(&args.b)?,
        opponents: table.seats(&args.against)?,
        role: args.role,
        games: args.series.games,
        seed: table.seed,
    };
    args.series.play(table, matchup.plan(&table.logs.log_dir)?).await
}
