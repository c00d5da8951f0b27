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

use super::handler::Handler;
use super::http::{Server, read_frame};

const MAX_SESSIONS: usize = 1024;
/// Lets the last answers out of their queues before the streams end.
const DRAIN: Duration = Duration::from_millis(100);

pub type Sessions = Mutex<HashMap<String, mpsc::Sender<ClientJsonRpcMessage>>>;

/// Ends its session when the event stream is dropped.
struct Session(Arc<Server>, String);

impl Drop for Session {
    fn drop(&mut self) {
        self.0.sessions.lock().remove(&self.1);
    }
}

pub async fn open(State(server): State<Arc<Server>>) -> Response {
    if server.sessions.lock().len() >= MAX_SESSIONS {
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
    server.sessions.lock().insert(id.clone(), to_server);
    tokio::spawn(Handler(server.player.clone()).connect(incoming, outgoing));

    let endpoint = Event::default().event("endpoint").data(format!("/messages?sessionId={id}"));
    let session = Session(server, id);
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
    State(server): State<Arc<Server>>,
    Query(query): Query<HashMap<String, String>>,
    parts: Parts,
    body: Body,
) -> Result<StatusCode, Response> {
    let session = query.get("sessionId").and_then(|id| server.sessions.lock().get(id).cloned());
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
    let message = read_frame(&parts, body, &server.player).await?.into_message();
    session
        .send(message.map_err(|refusal| (StatusCode::BAD_REQUEST, Json(refusal)).into_response())?)
        .await
        .map_err(|_| gone())?;
    Ok(StatusCode::ACCEPTED)
}
