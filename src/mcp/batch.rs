//! JSON-RPC batches, which protocol 2025-03-26 has and rmcp has not.

use futures::channel::mpsc;
use futures::{StreamExt, stream};
use rmcp::model::JsonRpcMessage;
use serde_json::value::RawValue;

use super::frame::{Frame, refusal};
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
        return Some(refusal(b"", -32600, &why).to_string());
    }
    let (mut responses, mut messages) = (Vec::new(), Vec::new());
    for part in parts {
        match Frame::read(part.get().as_bytes(), &handler.player).and_then(Frame::into_message) {
            Ok(message) => messages.push(message),
            Err(refusal) => responses.push(refusal.to_string()),
        }
    }
    let due = messages.iter().filter(|message| matches!(message, JsonRpcMessage::Request(_)));
    let due =
        due.filter_map(|message| serde_json::to_value(message).ok()).map(|message| message["id"].to_string());
    let due = due.collect::<std::collections::HashSet<_>>().len();
    let (outgoing, answers) = mpsc::channel(16);
    let handler = Handler { left: handler.left.child_token(), sends_progress: false, ..handler };
    let done = handler.left.clone();
    let _ends = done.clone().drop_guard();
    let incoming = stream::iter(messages).chain(stream::pending()).take_until(done.cancelled_owned());
    tokio::spawn(handler.connect(Box::pin(incoming), outgoing));
    responses.extend(answers.take(due).collect::<Vec<String>>().await);
    (!responses.is_empty()).then(|| format!("[{}]", responses.join(",")))
}
