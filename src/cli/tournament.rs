//! `jinro tournament`: many games with the roles rotating, and the standings.

use anyhow::Result;

use super::practice::{self, SeriesArgs, TableArgs};
use crate::arena::{Format, USUAL_CYCLES};

const AIWOLF_GAMES: usize = 100;

#[derive(clap::Args)]
pub struct TournamentArgs {
    #[arg(value_name = "SEAT", help = practice::seat_help())]
    pub seats: Vec<String>,
    #[arg(long, value_enum, value_name = "NAME", conflicts_with_all = ["games", "players"], hide_possible_values = true)]
    #[arg(help = tr!(
        "contest (27 entrants, qualifiers and final, 484 games) or aiwolf (15 players, 100 games)",
        "contest（27人で予選と決勝、484試合）か aiwolf（15人で100試合）"
    ))]
    format: Option<NamedFormat>,
    #[command(flatten)]
    series: SeriesArgs,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum NamedFormat {
    Contest,
    Aiwolf,
}

pub async fn run(args: &TournamentArgs) -> Result<()> {
    let rules = args.table.rules((args.format == Some(NamedFormat::Aiwolf)).then_some("aiwolf"))?;
    let usual_games = USUAL_CYCLES * rules.players().max(args.seats.len());
    let format = match args.format {
        Some(NamedFormat::Contest) => Format::Contest,
        Some(NamedFormat::Aiwolf) => Format::Series { games: AIWOLF_GAMES },
        None => Format::Series { games: args.series.games.unwrap_or(usual_games) },
    };
    let plan =
        args.table.plan(format, rules, args.table.seed.unwrap_or(1), args.table.seats(&args.seats)?)?;
    args.series.play(&args.table, plan).await
}
