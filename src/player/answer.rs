//! The steps of one call: read it, think, ask, fall back, record.

use std::panic::AssertUnwindSafe;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures::FutureExt;
use futures::future::maybe_done;
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;

use super::answering::Answering;
use super::ask::{Question, ask};
use super::context::{Situation, Step, internal_error};
use super::fallback::{auto_answer, fallback, last_resort, legal};
use super::isolation::aside;
use super::reading::{disarmed, divide, read_target};
use super::vetting::{Unusable, vet};
use super::{CallRecord, Mode, Player, Request, Source, Stage};
use crate::game::Declaration;
use crate::model::{Completion, is_gateway_error};
use crate::prose::fit;
use crate::strategy::{AnswerKind, Setup};
use crate::text::excerpt;

/// The share of the deadline that `think` may use, for all of its steps.
const THINKING_SHARE: f64 = 0.5;
/// Kept back from the deadline for the fallback and for sending the answer: a tenth of it, up to this.
const MARGIN: Duration = Duration::from_millis(500);
/// Also kept back for each other call in flight, since they may all have to be finished in the same moment.
const MARGIN_A_CALL: Duration = Duration::from_millis(3);
/// A model that has not answered in this share of its time may never, so the fallback is then made ready.
const HEAD_START: f64 = 0.2;
/// How long a call may wait for the last game to be learnt from: a twentieth of the deadline, up to this.
const LEARNING_WAIT: Duration = Duration::from_millis(250);
const MAX_ANALYSIS_CHARS: usize = 8000;

pub async fn answer(
    player: &Arc<Player>,
    setup: Setup,
    mut request: Request,
    started: Instant,
) -> Arc<CallRecord> {
    let deadline = setup.strategy.deadline.min(request.deadline.unwrap_or(Duration::MAX));
    let margin = (MARGIN.min(deadline / 10) + MARGIN_A_CALL * player.in_flight.count()).min(deadline / 4);
    let until = started + deadline - margin;
    let mut record = CallRecord {
        version: CallRecord::VERSION,
        id: format!("{:010x}", rand::random::<u64>() >> 24),
        time: chrono::Local::now(),
        tool: excerpt(&request.tool, 200),
        strategy: setup.strategy.name.clone(),
        strategy_version: setup.strategy.version.clone(),
        ..CallRecord::default()
    };
    // Practice games run side by side, and would depend on which of them ended first.
    if player.mode == Mode::Serving {
        request.is_served = true;
        let patience = LEARNING_WAIT.min(deadline / 20);
        request.experience = player.experiences.of(&player.entries.key(&setup.strategy), patience).await;
        let declarations = player.declarations.clone();
        request.declared = Arc::new(move |seat| seat.map(|seat| declarations.of(seat)).unwrap_or_default());
    }
    let arguments = request.arguments.clone();
    let situation = match Situation::read(&**player.live.game(), setup.strategy.clone(), request) {
        Ok(situation) => Arc::new(recall(player, situation, &mut record)),
        Err(message) => {
            return player.publish(CallRecord { source: Source::Error, answer: message, ..record }, &setup);
        }
    };
    record.arguments = arguments;
    if situation.turn.censor.is_some() {
        record.allowed = situation.allowed();
    }
    let _listed = player.in_flight.list(&record);
    let mut call = Answering { player: player.clone(), setup, situation, record, waited: Duration::ZERO };
    (call.record.source, call.record.answer) = call.decide(until, until + margin / 2).await;
    let spelling = call.situation.turn.spellings.iter().find(|(target, _)| *target == call.record.answer);
    call.record.sent = spelling.map(|(_, spelling)| spelling.clone());
    call.record.seconds = started.elapsed().saturating_sub(call.waited).as_secs_f64();
    if call.situation.request.left.is_cancelled() && call.record.source != Source::None {
        let seconds = call.record.seconds;
        call.record.source = Source::Lost;
        call.record.cause = Some(tr!(
            "the caller gave up after {seconds:.1} s, and never got this answer",
            "相手が {seconds:.1} 秒で待つのをやめたため、この答えは届いていません"
        ));
    }
    let until = until + call.waited;
    call.finish(until).await
}

/// Adds what the seat remembers to the situation, and what the game read to the record.
fn recall(player: &Player, mut situation: Situation, record: &mut CallRecord) -> Situation {
    let Situation { strategy, turn, request, .. } = &situation;
    if request.is_served
        && let Some((kind, notice)) = &turn.notice
    {
        player.tell_once(&kind.to_string(), || notice.clone());
    }
    record.memory = match &request.memory {
        Some(recorded) => recorded.clone(),
        None if strategy.remembers() => player.memory.recall(turn),
        None => String::new(),
    };
    record.declared = (request.declared)(turn.seat.as_deref());
    record.game = turn.game.clone();
    record.seat = turn.me.clone();
    record.day = turn.day;
    record.role = situation.role().map(|role| role.name.to_owned());
    record.summary = turn.summary.clone();
    if strategy.plans().any(|plan| plan.learn.is_some()) {
        situation.notes = player.memory.notes(&player.entries.key(strategy));
    }
    Situation { memory: record.memory.clone(), ..situation }
}

impl Answering {
    /// The model has `until`, and the fallback up to the `last_moment`.
    async fn decide(&mut self, until: Instant, last_moment: Instant) -> (Source, String) {
        let situation = self.situation.clone();
        let plan = situation.plan();
        if plan.answer == AnswerKind::Target && situation.turn.targets.is_empty() {
            let message = tr!(
                "there is nobody to choose: the call names no target",
                "選べる相手がいません。呼び出しに候補が入っていません"
            );
            return (Source::Error, message);
        }
        if let Ok(Some(answer)) = auto_answer(&situation) {
            return (Source::Reply, answer);
        }
        // The fallback is prepared while the model is awaited. Otherwise, many calls that time out together
        // would all start on theirs at the last moment.
        let needed = CancellationToken::new();
        let mut ready = pin!(maybe_done(async {
            let head_start = until.saturating_duration_since(Instant::now()).mul_f64(HEAD_START);
            let _ = timeout(head_start, needed.cancelled()).await;
            let situation = situation.clone();
            aside(move || fallback(&situation)).await.flatten()
        }));
        let failure = match &plan.reply {
            None if plan.answer == AnswerKind::None => return (Source::None, String::new()),
            Some(reply) => match situation.context(&situation.answer_step(""), 0).render(reply) {
                Ok(_) if plan.answer == AnswerKind::None => return (Source::None, String::new()),
                Ok(text) => match legal(&situation, &text) {
                    Some(answer) => return (Source::Reply, answer),
                    None => tr!(
                        "`reply` gave no legal answer: \"{}\"",
                        "reply の結果「{}」は答えとして使えません",
                        excerpt(&text, 40)
                    ),
                },
                Err(error) if plan.fallbacks.is_empty() && plan.answer != AnswerKind::Target => {
                    return (Source::Error, error.detail);
                }
                Err(error) => error.message,
            },
            None => tokio::select! {
                biased;
                outcome = AssertUnwindSafe(self.consult(until)).catch_unwind() => match outcome {
                    Ok(Ok(answer)) => return (Source::Model, answer),
                    Ok(Err(cause)) => cause,
                    Err(_) => internal_error(),
                },
                never = ready.as_mut().then(|()| std::future::pending()) => never,
            },
        };
        self.record.cause = Some(failure.clone());
        needed.cancel();
        let last_resort = last_resort(&situation);
        if last_resort.is_some() {
            let _ = timeout_at(last_moment + self.waited, ready.as_mut()).await;
        } else {
            ready.as_mut().await;
        }
        match ready.take_output().flatten().or(last_resort) {
            Some(answer) => (Source::Fallback, answer),
            None if plan.answer == AnswerKind::None => (Source::None, String::new()),
            None => (Source::Error, failure),
        }
    }

    /// The model's own answer, or why there is none.
    async fn consult(&mut self, until: Instant) -> Result<String, String> {
        let player = self.player.clone();
        let situation = self.situation.clone();
        let _slot = (player.slots.try_acquire()).map_err(|_| {
            tr!("too many calls are waiting for a model", "モデルの答えを待つ呼び出しが多すぎます")
        })?;
        let _right_of_way = (player.mode == Mode::Serving).then(|| player.purse.live_call());
        let plan = situation.plan();
        let now = Instant::now();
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
        if let Some(days) = plan.remember_days
            && !analysis.is_empty()
            && situation.request.memory.is_none()
        {
            let memo = analysis.clone();
            self.store(thinking_ends + self.waited, move |player, situation| {
                player.memory.remember(&situation.turn, &memo, days)
            })
            .await;
        }
        let step = situation.answer_step(&analysis);
        if plan.answer == AnswerKind::Target {
            let read = |reply: &Completion, _| {
                read_target(reply, &situation.turn).cloned().ok_or(Unusable::NoAnswer)
            };
            return ask(self, Question { step, until, read: &read }).await;
        }
        if situation.request.is_private {
            return ask(self, Question { step, until, read: &read_private }).await;
        }
        let allowed = self.record.allowed.clone();
        let read =
            |reply: &Completion, asked_for_tags| vet(&situation, reply, asked_for_tags, &analysis, &allowed);
        let spoken = ask(self, Question { step, until, read: &read }).await?;
        self.record.meant = spoken.meant;
        Ok(spoken.text)
    }

    /// Keeps what the speech meant for the seat's later calls.
    async fn note_meaning(&self, until: Instant) {
        let CallRecord { answer, meant, declared, seat, .. } = &self.record;
        let Some((speaker, key)) = seat.clone().zip(self.situation.turn.seat.clone()) else { return };
        // The same words may have been said in an earlier game of the same id.
        if meant.is_none() && declared.iter().all(|earlier| earlier.text != *answer) {
            return;
        }
        let text = answer.clone();
        let declaration = meant.clone().map(|meant| Declaration { speaker, text: text.clone(), meant });
        self.store(until, move |player, _| player.declarations.note(&key, &text, declaration)).await;
    }

    async fn finish(mut self, until: Instant) -> Arc<CallRecord> {
        let player = self.player.clone();
        let situation = self.situation.clone();
        if situation.turn.is_last {
            player.memory.forget(&situation.turn);
        }
        if player.mode == Mode::Serving {
            self.note_meaning(until).await;
        }
        if let Some(lesson) = &situation.turn.lesson {
            player.teach(&situation.strategy, lesson.clone());
        }
        if situation.plan().learn.is_none() || situation.request.memory.is_some() {
            return self.publish();
        }
        // The answer goes now. The record follows once it holds the learning too.
        let answered = Arc::new(self.record.clone());
        player.tasks.spawn(async move {
            if let Err(cause) = self.learn().await {
                self.record.cause = Some(format!("learn: {cause}"));
            }
            self.publish();
        });
        answered
    }

    async fn learn(&mut self) -> Result<(), String> {
        let player = self.player.clone();
        let strategy = self.setup.strategy.clone();
        let until = Instant::now() + strategy.deadline;
        let _alone = player.learning.lock().await;
        // The caller has its answer, and its leaving is no reason to stop.
        let request = self.situation.request.clone().charged_to(&self.situation.request.tab);
        self.waited = Duration::ZERO;
        let fresh = Situation::read(&**player.live.game(), strategy.clone(), request)?;
        self.situation = Arc::new(Situation {
            notes: player.memory.notes(&player.entries.key(&strategy)),
            memory: self.record.memory.clone(),
            ..fresh
        });
        let step =
            Step { prompt: self.situation.plan().learn.clone(), stage: Stage::Learn, ..Step::default() };
        let notes = ask(self, Question { step, until, read: &read_private }).await?;
        self.store(until + self.waited, move |player, situation| {
            player.memory.set_notes(&player.entries.key(&situation.strategy), &notes)
        })
        .await;
        Ok(())
    }

    /// Writes off the thread that calls share. A slow disk is waited for only `until` then.
    async fn store(&self, until: Instant, write: impl FnOnce(&Player, &Situation) + Send + 'static) {
        let player = self.player.clone();
        let situation = self.situation.clone();
        let _ = timeout_at(until, self.player.tasks.spawn_blocking(move || write(&player, &situation))).await;
    }

    fn publish(mut self) -> Arc<CallRecord> {
        self.record.usage = self.record.attempts.iter().map(|attempt| attempt.usage).sum();
        self.record.beliefs = self.situation.turn.beliefs.as_ref().and_then(|beliefs| beliefs());
        self.player.publish(self.record, &self.setup)
    }
}

fn read_private(reply: &Completion, _asked_for_tags: bool) -> Result<String, Unusable> {
    let outside = divide(&reply.text).outside;
    // A model that writes only inside its tags has still given an analysis.
    let text = fit(if outside.trim().is_empty() { &reply.text } else { &outside }, MAX_ANALYSIS_CHARS);
    if text.is_empty() || is_gateway_error(&text) {
        Err(Unusable::NoAnswer)
    } else {
        Ok(disarmed(&text).unwrap_or(text))
    }
}
