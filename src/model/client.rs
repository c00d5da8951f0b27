//! Sends one request, and remembers which parameters each model has refused.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use reqwest::header::HeaderMap;
use reqwest::{Method, NoProxy, Proxy, Url, redirect};
use serde::Serialize;
use serde_json::{Map, Value};
use tokio::sync::Semaphore;

use super::failure::SYSTEM_ROLE;
use super::{Completion, Endpoint, Failure, FailureKind, Message, Usage};
use crate::descriptors::SHARES;
use crate::settings::Settings;
use crate::text::repair_json;

const MAX_REPLY_BYTES: usize = 2 << 20;
const IDLE_SOCKETS: usize = 24;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// Room for hidden reasoning and a speech after it.
const AMPLE_TOKENS: u64 = 4096;
pub const TOKEN_LIMITS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

/// What came back from one request.
pub struct Exchange {
    /// The reply as it came, less any key.
    pub raw: String,
    pub usage: Option<Usage>,
    pub outcome: Result<Completion, Failure>,
}

struct RawReply {
    status: u16,
    headers: HeaderMap,
    body: Vec<u8>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Route {
    is_tls: bool,
    proxy: Option<ProxySetting>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ProxySetting {
    url: String,
    /// The hosts that bypass it, as in `NO_PROXY`.
    exceptions: String,
}

#[derive(Default)]
pub struct Client {
    /// Built at first use: reading the system's certificates would slow start-up.
    pools: Mutex<HashMap<Route, reqwest::Client>>,
    /// By model and parameter: the value that was refused. An edited value is tried afresh.
    refused: Mutex<HashMap<(String, String), Value>>,
    /// By model: the token limits that it has shown to work.
    caps: Mutex<HashMap<String, Cap>>,
    /// The URLs that no longer have the default model.
    moved_on: Mutex<HashSet<Url>>,
}

#[derive(Clone, Copy, Default)]
struct Cap {
    at_least: u64,
    at_most: Option<u64>,
}

/// One permit for each request that may be out at once. The rest wait.
static SOCKETS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(SHARES.outgoing));

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    messages: &'a [Message],
    /// Always false: some gateways stream unless told not to.
    stream: bool,
    #[serde(flatten)]
    options: &'a Map<String, Value>,
}

pub fn is_loopback(host: &str) -> bool {
    let host = host.trim_matches(['[', ']']).trim_end_matches('.').to_ascii_lowercase();
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.to_canonical().is_loopback())
}

/// Chooses ring for TLS in this process. It builds with a C compiler alone, and in far less time.
pub fn install_crypto() {
    #[expect(deprecated, reason = "ring has no post-quantum key exchange, which no endpoint requires")]
    let _ = rustls::crypto::ring::default_provider().install_default();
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

    /// Never ends by itself while a reply trickles in: the caller owns the deadline.
    pub async fn chat(&self, endpoint: &Endpoint, messages: &[Message], settings: &Settings) -> Exchange {
        let options = self.acceptable(endpoint);
        let takes_system = !self.refused.lock().contains_key(&(model_key(endpoint), SYSTEM_ROLE.to_owned()));
        let merged = (!takes_system).then(|| [as_one_from_user(messages)]);
        let messages = merged.as_ref().map_or(messages, |merged| merged);
        let body = Body { model: &endpoint.model, messages, stream: false, options: &options };
        let body = serde_json::to_vec(&body).unwrap_or_default();
        let RawReply { status, headers, body: raw } =
            match self.send(Method::POST, endpoint, body, settings).await {
                Ok(reply) => reply,
                Err(failure) => return Exchange { raw: String::new(), usage: None, outcome: Err(failure) },
            };
        let raw = settings.scrub_reply(repair_json(&raw).trim().to_owned());
        let json: Value = serde_json::from_str(&raw).unwrap_or_default();
        let sent: Vec<&str> = options.keys().map(String::as_str).collect();
        let outcome = match Failure::in_reply(status, &headers, &raw, &json, &sent) {
            Some(failure) => Err(failure),
            None if json.is_null() => Err(Failure::new(FailureKind::Garbled, &raw)),
            None => Completion::read(&json),
        };
        let outcome = outcome.map_err(|failure| self.learn_from(failure, endpoint, &options));
        Exchange { usage: Usage::read(&json), raw, outcome }
    }

    /// Remembers what the next request must do differently. A failure that nothing would mend is told as such.
    fn learn_from(&self, failure: Failure, endpoint: &Endpoint, sent: &Map<String, Value>) -> Failure {
        let sent_cap = TOKEN_LIMITS.iter().find_map(|name| sent.get(*name)?.as_u64());
        let mut caps = self.caps.lock();
        let cap = caps.entry(model_key(endpoint)).or_default();
        match (&failure.fault, sent_cap) {
            (FailureKind::Parameter(name), _) => {
                let value = if is_fixed(name) { Value::Null } else { sent[name].clone() };
                self.refused.lock().insert((model_key(endpoint), name.clone()), value);
            }
            (FailureKind::Model, _) if endpoint.has_successor => {
                self.moved_on.lock().insert(endpoint.url.clone());
            }
            (FailureKind::CapTooLow, Some(sent)) if cap.at_most.is_none_or(|most| sent < most) => {
                cap.at_least = sent.saturating_mul(4).max(AMPLE_TOKENS);
            }
            (FailureKind::CapTooLow, _) => return Failure { fault: FailureKind::Busy, ..failure },
            (&FailureKind::CapTooHigh(afforded), sent) if sent.is_none_or(|sent| sent > afforded) => {
                // Well under it, as the credit falls with each call.
                cap.at_most = Some((afforded / 2).min(2 * AMPLE_TOKENS));
            }
            (FailureKind::CapTooHigh(_), _) => return Failure { fault: FailureKind::Quota, ..failure },
            _ => {}
        }
        failure
    }

    /// The names of the models that the endpoint lists. Empty if it will not say.
    pub async fn models(&self, endpoint: &Endpoint, settings: &Settings) -> Vec<String> {
        let mut url = endpoint.url.clone();
        url.set_path(&endpoint.url.path().replace("/chat/completions", "/models"));
        let listed =
            self.send(Method::GET, &Endpoint { url, ..endpoint.clone() }, Vec::new(), settings).await;
        let json: Value =
            listed.ok().and_then(|reply| serde_json::from_slice(&reply.body).ok()).unwrap_or_default();
        let entries = json["data"].as_array().or(json.as_array()).into_iter().flatten();
        entries.filter_map(|entry| Some(settings.scrub(entry["id"].as_str()?.to_owned()))).collect()
    }

    /// The options less what this model has refused. A refused token limit is tried under its other name.
    fn acceptable(&self, endpoint: &Endpoint) -> Map<String, Value> {
        let refused = self.refused.lock();
        let is_taken = |name: &str, value: &Value| {
            refused
                .get(&(model_key(endpoint), name.to_owned()))
                .is_none_or(|refused| refused != value && !is_fixed(name))
        };
        let accept = |(name, value): (&String, &Value)| {
            let synonyms: &[&str] = if TOKEN_LIMITS.contains(&name.as_str()) { &TOKEN_LIMITS } else { &[] };
            let name = [name.as_str()]
                .into_iter()
                .chain(synonyms.iter().copied())
                .find(|name| is_taken(name, value))?;
            Some((name.to_owned(), value.clone()))
        };
        self.capped(endpoint).iter().filter_map(accept).collect()
    }

    /// The options, with a token limit that is within what this model needs and the account affords.
    fn capped(&self, endpoint: &Endpoint) -> Map<String, Value> {
        let mut options = endpoint.options.clone();
        let Cap { at_least, at_most } =
            self.caps.lock().get(&model_key(endpoint)).copied().unwrap_or_default();
        let name =
            TOKEN_LIMITS.into_iter().find(|name| options.contains_key(*name)).unwrap_or(TOKEN_LIMITS[0]);
        let wanted = options.get(name).and_then(Value::as_u64).map(|cap| cap.max(at_least));
        if let Some(cap) = wanted.into_iter().chain(at_most).min() {
            options.insert(name.to_owned(), cap.into());
        }
        options
    }

    async fn send(
        &self,
        method: Method,
        endpoint: &Endpoint,
        body: Vec<u8>,
        settings: &Settings,
    ) -> Result<RawReply, Failure> {
        let _socket = SOCKETS.acquire().await;
        let route = Route::to(&endpoint.url, settings);
        let explain = |error| network_failure(error, &route, settings);
        let request = self
            .http(&endpoint.url, settings)?
            .request(method, endpoint.url.clone())
            .headers(endpoint.headers.clone())
            .body(body);
        let mut response = request.send().await.map_err(explain)?;
        let mut raw = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(explain)? {
            raw.extend_from_slice(&chunk);
            if raw.len() > MAX_REPLY_BYTES {
                return Err(Failure::new(
                    FailureKind::Garbled,
                    &tr!("over the limit of 2 MiB", "上限の 2 MiB を超えています"),
                ));
            }
        }
        Ok(RawReply {
            status: response.status().as_u16(),
            headers: std::mem::take(response.headers_mut()),
            body: raw,
        })
    }

    /// An HTTP client for `url` that honours the proxy settings and follows no redirect, so that a
    /// key goes only to its own URL.
    pub fn http(&self, url: &Url, settings: &Settings) -> Result<reqwest::Client, Failure> {
        let route = Route::to(url, settings);
        if let Some(pool) = self.pools.lock().get(&route) {
            return Ok(pool.clone());
        }
        install_crypto();
        let mut builder = reqwest::Client::builder()
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_TIMEOUT)
            .pool_max_idle_per_host(IDLE_SOCKETS)
            .no_proxy();
        if let Some(ProxySetting { url, exceptions }) = &route.proxy {
            let proxy = Proxy::all(url).map_err(|_| Failure::new(FailureKind::Proxy, ""))?;
            builder = builder.proxy(proxy.no_proxy(NoProxy::from_string(exceptions)));
        }
        if !route.is_tls {
            // Plain HTTP must work on a machine with no certificates at all.
            builder = builder.tls_certs_only([]);
        }
        let pool = builder.build().map_err(|error| Failure {
            fault: FailureKind::Certificate,
            ..network_failure(error, &route, settings)
        })?;
        Ok(self.pools.lock().entry(route).or_insert(pool).clone())
    }
}

/// Whether refusing one value of this parameter means refusing them all.
fn is_fixed(name: &str) -> bool {
    ["response_format", SYSTEM_ROLE].contains(&name) || TOKEN_LIMITS.contains(&name)
}

fn as_one_from_user(messages: &[Message]) -> Message {
    let contents: Vec<&str> = messages.iter().map(|message| message.content.as_str()).collect();
    Message { role: "user".to_owned(), content: contents.join("\n\n") }
}

fn model_key(endpoint: &Endpoint) -> String {
    format!("{} {}", endpoint.url, endpoint.model)
}

impl Route {
    fn to(url: &Url, settings: &Settings) -> Route {
        let is_tls = url.scheme() == "https";
        let host = url.host_str().unwrap_or_default();
        let setting = |name: &str| settings.get(name).or_else(|| settings.get(&name.to_lowercase()));
        if is_loopback(host) || host == "0.0.0.0" {
            return Route { is_tls, proxy: None };
        }
        let proxy = setting(if is_tls { "HTTPS_PROXY" } else { "HTTP_PROXY" }).or(setting("ALL_PROXY"));
        let exceptions = setting("NO_PROXY").unwrap_or_default().to_owned();
        Route { is_tls, proxy: proxy.map(|url| ProxySetting { url: url.to_owned(), exceptions }) }
    }
}

fn network_failure(error: reqwest::Error, route: &Route, settings: &Settings) -> Failure {
    let is_connect = error.is_connect();
    let host = error.url().and_then(Url::host_str).unwrap_or_default().to_owned();
    // The error's own text hides its cause, and shows the URL.
    let detail = settings.scrub(format!("{:#}", anyhow::Error::new(error.without_url())));
    let is_excepted = |exceptions: &str| {
        exceptions
            .split(',')
            .map(str::trim)
            .any(|name| name == "*" || !name.is_empty() && host.ends_with(name))
    };
    let fault = match &route.proxy {
        _ if detail.to_lowercase().contains("certificate") => FailureKind::Certificate,
        Some(proxy) if is_connect && !is_excepted(&proxy.exceptions) => FailureKind::Proxy,
        _ if is_connect => FailureKind::Unreachable,
        _ => FailureKind::Busy,
    };
    Failure::new(fault, &detail)
}
