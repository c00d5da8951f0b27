//! `jinro coach`: edits that a model proposes, each tested by a drill, for the user to pick from.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;

use super::common::{self, LogDirArg, StrategyArg, note, print};
use super::show;
use super::spending::{self, SpendArgs};
use crate::lab::changes::DiffLine;
use crate::lab::coach::{self, Coach, USUAL_TOKENS, Wishes};
use crate::lab::drill::SceneFilter;
use crate::model::purse::Account;
use crate::player::Mode;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct CoachArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, value_name = "TEXT", help = tr!("What you want mended, in your own words", "直したいこと（例: 狂人のときに弱い）"))]
    wish: Option<String>,
    #[arg(long, value_name = "NAME", help = tr!("A stronger model, for the coaching alone", "コーチだけに使う、もっと賢いモデル"))]
    model: Option<String>,
    #[arg(long, value_name = "NAME", help = tr!("That model's endpoint, as in a strategy's `model`", "そのモデルの接続先の名前（作戦の model の endpoint と同じ）"))]
    endpoint: Option<String>,
    #[arg(long, value_name = "PATH", help = tr!("Learn from this log, practice run, or folder of them", "この記録（練習試合も可）か、そのフォルダーから学ぶ"))]
    from: Option<PathBuf>,
    #[arg(long, value_name = "N", help = tr!("Only tables of this size (default: 9 and 13)", "この人数の卓だけ（省くと 9 人と 13 人）"))]
    players: Option<usize>,
    #[arg(long, value_name = "N", default_value = "1", hide_default_value = true)]
    #[arg(help = tr!("Another seed gives other scenes (default: 1)", "乱数の種。変えると別の場面になる（省くと 1）"))]
    seed: u64,
    #[command(flatten)]
    spend: SpendArgs<USUAL_TOKENS>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[arg(long, value_name = "N", help = tr!("Make this edit of the last coaching in the file", "前回の提案のうち、この番号のものをファイルに書き込む"))]
    apply: Option<usize>,
    #[arg(long, conflicts_with = "apply", help = tr!("Take back the last edit that was applied", "最後に取り入れた提案を取り消す"))]
    undo: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(args: &CoachArgs) -> Result<()> {
    let open =
        || common::open(args.strategy.origin(), Arc::new(Werewolf), &args.logs.log_dir, Mode::Practice);
    let player = open()?;
    let command = match &args.strategy.file {
        Some(file) => format!("jinro coach {}", file.display()),
        None => "jinro coach".to_owned(),
    };
    if let Some(number) = args.apply {
        return print_written(coach::apply(&player, number)?, &command);
    }
    if args.undo {
        let (path, changes) = coach::undo(&player)?;
        let changes = show::changes(&changes);
        return print(&tr!("{changes}\nUndone in {}.", "{changes}\n{} を元に戻しました。", path.display()));
    }
    let allowance = args.spend.allowance(&player.live().setup().settings)?;
    let wishes = Wishes {
        wish: args.wish.clone().unwrap_or_default(),
        model: args.model.clone(),
        endpoint: args.endpoint.clone(),
    };
    let filter = SceneFilter {
        from: args.from.clone(),
        players: args.players,
        seed: args.seed,
        ..SceneFilter::all_for(&player)
    };
    let coach = Coach::new(player.clone(), wishes, filter, allowance)?;
    let cost = coach.cost().await;
    if args.spend.estimate {
        return print(&if args.json { serde_json::to_string(&cost)? } else { show::coach_cost(&cost) });
    }
    note(&show::coach_cost(&cost));

    let account = Account::new(allowance);
    let coaching = spending::in_stages(&account, async |show| coach.run(&account, show).await).await;
    if args.json || coaching.is_err() {
        note(&show::paid(account.paid()));
    }
    let coaching = coaching?;
    let offered = coach.offer(&coaching).inspect_err(|error| {
        note(&tr!(
            "The edits cannot be kept for --apply, so copy the one that you want by hand: {error:#}",
            "提案を --apply 用に保存できません。取り入れるものは手で書き写してください（{error:#}）。"
        ))
    });
    if args.json {
        return Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&coaching)?)?);
    }
    print(&show::coached(&coaching, account.paid()))?;
    if coaching.edits.is_empty() || offered.is_err() {
        return Ok(());
    }
    match ask_which_edit() {
        // The file may have been saved while the drills ran.
        Some(number) => print_written(coach::apply(&*open()?, number)?, &command),
        None => print(&tr!(
            "Nothing was changed. To take an edit: {command} --apply N",
            "ファイルは変えていません。取り入れるには: {command} --apply 番号"
        )),
    }
}

fn ask_which_edit() -> Option<usize> {
    let question = tr!(
        "Type the number of an edit to take it, or just Enter for none:",
        "取り入れる提案の番号を入力してください。やめるなら、そのまま Enter:"
    );
    common::ask_at_terminal(&question)?.parse().ok()
}

fn print_written((path, changes): (PathBuf, Vec<DiffLine>), command: &str) -> Result<()> {
    let path = path.display();
    let changes = show::changes(&changes);
    print(&tr!(
        "{changes}\nWrote {path}. To go back: {command} --undo",
        "{changes}\n{path} に書き込みました。元に戻すには: {command} --undo"
    ))
}
