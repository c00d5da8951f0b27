//! The way of one call: read it, think, ask, fall back, record.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use tokio::time::Instant;

use super::ask::{Answering, Question, ask};
use super::context::{Situation, Step, internal_error};
use super::reading::{disarmed, divide, read_target};
use super::vetting::{Unusable, vet, without_forbidden_words};
use super::{MAX_CALLS_IN_FLIGHT, Mode, Player, Record, Request, Source, Stage};
use crate::model::Completion;
use crate::prose::fit;
use crate::strategy::{Answer, Setup};
use crate::text::excerpt;

/// The share of the deadline that `think` may use, for all of its steps.
const THINKING_SHARE: f64 = 0.5;
/// Kept back from the deadline for the fallback and the way home: a tenth of it, up to this.
const MARGIN: Duration = Duration::from_millis(500);
const MAX_ANALYSIS_CHARS: usize = 8000;

pub async fn answer(player: &Arc<Player>, setup: Setup, request: Request) -> Arc<Record> {
    let started = Instant::now();
    let deadline = setup.strategy.deadline.min(request.deadline.unwrap_or(Duration::MAX));
    let until = started + deadline - MARGIN.min(deadline / 10);
    let mut record = Record {
        version: Record::VERSION,
        id: format!("{:010x}", rand::random::<u64>() >> 24),
        time: chrono::Local::now(),
        tool: excerpt(&request.tool, 200),
        strategy: setup.strategy.name.clone(),
        strategy_version: setup.strategy.version.clone(),
        ..Record::default()
    };
    let arguments = request.arguments.clone();
    let situation = match Situation::read(&**player.live.game(), setup.strategy.clone(), request) {
        Ok(situation) => Arc::new(recall(player, situation, &mut record)),
        Err(message) => {
            return player.publish(Record { source: Source::Error, answer: message, ..record }, &setup);
        }
    };
    record.arguments = arguments;
    let mut call = Answering { player: player.clone(), setup, situation, record };
    (call.record.source, call.record.answer) = call.decide(until).await;
    call.record.seconds = started.elapsed().as_secs_f64();
    call.finish()
}

/// Adds what the seat remembers to the situation, and what the game read to the record.
fn recall(player: &Player, mut situation: Situation, record: &mut Record) -> Situation {
    let Situation { strategy, turn, request, .. } = &situation;
    if let Some((kind, notice)) = turn.notice.as_ref().filter(|_| player.mode == Mode::Serving) {
        player.tell_once(&kind.to_string(), || notice.clone());
    }
    let remembers = strategy.plans().any(|plan| plan.remember_days.is_some());
    record.memory =
        request.memory.clone().or_else(|| remembers.then(|| player.memory.recall(turn))).unwrap_or_default();
    (record.game, record.seat, record.day) = (turn.game.clone(), turn.me.clone(), turn.day);
    (record.role, record.summary) = (situation.role().map(|role| role.name.to_owned()), turn.summary.clone());
    if strategy.plans().any(|plan| plan.learn.is_some()) {
        situation.notes = player.memory.notes(&strategy.name);
    }
    Situation { memory: record.memory.clone(), ..situation }
}

/// A template's text as an answer, if it is one.
pub fn legal(situation: &Situation, text: &str) -> Option<String> {
    match situation.plan().answer {
        Answer::Target => {
            read_target(&Completion { text: text.to_owned(), is_cut: false }, &situation.turn).cloned()
        }
        _ => Some(fit(text, situation.max_chars())).filter(|text| !text.is_empty()),
    }
}

impl Answering {
    async fn decide(&mut self, until: Instant) -> (Source, String) {
        let situation = self.situation.clone();
        let plan = situation.plan();
        if plan.answer == Answer::Target && situation.turn.targets.is_empty() {
            let message = tr!(
                "there is nobody to choose: the call names no target",
                "選べる相手がいません。呼び出しに候補が入っていません"
            );
            return (Source::Error, message);
        }
        let template = |template| situation.context(&situation.answer_step(""), 0).render(template);
        let failure = match &plan.reply {
            None if plan.answer == Answer::None => return (Source::None, String::new()),
            Some(reply) => match template(reply) {
                Ok(_) if plan.answer == Answer::None => return (Source::None, String::new()),
                Ok(text) => match legal(&situation, &text) {
                    Some(answer) => return (Source::Reply, answer),
                    None => tr!(
                        "`reply` gave no legal answer: \"{}\"",
                        "reply の結果「{}」は答えとして使えません",
                        excerpt(&text, 40)
                    ),
                },
                Err(error) if plan.fallbacks.is_empty() && plan.answer != Answer::Target => {
                    return (Source::Error, error.detail);
                }
                Err(error) => error.message,
            },
            None => match AssertUnwindSafe(self.consult(until)).catch_unwind().await {
                Ok(Ok(answer)) => return (Source::Model, answer),
                Ok(Err(cause)) => cause,
                Err(_) => internal_error(),
            },
        };
        self.record.cause = Some(failure.clone());
        let fallback =
            plan.fallbacks.iter().find_map(|fallback| legal(&situation, &template(fallback).ok()?));
        let last_resort = situation.turn.targets.first().filter(|_| plan.answer == Answer::Target).cloned();
        match fallback.or(last_resort) {
            Some(answer) if plan.answer == Answer::Target => (Source::Fallback, answer),
            Some(answer) => (Source::Fallback, without_forbidden_words(&situation, answer)),
            None if plan.answer == Answer::None => (Source::None, String::new()),
            None => (Source::Error, failure),
        }
    }

    /// The model's own answer, or why there is none.
    async fn consult(&mut self, until: Instant) -> Result<String, String> {
        let (player, situation) = (self.player.clone(), self.situation.clone());
        let _slot = player.slots.try_acquire().map_err(|_| {
            tr!(
                "over the limit of {MAX_CALLS_IN_FLIGHT} calls at once",
                "同時に扱える呼び出しの上限（{MAX_CALLS_IN_FLIGHT}）を超えました"
            )
        })?;
        let (plan, now) = (situation.plan(), Instant::now());
        let thinking_ends = now + until.saturating_duration_since(now).mul_f64(THINKING_SHARE);
        for prompt in &plan.think {
            let step = Step {
                prompt: Some(prompt.clone()),
                stage: Stage::Think,
                analysis: self.record.analysis.clone(),
                objection: None,
            };
            match ask(self, Question { step, until: thinking_ends, read: &read_private }).await {
                Ok(analysis) => {
                    self.record.analysis =
                        format!("{}\n\n{analysis}", self.record.analysis).trim_start().to_owned()
                }
                Err(cause) => self.record.cause = Some(format!("think: {cause}")),
            }
        }
        let analysis = self.record.analysis.clone();
        if let Some(days) =
            plan.remember_days.filter(|_| !analysis.is_empty() && situation.request.memory.is_none())
        {
            player.memory.remember(&situation.turn, &analysis, days);
        }
        let read = |reply: &Completion, asked_for_tags| match plan.answer {
            Answer::Target => read_target(reply, &situation.turn).cloned().ok_or(Unusable::NoAnswer),
            _ => vet(&situation, reply, asked_for_tags, &analysis),
        };
        ask(self, Question { step: situation.answer_step(&analysis), until, read: &read }).await
    }

    fn finish(mut self) -> Arc<Record> {
        let (player, situation) = (self.player.clone(), self.situation.clone());
        if situation.turn.is_last {
            player.memory.forget(&situation.turn);
        }
        if situation.plan().learn.is_none() || situation.request.memory.is_some() {
            return self.publish();
        }
        // The answer goes now. The record follows once it holds the learning too.
        let answered = Arc::new(self.record.clone());
        player.tasks.spawn(async move {
            self.record.cause =
                self.learn().await.err().map(|cause| format!("learn: {cause}")).or(self.record.cause);
            self.publish();
        });
        answered
    }

    async fn learn(&mut self) -> Result<(), String> {
        let (player, strategy) = (self.player.clone(), self.setup.strategy.clone());
        let until = Instant::now() + strategy.deadline;
        let _alone = player.learning.lock().await;
        let fresh = Situation::read(&**player.live.game(), strategy.clone(), self.situation.request.clone())?;
        self.situation = Arc::new(Situation {
            notes: player.memory.notes(&strategy.name),
            memory: self.record.memory.clone(),
            ..fresh
        });
        let step =
            Step { prompt: self.situation.plan().learn.clone(), stage: Stage::Learn, ..Step::default() };
        let notes = ask(self, Question { step, until, read: &read_private }).await?;
        player.memory.set_notes(&strategy.name, &notes);
        Ok(())
    }

    fn publish(mut self) -> Arc<Record> {
        self.record.usage = self.record.attempts.iter().map(|attempt| attempt.usage).sum();
        self.player.publish(self.record, &self.setup)
    }
}

fn read_private(reply: &Completion, _asked_for_tags: bool) -> Result<String, Unusable> {
    let outside = divide(&reply.text).outside;
    // A model that writes only inside its tags has still given an analysis.
    let text = fit(if outside.trim().is_empty() { &reply.text } else { &outside }, MAX_ANALYSIS_CHARS);
    if text.is_empty() { Err(Unusable::NoAnswer) } else { Ok(disarmed(&text).unwrap_or(text)) }
}
