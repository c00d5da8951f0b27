//! `jinro check`: every problem in a strategy, and what a game with it will cost.

use std::path::PathBuf;

use anyhow::{Error, Result, bail};
use itertools::Itertools;

use super::common::{LogDirArg, StrategyArg, print, read_call};
use crate::authoring::load_setup;
use crate::files::Files;
use crate::lab::check::{Checkup, check};
use crate::lab::estimate::GameCost;
use crate::model::purse::Purse;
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
    let (setup, problems) = load_setup(&origin, &Werewolf, &mut Files::default());
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let file = origin.label();
    let Some(setup) = setup else {
        // Said again, since a few errors are easily lost among many notes.
        let errors = problems.iter().filter(|problem| problem.is_error());
        let places = errors.map(|error| format!("{}:{}", error.file, error.line)).unique().join(", ");
        bail!(tr!("Not usable yet. Mend {places}", "まだ使えません。エラーのある行: {places}"));
    };

    let call = args.input.as_deref().map(read_call).transpose()?;
    let Checkup { scenes, failures, doubts, cases, reading, costs } =
        check(&setup, call, &Purse::of(&args.logs.log_dir)).map_err(Error::msg)?;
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
    for GameCost { players, usage, yen, .. } in &costs {
        let price = yen.map(|yen| tr!(", about {yen:.1} yen", "、約 {yen:.1} 円")).unwrap_or_default();
        let tokens = usage.total().next_multiple_of(1000);
        print(&tr!(
            "  A game of {players}: about {tokens} tokens{price}",
            "  {players} 人の対戦 1 回: 約 {tokens} トークン{price}"
        ))?;
    }
    if costs.iter().any(|cost| cost.is_guess) {
        print(&format!("  {}", super::show::guess()))?;
    }
    if costs.iter().any(|cost| cost.yen.is_none()) {
        print(&tr!(
            "  For the price too, put JINRO_YEN_INPUT and JINRO_YEN_OUTPUT (per million tokens) in .env",
            "  .env に JINRO_YEN_INPUT と JINRO_YEN_OUTPUT（100万トークンあたりの価格）を書くと、金額も表示します"
        ))?;
    }
    Ok(())
}
