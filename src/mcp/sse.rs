//! The HTTP+SSE transport of 2024, which the rmcp library does not support.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, State};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::response::sse::{Event, KeepAlive, Sse};
use axum::response::{IntoResponse, Response};
use futures::channel::mpsc;
use futures::{SinkExt, StreamExt, stream};
use parking_lot::Mutex;
use rmcp::model::ClientJsonRpcMessage;
use tokio_util::sync::CancellationToken;

use super::batch;
use super::body::{bad_request, read_body};
use super::connections::Connection;
use super::door::is_java_client;
use super::frame::Frame;
use super::handler::Handler;

/// Lets the last answers out of their queues before the streams end.
const DRAIN: Duration = Duration::from_millis(100);

/// The open event streams.
pub struct Streams {
    handler: Handler,
    sessions: Mutex<HashMap<String, SseSession>>,
    /// Cancelled to end every stream, once nothing more will be sent.
    closed: CancellationToken,
}

#[derive(Clone)]
struct SseSession {
    handler: Handler,
    connection: Arc<Connection>,
    to_server: mpsc::Sender<ClientJsonRpcMessage>,
    to_client: mpsc::Sender<String>,
}

impl Streams {
    pub fn new(handler: Handler, closed: CancellationToken) -> Arc<Streams> {
        Arc::new(Streams { handler, sessions: Mutex::default(), closed })
    }
}

/// Ends its session when the event stream is dropped.
struct Ending {
    streams: Arc<Streams>,
    session_id: String,
}

impl Drop for Ending {
    fn drop(&mut self) {
        if let Some(session) = self.streams.sessions.lock().remove(&self.session_id) {
            session.handler.left.cancel();
        }
    }
}

pub async fn open(
    State(streams): State<Arc<Streams>>,
    Extension(connection): Extension<Arc<Connection>>,
    parts: Parts,
) -> Response {
    let id = format!("{:032x}", rand::random::<u128>());
    let (to_server, incoming) = mpsc::channel(16);
    let (to_client, outgoing) = mpsc::channel(16);
    let handler = streams.handler.for_caller(connection.peer);
    tokio::spawn(handler.clone().connect(incoming, to_client.clone()));
    streams.sessions.lock().insert(id.clone(), SseSession { handler, connection, to_server, to_client });

    let endpoint =
        Event::default().event("endpoint").data(format!("{}messages?sessionId={id}", way_to_root(&parts)));
    let ending = Ending { streams, session_id: id };
    let messages = outgoing.map(|json| Event::default().event("message").data(json)).take_until(async move {
        let ending = ending;
        ending.streams.closed.cancelled().await;
        tokio::time::sleep(DRAIN).await;
    });
    Sse::new(stream::iter([endpoint]).chain(messages).map(Ok::<_, Infallible>))
        .keep_alive(KeepAlive::default())
        .into_response()
}

/// Relative, since a proxy may serve us under a path. The Java client resolves it against the host alone.
fn way_to_root(parts: &Parts) -> String {
    if is_java_client(&parts.headers) {
        "/".to_owned()
    } else {
        "../".repeat(parts.uri.path().matches('/').count() - 1)
    }
}

pub async fn receive(
    State(streams): State<Arc<Streams>>,
    Query(query): Query<HashMap<String, String>>,
    parts: Parts,
    body: Body,
) -> Result<StatusCode, Response> {
    let session = query.get("sessionId").and_then(|id| streams.sessions.lock().get(id).cloned());
    let gone = || {
        let why = tr!(
            "no such session: connect to /sse again",
            "セッションがありません。/sse に接続し直してください"
        );
        (StatusCode::NOT_FOUND, why).into_response()
    };
    let SseSession { handler, connection, mut to_server, mut to_client } = session.ok_or_else(gone)?;
    let bytes = read_body(&parts, body).await?;
    drop(connection.hold());
    if batch::is_batch(&bytes) {
        let tasks = handler.player.tasks().clone();
        tasks.spawn(async move { to_client.send(batch::answer(handler, &bytes).await?).await.ok() });
    } else {
        let message =
            Frame::read(&bytes, &handler.player).and_then(Frame::into_message).map_err(bad_request)?;
        to_server.send(message).await.map_err(|_| gone())?;
    }
    Ok(StatusCode::ACCEPTED)
}
