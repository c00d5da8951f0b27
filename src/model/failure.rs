//! Why a request failed, sorted by what can be done about it.

use std::sync::LazyLock;
use std::time::Duration;

use chrono::{DateTime, Utc};
use regex::Regex;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::Endpoint;
use super::trust::Distrust;
use crate::text::{excerpt, regex};

#[rustfmt::skip]
const OVERFLOW: &[&str] = &[
    "context_length_exceeded", "maximum context length", "context window", "prompt is too long", "input token count",
    "reduce the length", "context size", "context length", "request too large", "input is too long", "too many input tokens",
];
const FILTERED: &[&str] = &[
    "content_filter",
    "responsibleaipolicy",
    "content management policy",
    "content_policy",
    "flagged",
    "moderation",
    "content exists risk",
];
const BAD_KEY: &[&str] = &[
    "invalid_api_key",
    "api key not valid",
    "api_key_invalid",
    "incorrect api key",
    "invalid api key",
    "valid api key",
];
#[rustfmt::skip]
const NO_SYSTEM_ROLE: &[&str] = &[
    "does not support 'system'", "system role not supported", "system messages are not supported", "developer instruction is not enabled",
];
/// Stands for the system message among the parameters that a model has refused.
pub const SYSTEM_ROLE: &str = "role: system";
const NO_CREDIT: &[&str] =
    &["insufficient_quota", "credit balance is too low", "billing_hard_limit", "spend_limit", "spend limit"];
const TOKEN_RATE: &[&str] = &["token rate limit", "tokens per min", "(tpm)", "tpm limit"];
#[rustfmt::skip]
const NETWORK_RULES: &[&str] = &[
    "virtual network", "firewall", "public access is disabled", "private endpoint", "network acl", "ip address", "ip not authorized",
];
/// A rate limit that lasts for the day or the month, or that allows nothing at all.
static LASTING_LIMIT: LazyLock<Regex> =
    LazyLock::new(|| regex(r"per[ _-]?(?:day|month)|daily|monthly|limit: 0(?:[^.0-9]|\.[^0-9])"));
static AFFORDED: LazyLock<Regex> = LazyLock::new(|| regex("can only afford ([0-9]+)"));
/// An account that can afford fewer tokens than this is out of credit, since no answer would fit.
const FEWEST_TOKENS: u64 = 128;
const LONG_WAIT: Duration = Duration::from_secs(3600);
const NO_MODEL: &[&str] = &[
    "not found",
    "not_found",
    "notfound",
    "does not exist",
    "not exist",
    "not a valid model",
    "decommissioned",
    "unknown model",
    "invalid model",
    "no models loaded",
    "has been deprecated",
    "retired",
    "no longer available",
    "shut down",
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FailureKind {
    Key,
    Quota,
    Model,
    Url,
    Proxy,
    Certificate(Distrust),
    Firewall,
    /// Refused for a reason that a retry will not change.
    Refused,
    /// This parameter of ours was refused.
    Parameter(String),
    /// The token limit ended the reply before it began.
    CapTooLow,
    /// So it did, and cannot be raised any further.
    NoRoom,
    /// The account can pay for only this many tokens.
    CapTooHigh(u64),
    Overflow,
    Filtered,
    /// A rate limit or a server's error, which passes.
    Busy,
    /// The limit on tokens a minute.
    TokenRate,
    Unreachable,
    Garbled,
    Interrupted,
    Silent,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub fault: FailureKind,
    /// The endpoint's or the network's own words.
    pub detail: String,
    pub retry: Retry,
}

/// What the endpoint said about asking again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Retry {
    Unsaid,
    Later,
    After(Duration),
}

impl Failure {
    pub fn new(fault: FailureKind, detail: &str) -> Failure {
        Failure { fault, detail: excerpt(&crate::secrets::mask(detail), 300), retry: Retry::Unsaid }
    }

    /// The error in a reply, which some endpoints send with status 200. `sent` names our parameters.
    pub(super) fn in_reply(
        status: u16,
        headers: &HeaderMap,
        body: &str,
        json: &Value,
        sent: &[&str],
    ) -> Option<Failure> {
        let top = json.get(0).unwrap_or(json);
        let nested = [&top["error"], &top["choices"][0]["error"]]
            .into_iter()
            .find(|error| error.is_object() || error.as_str().is_some_and(|text| !text.is_empty()));
        if status < 300 && nested.is_none() && top["object"] != "error" {
            return None;
        }
        let error = nested.unwrap_or(top);
        let code = error["code"]
            .as_u64()
            .or_else(|| error["code"].as_str()?.parse().ok())
            .filter(|code| (400..600).contains(code));
        let status = if status < 300 { code.unwrap_or(500) } else { status.into() };
        let words = if json.is_null() { body.to_lowercase() } else { error.to_string().to_lowercase() };
        let says = |fragments: &[&str]| fragments.iter().any(|fragment| words.contains(fragment));
        let wait = wait_in(headers, error);
        // A message may name several, as when it suggests the other spelling: the first is the culprit.
        let named = sent
            .iter()
            .filter_map(|&name| {
                // A gateway may name a parameter as the API behind it spells it: `reasoning.effort`.
                let spellings = [name.to_owned(), name.replacen('_', ".", 1)];
                let place = |it: &String| if error["param"] == **it { Some(0) } else { position(&words, it) };
                Some((spellings.iter().filter_map(place).min()?, name))
            })
            .min();
        let afforded = AFFORDED.captures(&words).and_then(|found| found[1].parse().ok());
        // Some name a daily limit, and yet say that a moment's wait will do.
        let is_brief = headers.contains_key("retry-after") && wait.is_some_and(|wait| wait.as_secs() < 60);
        let fault = match status {
            429 if says(TOKEN_RATE) && !says(OVERFLOW) && !LASTING_LIMIT.is_match(&words) => {
                FailureKind::TokenRate
            }
            403 if says(NETWORK_RULES) => FailureKind::Firewall,
            _ if says(NO_CREDIT) => FailureKind::Quota,
            429 if LASTING_LIMIT.is_match(&words) && !is_brief || wait >= Some(LONG_WAIT) => {
                FailureKind::Quota
            }
            402 if afforded >= Some(FEWEST_TOKENS) => FailureKind::CapTooHigh(afforded?),
            400 if says(&["could not finish the message"]) => FailureKind::CapTooLow,
            404 if says(&["no endpoints found", "no allowed providers"]) => FailureKind::Model,
            402 if wait.is_none() => FailureKind::Quota,
            407 => FailureKind::Proxy,
            _ if status == 401 || says(BAD_KEY) => FailureKind::Key,
            400 | 422 if named.is_some_and(|(_, name)| words.contains(&format!("'{name}' is too large"))) => {
                FailureKind::Parameter(named?.1.to_owned())
            }
            _ if status == 413
                || says(OVERFLOW) && (status != 429 || words.contains("request too large")) =>
            {
                FailureKind::Overflow
            }
            _ if status != 429 && says(FILTERED) => FailureKind::Filtered,
            400 if says(&["api-version", "api version"]) && named.is_none() => FailureKind::Url,
            400 | 422 if named.is_some() => FailureKind::Parameter(named?.1.to_owned()),
            400 | 422 | 500 if says(NO_SYSTEM_ROLE) => FailureKind::Parameter(SYSTEM_ROLE.to_owned()),
            403 if json.is_null() && says(&["proxy"]) => FailureKind::Proxy,
            400 | 403 | 404 | 410
                if says(&["model", "deployment"]) && (says(NO_MODEL) || status != 400) && !json.is_null() =>
            {
                FailureKind::Model
            }
            403 if json.is_null() => FailureKind::Firewall,
            403 => FailureKind::Key,
            300..400 | 404 | 405 => FailureKind::Url,
            _ if says(&["unexpected endpoint"]) => FailureKind::Url,
            _ if headers.get("x-should-retry").is_some_and(|value| value == "false") => FailureKind::Refused,
            402 | 408 | 409 | 425 | 429 | 498.. => FailureKind::Busy,
            _ => FailureKind::Refused,
        };
        let message = error["message"].as_str().or(error.as_str()).unwrap_or(body);
        let retry = match (wait, status) {
            (Some(wait), _) => Retry::After(wait),
            (None, 429 | 503 | 529) => Retry::Later,
            (None, _) => Retry::Unsaid,
        };
        Some(Failure { retry, ..Failure::new(fault, &format!("HTTP {status}: {message}")) })
    }

    /// Whether asking the same model the same again cannot help.
    pub fn is_lasting(&self) -> bool {
        matches!(
            self.fault,
            FailureKind::Key
                | FailureKind::Quota
                | FailureKind::Model
                | FailureKind::Url
                | FailureKind::Certificate(_)
                | FailureKind::NoRoom
                | FailureKind::Firewall
                | FailureKind::Refused
        )
    }

    /// Whether the client has learnt from this, so that the next request may go at once.
    pub fn is_mended_by_client(&self) -> bool {
        matches!(self.fault, FailureKind::Parameter(_) | FailureKind::CapTooLow | FailureKind::CapTooHigh(_))
    }

    /// Whether the endpoint asks to be sent less.
    pub fn is_rate_limit(&self) -> bool {
        self.retry != Retry::Unsaid && !self.is_lasting()
    }

    /// Whether the cause may be that a message came as a list of parts. Few endpoints say so plainly.
    pub(super) fn may_be_about_parts(&self) -> bool {
        let is_crash = self.fault == FailureKind::Busy && self.detail.starts_with("HTTP 500");
        self.fault == FailureKind::Refused || is_crash
    }

    /// The cause and its cure, for the user.
    pub fn explain(&self, endpoint: &Endpoint) -> String {
        let prefix = &endpoint.prefix;
        let model = &endpoint.model;
        let address = endpoint.address();
        let cause = match &self.fault {
            FailureKind::Key => tr!(
                "the key was refused. Check {prefix}_API_KEY",
                "API キーが拒否されました。{prefix}_API_KEY を確かめてください"
            ),
            FailureKind::Quota => tr!(
                "the account's quota or credit is spent. Add credit, or use another endpoint",
                "利用枠か残高を使い切っています。残高を足すか、別の接続先を使ってください"
            ),
            FailureKind::Model => tr!(
                "the endpoint has no model `{model}` for this key. Check {prefix}_MODEL, or `model:` in the strategy",
                "モデル「{model}」は使えません。{prefix}_MODEL か、作戦の model: を確かめてください"
            ),
            FailureKind::Url if endpoint.url.path().contains("/openai/") => tr!(
                "no API answers at this URL: {address}. Check {prefix}_BASE_URL; Azure's ends in /openai/v1",
                "この URL には API がありません: {address}。{prefix}_BASE_URL を確かめてください。Azure では /openai/v1 で終わります"
            ),
            FailureKind::Url => tr!(
                "no API answers at this URL: {address}. Check {prefix}_BASE_URL; most end in /v1, and Azure's in /openai/v1",
                "この URL には API がありません: {address}。{prefix}_BASE_URL を確かめてください。多くは /v1 で、Azure では /openai/v1 で終わります"
            ),
            FailureKind::Proxy => tr!(
                "the proxy did not let the request through. Check HTTPS_PROXY, HTTP_PROXY and NO_PROXY",
                "プロキシを通れません。HTTPS_PROXY、HTTP_PROXY、NO_PROXY を確かめてください"
            ),
            FailureKind::Certificate(distrust) => distrust.explain(&address),
            FailureKind::Firewall => tr!(
                "a firewall or a gateway before {address} refused the request. Ask who runs it, or try another network",
                "{address} の手前のファイアウォールかゲートウェイに拒否されました。管理者に確かめるか、別のネットワークから試してください"
            ),
            FailureKind::CapTooLow => tr!(
                "`max_tokens` left no room for an answer, so it is raised",
                "max_tokens が小さすぎて答えが出ないため、上限を引き上げます"
            ),
            FailureKind::NoRoom => tr!(
                "the model's reasoning left no room for an answer, and its token limit cannot be raised further. Lower `reasoning_effort`, or use another model",
                "モデルが考えるだけでトークンの上限に達し、これ以上は上限を上げられません。reasoning_effort を下げるか、別のモデルを使ってください"
            ),
            FailureKind::TokenRate => tr!(
                "the limit on tokens a minute was reached. Have that limit raised, or send less: a lower `max_tokens`, or fewer games at once",
                "1分あたりのトークン数の上限に達しました。上限を引き上げてもらうか、max_tokens や同時に進める試合数を減らしてください"
            ),
            FailureKind::CapTooHigh(tokens) => tr!(
                "the credit left pays for only {tokens} tokens, so `max_tokens` is lowered. Add credit soon",
                "残高が {tokens} トークン分しかないため、max_tokens を下げます。早めに残高を足してください"
            ),
            FailureKind::Interrupted => {
                tr!("the endpoint broke off its reply", "接続先が返事を途中で打ち切りました")
            }
            FailureKind::Refused => {
                tr!("the endpoint refused the request", "接続先がリクエストを拒否しました")
            }
            FailureKind::Parameter(name) => {
                tr!("the endpoint does not take `{name}` as given", "接続先が「{name}」を受け付けません")
            }
            FailureKind::Overflow => {
                tr!("the prompt is too long for the model", "プロンプトがモデルの上限より長すぎます")
            }
            FailureKind::Filtered => {
                tr!("a content filter stopped the request", "コンテンツフィルターに止められました")
            }
            FailureKind::Busy => {
                tr!("the endpoint is busy or failing", "接続先が混雑しているか、障害が起きています")
            }
            FailureKind::Unreachable => tr!(
                "cannot connect to {address}. Check {prefix}_BASE_URL, and that the server is running",
                "{address} に接続できません。{prefix}_BASE_URL と、相手が動いているかを確かめてください"
            ),
            FailureKind::Garbled => {
                tr!("the endpoint's reply is not a chat completion", "接続先の返事を読み取れません")
            }
            FailureKind::Silent => {
                tr!("the model did not answer before the deadline", "モデルが持ち時間内に答えませんでした")
            }
        };
        if self.detail.is_empty() { cause } else { format!("{cause} ({})", self.detail) }
    }
}

/// Where `words` names a parameter, as a whole word.
fn position(words: &str, name: &str) -> Option<usize> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_whole =
        |&at: &usize| !words[..at].ends_with(is_part) && !words[at + name.len()..].starts_with(is_part);
    words.match_indices(name).map(|(at, _)| at).find(is_whole).map(|at| at + 1)
}

fn wait_in(headers: &HeaderMap, error: &Value) -> Option<Duration> {
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let seconds = |text: &str| text.trim_end_matches('s').parse::<f64>().ok();
    let until =
        |date| Some((DateTime::parse_from_rfc2822(date).ok()?.to_utc() - Utc::now()).as_seconds_f64());
    let wait = (header("retry-after-ms").and_then(seconds).map(|ms| ms / 1000.0))
        .or_else(|| header("retry-after").and_then(|text| seconds(text).or_else(|| until(text))))
        .or_else(|| {
            error["details"].as_array()?.iter().find_map(|detail| seconds(detail["retryDelay"].as_str()?))
        })
        .or_else(|| seconds(error["retryDelay"].as_str()?))?;
    Duration::try_from_secs_f64(wait.clamp(0.0, 86_400.0)).ok()
}
