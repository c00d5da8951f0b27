//! Who may come in over HTTP: the Host, the Origin and the game master's token.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Query, RawPathParams, Request, State};
use axum::http::header::{AUTHORIZATION, HOST, ORIGIN, USER_AGENT};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use parking_lot::Mutex;
use subtle::ConstantTimeEq;

use crate::console;
use crate::model::is_loopback;
use crate::strategy::Live;
use crate::text::excerpt;

const MAX_REPORTS: usize = 64;

pub struct Door {
    is_loopback: bool,
    allowed_hosts: Vec<String>,
    /// The host of its `JINRO_PUBLIC_URL` is allowed too.
    live: Arc<Live>,
    reported: Mutex<HashSet<String>>,
}

fn host_name(authority: &str) -> String {
    authority
        .parse::<Authority>()
        .map_or_else(|_| excerpt(authority, 80), |parsed| parsed.host().to_ascii_lowercase())
}

fn host_of_url(url: &str) -> String {
    let rest = url.split_once("//").map_or(url, |(_, rest)| rest);
    host_name(rest.split('/').next().unwrap_or(rest))
}

impl Door {
    pub fn new(is_loopback: bool, allowed_hosts: &[String], live: Arc<Live>) -> Arc<Door> {
        let allowed_hosts = allowed_hosts.iter().map(|host| host_of_url(host)).collect();
        Arc::new(Door { is_loopback, allowed_hosts, live, reported: Mutex::default() })
    }

    /// Keeps out web pages from elsewhere, which a browser on this machine would otherwise let in.
    pub async fn guard(State(door): State<Arc<Door>>, request: Request, next: Next) -> Response {
        match door.objection(request.headers()) {
            Some(message) => door.refuse(StatusCode::FORBIDDEN, message),
            None => next.run(request).await,
        }
    }

    fn objection(&self, headers: &HeaderMap) -> Option<String> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or("?"));
        let authority = header(HOST).unwrap_or("localhost");
        let origin = header(ORIGIN);
        let public = self.live.setup().settings.get("JINRO_PUBLIC_URL").map(host_of_url);
        let is_known = |host: &str| {
            is_loopback(host) || self.allowed_hosts.iter().chain(&public).any(|allowed| allowed == host)
        };
        let host = host_name(authority);
        if self.is_loopback && !is_known(&host) {
            return Some(tr!(
                "Refused a request for the host {host}. If that is the game master, start with --allow-host {host}",
                "ホスト名 {host} 宛てのリクエストを断りました。ゲームマスターからなら、--allow-host {host} を付けて起動してください"
            ));
        }
        let is_ours = |origin: &str| {
            origin.split_once("://").is_some_and(|(_, origin)| {
                origin.eq_ignore_ascii_case(authority) || is_known(&host_name(origin))
            })
        };
        let origin = excerpt(origin.filter(|origin| !is_ours(origin))?, 80);
        Some(tr!(
            "Refused a request from the web page {origin}",
            "ウェブページ {origin} からのリクエストを断りました"
        ))
    }

    /// Says why to the caller, and once to the user.
    pub(super) fn refuse(&self, status: StatusCode, message: String) -> Response {
        let mut reported = self.reported.lock();
        if reported.len() < MAX_REPORTS && reported.insert(message.clone()) {
            console::say(&message);
        }
        (status, message).into_response()
    }
}

/// Whether the request has `token` as a Bearer header, as `?token=`, or as a segment of its route.
pub fn shows_token(request: &Request, path: &RawPathParams, token: &str) -> bool {
    let authorization =
        request.headers().get(AUTHORIZATION).and_then(|value| value.to_str().ok()?.split_once(' '));
    let bearer = authorization
        .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"))
        .map(|(_, given)| given.trim());
    let query = Query::<HashMap<String, String>>::try_from_uri(request.uri())
        .map(|query| query.0)
        .unwrap_or_default();
    let mut given =
        path.iter().map(|(_, segment)| segment).chain(query.get("token").map(String::as_str)).chain(bearer);
    given.any(|given| given.as_bytes().ct_eq(token.as_bytes()).into())
}

/// The official Java SDK sends this, and drops the path and the query of the URL that it was given.
pub fn is_java_client(headers: &HeaderMap) -> bool {
    headers.get(USER_AGENT).is_some_and(|agent| agent.as_bytes().starts_with(b"Java"))
}

/// Why a request was not let in, and what to do about it.
pub fn without_token(request: &Request, peer: IpAddr) -> String {
    let came_bare = !request.headers().contains_key(AUTHORIZATION)
        && request.uri().query().is_none()
        && request.uri().path().trim_end_matches('/').matches('/').count() == 1;
    if came_bare {
        tr!(
            "Refused a request from {peer} that had no JINRO_TOKEN. Send it as a Bearer header, or in the URL: /mcp/TOKEN. Some clients, such as Java's, drop the URL's path and query: if this is the game master, let it in by its address with JINRO_ALLOW_FROM={peer} in .env",
            "{peer} からの、JINRO_TOKEN のないリクエストを断りました。Bearer ヘッダーで送るか、URL を /mcp/トークン の形にしてください。Java などのクライアントは URL のパスとクエリを捨てます。これがゲームマスターなら、.env に JINRO_ALLOW_FROM={peer} と書くと、アドレスで通せます"
        )
    } else {
        tr!(
            "Refused a request without the right JINRO_TOKEN. Send it as a Bearer header, or in the URL: /mcp/TOKEN",
            "JINRO_TOKEN が合わないリクエストを断りました。Bearer ヘッダーで送るか、URL を /mcp/トークン の形にしてください"
        )
    }
}
