//! `jinro check`: every problem in a strategy, and what a game with it will cost.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use itertools::Itertools;

use super::common::{StrategyArg, print, read_call};
use crate::files::Files;
use crate::player::{Request, preview};
use crate::strategy::{Setup, Strategy};
use crate::werewolf::{Werewolf, rehearsal, script, shape};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    strategy: StrategyArg,
    #[arg(long, value_name = "CALL.json", help = tr!("Also show what is found where in this call", "この呼び出しのどこから何を読み取れるかも表示する"))]
    input: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let origin = args.strategy.origin();
    let (setup, problems) = Setup::load(&origin, &Werewolf, &mut Files::default());
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let file = origin.label();
    let Some(Setup { strategy, settings, .. }) = setup else {
        // Said again, since a few errors are easily lost among many notes.
        let errors = problems.iter().filter(|problem| problem.is_error());
        let places = errors.map(|error| format!("{}:{}", error.file, error.line)).unique().join(", ");
        bail!(tr!("Not usable yet. Mend {places}", "まだ使えません。エラーのある行: {places}"));
    };

    let (scenes, mut failures) = rehearsal::failures(&strategy);
    if let Some(path) = &args.input {
        failures = check_call(&strategy, read_call(path)?)?;
    } else if !failures.is_empty() && strategy.reads_input() {
        // The scenes are in our own shape, which need not be the one that this strategy is written for.
        failures.drain(..).try_for_each(|failure| print(&failure))?;
        print(&tr!(
            "The bundled scenes may lack what this strategy reads from `input`. Check with --input CALL.json.",
            "内蔵の場面には、この作戦が input から読む値がないのかもしれません。--input CALL.json を付けて確かめてください。"
        ))?;
    }
    if !failures.is_empty() {
        failures.iter().try_for_each(|failure| print(failure))?;
        bail!(tr!(
            "{file} loads, but there the fallback would answer",
            "{file} は読み込めますが、上の場面では予備の答え（fallback）になります"
        ));
    }
    let (name, version) = (&strategy.name, &strategy.version);
    print(&tr!(
        "OK: {name} ({file}, version {version}), rendered in {scenes} scenes.",
        "OK: {name}（{file}、版 {version}）。{scenes} 通りの場面で確かめました。"
    ))?;
    for players in script::SIZES.into_iter().filter(|_| strategy.uses_model()) {
        let usage = rehearsal::tokens_per_game(&strategy, players);
        let price = rehearsal::yen(usage, &settings)
            .map(|yen| tr!(", about {yen:.1} yen", "、約 {yen:.1} 円"))
            .unwrap_or_default();
        let tokens = usage.total().next_multiple_of(1000);
        print(&tr!(
            "  A game of {players}: about {tokens} tokens{price}",
            "  {players} 人の対戦 1 回: 約 {tokens} トークン{price}"
        ))?;
    }
    if strategy.uses_model() && settings.get("JINRO_YEN_INPUT").is_none() {
        print(&tr!(
            "  For the price too, put JINRO_YEN_INPUT and JINRO_YEN_OUTPUT (per million tokens) in .env",
            "  .env に JINRO_YEN_INPUT と JINRO_YEN_OUTPUT（100万トークンあたりの価格）を書くと、金額も表示します"
        ))?;
    }
    Ok(())
}

/// Prints how the call is read, and gives the templates that fail on it.
fn check_call(strategy: &Arc<Strategy>, call: serde_json::Value) -> Result<Vec<String>> {
    let call = Arc::new(call);
    let previews =
        strategy.tools.keys().map(|tool| preview(&Werewolf, strategy, Request::new(tool, call.clone())));
    let previews: Vec<_> = previews.try_collect().map_err(anyhow::Error::msg)?;
    print(
        &previews
            .iter()
            .find_map(|preview| preview.notice.clone())
            .unwrap_or_else(|| shape::read(&call, &[]).explain()),
    )?;
    Ok(previews.into_iter().flat_map(|preview| preview.failures).unique().collect())
}
