//! One question to the models: retried, hedged and shrunk until it has a usable reply or no time left.

use std::sync::Arc;

use futures::StreamExt;
use futures::stream::FuturesUnordered;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until};

use super::answering::{Answering, Payment};
use super::context::Step;
use super::lanes::{self, Lane};
use super::reading::SAY;
use super::record::{Attempt, CallRecord, Stage};
use super::vetting::Unusable;
use super::{Mode, Player};
use crate::model::purse::KeptReply;
use crate::model::{
    Bill, Completion, Endpoint, Exchange, Failure, FailureKind, Message, Usage, is_gateway_error,
};
use crate::settings::Settings;

/// After this share of the time in silence, a live call starts another request beside the last.
const HEDGE_SHARE: f64 = 0.35;
/// Of a reply's body, this much is recorded.
const RECORDED_BYTES: usize = 64 << 10;

pub struct Question<'a, Answer> {
    pub step: Step,
    pub until: Instant,
    /// The answer in a reply, given whether its prompt asked for the speech in tags.
    pub read: &'a (dyn Fn(&Completion, bool) -> Result<Answer, Unusable> + Sync),
}

/// A request in flight.
struct Flight {
    lane: usize,
    /// Its place in the record.
    attempt: usize,
    started: Instant,
    messages: Arc<Vec<Message>>,
    has_schema: bool,
    has_successor: bool,
    payment: Payment,
}

/// A request that is ready to be sent.
struct ReadyRequest {
    /// Its place in the record.
    attempt: usize,
    endpoint: Endpoint,
    messages: Arc<Vec<Message>>,
    ceiling: Option<u64>,
    kept: Option<String>,
}

/// The first usable reply, or the last reason that there was none.
pub async fn ask<Answer>(call: &mut Answering, question: Question<'_, Answer>) -> Result<Answer, String> {
    let player = call.player.clone();
    let settings = call.setup.settings.clone();
    let left = call.situation.request.left.clone();
    let time = (question.until + call.waited).saturating_duration_since(Instant::now());
    // In practice a second request would be paid for, and no point is at stake.
    let hedge_after = if player.mode == Mode::Serving { time.mul_f64(HEDGE_SHARE) } else { time };
    let mut asking = Asking::new(call, question)?;
    let mut replies = FuturesUnordered::new();
    let outcome = loop {
        if left.is_cancelled() {
            break None;
        }
        let now = Instant::now();
        let until = asking.until();
        let busy: Vec<usize> = asking.flights.iter().map(|flight| flight.lane).collect();
        let not_before = asking.flights.last().map_or(now, |flight| flight.started + hedge_after);
        let next = lanes::next(&asking.lanes, &busy, now, until.saturating_duration_since(now));
        let next =
            next.map(|(lane, ready)| (lane, ready.max(not_before))).filter(|&(_, start)| start < until);
        if let Some((lane, _)) = next.filter(|&(_, start)| start <= now) {
            match left.run_until_cancelled(asking.launch(lane)).await {
                None => {}
                Some(Ok(request)) => replies.push(request.send(&player, &settings)),
                Some(Err(cause)) => {
                    asking.lanes.iter_mut().for_each(Lane::close);
                    asking.cause = Some(cause);
                }
            }
            continue;
        }
        if next.is_none() && replies.is_empty() || now >= until {
            break None;
        }
        tokio::select! {
            biased;
            Some((attempt, exchange)) = replies.next() => match asking.land(attempt, exchange) {
                Some(answer) => break Some(answer),
                None => player.in_flight.note(&asking.call.record.id, asking.cause.clone()),
            },
            () = left.cancelled() => {}
            () = sleep_until(next.map_or(until, |(_, start)| start)) => {}
        }
    };
    asking.abandon(outcome.is_some());
    outcome.ok_or_else(|| {
        asking
            .cause
            .unwrap_or_else(|| Failure::new(FailureKind::Silent, "").explain(&asking.lanes[0].endpoint))
    })
}

impl ReadyRequest {
    async fn send(self, player: &Player, settings: &Settings) -> (usize, Exchange) {
        let exchange = match self.kept {
            Some(text) => Exchange {
                raw: String::new(),
                bill: Bill::Free,
                outcome: Ok(Completion { text, is_cut: false }),
            },
            None => player.client.chat(&self.endpoint, &self.messages, self.ceiling, settings).await,
        };
        (self.attempt, exchange)
    }
}

struct Asking<'a, Answer> {
    call: &'a mut Answering,
    question: Question<'a, Answer>,
    lanes: Vec<Lane>,
    flights: Vec<Flight>,
    cause: Option<String>,
}

impl<'a, Answer> Asking<'a, Answer> {
    fn new(call: &'a mut Answering, question: Question<'a, Answer>) -> Result<Self, String> {
        let endpoints: Vec<_> = call
            .situation
            .plan()
            .models
            .iter()
            .map(|spec| {
                Endpoint::resolve(spec, &call.setup.settings).map(|it| call.player.client.current(it))
            })
            .collect();
        let lanes: Vec<_> =
            endpoints.iter().flatten().map(|endpoint| Lane::new(endpoint.clone(), Instant::now())).collect();
        match endpoints.into_iter().find_map(Result::err) {
            Some(cause) if lanes.is_empty() => return Err(cause),
            Some(cause) => call.player.tell_once(&cause, || cause.clone()),
            None => {}
        }
        Ok(Asking { call, question, lanes, flights: Vec::new(), cause: None })
    }

    fn until(&self) -> Instant {
        self.question.until + self.call.waited
    }

    /// Readies a request on the lane at `index`. Fails when no request can be made on any lane.
    async fn launch(&mut self, index: usize) -> Result<ReadyRequest, String> {
        let situation = self.call.situation.clone();
        let lane = &mut self.lanes[index];
        let step = &self.question.step;
        let messages = Arc::new(
            situation.messages(step, &mut lane.shrink, lane.is_retry).map_err(|error| error.message)?,
        );
        let mut endpoint = Endpoint { options: lane.options.clone(), ..lane.endpoint.clone() };
        let has_schema = lane.is_retry && lane.takes_schema && situation.wants_target(step);
        if has_schema {
            endpoint.options.insert("response_format".to_owned(), one_of(&situation.turn.targets));
        }
        let payment = self.call.pay(&endpoint, &messages, step.stage).await?;
        let (ceiling, kept) = match &payment {
            Payment::Due(ticket) => (ticket.ceiling(), None),
            Payment::Made(reply) => (None, Some(reply.text.clone())),
        };
        let record = &mut self.call.record;
        if step.stage == Stage::Answer && record.messages.is_empty() {
            record.messages = messages.clone();
        }
        let attempt = record.attempts.len();
        let own_messages = (messages != record.messages).then(|| messages.clone());
        record.attempts.push(Attempt {
            stage: step.stage,
            model: endpoint.model.clone(),
            is_backup: index > 0,
            messages: own_messages,
            ..Attempt::default()
        });
        self.flights.push(Flight {
            lane: index,
            attempt,
            started: Instant::now(),
            messages: messages.clone(),
            has_schema,
            has_successor: endpoint.has_successor,
            payment,
        });
        Ok(ReadyRequest { attempt, endpoint, messages, ceiling, kept })
    }

    /// Takes in a reply, and gives its answer if it has one.
    fn land(&mut self, attempt: usize, Exchange { mut raw, bill, outcome }: Exchange) -> Option<Answer> {
        let until = self.until();
        let mut flight =
            self.flights.remove(self.flights.iter().position(|flight| flight.attempt == attempt)?);
        let lane = &mut self.lanes[flight.lane];
        let player = &self.call.player;
        let now = Instant::now();
        let usage = flight.payment.settle(bill);
        match (&outcome, player.mode) {
            (Ok(Completion { text, is_cut: false }), Mode::Practice) if !is_gateway_error(text) => {
                let reply = KeptReply { text: text.clone(), usage };
                self.call.situation.request.tab.note(
                    &player.purse,
                    &lane.endpoint.key,
                    &flight.messages,
                    reply,
                );
            }
            (Err(failure), Mode::Serving) if failure.is_rate_limit() => player.purse.live_was_limited(),
            _ => {}
        }
        let asked_for_tags = flight.messages.iter().any(|message| message.content.contains(SAY));
        let (answer, failure) = match &outcome {
            Ok(reply) => match (self.question.read)(reply, asked_for_tags) {
                Ok(answer) => (Some(answer), None),
                Err(unusable) => {
                    lane.gave_unusable_reply(reply.is_cut);
                    let cause =
                        note_unusable(unusable, &mut self.question.step, &mut self.call.record, attempt);
                    (None, Some(cause))
                }
            },
            Err(failure) if failure.fault == FailureKind::Model && flight.has_successor => {
                let notice = lane.endpoint.succession();
                player.tell_once("successor", || notice.clone());
                lane.endpoint = player.client.current(lane.endpoint.clone());
                (None, Some(notice))
            }
            Err(failure) => {
                lane.failed(failure, flight.has_schema, now, until.saturating_duration_since(now));
                let explained = failure.explain(&lane.endpoint);
                if failure.is_lasting() && !flight.has_schema
                    || failure.is_mended_by_client()
                    || failure.fault == FailureKind::TokenRate
                {
                    let Endpoint { prefix, model, .. } = &lane.endpoint;
                    player.tell_once(&format!("{prefix} {model} {:?}", failure.fault), || {
                        format!("{model}: {explained}")
                    });
                }
                (None, Some(explained))
            }
        };
        let is_rate_limited = outcome.as_ref().is_err_and(Failure::is_rate_limit);
        let reply = outcome.ok().map(|reply| reply.text);
        raw.truncate(raw.floor_char_boundary(RECORDED_BYTES));
        self.cause = failure.clone().or(self.cause.take());
        let entry = self.record(&flight, usage, failure);
        entry.raw = raw;
        entry.is_rate_limited = is_rate_limited;
        entry.reply = reply
            .map(|reply| reply[..reply.floor_char_boundary(RECORDED_BYTES)].to_owned())
            .unwrap_or_default();
        answer
    }

    /// Records the requests that are still out. They count as billed.
    fn abandon(&mut self, is_answered: bool) {
        for mut flight in std::mem::take(&mut self.flights) {
            let silent = Failure::new(FailureKind::Silent, "").explain(&self.lanes[flight.lane].endpoint);
            let why = if is_answered {
                tr!("another request answered first", "別のリクエストが先に答えました")
            } else if self.call.situation.request.left.is_cancelled() {
                tr!("stopped, as the caller had left", "相手が待つのをやめたため、中止しました")
            } else {
                silent
            };
            self.cause = Some(why.clone());
            let usage = flight.payment.settle(Bill::Abandoned);
            self.record(&flight, usage, Some(why));
        }
    }

    fn record(&mut self, flight: &Flight, usage: Usage, failure: Option<String>) -> &mut Attempt {
        let attempt = &mut self.call.record.attempts[flight.attempt];
        attempt.seconds = flight.started.elapsed().as_secs_f64();
        attempt.usage = usage;
        attempt.failure = failure;
        attempt
    }
}

/// Tells the next request and the record what was wrong with a reply, and words it for the user.
fn note_unusable(unusable: Unusable, step: &mut Step, record: &mut CallRecord, attempt: usize) -> String {
    let Unusable::Stopped(objection) = unusable else {
        return tr!("the model's reply held no usable answer", "モデルの返事から答えを読み取れませんでした");
    };
    let cause = tr!("stopped a speech: {}", "発言を止めました: {}", objection.reason);
    record.attempts[attempt].stopped = Some(objection.kind.to_owned());
    record.cause = Some(cause.clone());
    step.objection = Some(objection);
    cause
}

fn one_of(targets: &[String]) -> Value {
    let schema = json!({
        "type": "object",
        "properties": {"target": {"type": "string", "enum": targets}},
        "required": ["target"],
        "additionalProperties": false,
    });
    json!({"type": "json_schema", "json_schema": {"name": "target", "strict": true, "schema": schema}})
}
