//! `jinro ready`: the checklist before the contest.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::common::{self, LogDirArg, StrategyArg, note, print};
use super::show;
use super::spending::{self, SpendArgs};
use crate::lab::ready::{Inspection, Readiness, USUAL_TOKENS};
use crate::model::purse::Account;
use crate::player::{Mode, Player};
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct ReadyArgs {
    #[arg(value_name = "FILE", help = tr!("The strategy to enter, or several to choose from (default: strategy.yaml)", "出場する作戦。いくつか並べると、比べて選ぶ（省くと strategy.yaml）"))]
    pub strategies: Vec<String>,
    #[arg(long, value_name = "NAME", help = tr!("Try it with this model. Give it more than once to compare models", "このモデルで試す。何回か指定すると、モデルどうしを比べる"))]
    model: Vec<String>,
    #[command(flatten)]
    spend: SpendArgs<USUAL_TOKENS>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(args: &ReadyArgs) -> Result<()> {
    let players = match args.players() {
        Ok(players) => players,
        Err(error) if args.spend.estimate => return Err(error),
        Err(error) => return conclude(&Readiness::of_broken_strategy(format!("{error:#}")), args.json),
    };
    let allowance = args.spend.allowance(&players[0].live().setup().settings)?;
    let inspection = Inspection::new(&players, &args.model, allowance)?;
    let estimate = inspection.estimate();
    if args.spend.estimate {
        return print(&if args.json {
            serde_json::to_string(&estimate)?
        } else {
            show::ready_cost(&estimate)
        });
    }
    note(&show::ready_cost(&estimate));
    let account = Account::new(allowance);
    let readiness = spending::in_stages(&account, async |show| inspection.run(&account, show).await).await;
    note(&show::paid(account.paid()));
    conclude(&readiness?, args.json)
}

impl ReadyArgs {
    /// At least one.
    fn players(&self) -> Result<Vec<Arc<Player>>> {
        let named = self.strategies.iter().map(|file| Some(PathBuf::from(file)));
        let files = named.chain(self.strategies.is_empty().then_some(None));
        let open = |file| {
            common::open(
                StrategyArg { file }.origin(),
                Arc::new(Werewolf),
                &self.logs.log_dir,
                Mode::Practice,
            )
        };
        files.map(open).collect()
    }
}

fn conclude(readiness: &Readiness, is_json: bool) -> Result<()> {
    print(&if is_json { serde_json::to_string(readiness)? } else { show::readiness(readiness) })?;
    ensure!(
        readiness.is_ready,
        tr!(
            "Not ready. Mend what is marked NG, and run this again.",
            "まだ出場できません。NG の項目を直して、もう一度実行してください。"
        )
    );
    Ok(())
}
