//! `jinro doctor`: tests the strategy, each model, the reading of real calls, and a running player.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use itertools::Itertools;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::common::{LogDirArg, StrategyArg, print};
use crate::arena::{Entrant, ProbedAnswer};
use crate::authoring::{self, load_setup};
use crate::files::Files;
use crate::lab::adviser::why_halted;
use crate::lab::diagnosis::diagnose;
use crate::lab::drill::Contender;
use crate::lab::{audition, health, reading};
use crate::lang;
use crate::model::purse::{Account, Allowance, Purse};
use crate::model::{Endpoint, ModelSpec};
use crate::player::{Mode, Source};
use crate::problem::Problem;
use crate::records::{DOCTORS_GAME, Feed};
use crate::settings::address::{DEFAULT_ADDRESS, full_address};
use crate::settings::{Settings, no_proxy_fault};
use crate::text::excerpt;
use crate::werewolf::Werewolf;
use crate::werewolf::script::Staging;
use crate::werewolf::tool::Tool;

#[derive(clap::Args)]
pub struct DoctorArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, alias = "player", help = tr!("The running player to call (default: the one at JINRO_LISTEN, if it runs)", "呼び出してみるプレイヤーの URL（省くと、JINRO_LISTEN で動いていればそれ）"))]
    url: Option<String>,
    #[command(flatten)]
    logs: LogDirArg,
}

pub async fn run(mut args: DoctorArgs) -> Result<()> {
    let typed_url = args.strategy.file.take_if(|file| file.to_string_lossy().contains("://"));
    let url = args.url.or(typed_url.map(|url| url.to_string_lossy().into_owned()));
    let origin = args.strategy.origin();
    let (setup, problems) = load_setup(&origin, &Werewolf, &mut Files::default());
    problems.iter().try_for_each(|problem| print(&problem.to_string()))?;
    let (settings, _) = Settings::load(origin.path(), &mut Files::default());
    let file = origin.label();
    let mut is_well = report(match &setup {
        Some(_) => Ok(tr!("{file} loads", "{file} を読み込めました")),
        None => Err(tr!("mend the errors above", "上のエラーを直してください")),
    })?;
    let default_model = ModelSpec::default();
    let plans = setup.iter().flat_map(|setup| setup.strategy.plans()).filter(|plan| plan.uses_model());
    let specs = if setup.is_some() {
        plans.flat_map(|plan| &plan.models).unique_by(|spec| (&spec.name, &spec.endpoint)).collect_vec()
    } else {
        vec![&default_model]
    };
    let of_endpoints = specs.iter().flat_map(|spec| spec.setting_names());
    let others = [
        "JINRO_LISTEN",
        "JINRO_TOKEN",
        "JINRO_DAILY_TOKENS",
        "HTTPS_PROXY",
        "HTTP_PROXY",
        "ALL_PROXY",
        "NO_PROXY",
        "SSL_CERT_FILE",
    ];
    for origin in
        of_endpoints.chain(others.map(str::to_owned)).unique().filter_map(|name| settings.origin(&name))
    {
        print(&format!("--  {origin}"))?;
    }
    if let Some(fault) = settings.get("NO_PROXY").or(settings.get("no_proxy")).and_then(no_proxy_fault) {
        print(&format!("--  {fault}"))?;
    }
    let mut models_answer = true;
    for spec in specs {
        models_answer &= report(match Endpoint::resolve(spec, &settings) {
            Ok(endpoint) => diagnose(&endpoint, &settings, &Purse::of(&args.logs.log_dir)).await,
            Err(why) => Err(why),
        })?;
    }
    is_well &= models_answer;
    if setup.is_some() && models_answer {
        let player =
            authoring::open(origin, Arc::new(Werewolf), Files::default(), &args.logs.log_dir, Mode::Practice);
        let player = player.map_err(|problems| anyhow!(Problem::list(&problems)))?;
        is_well &= ask_in_a_game(&Contender::new(&file, player)).await?;
    }
    if let Some(setup) = &setup {
        let records = reading::last_games(Feed::new(&args.logs.log_dir).read_as(&setup.strategy));
        match reading::of_games(&setup.strategy, &records) {
            Some(verdict) if verdict.is_whole => is_well &= report(Ok(verdict.to_string()))?,
            Some(verdict) => is_well &= report(Err(verdict.to_string()))?,
            None => print(&tr!(
                "--  no game master has called yet. After the first game, run this again to see whether its calls are read",
                "--  ゲームマスターからの呼び出しはまだありません。最初の対戦のあとでもう一度実行すると、読み取れているかが分かります"
            ))?,
        }
    }
    for file in health::set_aside(&args.logs.log_dir) {
        print(&tr!(
            "--  {file} could not be read, and was set aside. Mend it and give it back its name, or delete it",
            "--  {file} は、読めなかったため名前を変えて残したファイルです。直して元の名前に戻すか、削除してください"
        ))?;
    }
    match url {
        Some(url) => is_well &= report(call_player(&url).await)?,
        None => is_well &= call_own_player(&settings).await?,
    }
    if !is_well {
        bail!(tr!(
            "Mend what is marked NG, and run this again.",
            "NG の項目を直して、もう一度実行してください。"
        ));
    }
    Ok(())
}

/// Tests the player at `JINRO_LISTEN`. If none runs there, that counts as a pass.
async fn call_own_player(settings: &Settings) -> Result<bool> {
    let address = full_address(settings.get("JINRO_LISTEN").unwrap_or(DEFAULT_ADDRESS));
    let address = address.replace("0.0.0.0", "127.0.0.1").replace("[::]", "[::1]");
    if !matches!(timeout(Duration::from_secs(3), TcpStream::connect(&address)).await, Ok(Ok(_))) {
        print(&tr!(
            "--  no player runs at {address}. `jinro serve` starts one",
            "--  {address} ではプレイヤーが動いていません。jinro serve で起動します"
        ))?;
        return Ok(true);
    }
    let token = settings.get("JINRO_TOKEN").map(|token| ("token", token));
    let url = reqwest::Url::parse_with_params(&format!("http://{address}/mcp"), token)?;
    report(call_player(url.as_str().trim_end_matches('?')).await)
}

/// A model that answers a sum may still refuse every prompt about wolves.
async fn ask_in_a_game(contender: &Contender) -> Result<bool> {
    let Some(scene) = audition::early_scene(contender) else { return Ok(true) };
    let account = Account::new(Allowance::default());
    let take = audition::ask(contender, &scene, &account).await;
    let tool = scene.tool.label();
    if take.is_unpaid {
        let why = why_halted(&account);
        print(&tr!("--  no game prompt was tried: {why}", "--  対戦のプロンプトは試していません: {why}"))?;
        return Ok(true);
    }
    let tokens = take.record.usage.total();
    let cause = contender.setup.settings.scrub(take.cause());
    report(match take.is_sound() {
        true => Ok(tr!(
            "the model answered a game's prompt ({tool}, {tokens} tokens)",
            "モデルが対戦のプロンプトに答えました（{tool}、{tokens} トークン）"
        )),
        false => Err(tr!(
            "the model gave no answer to a game's prompt ({tool}): {cause}",
            "モデルが対戦のプロンプト（{tool}）に答えません: {cause}"
        )),
    })
}

/// Asks for a vote, as a game master would. If that needed no model, it asks for a speech too.
async fn call_player(url: &str) -> Result<String, String> {
    let (label, vote) = probe(url, Tool::Vote).await?;
    if vote.source == Some(Source::Reply) {
        probe(url, Tool::Speak).await?;
    }
    let answer = vote.text;
    let voted =
        tr!("the player at {label} voted for {answer}", "プレイヤー（{label}）が「{answer}」に投票しました");
    Ok(match vote.source {
        Some(_) => voted,
        None => tr!(
            "{voted}. It does not say whether its model or a fallback chose",
            "{voted}。モデルと予備の答えのどちらが選んだかは分かりません"
        ),
    })
}

/// Gives the player's label, and its own answer.
async fn probe(url: &str, tool: Tool) -> Result<(String, ProbedAnswer), String> {
    let mut arguments = Staging { day: 0, ..Staging::new(tool.name(), lang::current()) }.arguments();
    // So that nobody takes it for the game master's call in the log.
    arguments["commonState"]["gameId"] = DOCTORS_GAME.into();
    let (label, outcome) = Entrant::probe(url, tool, arguments).await;
    let call = tool.label();
    match outcome {
        Ok(ProbedAnswer { source: Some(Source::Fallback), cause, .. }) => Err(tr!(
            "the player at {label} answered {call} only with a fallback: {}",
            "プレイヤー（{label}）は、{call}に予備の答えしか返せませんでした: {}",
            excerpt(&cause.unwrap_or_default(), 300)
        )),
        Ok(answer) => Ok((label, answer)),
        Err(why) => Err(tr!(
            "the player at {label} did not {call}: {why}",
            "プレイヤー（{label}）が{call}しませんでした: {why}"
        )),
    }
}

fn report(outcome: Result<String, String>) -> Result<bool> {
    print(&outcome.as_ref().map_or_else(|why| format!("NG  {why}"), |what| format!("OK  {what}")))?;
    Ok(outcome.is_ok())
}
