//! The commands, one file each.

mod adapt;
mod check;
mod coach;
mod common;
mod compare;
mod doctor;
mod drill;
mod export;
mod help;
mod init;
mod join;
mod log;
mod play;
mod practice;
mod preview;
mod ready;
mod replay;
mod review;
mod schema;
mod selection;
mod serve;
mod show;
mod signals;
mod spending;
mod tournament;
mod trial;

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser, Subcommand};

use crate::files::Files;
use crate::game::Game;
use crate::settings::Settings;
use crate::strategy::STACK_BYTES;
use crate::text::{printable, suggestion};
use crate::{console, lang};

#[derive(Parser)]
#[command(name = "jinro", version, args_conflicts_with_subcommands = true)]
#[command(about = tr!("Plays Werewolf over MCP from a YAML file of prompts. With no command, it serves.", "YAML に書いた作戦で人狼をプレイする MCP サーバーです。コマンドを省くと serve を実行します。"))]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: serve::ServeArgs,
}

#[derive(Subcommand)]
enum Command {
    #[command(about = tr!("Run the player and the studio", "プレイヤーとスタジオを起動する"))]
    Serve(serve::ServeArgs),
    #[command(about = tr!("Write a starter strategy and .env", "作戦ファイルと .env のひな形を作る"))]
    Init(init::InitArgs),
    #[command(about = tr!("Find out why the model or the player does not answer", "モデルやプレイヤーが答えない原因を調べる"))]
    Doctor(doctor::DoctorArgs),
    #[command(about = tr!("Have a model write an exact reader for the game master's calls, and prove it", "ゲームマスターの呼び出しの正確な読み方をモデルに書かせ、検証する"))]
    Adapt(adapt::AdaptArgs),
    #[command(about = tr!("List every problem in a strategy, and estimate its cost", "作戦の問題をすべて調べ、費用を見積もる"))]
    Check(check::CheckArgs),
    #[command(about = tr!("Show the exact messages, with no model call", "モデルに送る文章をそのまま表示する（無料）"))]
    Preview(common::CallArgs),
    #[command(about = tr!("Get one real answer", "モデルに1回だけ答えさせる"))]
    Try(common::CallArgs),
    #[command(about = tr!("See why the recorded games were lost, and what cost most", "対戦を振り返り、負けた理由と損の大きい選択を示す"))]
    Review(review::ReviewArgs),
    #[command(about = tr!("Learn cheaply whether an edit helped, by judging single answers", "場面ごとの答えを採点して、直した効果を安く確かめる"))]
    Drill(drill::DrillArgs),
    #[command(about = tr!("Have a model propose edits, each tested by a drill", "モデルに直し方を提案してもらい、それぞれの効果を確かめる"))]
    Coach(coach::CoachArgs),
    #[command(about = tr!("Check all that entering the contest needs", "このまま大会に出場できるかを確かめる"))]
    Ready(ready::ReadyArgs),
    #[command(about = tr!("Write a strategy and its parents as one file, to share", "作戦を土台のファイルごと1つにまとめる（人に渡す用）"))]
    Export(export::ExportArgs),
    #[command(about = tr!("Read or export recorded games and calls", "対戦と呼び出しの記録を読む、書き出す"))]
    Log(log::LogArgs),
    #[command(about = tr!("Ask recorded calls again with an edited strategy", "記録した呼び出しを、直した作戦で聞き直す"))]
    Replay(replay::ReplayArgs),
    #[command(about = tr!("Watch one practice game", "練習試合を1回、観戦する"))]
    Play(play::PlayArgs),
    #[command(about = tr!("Play many practice games, with the roles rotating", "役職を入れ替えながら練習試合を重ね、順位を出す"))]
    Tournament(tournament::TournamentArgs),
    #[command(about = tr!("Find out whether strategy B plays better than A", "作戦 B が A より強いかを確かめる"))]
    Compare(compare::CompareArgs),
    #[command(about = tr!("Play on an AIWolf server", "人狼知能（AIWolf）のサーバーに参加する"))]
    Join(join::JoinArgs),
    #[command(about = tr!("Print the JSON Schema of a strategy, for editors", "エディター用に、作戦の JSON Schema を表示する"))]
    Schema,
}

impl Cli {
    /// The strategy that the command was given. Of several seats, the first that is a file.
    fn strategy_file(&self) -> Option<&Path> {
        let seats = match &self.command {
            None => return self.serve.strategy.file.as_deref(),
            Some(
                Command::Serve(serve::ServeArgs { strategy, .. })
                | Command::Doctor(doctor::DoctorArgs { strategy, .. })
                | Command::Adapt(adapt::AdaptArgs { strategy, .. })
                | Command::Check(check::CheckArgs { strategy, .. })
                | Command::Coach(coach::CoachArgs { strategy, .. })
                | Command::Export(export::ExportArgs { strategy, .. })
                | Command::Replay(replay::ReplayArgs { strategy, .. })
                | Command::Join(join::JoinArgs { strategy, .. }),
            ) => return strategy.file.as_deref(),
            Some(Command::Preview(args) | Command::Try(args)) => args.first.iter().collect(),
            Some(
                Command::Play(play::PlayArgs { seats, .. })
                | Command::Tournament(tournament::TournamentArgs { seats, .. }),
            ) => seats.iter().collect(),
            Some(Command::Compare(args)) => vec![&args.a, &args.b],
            Some(
                Command::Drill(drill::DrillArgs { strategies, .. })
                | Command::Ready(ready::ReadyArgs { strategies, .. }),
            ) => strategies.iter().collect(),
            Some(Command::Init(_) | Command::Log(_) | Command::Review(_) | Command::Schema) => Vec::new(),
        };
        seats.into_iter().map(Path::new).find(|seat| seat.is_file())
    }
}

/// Runs the `jinro` command with the process's arguments.
pub fn run() -> ExitCode {
    let is_parallel = |cli: &Cli| {
        matches!(
            cli.command,
            Some(
                Command::Tournament(_)
                    | Command::Compare(_)
                    | Command::Drill(_)
                    | Command::Coach(_)
                    | Command::Adapt(_)
                    | Command::Ready(_)
            )
        )
    };
    execute(is_parallel, |cli| async move {
        choose_language_for(cli.strategy_file());
        match cli.command {
            None => {
                refuse_mistyped_command(&cli.serve)?;
                serve::run(cli.serve).await
            }
            Some(Command::Serve(args)) => serve::run(args).await,
            Some(Command::Init(args)) => init::run(&args),
            Some(Command::Doctor(args)) => doctor::run(args).await,
            Some(Command::Adapt(args)) => adapt::run(&args).await,
            Some(Command::Check(args)) => check::run(&args),
            Some(Command::Preview(args)) => preview::run(&args),
            Some(Command::Try(args)) => trial::run(&args).await,
            Some(Command::Review(args)) => review::run(&args).await,
            Some(Command::Drill(args)) => drill::run(&args).await,
            Some(Command::Coach(args)) => coach::run(&args).await,
            Some(Command::Ready(args)) => ready::run(&args).await,
            Some(Command::Export(args)) => export::run(&args),
            Some(Command::Log(args)) => log::run(args),
            Some(Command::Replay(args)) => replay::run(args).await,
            Some(Command::Play(args)) => play::run(&args).await,
            Some(Command::Tournament(args)) => tournament::run(&args).await,
            Some(Command::Compare(args)) => compare::run(&args).await,
            Some(Command::Join(args)) => join::run(args).await,
            Some(Command::Schema) => schema::run(),
        }
    })
}

/// Suggests a command for a typo such as `jinro chekc`, which would otherwise be taken for a file to serve.
fn refuse_mistyped_command(args: &serve::ServeArgs) -> Result<()> {
    let origin = args.strategy.origin();
    let cli = Cli::command();
    let missing = origin.path().filter(|path| !path.exists()).and_then(|path| path.to_str());
    let Some(word) = missing.filter(|word| word.chars().all(char::is_alphabetic)) else { return Ok(()) };
    let near = suggestion(word, cli.get_subcommands().map(clap::Command::get_name));
    bail!(tr!(
        "there is no command or file `{word}`.{near} `jinro --help` lists the commands.",
        "「{word}」というコマンドやファイルはありません。{near}コマンドの一覧は jinro --help で見られます。"
    ))
}

/// Serves another game, taking the arguments of `jinro serve` from the process.
///
/// It speaks over stdio unless `--listen` is given. With no file, it uses the game's shipped
/// strategy of this name.
pub fn serve(game: impl Game, strategy: &str) -> ExitCode {
    execute(
        |_| false,
        |args: serve::ServeArgs| {
            choose_language_for(args.strategy.file.as_deref());
            serve::run_other(Arc::new(game), strategy, args)
        },
    )
}

/// The `.env` beside a strategy may choose another language than the working folder's did.
fn choose_language_for(strategy: Option<&Path>) {
    if strategy.is_some()
        && let Some(language) = Settings::load(strategy, &mut Files::default()).0.get("JINRO_LANG")
    {
        lang::choose(Some(language));
    }
}

fn execute<Args: Parser, Work: Future<Output = Result<()>>>(
    is_parallel: impl Fn(&Args) -> bool,
    command: impl FnOnce(Args) -> Work,
) -> ExitCode {
    lang::choose(Settings::load(None, &mut Files::default()).0.get("JINRO_LANG"));
    let args = match help::parse() {
        Ok(args) => args,
        Err(code) => return code,
    };
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    if !is_parallel(&args) {
        // A call is about a millisecond of work, and handing it between threads would add a quarter to that.
        runtime.worker_threads(1);
    }
    let outcome =
        runtime.thread_stack_size(STACK_BYTES).enable_all().build().map_err(Into::into).and_then(|runtime| {
            let outcome = runtime.block_on(async {
                signals::outlive_full_files();
                command(args).await
            });
            runtime.shutdown_background();
            outcome
        });
    console::flush();
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<std::io::Error>()
            .is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
    };
    match outcome {
        Err(error) if !is_closed_pipe(&error) => {
            anstream::eprintln!("{}", printable(&format!("{error:#}")));
            common::keep_window_open();
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
