//! Reads a request's body, within limits of size and time.

use std::time::Duration;

use axum::Json;
use axum::body::Body;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_LENGTH, EXPECT};
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use futures::StreamExt;

use super::frame::{MAX_REQUEST_BYTES, too_large};

/// No more than this is allocated in advance, whatever `Content-Length` says.
const TRUSTED_BYTES: usize = 256 << 10;
const BODY_TIMEOUT: Duration = Duration::from_secs(30);
/// How long the rest of a refused body is read and discarded.
const LINGER: Duration = Duration::from_secs(2);

pub async fn read_body(parts: &Parts, body: Body) -> Result<Vec<u8>, Response> {
    let declared =
        parts.headers.get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok()).unwrap_or(0);
    let mut chunks = body.into_data_stream();
    let mut bytes = Vec::with_capacity(declared.min(TRUSTED_BYTES));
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
    Ok(bytes)
}

pub fn bad_request(refusal: serde_json::Value) -> Response {
    (StatusCode::BAD_REQUEST, Json(refusal)).into_response()
}
