//! Why a model answered as it did, in its own words, and how its speech was read.

use serde_json::Value;

use crate::player::{CallRecord, Source, Stage, without_meant};
use crate::records::view_at;
use crate::strategy::Strategy;
use crate::werewolf::table::Table;
use crate::werewolf::tool::Tool;

/// Fewer characters around an answer are only its wrapping.
const SHORTEST_REASON: usize = 10;

/// All that the model wrote on its way to the answer: its analysis, its reasoning, and words around the answer.
pub fn reasoning(record: &CallRecord) -> String {
    let mut parts = vec![record.analysis.clone()];
    if let Some(attempt) =
        record.attempts.iter().rfind(|it| it.stage == Stage::Answer && it.failure.is_none())
    {
        let raw: Value = serde_json::from_str(&attempt.raw).unwrap_or_default();
        let message = &raw["choices"][0]["message"];
        parts.extend(
            ["reasoning", "reasoning_content"]
                .iter()
                .find_map(|key| message[*key].as_str())
                .map(str::to_owned),
        );
        let around = without_meant(&attempt.reply).0.replace("<say>", "").replace("</say>", "");
        if around.chars().count() > record.answer.chars().count() + SHORTEST_REASON {
            parts.push(if attempt.reply.contains("<say>") {
                around.replace(&record.answer, "")
            } else {
                around
            });
        }
    }
    parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// `None` for an answer that the table does not hear. The call is read with the `input:` lines of `reader`.
pub fn reading(record: &CallRecord, reader: Option<&Strategy>) -> Option<String> {
    let tool = Tool::named(&record.tool).filter(|tool| tool.takes_speech())?;
    if record.source == Source::Error {
        return None;
    }
    Table::standard(view_at(record, reader)).reading(tool, &record.speech())
}
