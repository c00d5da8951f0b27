//! A practice game's calls as the records that `log`, `replay` and the studio read.

use std::time::Duration;

use serde_json::Value;

use crate::arena::{GameRecord, RecordedCall};
use crate::game::Declaration;
use crate::player::{CallRecord, Source};
use crate::text::digest;
use crate::werewolf::engine::Reply;
use crate::werewolf::event::Foul;
use crate::werewolf::summary;
use crate::werewolf::tool::Tool;

/// Every call's id starts with this, so that its game can be found without reading any.
pub fn id_prefix(game_id: &str) -> String {
    format!("{}-", &digest(game_id)[..8])
}

/// `game_id` is the game's name in its store. Times are worked out from how long each stage took.
pub fn records<'r>(game: &'r GameRecord, game_id: &'r str) -> impl Iterator<Item = CallRecord> + 'r {
    let header = &game.header;
    let prefix = id_prefix(game_id);
    let declared = game.declared();
    game.calls().zip(1..).map(move |(RecordedCall { arguments, day, elapsed, turn }, number)| {
        let place = &header.deal.seats[turn.seat];
        let (answer, source) = match &turn.reply {
            Reply::Text(_) if turn.tool == Tool::Result => (String::new(), Source::None),
            Reply::Text(text) => (text.clone(), turn.source.unwrap_or(Source::Model)),
            Reply::Error(cause) => (cause.clone(), Source::Error),
            Reply::Late => (Foul::Late.describe(), Source::Error),
        };
        let time =
            chrono::TimeDelta::from_std(elapsed).ok().and_then(|it| header.started.checked_add_signed(it));
        CallRecord {
            version: CallRecord::VERSION,
            id: format!("{prefix}{number}"),
            time: time.unwrap_or(header.started).into(),
            tool: turn.tool.name().to_owned(),
            game: Some(game_id.to_owned()),
            seat: Some(place.name.clone()),
            role: Some(place.role.japanese().to_owned()),
            day,
            summary: summary(day, Some(&place.name), Some(place.role)),
            strategy: header.labels[turn.seat].clone(),
            strategy_version: header.labels[turn.seat].clone(),
            answer,
            source,
            cause: turn.cause.clone(),
            seconds: Duration::from_millis(turn.millis).as_secs_f64(),
            usage: turn.usage.unwrap_or_default(),
            analysis: turn.analysis.clone(),
            memory: turn.memory.clone(),
            meant: turn.meant.clone(),
            declared: declared.iter().filter(|it| has_been_said(it, &arguments)).cloned().collect(),
            allowed: turn.allowed.clone(),
            arguments: arguments.into(),
            ..CallRecord::default()
        }
    })
}

fn has_been_said(declaration: &Declaration, arguments: &Value) -> bool {
    let mut talks = arguments["commonState"]["talks"].as_array().into_iter().flatten();
    talks.any(|talk| talk["speaker"] == declaration.speaker && talk["text"] == declaration.text)
}
