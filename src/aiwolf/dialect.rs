//! What the two protocols have in common: frames in, reactions out, and no socket or clock of their own.

use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::text::{excerpt, repair_json};
use crate::werewolf::tool::Tool;

/// One seat's side of a protocol.
pub trait Dialect {
    fn receive(&mut self, frame: &ServerMessage, now: Instant) -> Reaction;

    /// The frame, if any, that carries the strategy's answer.
    fn answer(&mut self, tool: Tool, text: &str, now: Instant) -> Option<String>;

    /// When the seat wants to act without being asked.
    fn alarm(&self) -> Option<Instant> {
        None
    }

    fn wake(&mut self, _now: Instant) -> Reaction {
        Reaction::Listen
    }
}

#[derive(Debug, PartialEq)]
pub enum Reaction {
    Listen,
    /// Drop any answer that is under way.
    Cancel,
    /// Drop any answer that is under way, and send this.
    Send(String),
    /// Drop any answer that is under way, and ask the strategy.
    Ask(ServerRequest),
}

#[derive(Debug, PartialEq)]
pub struct ServerRequest {
    pub tool: Tool,
    pub arguments: Value,
    /// How long the server waits for the frame.
    pub time_limit: Duration,
    pub max_chars: Option<usize>,
    pub counts_spaces: bool,
}

/// One JSON packet from the server.
pub struct ServerMessage(Value);

impl ServerMessage {
    pub fn parse(bytes: &[u8]) -> Result<ServerMessage, String> {
        let json =
            serde_json::from_str(&repair_json(bytes)).ok().filter(|json: &Value| json["request"].is_string());
        json.map(ServerMessage).ok_or_else(|| {
            let start = excerpt(&String::from_utf8_lossy(bytes), 60);
            tr!(
                "Ignored something that is not an AIWolf packet: {start}",
                "AIWolf のパケットではないものを無視しました: {start}"
            )
        })
    }

    pub fn request(&self) -> &str {
        self.0["request"].as_str().unwrap_or_default()
    }

    /// A part of the packet. One that cannot be read counts as absent, since the request still needs its answer.
    pub fn part<T: DeserializeOwned>(&self, key: &str) -> Option<T> {
        let unreadable = |error: &serde_json::Error| {
            let request = excerpt(self.request(), 30);
            crate::console::say(tr!(
                "Could not read `{key}` in the server's {request} packet: {error}",
                "サーバーの {request} パケットの「{key}」を読めませんでした: {error}"
            ));
        };
        T::deserialize(self.0.get(key).filter(|part| !part.is_null())?).inspect_err(unreadable).ok()
    }
}

/// The tool that a request asks for. Both protocols name these alike.
pub fn requested_tool(request: &str) -> Option<Tool> {
    Some(match request {
        "TALK" => Tool::Speak,
        "WHISPER" => Tool::Whisper,
        "VOTE" => Tool::Vote,
        "DIVINE" => Tool::Divine,
        "GUARD" => Tool::Guard,
        "ATTACK" => Tool::Attack,
        "FINISH" => Tool::Result,
        _ => return None,
    })
}

/// A speech on one line, with `Over` and `Skip` spelt exactly as servers need them.
pub fn utterance(text: &str) -> String {
    let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match crate::text::fold(&line).trim_matches(|c: char| c.is_ascii_punctuation() || "。「」".contains(c))
    {
        "over" => OVER.to_owned(),
        "skip" => SKIP.to_owned(),
        _ if line.is_empty() => OVER.to_owned(),
        _ => line,
    }
}

/// Gives up the rest of the phase.
pub const OVER: &str = "Over";
/// Gives up one turn.
pub const SKIP: &str = "Skip";
