//! Stateless streamable HTTP, and the listener that all the routes share.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{RawPathParams, Request, State};
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use futures::StreamExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::body::read_frame;
use super::handler::Handler;
use super::{Door, shows_token, sse};
use crate::console;
use crate::player::Player;

pub const DEFAULT_ADDRESS: &str = "127.0.0.1:8000";
/// After the last call has ended, how long its answer gets to leave.
const LAST_ANSWERS: Duration = Duration::from_secs(2);

struct Server {
    player: Arc<Player>,
    door: Arc<Door>,
    service: StreamableHttpService<Handler, NeverSessionManager>,
}

/// `/mcp` and `/sse`, each also with the token as a further segment, and `/healthz`.
pub fn routes(player: Arc<Player>, door: Arc<Door>, closed: CancellationToken) -> Router {
    // The door checks Host for every route. Without sessions, a restart costs a client nothing.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let handler = Handler(player.clone());
    let service = StreamableHttpService::new(move || Ok(handler.clone()), Arc::default(), config);
    let streams = sse::Streams::new(player.clone(), closed);
    let server = Arc::new(Server { player, door, service });
    let mut router = Router::new();
    for ending in ["", "/", "/{token}", "/{token}/"] {
        router = router.route(&format!("/mcp{ending}"), post(exchange));
        router =
            router.route(&format!("/sse{ending}"), get(sse::open).with_state(streams.clone()).post(exchange));
    }
    router
        .route_layer(from_fn_with_state(server.clone(), require_token))
        // A session's id is random, and is given only to a client that has shown the token.
        .route("/messages", post(sse::receive).with_state(streams))
        .route("/healthz", get(|| async { Json(serde_json::json!({"status": "ok"})) }))
        .with_state(server)
}

async fn require_token(
    State(server): State<Arc<Server>>,
    path: RawPathParams,
    request: Request,
    next: Next,
) -> Response {
    let settings = server.player.live().setup().settings;
    if settings.get("JINRO_TOKEN").is_none_or(|token| shows_token(&request, &path, token)) {
        return next.run(request).await;
    }
    server.door.refuse(StatusCode::UNAUTHORIZED, tr!(
        "Refused a request without the right JINRO_TOKEN. Send it as a Bearer header, or in the URL: /mcp/TOKEN",
        "JINRO_TOKEN が合わないリクエストを断りました。Bearer ヘッダーで送るか、URL を /mcp/トークン の形にしてください"
    ))
}

async fn exchange(
    State(server): State<Arc<Server>>,
    mut parts: Parts,
    body: Body,
) -> Result<Response, Response> {
    let frame = read_frame(&parts, body, &server.player).await?;
    let accept = parts.headers.get(ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
    let wants_events = accept.contains("event-stream") && !accept.contains("json") && !accept.contains('*');
    // rmcp insists on exactly these, and game masters are not all so exact.
    parts.headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
    parts.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    parts.headers.remove(CONTENT_LENGTH);
    frame.arguments.map(|arguments| parts.extensions.insert(arguments));
    let response =
        server.service.handle(Request::from_parts(parts, Body::from(frame.json))).await.map(Body::new);
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    if !(wants_events && is_json && response.status() == StatusCode::OK) {
        return Ok(response);
    }
    let json = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
    Ok(([(CONTENT_TYPE, "text/event-stream")], [b"event: message\ndata: ", &json[..], b"\n\n"].concat())
        .into_response())
}

/// `HOST:PORT`, from that, a host alone or a port alone.
pub fn full_address(address: &str) -> String {
    match address.trim_start_matches("http://").trim_end_matches('/') {
        port if port.trim_start_matches(':').parse::<u16>().is_ok() => {
            format!("127.0.0.1:{}", port.trim_start_matches(':'))
        }
        host if !host.contains(':') => format!("{host}:8000"),
        both => both.to_owned(),
    }
}

/// The error says what to do.
pub async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), String> {
    let address = full_address(address);
    let bound = TcpListener::bind(&address).await.and_then(|listener| Ok((listener.local_addr()?, listener)));
    bound.map(|(bound, listener)| (listener, bound)).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => tr!(
            "{address} is already in use, perhaps by another jinro. Stop that, or choose another port: --listen 127.0.0.1:8001",
            "{address} はすでに使われています。別の jinro が動いていませんか。止めるか、--listen 127.0.0.1:8001 のように別のポートを指定してください"
        ),
        _ => tr!(
            "cannot listen on {address}: {error}. Give an address such as 127.0.0.1:8000 or 0.0.0.0:8000",
            "{address} で待ち受けできません（{error}）。127.0.0.1:8000 や 0.0.0.0:8000 の形で指定してください"
        ),
    })
}

/// The URL by which others reach `address`. For `0.0.0.0`, that is this machine's address on its network.
pub fn base_url(address: SocketAddr) -> String {
    let interfaces =
        if address.ip().is_unspecified() { if_addrs::get_if_addrs().unwrap_or_default() } else { Vec::new() };
    let outward = interfaces.iter().map(if_addrs::Interface::ip).find(|ip| ip.is_ipv4() && !ip.is_loopback());
    let ip =
        if address.ip().is_unspecified() { outward.unwrap_or([127, 0, 0, 1].into()) } else { address.ip() };
    format!("http://{}", SocketAddr::new(ip, address.port()))
}

/// Serves until `stop` comes, and then until the calls in flight are answered.
pub async fn serve_http(
    listener: TcpListener,
    router: Router,
    player: &Player,
    closed: CancellationToken,
    stop: impl Future<Output = ()>,
) {
    let stopping = CancellationToken::new();
    // Without this, each call waits some 40 ms for a delayed acknowledgement.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    let server = tokio::spawn(
        axum::serve(listener, router)
            .with_graceful_shutdown(stopping.clone().cancelled_owned())
            .into_future(),
    );
    stop.await;
    stopping.cancel();
    player.finish().await;
    closed.cancel();
    let _ = tokio::time::timeout(LAST_ANSWERS, server).await;
    player.finish().await;
}

/// Comes on Ctrl-C or SIGTERM. A second one ends the process at once.
pub fn shutdown_signal() -> impl Future<Output = ()> {
    let stop = CancellationToken::new();
    let first = stop.clone();
    #[cfg(unix)]
    let signals =
        [tokio::signal::unix::SignalKind::terminate(), tokio::signal::unix::SignalKind::interrupt()]
            .map(tokio::signal::unix::signal);
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    let streams = signals
        .into_iter()
        .flatten()
        .map(|mut signal| futures::stream::poll_fn(move |context| signal.poll_recv(context)));
    let mut signals = futures::stream::select_all(streams).chain(futures::stream::pending());
    tokio::spawn(async move {
        signals.next().await;
        console::say(tr!(
            "Stopping once the calls in flight are answered. Ctrl-C again stops at once.",
            "処理中の呼び出しに答えてから終了します。もう一度 Ctrl-C を押すとすぐに止まります。"
        ));
        first.cancel();
        signals.next().await;
        std::process::exit(130);
    });
    stop.cancelled_owned()
}
