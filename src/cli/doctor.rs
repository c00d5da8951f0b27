//! `jinro doctor`: tests the strategy, each model, and a running player.

use anyhow::{Result, bail};
use itertools::Itertools;

use super::common::{StrategyArg, print};
use crate::authoring::Files;
use crate::model::{Endpoint, ModelSpec, diagnose};
use crate::settings::Settings;
use crate::strategy::Setup;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    strategy: StrategyArg,
}

pub async fn run(args: Args) -> Result<()> {
    let origin = args.strategy.origin();
    let (setup, problems) = Setup::load(&origin, &Werewolf, &mut Files::default());
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let (settings, _) = Settings::load(origin.path(), &mut Files::default());
    let file = origin.label();
    let mut is_well = report(match &setup {
        Some(_) => Ok(tr!("{file} loads", "{file} を読み込めました")),
        None => Err(tr!("mend the errors above", "上のエラーを直してください")),
    })?;
    let usual = [ModelSpec::default()];
    let plans = setup.iter().flat_map(|setup| setup.strategy.plans()).filter(|plan| plan.asks_model());
    let specs = plans.flat_map(|plan| &plan.models).chain(usual.iter().filter(|_| setup.is_none()));
    for spec in specs.unique_by(|spec| (&spec.name, &spec.endpoint)).collect_vec() {
        is_well &= report(match Endpoint::resolve(spec, &settings) {
            Ok(endpoint) => diagnose(&endpoint, &settings).await,
            Err(why) => Err(why),
        })?;
    }
    if !is_well {
        bail!(tr!(
            "Mend what is marked NG, and run this again.",
            "NG の項目を直して、もう一度実行してください。"
        ));
    }
    Ok(())
}

fn report(outcome: Result<String, String>) -> Result<bool> {
    print(&outcome.as_ref().map_or_else(|why| format!("NG  {why}"), |what| format!("OK  {what}")))?;
    Ok(outcome.is_ok())
}
