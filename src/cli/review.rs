//! `jinro review`: why each game went as it did, what costs most, one game as a story, and a model's account of it.

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};

use super::common::{self, LogDirArg, StrategyArg, export, note, print};
use super::show;
use super::spending::{self, SpendArgs};
use crate::authoring::load;
use crate::files::Files;
use crate::lab::explain::{Explainer, USUAL_TOKENS};
use crate::lab::review::story::Story;
use crate::lab::review::{Review, review};
use crate::model::purse::Account;
use crate::player::Mode;
use crate::records::{Filter, Selection, Skipped};
use crate::settings::Settings;
use crate::werewolf::Werewolf;

#[derive(clap::Args)]
pub struct ReviewArgs {
    #[arg(long, value_name = "ID", help = tr!("Tell this game as a story. `last` is the newest", "この対戦を最初から振り返る。last で最新の対戦"))]
    game: Option<String>,
    #[arg(long, value_name = "PATH", help = tr!("Read this log file, practice run, AIWolf log, or folder of them", "この記録ファイル（練習試合や人狼知能のログも可）か、このフォルダーを読む"))]
    from: Option<PathBuf>,
    #[arg(long, value_name = "NAME", help = tr!("Only the strategy of this name", "この名前の作戦だけ"))]
    strategy: Option<String>,
    #[arg(long, value_name = "FILE", help = tr!("Write the story of --game, or of the newest game, as one HTML file", "--game の対戦（省くと最新の対戦）を HTML ファイルに書き出す"))]
    html: Option<PathBuf>,
    #[arg(long, help = tr!("Have a model go over --game, or the newest game", "--game の対戦（省くと最新の対戦）の感想戦を、モデルに書かせる"))]
    explain: bool,
    #[arg(long, value_name = "NAME", requires = "explain", help = tr!("A stronger model, for --explain alone", "感想戦だけに使う、もっと賢いモデル"))]
    model: Option<String>,
    #[command(flatten)]
    spend: SpendArgs<USUAL_TOKENS>,
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(args: &ReviewArgs) -> Result<()> {
    if args.spend.is_given() && !args.explain {
        bail!(tr!(
            "a review is free. --estimate, --max-tokens and --max-yen go with --explain.",
            "振り返りは無料です。--estimate、--max-tokens、--max-yen は --explain と一緒に使います。"
        ));
    }
    let origin = StrategyArg { file: None }.origin();
    let (settings, _) = Settings::load(origin.path(), &mut Files::default());
    let (reader, _) = load(&origin, &Werewolf, &mut Files::default());
    let run = |game: Option<&str>, on_skip: &dyn Fn(Skipped)| {
        let filter = Filter {
            game: game.map(str::to_owned),
            strategy: args.strategy.clone(),
            prefers_served: true,
            skips_fillers: true,
            ..Filter::default()
        };
        review(
            &Selection { log_folder: args.logs.log_dir.clone(), from: args.from.clone(), filter, on_skip },
            reader.as_ref(),
        )
    };
    let game = match args.game.as_deref() {
        None if args.html.is_none() && !args.explain => None,
        None | Some("last") => run(None, &drop)?.games.pop().map(|game| game.id),
        Some(id) => Some(id.to_owned()),
    };
    let mut review = run(game.as_deref(), &|skipped| note(&skipped.to_string()))?;
    if review.games.is_empty() {
        bail!(tr!(
            "no such game is recorded. `jinro review` lists those that are.",
            "当てはまる対戦の記録がありません。記録のある対戦は jinro review で一覧できます。"
        ));
    }
    if args.explain {
        if !explain(args, &mut review).await? {
            return Ok(());
        }
        if !args.json && args.html.is_none() {
            return print(&show::explained(&review));
        }
    }
    if let Some(path) = &args.html {
        let told = review.games.iter().filter_map(|game| Some((game, game.story.as_ref()?)));
        let stories: Vec<_> =
            told.map(|(game, story)| (show::game_title(game), show::verdict_on(game), story)).collect();
        export(path, |out| Ok(out.write_all(Story::html(&stories).as_bytes())?))
    } else if args.json {
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&review)?)?)
    } else if game.is_some() {
        print(&show::stories(&review))
    } else {
        print(&show::overview(&review, &settings))
    }
}

/// Leaves one seat's game in `review`, with its explanation. Gives false if only the cost was wanted.
async fn explain(args: &ReviewArgs, review: &mut Review) -> Result<bool> {
    let seats = review.games.len();
    let lost = review.games.iter().rposition(|game| game.won == Some(false));
    review.games = vec![review.games.swap_remove(lost.unwrap_or(seats - 1))];
    let game = &mut review.games[0];
    if seats > 1 {
        note(&tr!(
            "{seats} seats match, and this one is explained: {}. --strategy picks another.",
            "当てはまる席が {seats} つあるため、次の席の感想戦にします: {}。ほかの席は --strategy で選べます。",
            show::game_title(game)
        ));
    }
    let origin = StrategyArg { file: None }.origin();
    let player = common::open(origin, Arc::new(Werewolf), &args.logs.log_dir, Mode::Practice)?;
    let allowance = args.spend.allowance(&player.live().setup().settings)?;
    let explainer = Explainer::new(&player, game, args.model.clone())?;
    let cost = explainer.cost(allowance);
    if args.spend.estimate {
        print(&if args.json { serde_json::to_string(&cost)? } else { show::explain_cost(&cost) })?;
        return Ok(false);
    }
    note(&show::explain_cost(&cost));
    let account = Account::new(allowance);
    let explanation = spending::in_stages(&account, async |_| explainer.run(&account).await).await;
    note(&show::paid(account.paid()));
    game.explanation = Some(explanation?);
    Ok(true)
}
