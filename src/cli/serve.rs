//! `jinro serve`: the player, and the studio beside it.

use std::net::SocketAddr;
use std::sync::Arc;

use anyhow::{Error, Result};
use axum::Router;
use axum::middleware::from_fn_with_state;
use tokio_util::sync::CancellationToken;

use super::common::{self, LogDirArg, StrategyArg};
use crate::console::say;
use crate::game::Game;
use crate::lab::relearning::relearn_if_outdated;
use crate::lab::stand_in;
use crate::mcp::{self, Door};
use crate::model::Endpoint;
use crate::player::{Mode, Player};
use crate::records::Archive;
use crate::settings::Settings;
use crate::settings::address::{DEFAULT_ADDRESS, base_url, is_in_container};
use crate::strategy::Origin;
use crate::studio;
use crate::werewolf::ServedWerewolf;

#[derive(clap::Parser)]
pub struct ServeArgs {
    #[command(flatten)]
    pub strategy: StrategyArg,
    #[arg(long, conflicts_with = "listen", help = tr!("Speak MCP over stdin and stdout", "標準入出力で MCP を話す"))]
    stdio: bool,
    #[command(flatten)]
    hosting: Hosting,
}

/// The flags of every command that opens a port.
#[derive(clap::Args)]
pub struct Hosting {
    #[arg(long, value_name = "ADDR", help = tr!("Where to listen (default: JINRO_LISTEN, else 127.0.0.1:8000)", "待ち受けるアドレス（省くと JINRO_LISTEN、なければ 127.0.0.1:8000）"))]
    pub listen: Option<String>,
    #[arg(long, value_name = "NAME", value_delimiter = ',', help = tr!("Accept this Host name too, as behind a tunnel or a proxy", "このホスト名宛てのリクエストも受け付ける（トンネルやプロキシを通すとき）"))]
    allow_host: Vec<String>,
    #[arg(long, help = tr!("Do not serve the studio", "スタジオを開かない"))]
    pub no_studio: bool,
    #[command(flatten)]
    pub logs: LogDirArg,
}

pub async fn run(args: ServeArgs) -> Result<()> {
    let origin = args.strategy.origin();
    let has_studio = !args.stdio && !args.hosting.no_studio;
    let player = start(origin.clone(), Arc::new(ServedWerewolf::default()), &args.hosting).or_else(|error| {
        let path = if has_studio { origin.path() } else { None };
        let player = path.and_then(|path| stand_in::open(path, &args.hosting.logs.log_dir)).ok_or(error)?;
        say(tr!(
            "The strategy has an error, so its last good version, or else `simple`, plays in its place. Mend it in the studio or in the file.",
            "作戦にエラーがあるため、前回の正しい版（なければ simple）で対戦します。スタジオかファイルで直してください。"
        ));
        anyhow::Ok(go_live(player))
    })?;
    serve(player, &args).await
}

pub async fn run_other(game: Arc<dyn Game>, shipped: &str, mut args: ServeArgs) -> Result<()> {
    let origin = args
        .strategy
        .file
        .take()
        .map_or(Origin::Shipped(shipped.to_owned()), |file| Origin::find(&file, &*game));
    args.stdio = args.hosting.listen.is_none();
    args.hosting.no_studio = true;
    serve(start(origin, game, &args.hosting)?, &args).await
}

async fn serve(player: Arc<Player>, args: &ServeArgs) -> Result<()> {
    let stop = super::signals::shutdown();
    if args.stdio {
        mcp::serve_stdio(player, stop).await;
        return Ok(());
    }
    host(player, &args.hosting, &args.strategy, true, stop).await
}

/// Opens a player that reloads on save, and prints which strategy and model it uses.
pub fn start(origin: Origin, game: Arc<dyn Game>, hosting: &Hosting) -> Result<Arc<Player>> {
    Ok(go_live(common::open(origin, game, &hosting.logs.log_dir, Mode::Serving)?))
}

fn go_live(player: Arc<Player>) -> Arc<Player> {
    let archive = Archive::new(player.folder());
    let serving = Arc::downgrade(&player);
    player.live().on_accept(move |strategy| {
        archive.keep(strategy);
        if let Some(player) = serving.upgrade() {
            relearn_if_outdated(&player, strategy);
        }
    });
    player.live().watch();
    let origin = player.live().origin();
    let setup = player.live().setup();
    // The whole path, since people edit one copy while the server reads another.
    let file = origin
        .path()
        .and_then(|path| std::path::absolute(path).ok())
        .map_or(origin.label(), |path| path.display().to_string());
    let name = &setup.strategy.name;
    let version = &setup.strategy.version;
    say(tr!("Strategy: {name} ({file}, version {version})", "作戦: {name}（{file}、版 {version}）"));
    say(match Endpoint::resolve(&setup.strategy.model, &setup.settings) {
        _ if !setup.strategy.uses_model() => {
            tr!("Model: this strategy needs none", "モデル: この作戦では使いません")
        }
        Ok(endpoint) => tr!("Model: {} at {}", "モデル: {}（{}）", endpoint.model, endpoint.address()),
        Err(why) => tr!(
            "Model: {why} (`jinro init` writes one). Until then, the fallbacks answer.",
            "モデル: {why}（ひな形は jinro init で作れます）。それまでは予備の答え（fallback）で対戦します。"
        ),
    });
    player
}

/// Serves the studio, and MCP too if `with_mcp`, until `stop` comes.
pub async fn host(
    player: Arc<Player>,
    hosting: &Hosting,
    strategy: &StrategyArg,
    with_mcp: bool,
    stop: impl Future<Output = ()>,
) -> Result<()> {
    let settings = player.live().setup().settings;
    let wanted = hosting.listen.as_deref().or(settings.get("JINRO_LISTEN")).unwrap_or(DEFAULT_ADDRESS);
    let (listener, address) = mcp::listen(wanted).await.map_err(Error::msg)?;
    let door = Door::new(address.ip().is_loopback(), &hosting.allow_host, player.live().clone());
    let closed = CancellationToken::new();
    let mut router = Router::new();
    if with_mcp {
        router = router.merge(mcp::routes(player.clone(), door.clone(), closed.clone()));
        announce(address, &settings);
    }
    if !hosting.no_studio {
        let (routes, link) = studio::open(player.clone(), address, with_mcp, strategy.file.is_some());
        router = router.merge(routes);
        if common::is_double_click() {
            let _ =
                std::process::Command::new("rundll32").args(["url.dll,FileProtocolHandler", &link]).spawn();
        }
    }
    mcp::serve_http(listener, router.layer(from_fn_with_state(door, Door::guard)), &player, closed, stop)
        .await;
    Ok(())
}

fn announce(address: SocketAddr, settings: &Settings) {
    let base = base_url(address, settings);
    let has_token = settings.get("JINRO_TOKEN").is_some();
    let has_public_url = settings.get("JINRO_PUBLIC_URL").is_some();
    let port = address.port();
    say(tr!(
        "URL to register: {base}/mcp (legacy SSE: {base}/sse)",
        "登録する URL: {base}/mcp （旧方式の SSE: {base}/sse ）"
    ));
    if has_token {
        say(tr!(
            "  Calls need JINRO_TOKEN: as a Bearer header, or after the URL, as in /mcp/TOKEN or /mcp?token=TOKEN",
            "  呼び出しには JINRO_TOKEN が必要です。Bearer ヘッダーで送るか、/mcp/トークン や /mcp?token=トークン の形で登録してください"
        ));
    }
    if is_in_container() && !has_public_url {
        say(tr!(
            "  That is the container's own address. Put the host's in .env, as JINRO_PUBLIC_URL=http://HOST:{port}",
            "  これはコンテナーの中のアドレスです。.env に JINRO_PUBLIC_URL=http://サーバーのアドレス:{port} と書いてください"
        ));
    }
    if address.ip().is_loopback() && !has_public_url {
        say(tr!(
            "  Only this machine can connect. For a remote game master, use --listen 0.0.0.0:{port}, or JINRO_LISTEN in .env",
            "  今はこのマシンからしか接続できません。別のマシンのゲームマスターを入れるには、--listen 0.0.0.0:{port} を付けるか、.env に JINRO_LISTEN を書いてください"
        ));
    } else if !has_token {
        say(tr!(
            "  Warning: anyone who can reach this port can spend your API budget. Set JINRO_TOKEN in .env",
            "  注意: このポートに届く人なら誰でも、あなたの API 予算を使えます。.env に JINRO_TOKEN を設定してください"
        ));
    }
}
