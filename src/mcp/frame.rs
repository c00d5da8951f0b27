//! One incoming message, made fit for rmcp.

use std::sync::Arc;

use indexmap::IndexMap;
use rmcp::model::{ClientJsonRpcMessage, GetExtensions, JsonRpcMessage};
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio_util::task::task_tracker::TaskTrackerToken;

use crate::player::Player;
use crate::text::repair_json;

pub const MAX_REQUEST_BYTES: usize = 4 << 20;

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

type Fields<'a> = IndexMap<String, &'a RawValue>;

impl Frame {
    /// Fails with the JSON-RPC error to send back.
    pub fn read(bytes: &[u8], player: &Player) -> Result<Frame, Value> {
        let bytes = repair_json(bytes);
        let mut message: Fields =
            serde_json::from_slice(&bytes).map_err(|error| refusal(None, -32700, &error.to_string()))?;
        let is_call = message
            .get("method")
            .is_some_and(|method| method.get() == r#""tools/call""# || method.get() == r#""tools\/call""#);
        let params = message
            .get("params")
            .filter(|_| is_call)
            .and_then(|params| serde_json::from_str::<Fields>(params.get()).ok());
        let Some(mut params) = params else { return Ok(Frame { json: bytes.to_vec(), arguments: None }) };

        let id = message.get("id").copied();
        let invalid = |error: serde_json::Error| refusal(id, -32602, &error.to_string());
        let fields = params
            .shift_remove("arguments")
            .map(|raw| serde_json::from_str::<Option<serde_json::Map<_, _>>>(raw.get()));
        let value =
            Arc::new(Value::Object(fields.transpose().map_err(invalid)?.flatten().unwrap_or_default()));
        let params = serde_json::value::to_raw_value(&params).map_err(invalid)?;
        message.insert("params".to_owned(), &params);
        let arguments = Arguments { value, _in_flight: player.tasks().token() };
        Ok(Frame { json: serde_json::to_vec(&message).map_err(invalid)?, arguments: Some(arguments) })
    }

    /// For the transports that hand rmcp messages rather than requests.
    pub fn into_message(self) -> Result<ClientJsonRpcMessage, Value> {
        let mut message = serde_json::from_slice(&self.json).map_err(|error| {
            let fields: Fields = serde_json::from_slice(&self.json).unwrap_or_default();
            refusal(fields.get("id").copied(), -32600, &error.to_string())
        })?;
        if let (JsonRpcMessage::Request(request), Some(arguments)) =
            (&mut message as &mut ClientJsonRpcMessage, self.arguments)
        {
            request.request.extensions_mut().insert(arguments);
        }
        Ok(message)
    }
}

pub fn refusal(id: Option<&RawValue>, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

pub fn too_large() -> Value {
    refusal(
        None,
        -32600,
        &tr!("the request is over the limit of 4 MiB", "リクエストが上限の 4 MiB を超えています"),
    )
}
