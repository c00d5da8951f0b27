//! What `play`, `tournament` and `compare` share: their options, and seeing a run through.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use futures::future::join_all;
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use itertools::Itertools;

use super::common::{LogDirArg, note};
use super::{show, spending};
use crate::arena::{
    Entrant, Format, MAX_PARALLEL, Options, Run, RunPlan, RunProgress, RunReport, RunStop, Store,
};
use crate::files::read_text;
use crate::lab::diagnosis::verify_models;
use crate::lab::estimate::{self};
use crate::model::purse::{Account, Allowance};
use crate::text::excerpt;
use crate::werewolf::rules::Rules;

#[derive(clap::Args)]
pub struct TableArgs {
    #[arg(long, value_name = "N", help = tr!("Players at the table: 5, 9, 13 or 15 (default: 9)", "1試合の人数。5、9、13、15 のどれか（省くと 9）"))]
    pub players: Option<usize>,
    #[arg(long, value_name = "FILE", help = tr!("A rules file, or a preset's name", "ルールのファイルか、プリセットの名前"))]
    rules: Option<String>,
    #[arg(long, value_name = "N", help = tr!("The same seed deals the same games", "乱数の種。同じ値なら同じ配役になる"))]
    pub seed: Option<u64>,
    #[arg(long, value_name = "N", help = tr!("Spend no more tokens than this, this time", "今回使うトークンの上限"))]
    max_tokens: Option<u64>,
    #[arg(long, value_name = "YEN", help = tr!("Spend no more yen than this, this time", "今回使う金額（円）の上限"))]
    max_yen: Option<f64>,
    #[arg(long, help = tr!("Start again, and do not resume an unfinished run", "中断した続きからではなく、最初からやり直す"))]
    fresh: bool,
    #[command(flatten)]
    pub logs: LogDirArg,
}

#[derive(clap::Args)]
pub struct SeriesArgs {
    #[arg(long, value_name = "N", help = tr!("How many games (default: four cycles of roles; compare plays about 400 if they are free)", "試合数（省くと役職4巡分。モデルを使わない compare では約400）"))]
    pub games: Option<usize>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_PARALLEL as i64))]
    #[arg(help = tr!("How many games are played at once (default: 4)", "同時に進める試合数（省くと 4）"))]
    parallel: Option<u16>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[arg(long, conflicts_with = "json", help = tr!("Only estimate the tokens", "トークン数を見積もるだけで、対戦しない"))]
    estimate: bool,
}

impl TableArgs {
    /// `usual` names the preset to use when no rules are given.
    pub fn rules(&self, usual: Option<&str>) -> Result<Rules> {
        let Some(name) = self.rules.as_deref().or(usual) else { return Rules::parse("", self.players) };
        let text = match Rules::preset(name) {
            Some(preset) => preset.to_owned(),
            None => read_text(Path::new(name)).map_err(anyhow::Error::msg)?,
        };
        Rules::parse(&text, self.players).with_context(|| name.to_owned())
    }

    pub fn seat(&self, typed: &str) -> Result<Arc<Entrant>> {
        Entrant::typed(typed, &self.logs.log_dir)
    }

    pub fn seats(&self, typed: &[String]) -> Result<Vec<Arc<Entrant>>> {
        typed.iter().map(|seat| self.seat(seat)).collect()
    }

    pub fn plan(&self, format: Format, rules: Rules, seed: u64, seats: Vec<Arc<Entrant>>) -> Result<RunPlan> {
        RunPlan::new(format, rules, seed, seats, &Entrant::filler(&self.logs.log_dir)?)
    }

    /// Says what the run will cost and what is wrong with its seats, and opens it.
    pub async fn open(&self, plan: RunPlan, options: Options) -> Result<Arc<Run>> {
        if plan.entrants.iter().any(|seat| seat.asks_model()) {
            note(&self.quote(&plan)?);
        }
        if (self.max_tokens.is_some() || self.max_yen.is_some())
            && plan.entrants.iter().any(|seat| seat.is_remote())
        {
            note(&tr!(
                "--max-tokens and --max-yen cannot count what a URL or a command spends.",
                "URL やコマンドの席が使うトークンは、--max-tokens や --max-yen では数えられません。"
            ));
        }
        let options =
            Options { account: Account::new(self.allowance(&plan)?), is_fresh: self.fresh, ..options };
        let run = Run::open(plan, &Store::new(&self.logs.log_dir), options)?;
        if run.is_resumed() {
            let RunProgress { games, total_games, .. } = run.progress();
            note(&tr!(
                "Resuming with {games} of {total_games} games played. --fresh starts again.",
                "{total_games}試合のうち{games}試合が済んだところから再開します。最初からやり直すには --fresh を付けてください。"
            ));
        }
        Ok(run)
    }

    fn allowance(&self, plan: &RunPlan) -> Result<Allowance> {
        let Some(payer) = plan.payer() else { return Ok(Allowance::default()) };
        Allowance::new(self.max_tokens, self.max_yen, &payer.live().setup().settings)
    }

    fn quote(&self, plan: &RunPlan) -> Result<String> {
        let store = (!self.fresh).then(|| Store::new(&self.logs.log_dir));
        let quote = estimate::run(plan, store.as_ref(), self.allowance(plan)?, false);
        let tokens = HumanCount(quote.tokens);
        let price = show::price(quote.yen);
        let games = plan.total_games();
        let mut text = tr!(
            "Estimate: about {tokens} tokens{price} to play {games} games to the end.",
            "見積もり: {games}試合を終えるまでに約 {tokens} トークン{price}。"
        );
        if plan.entrants.iter().any(|seat| seat.is_remote()) {
            text += &tr!(" URLs and commands are not counted.", "URL やコマンドの席の分は含みません。");
        }
        Ok(show::quoted(text, &quote))
    }
}

impl SeriesArgs {
    /// Plays behind a progress bar, and prints the result.
    pub async fn play(&self, table: &TableArgs, plan: RunPlan) -> Result<()> {
        if self.estimate {
            return super::common::print(&table.quote(&plan)?);
        }
        if let Format::Series { games } | Format::Pairs { games, .. } = plan.format
            && !games.is_multiple_of(plan.cycle())
        {
            let cycle = plan.cycle();
            note(&tr!(
                "Roles come round evenly every {cycle} games, so {games} games leave them a little uneven.",
                "役職は{cycle}試合で一巡するため、{games}試合では配役に少し偏りが出ます。"
            ));
        }
        let run = table
            .open(plan, Options { parallel: self.parallel.map(usize::from), ..Options::default() })
            .await?;
        let bar = ProgressBar::new(run.plan().total_games() as u64)
            .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len}  {elapsed} (+{eta})  {msg}")?);
        let report = until_done(&run, |progress| {
            let paid = show::so_far(progress.paid);
            let fallbacks = progress.fallbacks;
            bar.set_position(progress.games as u64);
            bar.set_message(tr!("{paid}, {fallbacks} fallbacks", "{paid}、予備の答え {fallbacks} 回"));
        })
        .await;
        bar.finish_and_clear();
        let report = report?;
        if self.json {
            writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?;
        } else {
            write!(anstream::stdout(), "{}", show::report(&report))?;
        }
        conclude(&run, &report, self.json)
    }
}

/// Plays until the end or Ctrl-C, showing the progress to `show` now and then.
pub async fn until_done(run: &Arc<Run>, show: impl Fn(RunProgress)) -> Result<RunReport> {
    let account = run.account();
    let entrants = &run.plan().entrants;
    let play = async {
        let greetings =
            account.stopped().run_until_cancelled(join_all(entrants.iter().map(|it| it.greet()))).await;
        greetings.into_iter().flatten().flatten().unique().for_each(|warning| note(&warning));
        verify_models(&run.plan().players(), account).await?;
        run.play().await
    };
    let report = spending::see_through(account, play, || show(run.progress())).await;
    report.inspect_err(|_| note(&show::paid(account.paid())))
}

/// Prints any caveats on the result, and where the records are. An interrupted run is a failure.
pub fn conclude(run: &Run, report: &RunReport, is_json: bool) -> Result<()> {
    let RunProgress { games, total_games, calls, fallbacks, first_fallback, paid, halt, .. } = run.progress();
    let mut caveats = Vec::new();
    let cause = first_fallback.map(|cause| excerpt(&cause, 200));
    if let Some(cause) = &cause {
        caveats.push(tr!(
            "Warning: fallbacks answered {fallbacks} of {calls} calls in place of a model, so this result measures \
             them too. The first cause: {cause}",
            "注意: {calls}回の呼び出しのうち{fallbacks}回は、モデルではなく予備の答え（fallback）が答えたため、\
             作戦どおりの結果ではありません。最初の原因: {cause}"
        ));
    }
    if let Some(halt) = halt.filter(|_| report.stopped == Some(RunStop::TokenLimit)) {
        caveats.push(tr!(
        "Stopped with {games} of {total_games} games played: {halt}. To go on, run it again with --seed {}. \
         --max-tokens and --max-yen then mean that much more.",
        "{total_games}試合のうち{games}試合で止めました（{halt}）。--seed {} を付けてもう一度実行すると、続きから再開します。\
         そのときの --max-tokens と --max-yen は、新たに使う分の上限です。",
        report.seed
    ));
    }
    if run.plan().payer().is_some() {
        caveats.push(show::paid(paid));
    }
    for caveat in caveats {
        if is_json { note(&caveat) } else { super::common::print(&caveat)? }
    }
    let folder = run.folder().display();
    let seed = report.seed;
    note(&tr!(
        "Records: {folder} (--seed {seed}). `jinro log` reads them.",
        "記録: {folder}（--seed {seed}）。jinro log で読めます。"
    ));
    if report.stopped == Some(RunStop::DeadEndpoint) {
        bail!(dead_endpoint(&cause.unwrap_or_default()));
    }
    if report.stopped == Some(RunStop::Interrupted) {
        bail!(tr!(
            "Interrupted with {games} of {total_games} games played. The same command, with that seed, resumes.",
            "{total_games}試合のうち{games}試合で中断しました。同じコマンドを同じシードで実行すると、続きから再開します。"
        ));
    }
    Ok(())
}

pub fn dead_endpoint(cause: &str) -> String {
    tr!(
        "Stopped, as the model does not answer: {cause}\n`jinro doctor` helps to mend it. The same command then resumes.",
        "モデルが答えないため止めました: {cause}\njinro doctor で原因を調べられます。直してから同じコマンドを実行すると、続きから再開します。"
    )
}

pub fn seat_help() -> String {
    tr!(
        "A strategy file or shipped name, an MCP URL, or a stdio command in quotes. Empty seats take `rules`",
        "作戦ファイル、内蔵の作戦名、MCP の URL、引用符で囲んだ stdio コマンドのどれか。空いた席には rules が座る"
    )
}
