//! What the tests and the benchmarks share: a fresh folder, the binary, and a loopback model.

#![allow(dead_code, unused_imports, reason = "each benchmark uses its own part")]

pub mod aiwolf;
pub mod biller;
mod endpoint;
mod games;
mod measure;
pub mod obedient;
mod process;

pub use endpoint::{
    Endpoint, Seen, breakpoints_in, completion, failure, prompt_in, says, self_signed, tls_with, tokens_in,
};
pub use games::{LoggedCall, LoggedGame};
pub use measure::{cpu_time, memory_mib, percentile};
pub use process::{Folder, Output, STUDIO_TOKEN, Server, eventually, files_under, http};
use serde_json::{Value, json};

pub const TARGETS: [&str; 3] = ["ハルト", "ミナ", "リン"];

/// A small call in our own game master's shape, from the seat アオイ.
pub fn call(role: &str, day: u32) -> Value {
    let players =
        ["アオイ", "ハルト", "ミナ", "リン", "ソウタ"].map(|name| json!({"name": name, "alive": true}));
    json!({
        "availableTargets": TARGETS,
        "commonState": {
            "gameId": "g1",
            "me": {"name": "アオイ", "role": role},
            "todayStatus": {"day": day, "phase": "day"},
            "players": players,
            "talks": [{"day": 1, "speaker": "ミナ", "text": "おはようございます。"}],
        },
    })
}

/// `call` with this many talks of about 180 bytes each, numbered from 0 and spread over four days.
pub fn long_call(talks: usize) -> Value {
    let mut call = call("村人", 4);
    let talk = |index: usize| {
        let text = format!(
            "発言{index}番。昨日の投票と今日の話を比べると、少し気になる点があります。もう少し意見を聞かせてください。"
        );
        json!({"day": 1 + index * 4 / talks, "speaker": TARGETS[index % TARGETS.len()], "text": text})
    };
    call["commonState"]["talks"] = (0..talks).map(talk).collect();
    call
}

/// Three snippets, each of which uses the next a thousand times.
pub const ENDLESS_VARS: &str = "vars:
  a: '{% for _ in range(1000) %}{{ vars.b }}{% endfor %}'
  b: '{% for _ in range(1000) %}{{ vars.c }}{% endfor %}'
  c: '{% for _ in range(1000) %}{% endfor %}'
";

pub fn tool_call(id: u32, tool: &str, arguments: &Value) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": {"name": tool, "arguments": arguments}})
}
