//! The HTTP+SSE transport of 2024, which rmcp no longer has.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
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

use super::body::read_frame;
use super::handler::Handler;
use crate::player::Player;

const MAX_SESSIONS: usize = 1024;
/// Lets the last answers out of their queues before the streams end.
const DRAIN: Duration = Duration::from_millis(100);

/// The open event streams.
pub struct Streams {
    player: Arc<Player>,
    sessions: Mutex<HashMap<String, mpsc::Sender<ClientJsonRpcMessage>>>,
    /// Ends them, once nothing more will be sent.
    closed: CancellationToken,
}

impl Streams {
    pub fn new(player: Arc<Player>, closed: CancellationToken) -> Arc<Streams> {
        Arc::new(Streams { player, sessions: Mutex::default(), closed })
    }
}

/// Ends its session when the event stream is dropped.
struct Session(Arc<Streams>, String);

impl Drop for Session {
    fn drop(&mut self) {
        self.0.sessions.lock().remove(&self.1);
    }
}

pub async fn open(State(streams): State<Arc<Streams>>) -> Response {
    if streams.sessions.lock().len() >= MAX_SESSIONS {
        return (
            StatusCode::SERVICE_UNAVAILABLE,
            tr!(
                "over the limit of {MAX_SESSIONS} event streams",
                "同時接続の上限（{MAX_SESSIONS}）を超えました"
            ),
        )
            .into_response();
    }
    let id = format!("{:032x}", rand::random::<u128>());
    let ((to_server, incoming), (outgoing, to_client)) = (mpsc::channel(16), mpsc::channel(16));
    streams.sessions.lock().insert(id.clone(), to_server);
    tokio::spawn(Handler(streams.player.clone()).connect(incoming, outgoing));

    let endpoint = Event::default().event("endpoint").data(format!("/messages?sessionId={id}"));
    let session = Session(streams, id);
    let messages =
        to_client.map(|json| Event::default().event("message").data(json)).take_until(async move {
            let session = session;
            session.0.closed.cancelled().await;
            tokio::time::sleep(DRAIN).await;
        });
    Sse::new(stream::iter([endpoint]).chain(messages).map(Ok::<_, Infallible>))
        .keep_alive(KeepAlive::default())
        .into_response()
}

pub async fn receive(
    State(streams): State<Arc<Streams>>,
    Query(query): Query<HashMap<String, String>>,
    parts: Parts,
    body: Body,
) -> Result<StatusCode, Response> {
    let session = query.get("sessionId").and_then(|id| streams.sessions.lock().get(id).cloned());
    let gone = || {
        (
            StatusCode::NOT_FOUND,
            tr!(
                "no such session: connect to /sse again",
                "セッションがありません。/sse に接続し直してください"
            ),
        )
            .into_response()
    };
    let mut session = session.ok_or_else(gone)?;
    let message = read_frame(&parts, body, &streams.player).await?.into_message();
    session
        .send(message.map_err(|refusal| (StatusCode::BAD_REQUEST, Json(refusal)).into_response())?)
        .await
        .map_err(|_| gone())?;
    Ok(StatusCode::ACCEPTED)
}
