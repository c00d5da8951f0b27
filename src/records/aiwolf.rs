//! An AIWolf log as the calls that each seat would have had, with what it answered.

use chrono::{DateTime, Local};

use super::practice::id_prefix;
use crate::aiwolf::GameLog;
use crate::player::{CallRecord, Source};
use crate::werewolf::scene::{Decision, decisions};
use crate::werewolf::summary;
use crate::werewolf::tool::Tool;

/// A log holds no times, so every call has its file's.
pub fn records<'l>(
    log: &'l GameLog,
    game_id: &'l str,
    time: DateTime<Local>,
) -> impl Iterator<Item = CallRecord> {
    let prefix = id_prefix(game_id);
    decisions(&log.history).into_iter().zip(1..).map(move |(Decision { scene, answer }, number)| {
        let name = log.history.name(scene.seat);
        let role = log.history.role(scene.seat);
        CallRecord {
            version: CallRecord::VERSION,
            id: format!("{prefix}{number}"),
            time,
            tool: scene.tool.name().to_owned(),
            game: Some(game_id.to_owned()),
            seat: Some(name.to_owned()),
            role: role.map(|role| role.japanese().to_owned()),
            day: scene.moment.day,
            summary: summary(scene.moment.day, Some(name), role),
            strategy: log.teams[scene.seat].clone(),
            strategy_version: log.teams[scene.seat].clone(),
            answer: answer.to_owned(),
            source: if scene.tool == Tool::Result { Source::None } else { Source::Model },
            arguments: scene.arguments().into(),
            ..CallRecord::default()
        }
    })
}
