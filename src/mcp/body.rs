//! Reads a request's body, within limits of size and time.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, EXPECT};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use futures::StreamExt;

use super::frame::{Frame, MAX_REQUEST_BYTES, too_large};
use crate::player::Player;

const BODY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the rest of a refused body is listened to.
const LINGER: Duration = Duration::from_secs(2);

pub async fn read_frame(parts: &Parts, body: Body, player: &Player) -> Result<Frame, Response> {
    let declared =
        parts.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    let (mut chunks, mut bytes) =
        (body.into_data_stream(), Vec::with_capacity(MAX_REQUEST_BYTES.min(declared)));
    let read = async {
        while declared.max(bytes.len()) <= MAX_REQUEST_BYTES
            && let Some(Ok(chunk)) = chunks.next().await
        {
            bytes.extend_from_slice(&chunk);
        }
    };
    tokio::time::timeout(BODY_TIMEOUT, read)
        .await
        .map_err(|_| StatusCode::REQUEST_TIMEOUT.into_response())?;
    if declared.max(bytes.len()) > MAX_REQUEST_BYTES {
        if !parts.headers.contains_key(EXPECT) {
            // A client that is still sending would see a reset, and never the reason.
            tokio::spawn(tokio::time::timeout(LINGER, chunks.for_each(|_| async {})));
        }
        return Err((StatusCode::PAYLOAD_TOO_LARGE, Json(too_large())).into_response());
    }
    Frame::read(&bytes, player).map_err(|refusal| (StatusCode::BAD_REQUEST, Json(refusal)).into_response())
}
