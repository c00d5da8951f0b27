//! JSON-RPC batches, which MCP 2025-03-26 allows and the rmcp library does not support.

use std::collections::HashSet;

use futures::channel::mpsc;
use futures::{StreamExt, stream};
use rmcp::model::JsonRpcMessage;
use serde_json::value::RawValue;

use super::frame::{Frame, INVALID_REQUEST, refusal};
use super::handler::Handler;

const MAX_MESSAGES: usize = 512;

pub fn is_batch(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"[")
}

/// The responses as one JSON text. `None` when there are only notifications.
pub async fn answer(handler: Handler, bytes: &[u8]) -> Option<String> {
    let text = crate::text::repair_json(bytes);
    let parts: Vec<&RawValue> = serde_json::from_str(&text).unwrap_or_default();
    if parts.is_empty() || parts.len() > MAX_MESSAGES {
        let why = tr!(
            "a batch is a JSON list of 1 to {MAX_MESSAGES} messages",
            "バッチは 1〜{MAX_MESSAGES} 件のメッセージを並べた JSON の配列にしてください"
        );
        return Some(refusal(b"", INVALID_REQUEST, &why).to_string());
    }
    let mut responses = Vec::new();
    let mut messages = Vec::new();
    for part in parts {
        match Frame::read(part.get().as_bytes(), &handler.player).and_then(Frame::into_message) {
            Ok(message) => messages.push(message),
            Err(refusal) => responses.push(refusal.to_string()),
        }
    }
    let request_ids: HashSet<String> = messages
        .iter()
        .filter(|message| matches!(message, JsonRpcMessage::Request(_)))
        .filter_map(|message| serde_json::to_value(message).ok())
        .map(|message| message["id"].to_string())
        .collect();
    let (outgoing, answers) = mpsc::channel(16);
    let handler = Handler { left: handler.left.child_token(), sends_progress: false, ..handler };
    let done = handler.left.clone();
    let _ends = done.clone().drop_guard();
    let incoming = stream::iter(messages).chain(stream::pending()).take_until(done.cancelled_owned());
    tokio::spawn(handler.connect(Box::pin(incoming), outgoing));
    responses.extend(answers.take(request_ids.len()).collect::<Vec<String>>().await);
    (!responses.is_empty()).then(|| format!("[{}]", responses.join(",")))
}
