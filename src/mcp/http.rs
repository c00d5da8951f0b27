//! Stateless streamable HTTP, and the listener that all the routes share.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::{RawPathParams, Request, State};
use axum::http::header::{ACCEPT, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use futures::StreamExt;
use rmcp::model::CancelledNotification;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;

use super::body::{bad_request, read_body};
use super::connections::Connection;
use super::door::without_token;
use super::frame::Frame;
use super::handler::Handler;
use super::{Door, batch, shows_token, sse};
use crate::player::Player;
use crate::settings::address::full_address;

const EVENTS: &str = "text/event-stream";

struct Server {
    handler: Handler,
    door: Arc<Door>,
    service: StreamableHttpService<Handler, NeverSessionManager>,
}

/// `/mcp` and `/sse`, each also with the token as a further segment, and `/healthz`.
pub fn routes(player: Arc<Player>, door: Arc<Door>, closed: CancellationToken) -> Router {
    // `Door` checks the Host header for every route. Without sessions, a restart costs a client nothing.
    let config = StreamableHttpServerConfig::default()
        .disable_allowed_hosts()
        .with_legacy_session_mode(false)
        .with_json_response(true);
    let handler = Handler::new(player);
    let shared = handler.clone();
    let service = StreamableHttpService::new(move || Ok(shared.clone()), Arc::default(), config);
    let streams = sse::Streams::new(handler.clone(), closed);
    let server = Arc::new(Server { handler, door, service });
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
        .route("/", post(point_to_mcp).fallback(StatusCode::NOT_FOUND))
        .with_state(server)
}

async fn point_to_mcp(State(server): State<Arc<Server>>) -> Response {
    let message = tr!(
        "Refused a POST to /. The player is at /mcp: register the URL with /mcp at its end",
        "/ への POST を断りました。プレイヤーは /mcp にいます。URL の末尾に /mcp を付けて登録してください"
    );
    server.door.refuse(StatusCode::NOT_FOUND, message)
}

async fn require_token(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Arc<Connection>>,
    path: RawPathParams,
    request: Request,
    next: Next,
) -> Response {
    let settings = server.handler.player.live().setup().settings;
    let has_token = settings.get("JINRO_TOKEN").is_none_or(|token| shows_token(&request, &path, token));
    if has_token || settings.allows(connection.peer) {
        return next.run(request).await;
    }
    server.door.refuse(StatusCode::UNAUTHORIZED, without_token(&request, connection.peer))
}

async fn exchange(
    State(server): State<Arc<Server>>,
    Extension(connection): Extension<Arc<Connection>>,
    parts: Parts,
    body: Body,
) -> Result<Response, Response> {
    let bytes = read_body(&parts, body).await?;
    let accept = parts.headers.get(ACCEPT).and_then(|accept| accept.to_str().ok()).unwrap_or_default();
    let wants_events = accept.contains(EVENTS) && !accept.contains("json") && !accept.contains('*');
    let handler =
        Handler { sends_progress: accept.contains(EVENTS), ..server.handler.for_caller(connection.peer) };
    // Both guards are dropped when the response ends or the client disconnects.
    let waiting = (connection.hold(), handler.left.clone().drop_guard());
    let response = if batch::is_batch(&bytes) {
        let json = batch::answer(handler, &bytes).await;
        json.map_or(StatusCode::ACCEPTED.into_response(), |json| {
            ([(CONTENT_TYPE, "application/json")], json).into_response()
        })
    } else {
        let frame = Frame::read(&bytes, &handler.player).map_err(bad_request)?;
        drop(bytes);
        server.pass_on(parts, frame, handler).await
    };
    match response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok()) {
        Some(EVENTS) => Ok(response.map(|body| {
            Body::from_stream(body.into_data_stream().inspect(move |_| {
                let _still = &waiting;
            }))
        })),
        Some("application/json") if wants_events && response.status() == StatusCode::OK => {
            let json = axum::body::to_bytes(response.into_body(), usize::MAX).await.unwrap_or_default();
            Ok(([(CONTENT_TYPE, EVENTS)], [b"event: message\ndata: ", &json[..], b"\n\n"].concat())
                .into_response())
        }
        _ => Ok(response),
    }
}

impl Server {
    async fn pass_on(&self, mut parts: Parts, frame: Frame, handler: Handler) -> Response {
        if let Some(arguments) = frame.arguments {
            parts.extensions.insert(arguments);
        } else if let Ok(cancelled) = serde_json::from_slice::<CancelledNotification>(&frame.json)
            && let Some(id) = &cancelled.params.request_id
        {
            // With no sessions, rmcp cannot tell which call is meant.
            handler.callers.cancel(handler.address, id);
        }
        // rmcp insists on exactly these, and game masters are not all so exact.
        parts.headers.insert(ACCEPT, HeaderValue::from_static("application/json, text/event-stream"));
        parts.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
        parts.headers.remove(CONTENT_LENGTH);
        parts.extensions.insert(handler);
        self.service.handle(Request::from_parts(parts, Body::from(frame.json))).await.map(Body::new)
    }
}

/// Binds to `address`. The error tells the user what to do.
pub async fn listen(address: &str) -> Result<(TcpListener, SocketAddr), String> {
    let address = full_address(address);
    let bound = TcpListener::bind(&address).await.and_then(|listener| Ok((listener.local_addr()?, listener)));
    // With the usual backlog of 128, a burst of connections would wait a second or more for TCP to retry.
    #[cfg(unix)]
    let _ = bound.as_ref().map(|(_, listener)| rustix::net::listen(listener, 4096));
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
