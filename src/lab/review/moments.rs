//! The telling moments of one seat's game, and its bad luck.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::call::{PlayedGame, ReviewedCall};
use super::lines::{Lines, StrategyLine};
use super::memo::KeptPlayouts;
use crate::player::Source;
use crate::text::excerpt;
use crate::werewolf::role::Role;
use crate::werewolf::table::mistakes::{Mistake, MomentKind, unclaimed};
use crate::werewolf::table::playout::Loss;
use crate::werewolf::tool::Tool;
use crate::werewolf::view::View;

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Moment {
    pub call: String,
    pub kind: MomentKind,
    pub day: u32,
    pub tool: Tool,
    pub answer: String,
    pub text: String,
    /// Where the play-outs show a clear loss. A call's is given once, with its worst moment.
    pub points_lost: Option<f64>,
    /// Whom to have chosen.
    pub better: Option<String>,
    /// With the roles as they really were, that would have done no better.
    pub was_harmless: bool,
    /// The line of the strategy that governed the call.
    pub line: Option<StrategyLine>,
    /// What the seat knew. Only in a game that is told whole.
    #[serde(skip)]
    pub view: Option<Arc<View>>,
}

/// The costliest first.
pub fn of(game: &PlayedGame, lines: &Lines, memo: &mut KeptPlayouts) -> Vec<Moment> {
    let mut found = mistakes(game);
    let mut moments = Vec::new();
    for (at, call) in game.calls.iter().enumerate() {
        let mut own = found.extract_if(.., |(place, _)| *place == at).map(|(_, it)| it).collect_vec();
        let mut loss = loss(game, call, &own, memo);
        own.retain(|it| it.kind != MomentKind::VoteAgainstOdds || loss.is_some());
        if own.iter().all(|it| matches!(it.kind, MomentKind::Fallback | MomentKind::BrokenPromise)) {
            // With no rule behind it, a loss that the true roles do not bear out may be only our own misreading.
            let borne_out = loss.as_ref().filter(|it| !it.was_harmless);
            own.extend(borne_out.and_then(|loss| costly_choice(call, loss)));
        }
        // Where the play-outs judge a broken promise too, the two are one moment.
        if own.iter().any(|it| it.kind == MomentKind::BrokenPromise) {
            own.retain(|it| it.kind != MomentKind::CostlyChoice);
        }
        own.sort_by_key(|it| it.kind);
        for Mistake { kind, text } in own {
            let loss = loss.take();
            let was_harmless = loss.as_ref().is_some_and(|it| it.was_harmless);
            let aside = if was_harmless {
                tr!(
                    " As the roles really were, it did no harm.",
                    "ただし、実際の配役では損になりませんでした。"
                )
            } else {
                String::new()
            };
            moments.push(Moment {
                call: call.record.id.clone(),
                kind,
                day: call.day,
                tool: call.tool,
                answer: call.record.answer.clone(),
                text: excerpt(&(text + &aside), usize::MAX),
                was_harmless,
                points_lost: loss.as_ref().map(|it| it.points),
                better: loss.and_then(|it| it.better),
                line: lines.governing(call, game.role),
                view: Some(call.table.view().clone()),
            });
        }
    }
    let cost = |moment: &Moment| moment.points_lost.unwrap_or(0.0);
    moments.sort_by(|a, b| cost(b).total_cmp(&cost(a)).then(a.kind.cmp(&b.kind)));
    moments
}

/// Those that a rule finds, each with its call's place in the game.
fn mistakes(game: &PlayedGame) -> Vec<(usize, Mistake)> {
    let calls = &game.calls;
    let mut found: Vec<(usize, Mistake)> = Vec::new();
    for (at, call) in calls.iter().enumerate() {
        found.extend(failure(call).map(|it| (at, it)));
        if !call.has_arrived() {
            continue;
        }
        let is_alike = |it: &ReviewedCall| (it.tool, it.day) == (call.tool, call.day);
        let speaks_again = call.tool == Tool::Speak && calls[at + 1..].iter().any(is_alike);
        for mistake in call.table.mistakes(call.tool, &call.record.speech()) {
            let stands = match mistake.kind {
                MomentKind::ResultNotTold => !speaks_again && found.iter().all(|(_, told)| *told != mistake),
                // Added below, and only if the seat really was exiled.
                MomentKind::ExiledWithoutClaim => false,
                _ => true,
            };
            found.extend(stands.then_some((at, mistake)));
        }
        if call.tool == Tool::Vote && !calls[..at].iter().any(is_alike) {
            found.extend(call.table.promise_broken_by(&call.record.answer).map(|it| (at, it)));
        }
    }
    if let Some(day) = game.exile_day() {
        let on_last_day = |it: &ReviewedCall| it.day == day && matches!(it.tool, Tool::Speak | Tool::Vote);
        let last_day = calls.iter().positions(on_last_day).collect_vec();
        found.extend(went_unclaimed(game, &last_day).or_else(|| turned_the_table(game, &last_day)));
    }
    found
}

fn failure(ReviewedCall { record, .. }: &ReviewedCall) -> Option<Mistake> {
    let cause = excerpt(record.cause.as_deref().unwrap_or(&record.answer), 160);
    match record.source {
        Source::Lost => Some(Mistake {
            kind: MomentKind::LostAnswer,
            text: tr!("The answer never arrived: {cause}", "答えが届きませんでした: {cause}"),
        }),
        Source::Fallback | Source::Error => Some(Mistake {
            kind: MomentKind::Fallback,
            text: tr!(
                "The strategy gave no answer of its own: {cause}",
                "作戦どおりに答えられませんでした: {cause}"
            ),
        }),
        _ => None,
    }
}

fn loss(
    game: &PlayedGame,
    call: &ReviewedCall,
    mistakes: &[Mistake],
    memo: &mut KeptPlayouts,
) -> Option<Loss> {
    let ReviewedCall { record, table, tool, .. } = call;
    let truth = game.truth();
    if matches!(record.source, Source::Lost | Source::Error) {
        return Some(Loss { points: -truth.rules.score.fault, better: None, was_harmless: false });
    }
    if tool.takes_target() && !has_scored(game, call) {
        return memo.recall(&record.id, || table.loss_of_choice(*tool, &record.answer, &truth));
    }
    let is_of_its_words = |it: &Mistake| !matches!(it.kind, MomentKind::Fallback | MomentKind::TableTurned);
    if !tool.takes_speech() || !mistakes.iter().any(is_of_its_words) {
        return None;
    }
    memo.recall(&record.id, || table.loss_of_speech(*tool, &record.speech(), &truth.rules))
}

/// Hindsight never blames a choice. It does clear one that earned its points: a model may have read more in the
/// talk than the odds did.
fn has_scored(game: &PlayedGame, call: &ReviewedCall) -> bool {
    let is_on_a_wolf = || game.cast().get(&call.record.answer) == Some(&Role::Werewolf);
    match call.tool {
        Tool::Vote => !game.role.is_some_and(Role::sides_with_wolves) && is_on_a_wolf(),
        Tool::Divine => is_on_a_wolf(),
        Tool::Attack => game.cast().get(&call.record.answer) == Some(&Role::Seer),
        Tool::Guard => game.view.attacks.iter().any(|it| it.day == call.day && it.name.is_none()),
        _ => false,
    }
}

fn costly_choice(call: &ReviewedCall, loss: &Loss) -> Option<Mistake> {
    let chosen = &call.record.answer;
    let better = loss.better.as_ref()?;
    let grounds = call.table.contrast(call.tool, chosen, better);
    let grounds = grounds.map(|grounds| tr!(" ({grounds})", "（{grounds}）")).unwrap_or_default();
    let text = tr!(
        "Chose {chosen}, where {better} does better on what was known{grounds}.",
        "{chosen}を選びましたが、その時点の情報では{better}のほうが有利でした{grounds}。"
    );
    Some(Mistake { kind: MomentKind::CostlyChoice, text })
}

/// The last speech of a power role that was exiled without claiming. Unless it is the seer, that is a mistake only
/// if it was already under suspicion when it spoke.
fn went_unclaimed(game: &PlayedGame, last_day: &[usize]) -> Option<(usize, Mistake)> {
    let role = game.role.filter(|role| role.has_power())?;
    let speech = *last_day.iter().rfind(|&&at| game.calls[at].tool == Tool::Speak)?;
    let then = &game.calls[speech].table;
    let vote = Some(&game.calls[*last_day.last()?]).filter(|it| it.tool == Tool::Vote)?;
    let was_warned = then.opposition() > 1 || then.is_called_wolf() || role == Role::Seer;
    let has_claimed = vote.table.shown_role().is_some_and(|role| role != Role::Villager);
    (was_warned && !has_claimed).then(|| (speech, unclaimed(role)))
}

/// The speech before which nobody was against the seat, and after which most were, with no result to explain it.
fn turned_the_table(game: &PlayedGame, last_day: &[usize]) -> Option<(usize, Mistake)> {
    last_day.iter().tuple_windows().find_map(|(&at, &next)| {
        let [before, after] = [at, next].map(|at| &game.calls[at].table);
        let count = after.opposition();
        let text = tr!(
            "Nobody suspected this seat before this speech, and {count} players did after it.",
            "この発言までは誰にも疑われていませんでしたが、このあと {count} 人に疑われました。"
        );
        let has_turned =
            before.opposition() == 0 && 2 * count >= after.living() && count > 2 && !after.is_called_wolf();
        (game.calls[at].tool == Tool::Speak && has_turned)
            .then_some((at, Mistake { kind: MomentKind::TableTurned, text }))
    })
}

pub fn bad_luck(game: &PlayedGame, moments: &[Moment]) -> Vec<String> {
    let cast = game.cast();
    let mut luck = Vec::new();
    let is_village = game.role.is_some_and(|role| !role.sides_with_wolves());
    let is_blameless = |call: &&ReviewedCall| moments.iter().all(|it| it.call != call.record.id);
    for call in game.calls.iter().filter(|it| it.tool == Tool::Vote && is_village).filter(is_blameless) {
        let day = call.day;
        let name = excerpt(&call.record.answer, 40);
        if cast.get(&call.record.answer).is_some_and(|role| *role != Role::Werewolf) {
            luck.push(tr!(
                "Day {day}: {name} was no wolf, but on what was known no other vote was clearly better.",
                "{day}日目: {name}は人狼ではありませんでしたが、その時点の情報では無理のない投票でした。"
            ));
        }
    }
    if let Some(day) = game.attack_day() {
        luck.push(tr!(
            "Night {day}: attacked, with no more say in the game.",
            "{day}日目の夜: 襲撃され、そのあとは何もできませんでした。"
        ));
    }
    if let Some(day) = game.exile_day()
        && game.calls.iter().any(|it| it.tool != Tool::Result && it.table.is_called_wolf())
    {
        luck.push(tr!(
            "Day {day}: exiled after being called a wolf by a result.",
            "{day}日目: 人狼の判定を出されて追放されました。"
        ));
    }
    luck.into_iter().unique().collect()
}
