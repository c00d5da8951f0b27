//! Sends one request in the form that its model takes, and reads the reply and its bill.

use std::collections::{HashMap, HashSet};

use parking_lot::{MappedMutexGuard, Mutex, MutexGuard};
use reqwest::{Method, Url};
use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::SYSTEM_ROLE;
use super::quirks::{Quirks, ReplyCap, cap_in};
use super::transport::{RawReply, Transport};
use super::{Bill, Completion, Endpoint, Failure, FailureKind, Message, Usage, breakpoints};
use crate::settings::Settings;
use crate::text::repair_json;

/// What came back from one request.
pub struct Exchange {
    /// The reply as it came, less any key.
    pub raw: String,
    pub bill: Bill,
    pub outcome: Result<Completion, Failure>,
}

#[derive(Default)]
pub struct Client {
    transport: Transport,
    /// By URL and model.
    quirks: Mutex<HashMap<String, Quirks>>,
    /// The URLs that no longer have the default model.
    moved_on: Mutex<HashSet<Url>>,
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    messages: Messages<'a>,
    /// Always false: some gateways stream unless told not to.
    stream: bool,
    #[serde(flatten)]
    options: Map<String, Value>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Messages<'a> {
    Plain(&'a [Message]),
    /// For a model that has no system role.
    Merged([Message; 1]),
    WithBreakpoints(Vec<Value>),
}

impl Client {
    /// `endpoint`, or its successor where the default model has been found gone.
    pub fn current(&self, endpoint: Endpoint) -> Endpoint {
        if endpoint.has_successor && self.moved_on.lock().contains(&endpoint.url) {
            endpoint.successor()
        } else {
            endpoint
        }
    }

    pub fn cap(&self, endpoint: &Endpoint) -> ReplyCap {
        self.quirks(endpoint).cap(&endpoint.options)
    }

    /// `ceiling` is the most tokens that the purse lets the reply take. Never ends by itself while a reply trickles in: the
    /// caller owns the deadline.
    pub async fn chat(
        &self,
        endpoint: &Endpoint,
        messages: &[Message],
        ceiling: Option<u64>,
        settings: &Settings,
    ) -> Exchange {
        let sent = self.body(endpoint, messages, ceiling);
        let bytes = serde_json::to_vec(&sent).unwrap_or_default();
        let RawReply { status, headers, body } =
            match self.transport.send(Method::POST, endpoint, bytes, settings).await {
                Ok(reply) => reply,
                Err(failure) => {
                    let was_sent = matches!(failure.fault, FailureKind::Busy | FailureKind::Garbled);
                    let bill = if was_sent { Bill::Abandoned } else { Bill::Free };
                    return Exchange { raw: String::new(), bill, outcome: Err(failure) };
                }
            };
        let raw = settings.scrub_reply(repair_json(&body).trim().to_owned());
        let json: Value = serde_json::from_str(&raw).unwrap_or_default();
        let has_breakpoints = matches!(sent.messages, Messages::WithBreakpoints(_));
        let names =
            sent.options.keys().map(String::as_str).chain(has_breakpoints.then_some(breakpoints::FIELD));
        let error = Failure::in_reply(status, &headers, &raw, &json, &names.collect::<Vec<_>>());
        let bill = Bill::read(&json, error.is_some());
        let outcome = match error {
            Some(failure) => Err(failure),
            None if json.is_null() => Err(Failure::new(FailureKind::Garbled, &raw)),
            None => Completion::read(&json),
        };
        Exchange { outcome: self.learn(outcome, endpoint, &sent, bill), raw, bill }
    }

    fn body<'a>(&self, endpoint: &'a Endpoint, messages: &'a [Message], ceiling: Option<u64>) -> Body<'a> {
        let quirks = self.quirks(endpoint);
        let wants_breakpoints = quirks.has_written_cache || breakpoints::are_needed_by(&endpoint.model);
        let messages = if quirks.refuses(SYSTEM_ROLE) {
            let contents: Vec<&str> = messages.iter().map(|message| message.content.as_str()).collect();
            Messages::Merged([Message::new("user", contents.join("\n\n"))])
        } else if wants_breakpoints && !quirks.refuses(breakpoints::FIELD) {
            Messages::WithBreakpoints(messages.iter().map(breakpoints::marked).collect())
        } else {
            Messages::Plain(messages)
        };
        let options = quirks.acceptable(&endpoint.options, ceiling);
        Body { model: &endpoint.model, messages, stream: false, options }
    }

    /// Learns what the next request must do differently, and tells the outcome as that.
    fn learn(
        &self,
        outcome: Result<Completion, Failure>,
        endpoint: &Endpoint,
        sent: &Body,
        bill: Bill,
    ) -> Result<Completion, Failure> {
        let mut quirks = self.quirks(endpoint);
        let has_breakpoints = matches!(sent.messages, Messages::WithBreakpoints(_));
        let usage = if let Bill::Reported(usage) = bill { usage } else { Usage::default() };
        quirks.has_written_cache |= usage.cache_write_tokens > 0;
        let is_cap_the_purses =
            cap_in(&sent.options).is_some_and(|cap| Some(cap) != quirks.cap(&endpoint.options).sent);
        let failure = match outcome {
            Ok(reply) if reply.is_cut && (is_cap_the_purses || reply.is_only_thought()) => {
                Failure::new(FailureKind::CapTooLow, "")
            }
            Ok(reply) => {
                quirks.has_taken_breakpoints |= has_breakpoints;
                return Ok(reply);
            }
            Err(failure)
                if has_breakpoints && !quirks.has_taken_breakpoints && failure.may_be_about_parts() =>
            {
                Failure { fault: FailureKind::Parameter(breakpoints::FIELD.to_owned()), ..failure }
            }
            Err(failure) => failure,
        };
        if failure.fault == FailureKind::Model && endpoint.has_successor {
            self.moved_on.lock().insert(endpoint.url.clone());
        }
        Err(quirks.learn_from(failure, &sent.options, usage.completion_tokens))
    }

    fn quirks(&self, endpoint: &Endpoint) -> MappedMutexGuard<'_, Quirks> {
        let key = format!("{} {}", endpoint.url, endpoint.model);
        MutexGuard::map(self.quirks.lock(), |all| all.entry(key).or_default())
    }

    /// The names of the models that the endpoint lists. Empty if it will not say.
    pub async fn models(&self, endpoint: &Endpoint, settings: &Settings) -> Vec<String> {
        let mut url = endpoint.url.clone();
        url.set_path(&endpoint.url.path().replace("/chat/completions", "/models"));
        let listed = self
            .transport
            .send(Method::GET, &Endpoint { url, ..endpoint.clone() }, Vec::new(), settings)
            .await;
        let json: Value =
            listed.ok().and_then(|reply| serde_json::from_slice(&reply.body).ok()).unwrap_or_default();
        let entries = json["data"].as_array().or(json.as_array()).into_iter().flatten();
        entries.filter_map(|entry| Some(settings.scrub(entry["id"].as_str()?.to_owned()))).collect()
    }
}
