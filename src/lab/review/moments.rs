//! The telling moments of one seat's game, and its bad luck.

use std::sync::Arc;

use serde::Serialize;

use super::governing::{Lines, StrategyLine};
use super::reasoning;
use crate::model::Usage;
use crate::player::{CallRecord, Source};
use crate::records::SeatGame;
use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::table::Table;
use crate::werewolf::table::mistakes::{Mistake, MomentKind, unclaimed};
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    pub call: String,
    pub kind: MomentKind,
    pub day: u32,
    pub tool: Tool,
    pub answer: String,
    /// One sentence.
    pub text: String,
    /// The line of the strategy that governed the call.
    pub line: Option<StrategyLine>,
    /// What the seat knew.
    #[serde(skip)]
    pub view: Arc<View>,
}

/// What a review keeps of one call.
pub struct ReviewedCall {
    pub id: String,
    pub tool: Tool,
    pub day: u32,
    pub answer: String,
    pub source: Source,
    pub usage: Usage,
    pub reasoning: String,
    pub board: String,
    /// How its speech was read.
    pub reading: Option<String>,
    version: String,
    view: Arc<View>,
    mistakes: Vec<Mistake>,
    /// `None` for a call that was not judged.
    status: Option<SeatStatus>,
}

/// How the seat stood at the table when it was asked.
#[derive(Clone, Copy)]
struct SeatStatus {
    opposition: usize,
    living: usize,
    is_called_wolf: bool,
    has_claimed: bool,
}

impl ReviewedCall {
    pub fn new(record: &CallRecord, view: Arc<View>, is_judged: bool, with_reasons: bool) -> ReviewedCall {
        let tool = Tool::named(&record.tool).unwrap_or(Tool::Result);
        let table = Table::standard(view);
        let is_judged = is_judged && tool != Tool::Result;
        let cause = excerpt(record.cause.as_deref().unwrap_or(&record.answer), 160);
        let failure = |kind, text| vec![Mistake { kind, text }];
        let mut mistakes = match record.source {
            Source::Lost => failure(
                MomentKind::LostAnswer,
                tr!("The answer never arrived: {cause}", "答えが届きませんでした: {cause}"),
            ),
            Source::Fallback | Source::Error => failure(
                MomentKind::Fallback,
                tr!(
                    "The strategy gave no answer of its own: {cause}",
                    "作戦どおりに答えられませんでした: {cause}"
                ),
            ),
            _ => Vec::new(),
        };
        if is_judged && !matches!(record.source, Source::Lost | Source::Error) {
            mistakes.extend(table.mistakes(tool, &record.speech()));
        }
        let status = is_judged.then(|| SeatStatus {
            opposition: table.opposition(),
            living: table.living(),
            is_called_wolf: table.is_called_wolf(),
            has_claimed: table.shown_role().is_some_and(|role| role != Role::Villager),
        });
        ReviewedCall {
            id: record.id.clone(),
            tool,
            day: table.view().day,
            answer: record.answer.clone(),
            source: record.source,
            usage: record.usage,
            reasoning: if with_reasons { reasoning(record) } else { String::new() },
            board: if with_reasons && tool.takes_target() { table.board_line() } else { String::new() },
            reading: if with_reasons { table.reading(tool, &record.speech()) } else { None },
            version: record.strategy_version.clone(),
            view: table.view().clone(),
            mistakes,
            status,
        }
    }
}

pub fn exile_day(seat_game: &SeatGame<ReviewedCall>) -> Option<u32> {
    let exile = seat_game.view.exiles.iter().find(|it| it.name.is_some() && it.name == seat_game.seat);
    exile.map(|it| it.day).or(seat_game.calls.iter().find(|it| it.tool == Tool::LastWords).map(|it| it.day))
}

pub fn of(seat_game: &SeatGame<ReviewedCall>, lines: &mut Lines) -> Vec<Moment> {
    let calls = &seat_game.calls;
    let mut found: Vec<(&ReviewedCall, Mistake)> = Vec::new();
    for (at, call) in calls.iter().enumerate() {
        let speaks_again = call.tool == Tool::Speak
            && calls[at + 1..].iter().any(|it| it.tool == Tool::Speak && it.day == call.day);
        for mistake in &call.mistakes {
            let stands = match mistake.kind {
                MomentKind::ResultNotTold => !speaks_again && found.iter().all(|(_, told)| told != mistake),
                // Added below, and only if the seat really was exiled.
                MomentKind::ExiledWithoutClaim => false,
                _ => true,
            };
            if stands {
                found.push((call, mistake.clone()));
            }
        }
    }
    if let Some(day) = exile_day(seat_game) {
        let last_day: Vec<&ReviewedCall> =
            calls.iter().filter(|it| it.day == day && matches!(it.tool, Tool::Speak | Tool::Vote)).collect();
        found.extend(went_unclaimed(seat_game.role, &last_day).or_else(|| turned_the_table(&last_day)));
    }
    found.sort_by_key(|(_, mistake)| mistake.kind);
    let moment = |(call, Mistake { kind, text }): (&ReviewedCall, Mistake)| Moment {
        call: call.id.clone(),
        kind,
        day: call.day,
        tool: call.tool,
        answer: call.answer.clone(),
        view: call.view.clone(),
        text,
        line: lines.governing(&call.version, seat_game.role, call.tool),
    };
    found.into_iter().map(moment).collect()
}

/// The last speech of a power role that was exiled without claiming. Unless it is the seer, that is a mistake only
/// if it was already under suspicion when it spoke.
fn went_unclaimed<'c>(
    role: Option<Role>,
    last_day: &[&'c ReviewedCall],
) -> Option<(&'c ReviewedCall, Mistake)> {
    let role = role.filter(|role| role.has_power())?;
    let speech = last_day.iter().rfind(|it| it.tool == Tool::Speak)?;
    let then = speech.status?;
    let at_the_vote = last_day.last().filter(|it| it.tool == Tool::Vote)?.status?;
    let was_warned = then.opposition > 1 || then.is_called_wolf || role == Role::Seer;
    (was_warned && !at_the_vote.has_claimed).then(|| (*speech, unclaimed(role)))
}

/// The speech before which nobody was against the seat, and after which most were, with no result to explain it.
fn turned_the_table<'c>(last_day: &[&'c ReviewedCall]) -> Option<(&'c ReviewedCall, Mistake)> {
    last_day.windows(2).find_map(|pair| {
        let before = pair[0].status?;
        let after = pair[1].status?;
        let count = after.opposition;
        let text = tr!(
            "Nobody suspected this seat before this speech, and {count} players did after it.",
            "この発言までは誰にも疑われていませんでしたが、このあと {count} 人に疑われました。"
        );
        let has_turned =
            before.opposition == 0 && 2 * count >= after.living && count > 2 && !after.is_called_wolf;
        (pair[0].tool == Tool::Speak && has_turned)
            .then_some((pair[0], Mistake { kind: MomentKind::TableTurned, text }))
    })
}

pub fn bad_luck(seat_game: &SeatGame<ReviewedCall>) -> Vec<String> {
    let cast = seat_game.cast();
    let mut luck = Vec::new();
    let is_village = seat_game.role.is_some_and(|role| !role.sides_with_wolves());
    for call in seat_game
        .calls
        .iter()
        .filter(|it| it.tool == Tool::Vote && is_village && it.status.is_some() && it.mistakes.is_empty())
    {
        let day = call.day;
        let name = &call.answer;
        if cast.get(name).is_some_and(|role| *role != Role::Werewolf) {
            luck.push(tr!(
                "Day {day}: {name} was no wolf, but the vote was fair on what was known.",
                "{day}日目: {name}は人狼ではありませんでしたが、その時点の情報では無理のない投票でした。"
            ));
        }
    }
    if let Some(day) = seat_game
        .view
        .attacks
        .iter()
        .find(|it| it.name.is_some() && it.name == seat_game.seat)
        .map(|it| it.day)
    {
        luck.push(tr!(
            "Night {day}: attacked, with no more say in the game.",
            "{day}日目の夜: 襲撃され、そのあとは何もできませんでした。"
        ));
    }
    let was_called_wolf = seat_game.calls.iter().any(|it| it.status.is_some_and(|it| it.is_called_wolf));
    if was_called_wolf && let Some(day) = exile_day(seat_game) {
        luck.push(tr!(
            "Day {day}: exiled after being called a wolf by a result.",
            "{day}日目: 人狼の判定を出されて追放されました。"
        ));
    }
    luck
}
