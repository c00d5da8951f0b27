//! Carries a request to an endpoint: sockets, proxies and certificates.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;
use reqwest::header::HeaderMap;
use reqwest::{Method, NoProxy, Proxy, Url, redirect};
use tokio::sync::Semaphore;

use super::trust::{Distrust, TrustFile};
use super::{Endpoint, Failure, FailureKind};
use crate::descriptors::SHARES;
use crate::settings::{Settings, no_proxy_fault};
use crate::stored;

const MAX_REPLY_BYTES: usize = 2 << 20;
const IDLE_SOCKETS: usize = 24;
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);

/// One permit for each request that may be out at once. The rest wait.
static SOCKETS: LazyLock<Semaphore> = LazyLock::new(|| Semaphore::new(SHARES.outgoing));

#[derive(Default)]
pub struct Transport {
    /// Built at first use: reading the system's certificates would slow start-up.
    pools: Mutex<HashMap<Route, reqwest::Client>>,
}

pub(super) struct RawReply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Vec<u8>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Route {
    is_tls: bool,
    proxy: Option<ProxySetting>,
    trusted: Option<TrustFile>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct ProxySetting {
    url: String,
    /// The hosts that bypass it, as in `NO_PROXY`.
    exceptions: String,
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

impl Transport {
    pub(super) async fn send(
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
            no_proxy_fault(exceptions).into_iter().for_each(stored::report_once);
            builder = builder.proxy(proxy.no_proxy(NoProxy::from_string(exceptions)));
        }
        if !route.is_tls {
            // Plain HTTP must work on a machine with no certificates at all.
            builder = builder.tls_certs_only([]);
        }
        if let Some(file) = &route.trusted {
            let unreadable =
                |why: String| Failure::new(FailureKind::Certificate(Distrust::UnreadableFile), &why);
            builder = builder.tls_certs_merge(file.certificates().map_err(unreadable)?);
        }
        let pool = builder.build().map_err(|error| Failure {
            fault: FailureKind::Certificate(if route.trusted.is_some() {
                Distrust::UnreadableFile
            } else {
                Distrust::NoFile
            }),
            ..network_failure(error, &route, settings)
        })?;
        Ok(self.pools.lock().entry(route).or_insert(pool).clone())
    }
}

impl Route {
    fn to(url: &Url, settings: &Settings) -> Route {
        let is_tls = url.scheme() == "https";
        let host = url.host_str().unwrap_or_default();
        let setting = |name: &str| settings.get(name).or_else(|| settings.get(&name.to_lowercase()));
        let trusted = if is_tls { TrustFile::named_in(settings) } else { None };
        if is_loopback(host) || host == "0.0.0.0" {
            return Route { is_tls, proxy: None, trusted };
        }
        let proxy = setting(if is_tls { "HTTPS_PROXY" } else { "HTTP_PROXY" }).or(setting("ALL_PROXY"));
        let exceptions = setting("NO_PROXY").unwrap_or_default().to_owned();
        Route { is_tls, trusted, proxy: proxy.map(|url| ProxySetting { url: url.to_owned(), exceptions }) }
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
        _ if detail.to_lowercase().contains("certificate") => {
            FailureKind::Certificate(Distrust::of(&detail, route.trusted.is_some()))
        }
        Some(proxy) if is_connect && !is_excepted(&proxy.exceptions) => FailureKind::Proxy,
        _ if is_connect => FailureKind::Unreachable,
        _ => FailureKind::Busy,
    };
    Failure::new(fault, &detail)
}
