//! `jinro export`: a strategy and its local parents as one file.

use std::path::PathBuf;

use anyhow::{Error, Result, anyhow};

use super::common::{self, StrategyArg};
use crate::authoring::load_setup;
use crate::files::Files;
use crate::lab::export::export;
use crate::problem::Problem;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct ExportArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    #[arg(help = tr!("Write to this new file (default: print it)", "この名前の新しいファイルに書く（省くと画面に表示）"))]
    out: PathBuf,
}

pub fn run(args: &ExportArgs) -> Result<()> {
    let mut files = Files::default();
    let (setup, problems) = load_setup(&args.strategy.origin(), &Werewolf, &mut files);
    let setup = setup.ok_or_else(|| anyhow!(Problem::list(&problems)))?;
    let text = export(&setup.strategy, files).map_err(Error::msg)?;
    common::export(&args.out, |out| Ok(out.write_all(crate::text::printable(&text).as_bytes())?))
}
