//! `jinro drill`: a score for one strategy, or a verdict on an edit, from single answers in scenes.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::common::{self, LogDirArg, StrategyArg, note, print};
use super::practice::dead_endpoint;
use super::show;
use super::spending::{self, SpendArgs};
use crate::lab::drill::{
    Contender, Drill, DrillReport, DrillStop, Pool, SceneFilter, USUAL_TOKENS, previous,
};
use crate::model::purse::Account;
use crate::player::Mode;
use crate::records::Archive;
use crate::werewolf::Werewolf;
use crate::werewolf::role::Role;
use crate::werewolf::tool::Tool;

#[derive(clap::Args)]
pub struct DrillArgs {
    #[arg(value_name = "FILE", num_args = 0..=2)]
    #[arg(help = tr!("One strategy to score, or two: before and after an edit (default: your strategy against its previous version)", "採点する作戦を1つか、直す前と直したあとの2つ（省くと、今の作戦をひとつ前の版と比べる）"))]
    pub strategies: Vec<String>,
    #[arg(long, value_name = "PATH", help = tr!("Take the scenes from this scene file, log, practice run, AIWolf log, or folder of them", "場面を、この場面ファイルか記録（練習試合や人狼知能のログも可）、またはそのフォルダーから取る"))]
    from: Option<PathBuf>,
    #[arg(long, value_parser = |name: &str| Role::try_from(name.to_owned()), help = tr!("Only this role", "この役職だけ"))]
    role: Option<Role>,
    #[arg(long, value_parser = Tool::asked, help = tr!("Only this tool, such as vote", "このツールだけ（vote など）"))]
    tool: Option<Tool>,
    #[arg(long, value_name = "N", help = tr!("Only tables of this size (default: 9 and 13)", "この人数の卓だけ（省くと 9 人と 13 人）"))]
    players: Option<usize>,
    #[arg(long, value_name = "N", default_value = "1", hide_default_value = true)]
    #[arg(help = tr!("Another seed gives other scenes (default: 1)", "乱数の種。変えると別の場面になる（省くと 1）"))]
    seed: u64,
    #[command(flatten)]
    spend: SpendArgs<USUAL_TOKENS>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(args: &DrillArgs) -> Result<()> {
    let contenders = args.contenders()?;
    let player = contenders[contenders.len() - 1].player.clone();
    let setup = player.live().setup();
    let allowance = args.spend.allowance(&setup.settings)?;
    let filter = SceneFilter {
        from: args.from.clone(),
        role: args.role,
        tool: args.tool,
        players: args.players,
        seed: args.seed,
        ..SceneFilter::all_for(&player)
    };
    let pool = Pool::gather(&filter, &setup.strategy, |skipped| note(&skipped.to_string())).await?;
    let mut drill = Drill::new(contenders, pool).await?;
    let cost = drill.cost(allowance).await?;
    if args.spend.estimate {
        return print(&if args.json { serde_json::to_string(&cost)? } else { show::cost(&cost) });
    }
    note(&show::cost(&cost));
    let account = Account::new(allowance);
    let report = until_done(&mut drill, cost.scenes, &account).await;
    if args.json || report.is_err() {
        note(&show::paid(account.paid()));
    }
    let report = report?;
    if args.json {
        writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?;
    } else {
        write!(anstream::stdout(), "{}", show::drilled(&report, account.paid()))?;
    }
    match report.stopped {
        DrillStop::DeadEndpoint => bail!(dead_endpoint(&report.cause.unwrap_or_default())),
        DrillStop::Interrupted => bail!(tr!(
            "Interrupted. The same command resumes.",
            "中断しました。同じコマンドを実行すると、続きから再開します。"
        )),
        DrillStop::Verdict | DrillStop::Scenes | DrillStop::Budget => Ok(()),
    }
}

impl DrillArgs {
    fn contenders(&self) -> Result<Vec<Contender>> {
        let open = |file: Option<&String>| {
            let origin = StrategyArg { file: file.map(PathBuf::from) }.origin();
            let player =
                common::open(origin.clone(), Arc::new(Werewolf), &self.logs.log_dir, Mode::Practice)?;
            // Archived, so that a drill after the next edit has this version to compare with.
            if origin.path().is_some() {
                Archive::new(&self.logs.log_dir).keep(&player.live().setup().strategy);
            }
            anyhow::Ok((Contender::new(file.unwrap_or(&origin.label()), player), origin))
        };
        if !self.strategies.is_empty() {
            return self.strategies.iter().map(|file| Ok(open(Some(file))?.0)).collect();
        }
        let (now, origin) = open(None)?;
        let before = origin.path().and_then(|path| previous(&now.player, path));
        if before.is_none() {
            note(&tr!(
                "There is no earlier version to compare with, so this one is scored. Edit it, and run `jinro drill` again.",
                "比べられる前の版がないので、今の作戦を採点します。作戦を直したら、もう一度 jinro drill を実行してください。"
            ));
        }
        Ok(before.into_iter().chain([now]).collect())
    }
}

async fn until_done(drill: &mut Drill, scenes: usize, account: &Arc<Account>) -> Result<DrillReport> {
    let bar = ProgressBar::new(scenes as u64)
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}  {elapsed}  {msg}")?);
    let run = drill.run(account, |scenes| bar.set_position(scenes as u64));
    let report = spending::see_through(account, run, || bar.set_message(show::so_far(account.paid()))).await;
    bar.finish_and_clear();
    report
}
