//! `jinro play`: one practice game, shown as it happens.

use std::io::Write;

use anyhow::Result;
use parking_lot::Mutex;

use super::practice::{self, TableArgs};
use super::show::Narrator;
use crate::arena::{Format, GameRecord, Options};
use crate::werewolf::role::Role;

/// Short enough to type again.
const RANDOM_SEEDS: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct PlayArgs {
    #[arg(value_name = "SEAT", help = practice::seat_help())]
    pub seats: Vec<String>,
    #[arg(long, value_parser = |name: &str| Role::try_from(name.to_owned()), help = tr!("The first seat's role", "最初の席の役職"))]
    role: Option<Role>,
    #[arg(long, help = tr!("Keep roles and night actions secret until the end", "役職と夜の行動を、最後まで伏せておく"))]
    hide_roles: bool,
    #[command(flatten)]
    table: TableArgs,
}

pub async fn run(args: &PlayArgs) -> Result<()> {
    let seed = args.table.seed.unwrap_or_else(|| rand::random_range(..RANDOM_SEEDS));
    let plan = args.table.plan(
        Format::Single { role: args.role },
        args.table.rules(None)?,
        seed,
        args.table.seats(&args.seats)?,
    )?;
    let narrator = Mutex::new(Narrator::new(args.hide_roles));
    // A closed terminal is no reason to abandon a game that is being paid for.
    let narrate =
        move |record: &GameRecord| drop(write!(anstream::stdout(), "{}", narrator.lock().tell(record)));
    let run =
        args.table.open(plan, Options { watcher: Some(Box::new(narrate)), ..Options::default() }).await?;
    let report = practice::until_done(&run, drop).await?;
    practice::conclude(&run, &report, false)
}
