//! The web page: routes over the same `lab` and `records` functions that the commands use.

mod adapt;
mod background;
mod copies;
mod edit;
mod env;
mod files;
mod gate;
mod model;
mod practise;
mod ready;
mod replies;
mod review;
mod scenes;
mod spending;
mod trial;
mod watch;

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::from_fn_with_state;
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use parking_lot::{Mutex, MutexGuard};
use serde_json::json;

use self::replies::Refused;
use crate::console::say;
use crate::lang;
use crate::player::Player;
use crate::records::Feed;
use crate::settings::Settings;
use crate::settings::address::base_url;
use crate::werewolf::role::Role;

const MAX_BODY_BYTES: usize = 4 << 20;

macro_rules! embed {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("page/", $name)))),*] };
}
#[rustfmt::skip]
const ASSETS: &[(&str, &str)] = embed![
    "style.css", "main.js", "kit.js", "words.js", "health.js", "edit.js", "editor.js", "document.js", "drafts.js",
    "diff.js", "copies.js", "palette.js", "preview.js", "trial.js", "verdicts.js", "spending.js", "answer.js",
    "review.js", "moments.js", "scouting.js", "following.js", "explanation.js", "overview.js",
    "watch.js", "practise.js", "report.js", "charts.js", "game.js", "settings.js",
    "adapt.js", "ready.js", "scenes.js", "budget.js", "address.js", "history.js"
];

struct Studio {
    player: Arc<Player>,
    token: String,
    address: SocketAddr,
    /// Whether a game master can call at that address.
    has_mcp: bool,
    /// Unless it is, an author who has no file yet begins with the starter.
    is_strategy_named: bool,
    /// Held from comparing a file with what the page saw until it is replaced.
    saving: Mutex<()>,
    previewing: Arc<tokio::sync::Mutex<()>>,
    reviews: Arc<tokio::sync::Mutex<()>>,
    calls: Mutex<Feed>,
    practice: Mutex<Option<practise::Practice>>,
    /// Of the next single game, so that its quote and the game are of one deal.
    game_seed: Mutex<u32>,
    trial: Mutex<Option<Arc<trial::Trial>>>,
    quoted_pool: Mutex<Option<trial::QuotedPool>>,
}

impl Studio {
    /// The newest served calls, as the strategy now reads them.
    fn calls(&self) -> MutexGuard<'_, Feed> {
        let mut calls = self.calls.lock();
        calls.read_as(&self.player.live().setup().strategy);
        calls
    }

    /// Does one piece of work at a time, so that a page never takes more than one core from a game.
    async fn aside<Body: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&Studio) -> Result<Body, Refusal> + Send + 'static,
    ) -> RouteResult<Body> {
        let turn = self.previewing.clone().lock_owned().await;
        let language = lang::current();
        let work = move || {
            let _turn = turn;
            lang::with(language, || work(&self))
        };
        Ok(Json(tokio::task::spawn_blocking(work).await??))
    }
}

type Shared = State<Arc<Studio>>;
type RouteResult<Body> = Result<Json<Body>, Refusal>;

/// Why a request was not carried out, in words for the page.
struct Refusal(String);

impl<Why: std::fmt::Display> From<Why> for Refusal {
    fn from(why: Why) -> Refusal {
        Refusal(format!("{why:#}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, Json(Refused { error: self.0 })).into_response()
    }
}

/// The studio's routes, and the link to it, which is also printed.
pub fn open(
    player: Arc<Player>,
    address: SocketAddr,
    has_mcp: bool,
    is_strategy_named: bool,
) -> (Router, String) {
    let settings = player.live().setup().settings;
    let is_fit = |token: &&str| {
        token.len() >= 16 && token.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    let chosen = settings
        .get("JINRO_STUDIO_TOKEN")
        .filter(is_fit)
        .filter(|&token| settings.get("JINRO_TOKEN") != Some(token));
    if chosen != settings.get("JINRO_STUDIO_TOKEN") {
        say(tr!(
            "JINRO_STUDIO_TOKEN is not used: it needs 16 or more letters and digits, and must differ from JINRO_TOKEN.",
            "JINRO_STUDIO_TOKEN は使いません。16文字以上の半角英数字で、JINRO_TOKEN とは別のものにしてください。"
        ));
    }
    let token = chosen.map_or_else(|| format!("{:032x}", rand::random::<u128>()), str::to_owned);
    let base = base_url(address, &Settings::default());
    let port = address.port();
    let is_loopback = address.ip().is_loopback();
    let link = format!("{base}/?token={token}");
    say(tr!("Studio: {link}", "スタジオ: {link}"));
    if !is_loopback {
        let host = base.trim_start_matches("http://").trim_end_matches(&format!(":{port}"));
        let inside = if address.ip().is_unspecified() { "127.0.0.1" } else { host };
        say(tr!(
            "  Warning: over plain HTTP, others on the network can read this link's token. Safer: on your own computer run\n    \
             ssh -L {port}:{inside}:{port} USER@{host}\n  and open the link with localhost in place of {host}.",
            "  注意: このリンクは暗号化されないため、同じネットワークの人にトークンを読まれるおそれがあります。安全に使うには、手元のパソコンで\n    \
             ssh -L {port}:{inside}:{port} ユーザー名@{host}\n  を実行し、リンクの {host} を localhost に変えて開いてください。"
        ));
    }

    let calls = Mutex::new(Feed::new(player.folder()));

    let studio = Arc::new(Studio {
        player,
        token,
        address,
        has_mcp,
        is_strategy_named,
        saving: Mutex::default(),
        previewing: Arc::default(),
        reviews: Arc::default(),
        calls,
        practice: Mutex::default(),
        game_seed: Mutex::new(rand::random()),
        trial: Mutex::default(),
        quoted_pool: Mutex::default(),
    });
    let router = Router::new()
        .route("/", get(page))
        .route("/studio/{token}/{name}", get(asset))
        .route("/api/state", get(edit::state))
        .route("/api/check", post(edit::check))
        .route("/api/try", post(edit::ask))
        .route("/api/save", post(edit::save))
        .route("/api/check/whole", post(edit::check_whole))
        .route("/api/amend", post(edit::amend))
        .route("/api/line", post(edit::line))
        .route("/api/versions", get(copies::versions))
        .route("/api/shelf", get(copies::drafts).post(copies::keep_draft))
        .route("/api/diff", post(copies::diff))
        .route("/api/palette", get(copies::palette))
        .route("/api/open", post(copies::open))
        .route("/api/download", post(copies::download))
        .route("/api/drill", post(trial::drill))
        .route("/api/coach", get(trial::offers).post(trial::coach))
        .route("/api/adapt", post(adapt::start))
        .route("/api/adapt/accept", post(adapt::accept))
        .route("/api/trial", get(trial::status))
        .route("/api/trial/stop", post(trial::stop))
        .route("/api/review", get(review::games))
        .route("/api/review/game", get(review::game))
        .route("/api/explain", post(review::explain))
        .route("/api/reading", get(review::reading))
        .route("/api/scene", get(scenes::of_call).post(scenes::keep))
        .route("/api/scenes", get(scenes::list).post(scenes::change))
        .route("/api/ready", post(ready::start))
        .route("/api/budget", post(env::save_budget))
        .route("/api/address", post(env::save_address))
        .route("/api/spent", get(spending::today))
        .route("/api/calls", get(watch::calls))
        .route("/api/call", get(watch::call))
        .route("/api/practice", get(practise::status).post(practise::start))
        .route("/api/practice/stop", post(practise::stop))
        .route("/api/run", get(practise::run))
        .route("/api/game", get(practise::game))
        .route("/api/model", get(model::show).post(model::save))
        .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
        .route_layer(from_fn_with_state(studio.clone(), gate::gate))
        .with_state(studio);
    (router, link)
}

async fn page(State(studio): Shared) -> Html<String> {
    let role = |role: Role| json!({"name": role, "english": role.english(), "is_wolf_side": role.sides_with_wolves()});
    Html(
        include_str!("page/index.html")
            .replace("$TOKEN", &studio.token)
            .replace("$LANG", lang::current().code())
            .replace("\"$ROLES\"", &json!(Role::ALL.map(role)).to_string()),
    )
}

async fn asset(Path((_, name)): Path<(String, String)>) -> Result<impl IntoResponse, StatusCode> {
    let (_, text) = ASSETS.iter().find(|(known, _)| *known == name).ok_or(StatusCode::NOT_FOUND)?;
    Ok((
        [(
            CONTENT_TYPE,
            if name.ends_with(".css") { "text/css; charset=utf-8" } else { "text/javascript; charset=utf-8" },
        )],
        *text,
    ))
}
