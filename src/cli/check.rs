//! `jinro check`: every problem in a strategy, and what a game with it will cost.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result, bail};
use itertools::Itertools;

use super::common::{LogDirArg, StrategyArg, print, read_call};
use super::show;
use crate::authoring;
use crate::files::Files;
use crate::lab::check::{Checkup, check};
use crate::player::Mode;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct CheckArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, value_name = "CALL.json", help = tr!("Also show what is found where in this call", "この呼び出しのどこから何を読み取れるかも表示する"))]
    input: Option<PathBuf>,
    #[command(flatten)]
    logs: LogDirArg,
}

pub fn run(args: &CheckArgs) -> Result<()> {
    let origin = args.strategy.origin();
    let opened = authoring::open(
        origin.clone(),
        Arc::new(Werewolf),
        Files::default(),
        &args.logs.log_dir,
        Mode::Practice,
    );
    let problems = opened.as_ref().map_or_else(Clone::clone, |player| player.live().problems());
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let file = origin.label();
    let Ok(player) = opened else {
        // Said again, since a few errors are easily lost among many notes.
        let errors = problems.iter().filter(|problem| problem.is_error());
        let places = errors.map(|error| format!("{}:{}", error.file, error.line)).unique().join(", ");
        bail!(tr!("Not usable yet. Mend {places}", "まだ使えません。エラーのある行: {places}"));
    };

    let call = args.input.as_deref().map(read_call).transpose()?;
    let Checkup { scenes, failures, doubts, cases, reading, cost } =
        check(&player, call).map_err(Error::msg)?;
    let setup = player.live().setup();
    if let Some(reading) = &reading {
        print(reading)?;
    } else if !doubts.is_empty() {
        print(&doubts.join("\n"))?;
        print(&tr!(
            "The bundled scenes may lack what this strategy reads from `input`. Check with --input CALL.json.",
            "内蔵の場面には、この作戦が input から読む値がないのかもしれません。--input CALL.json を付けて確かめてください。"
        ))?;
    }
    if !failures.is_empty() {
        print(&failures.join("\n"))?;
        bail!(tr!(
            "{file} loads, but there the fallback would answer",
            "{file} は読み込めますが、上の場面では予備の答え（fallback）になります"
        ));
    }
    let name = &setup.strategy.name;
    let version = &setup.strategy.version;
    print(&tr!(
        "OK: {name} ({file}, version {version}), rendered in {scenes} scenes.",
        "OK: {name}（{file}、版 {version}）。{scenes} 通りの場面で確かめました。"
    ))?;
    for case in &cases {
        print(&format!("  {}:{}: {}", case.file, case.line, case.describe()))?;
    }
    cost.iter().flat_map(show::contest_cost).try_for_each(|line| print(&format!("  {line}")))
}
