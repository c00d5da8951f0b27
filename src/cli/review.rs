//! `jinro review`: the standings, the telling moments, and one game as a story.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::common::{LogDirArg, StrategyArg, export, note, print};
use super::show;
use crate::authoring::load;
use crate::files::Files;
use crate::lab::review::review;
use crate::lab::review::story::Story;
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
    #[arg(long, help = tr!("Print the result as JSON", "結果を JSON で出力する"))]
    json: bool,
    #[command(flatten)]
    logs: LogDirArg,
}

pub fn run(args: &ReviewArgs) -> Result<()> {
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
        None if args.html.is_none() => None,
        None | Some("last") => run(None, &drop)?.games.pop().map(|game| game.id),
        Some(id) => Some(id.to_owned()),
    };
    let review = run(game.as_deref(), &|skipped| note(&skipped.to_string()))?;
    if review.games.is_empty() {
        bail!(tr!(
            "no such game is recorded. `jinro review` lists those that are.",
            "当てはまる対戦の記録がありません。記録のある対戦は jinro review で一覧できます。"
        ));
    }
    if let Some(path) = &args.html {
        let stories: Vec<_> = review
            .games
            .iter()
            .filter_map(|game| Some((show::game_title(game), game.story.as_ref()?)))
            .collect();
        export(path, |out| Ok(out.write_all(Story::html(&stories).as_bytes())?))
    } else if args.json {
        Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&review)?)?)
    } else if game.is_some() {
        print(&show::stories(&review))
    } else {
        print(&show::overview(&review, &settings))
    }
}
