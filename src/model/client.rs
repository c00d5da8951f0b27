//! Sends one request, and remembers which parameters each model has refused.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use parking_lot::Mutex;
use reqwest::{NoProxy, Proxy, Url, redirect};
use serde::Serialize;
use serde_json::{Map, Value};

use super::failure::SYSTEM_ROLE;
use super::{Completion, Endpoint, Failure, Fault, Message, Usage};
use crate::settings::Settings;
use crate::text::repair_json;

const MAX_REPLY_BYTES: usize = 2 << 20;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
pub const TOKEN_LIMITS: [&str; 2] = ["max_tokens", "max_completion_tokens"];

/// What came back from one request.
pub struct Exchange {
    /// The reply as it came, less any key.
    pub raw: String,
    pub usage: Option<Usage>,
    pub outcome: Result<Completion, Failure>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Route {
    is_tls: bool,
    /// The proxy, and the hosts that bypass it.
    proxy: Option<(String, String)>,
}

#[derive(Default)]
pub struct Client {
    /// Built at first use: reading the system's certificates would slow start-up.
    pools: Mutex<HashMap<Route, reqwest::Client>>,
    /// By model and parameter: the value that was refused. An edited value is tried afresh.
    refused: Mutex<HashMap<(String, String), Value>>,
}

#[derive(Serialize)]
struct Body<'a> {
    model: &'a str,
    messages: &'a [Message],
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
    /// Never ends by itself while a reply trickles in: the caller owns the deadline.
    pub async fn chat(&self, endpoint: &Endpoint, messages: &[Message], settings: &Settings) -> Exchange {
        let options = self.acceptable(endpoint);
        let takes_system = !self.refused.lock().contains_key(&(model_key(endpoint), SYSTEM_ROLE.to_owned()));
        let merged = (!takes_system).then(|| [as_one_from_user(messages)]);
        let messages = merged.as_ref().map_or(messages, |merged| merged);
        // sonic-rs escapes long text several times faster than serde_json, in a buffer of six times its size.
        let mut body = sonic_rs::to_vec(&Body { model: &endpoint.model, messages, options: &options })
            .unwrap_or_default();
        body.shrink_to_fit();
        let (status, headers, raw) = match self.post(endpoint, body, settings).await {
            Ok(reply) => reply,
            Err(failure) => return Exchange { raw: String::new(), usage: None, outcome: Err(failure) },
        };
        let raw = settings.scrub_reply(repair_json(&raw).trim().to_owned());
        let json: Value = serde_json::from_str(&raw).unwrap_or_default();
        let sent: Vec<&str> = options.keys().map(String::as_str).collect();
        let outcome = match Failure::in_reply(status, &headers, &raw, &json, &sent) {
            Some(failure) => Err(failure),
            None if json.is_null() => Err(Failure::new(Fault::Garbled, &raw)),
            None => Completion::read(&json),
        };
        if let Err(Failure { fault: Fault::Parameter(name), .. }) = &outcome {
            let value = if is_fixed(name) { Value::Null } else { options[name].clone() };
            self.refused.lock().insert((model_key(endpoint), name.clone()), value);
        }
        Exchange { usage: Usage::read(&json), raw, outcome }
    }

    /// The options less what this model has refused. A token limit goes under its other name first.
    fn acceptable(&self, endpoint: &Endpoint) -> Map<String, Value> {
        let refused = self.refused.lock();
        let is_taken = |name: &str, value: &Value| {
            refused
                .get(&(model_key(endpoint), name.to_owned()))
                .is_none_or(|refused| refused != value && !is_fixed(name))
        };
        let accept = |(name, value): (&String, &Value)| {
            let twins = TOKEN_LIMITS.into_iter().filter(|_| TOKEN_LIMITS.contains(&name.as_str()));
            let name = [name.as_str()].into_iter().chain(twins).find(|name| is_taken(name, value))?;
            Some((name.to_owned(), value.clone()))
        };
        endpoint.options.iter().filter_map(accept).collect()
    }

    async fn post(
        &self,
        endpoint: &Endpoint,
        body: Vec<u8>,
        settings: &Settings,
    ) -> Result<(u16, reqwest::header::HeaderMap, Vec<u8>), Failure> {
        let route = Route::to(&endpoint.url, settings);
        let explain = |error| network_failure(error, &route, settings);
        let request = self
            .http(&endpoint.url, settings)?
            .post(endpoint.url.clone())
            .headers(endpoint.headers.clone())
            .body(body);
        let mut response = request.send().await.map_err(explain)?;
        let mut raw = Vec::new();
        while let Some(chunk) = response.chunk().await.map_err(explain)? {
            raw.extend_from_slice(&chunk);
            if raw.len() > MAX_REPLY_BYTES {
                return Err(Failure::new(
                    Fault::Garbled,
                    &tr!("over the limit of 2 MiB", "上限の 2 MiB を超えています"),
                ));
            }
        }
        Ok((response.status().as_u16(), std::mem::take(response.headers_mut()), raw))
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
            .no_proxy();
        if let Some((proxy, exceptions)) = &route.proxy {
            let proxy = Proxy::all(proxy).map_err(|_| Failure::new(Fault::Proxy, ""))?;
            builder = builder.proxy(proxy.no_proxy(NoProxy::from_string(exceptions)));
        }
        if !route.is_tls {
            // Plain HTTP must work on a machine with no certificates at all.
            builder = builder.tls_certs_only([]);
        }
        let pool = builder.build().map_err(|error| Failure {
            fault: Fault::Certificate,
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
        let proxy = (!is_loopback(host) && host != "0.0.0.0")
            .then(|| setting(if is_tls { "HTTPS_PROXY" } else { "HTTP_PROXY" }).or(setting("ALL_PROXY")));
        let proxy = proxy
            .flatten()
            .map(|proxy| (proxy.to_owned(), setting("NO_PROXY").unwrap_or_default().to_owned()));
        Route { is_tls, proxy }
    }
}

fn network_failure(error: reqwest::Error, route: &Route, settings: &Settings) -> Failure {
    let (is_connect, host) =
        (error.is_connect(), error.url().and_then(Url::host_str).unwrap_or_default().to_owned());
    // The error's own text hides its cause, and shows the URL.
    let detail = settings.scrub(format!("{:#}", anyhow::Error::new(error.without_url())));
    let is_excepted = |exceptions: &str| {
        exceptions
            .split(',')
            .map(str::trim)
            .any(|name| name == "*" || !name.is_empty() && host.ends_with(name))
    };
    let fault = match &route.proxy {
        _ if detail.to_lowercase().contains("certificate") => Fault::Certificate,
        Some((_, exceptions)) if is_connect && !is_excepted(exceptions) => Fault::Proxy,
        _ if is_connect => Fault::Unreachable,
        _ => Fault::Busy,
    };
    Failure::new(fault, &detail)
}
