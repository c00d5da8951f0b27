//! Parses one incoming JSON-RPC message, and prepares it for the rmcp library.

use std::collections::HashMap;
use std::fmt::Display;
use std::sync::Arc;

use rmcp::model::{ClientJsonRpcMessage, GetExtensions, JsonRpcMessage};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::player::Player;
use crate::text::repair_json;

pub const MAX_REQUEST_BYTES: usize = 4 << 20;
/// Parsing more than this would hold up the other calls.
const LARGE_BYTES: usize = 512 << 10;

// JSON-RPC's error codes.
const PARSE_ERROR: i32 = -32700;
pub const INVALID_REQUEST: i32 = -32600;
const INVALID_PARAMS: i32 = -32602;

/// A tool call's arguments, which travel beside the message: rmcp would copy them several times over.
#[derive(Clone)]
pub struct Arguments {
    pub value: Arc<Value>,
    /// Counts the call as in flight from the moment that it is read.
    _in_flight: TaskTrackerToken,
}

pub struct Frame {
    /// The message less the arguments.
    pub json: Vec<u8>,
    pub arguments: Option<Arguments>,
}

impl Frame {
    /// Fails with the JSON-RPC error to send back.
    pub fn read(bytes: &[u8], player: &Player) -> Result<Frame, Value> {
        if bytes.len() > LARGE_BYTES {
            return tokio::task::block_in_place(|| Frame::parse(bytes, player));
        }
        Frame::parse(bytes, player)
    }

    fn parse(bytes: &[u8], player: &Player) -> Result<Frame, Value> {
        let text = repair_json(bytes);
        let fields =
            serde_json::from_str(&text).map_err(|error| refusal(text.as_bytes(), PARSE_ERROR, &error))?;
        let mut message = Value::Object(fields);
        let is_call = message["method"] == "tools/call";
        let params = match message.get_mut("params") {
            Some(Value::Object(params)) if is_call => params,
            _ => return Ok(Frame { json: text.as_bytes().to_vec(), arguments: None }),
        };
        let value = match params.shift_remove("arguments").unwrap_or_default() {
            Value::Null => json!({}),
            fields @ Value::Object(_) => fields,
            _ => {
                let why = tr!(
                    "`arguments` must be a JSON object",
                    "arguments は JSON のオブジェクトにしてください"
                );
                return Err(refusal(text.as_bytes(), INVALID_PARAMS, &why));
            }
        };
        let arguments = Arguments { value: Arc::new(value), _in_flight: player.tasks().token() };
        Ok(Frame { json: message.to_string().into(), arguments: Some(arguments) })
    }

    /// For the transports that hand rmcp messages rather than requests.
    pub fn into_message(self) -> Result<ClientJsonRpcMessage, Value> {
        let mut message: ClientJsonRpcMessage = serde_json::from_slice(&self.json)
            .map_err(|error| refusal(&self.json, INVALID_REQUEST, &error))?;
        if let JsonRpcMessage::Request(request) = &mut message
            && let Some(arguments) = self.arguments
        {
            request.request.extensions_mut().insert(arguments);
        }
        Ok(message)
    }
}

/// A JSON-RPC error response. It has the id of `request` if that can be read, even where the rest cannot.
pub fn refusal(request: &[u8], code: i32, why: &dyn Display) -> Value {
    let fields: HashMap<String, &RawValue> = serde_json::from_slice(request).unwrap_or_default();
    let id = fields.get("id").and_then(|id| serde_json::from_str::<Value>(id.get()).ok());
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": why.to_string()}})
}

pub fn too_large() -> Value {
    refusal(
        b"",
        INVALID_REQUEST,
        &tr!("the request is over the limit of 4 MiB", "リクエストが上限の 4 MiB を超えています"),
    )
}
