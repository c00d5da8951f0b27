//! `jinro adapt`: a reader that a model writes and jinro proves, for the user to accept.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Error, Result, bail};
use serde_json::json;

use super::common::{self, LogDirArg, StrategyArg, note, print};
use super::show;
use super::spending::{self, SpendArgs};
use crate::files::read_text;
use crate::lab::adapt::{self, Adapter, RecordedCalls, USUAL_TOKENS};
use crate::model::purse::Account;
use crate::player::Mode;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct AdaptArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, value_name = "PATH", help = tr!("Read the calls in this log, or folder of them", "この記録か、そのフォルダーの呼び出しを使う"))]
    from: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("A schema or sample source from the organiser, for the model to read", "主催者が配った仕様やサンプルのファイル（モデルに読ませる）"))]
    hint: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", help = tr!("A stronger model, for this alone", "この作業だけに使う、もっと賢いモデル"))]
    model: Option<String>,
    #[arg(long, help = tr!("Accept the reader, and write it in the strategy", "できた「読み取り」を受け入れて、作戦に書き込む"))]
    apply: bool,
    #[command(flatten)]
    spend: SpendArgs<USUAL_TOKENS>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(args: &AdaptArgs) -> Result<()> {
    let open =
        || common::open(args.strategy.origin(), Arc::new(Werewolf), &args.logs.log_dir, Mode::Practice);
    let player = open()?;
    let allowance = args.spend.allowance(&player.live().setup().settings)?;
    let hints: Vec<String> =
        args.hint.iter().map(|file| read_text(file)).collect::<Result<_, _>>().map_err(Error::msg)?;
    let calls = RecordedCalls { log_folder: args.logs.log_dir.clone(), from: args.from.clone() };
    let adapter = Adapter::new(player, calls, &hints.join("\n\n"), args.model.clone(), allowance)?;
    let cost = adapter.cost().await?;
    if args.spend.estimate {
        return print(&if args.json { serde_json::to_string(&cost)? } else { show::adapt_cost(&cost) });
    }
    if cost.tokens > 0 {
        note(&show::adapt_cost(&cost));
    }

    let account = Account::new(allowance);
    let adaptation = spending::in_stages(&account, async |show| adapter.run(&account, show).await).await;
    note(&show::paid(account.paid()));
    let adaptation = adaptation?;
    let is_refused = adaptation.reader.is_none() && !adaptation.is_needless;
    if !args.json {
        print(&show::adapted(&adaptation))?;
    }
    let is_accepted = |_: &&String| args.apply || !args.json && asks_to_accept();
    // The file may have been saved while the model wrote.
    let written =
        adaptation.reader.as_ref().filter(is_accepted).map(|it| adapt::apply(&*open()?, it)).transpose()?;
    if args.json {
        let mut report = json!(adaptation);
        report["written"] = json!(written);
        writeln!(std::io::stdout(), "{report}")?;
    } else if let Some(path) = written {
        print(&tr!("\nWrote the reader in {}.", "\n{} に「読み取り」を書き込みました。", path.display()))?;
    } else if adaptation.reader.is_some() {
        print(&tr!(
            "\nNothing was changed. If that is how the game went, run the same command with --apply. That costs nothing.",
            "\nファイルは変えていません。上の内容が実際の対戦と合っていれば、同じコマンドに --apply を付けて実行してください（無料です）。"
        ))?;
    }
    if is_refused {
        bail!(tr!(
            "no reader was proved, and nothing was changed.",
            "検証に通った「読み取り」はなく、ファイルは変えていません。"
        ));
    }
    Ok(())
}

fn asks_to_accept() -> bool {
    let question = tr!(
        "\nIs that how the game went? Type y to accept the reader, or just Enter not to:",
        "\n実際の対戦と合っていますか。受け入れるなら y、やめるならそのまま Enter:"
    );
    common::ask_at_terminal(&question)
        .is_some_and(|answer| ["y", "yes", "はい"].contains(&answer.to_lowercase().as_str()))
}
