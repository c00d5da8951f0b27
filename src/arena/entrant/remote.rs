//! A seat behind MCP: streamable HTTP, legacy SSE or a child process. It reconnects after a crash.

use std::error::Error;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use reqwest::Url;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, CallToolResult, ClientConfig, Implementation, ServerResult,
};
use rmcp::service::{ClientInitializeError, PeerRequestOptions, RunningService};
use rmcp::transport::streamable_http_client::{StreamableHttpClientTransportConfig, StreamableHttpError};
use rmcp::transport::{StreamableHttpClientTransport, TokioChildProcess, which_command};
use rmcp::{RoleClient, ServiceError, ServiceExt};
use serde_json::Value;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::Mutex;
use tokio::time::{Instant, timeout};

use super::address::{SeatAddress, split_token};
use super::legacy_sse::LegacySse;
use crate::model;
use crate::player::SOURCE_KEY;
use crate::settings::Settings;
use crate::text::excerpt;
use crate::werewolf::engine::Reply;
use crate::werewolf::tool::Tool;

/// The most games, and so the most calls to one player, at once.
pub const MAX_PARALLEL: usize = 64;
const KEPT_STDERR_BYTES: usize = 2000;
const LONGEST_CAUSE: usize = 200;

type ClientSession = RunningService<RoleClient, ClientConfig>;

pub struct Remote {
    pub address: SeatAddress,
    /// Only the proxy settings are used.
    settings: Settings,
    /// Each call holds a clone, so dropping a broken session here does not end another game's call.
    session: Mutex<Option<Arc<ClientSession>>>,
    /// How long the last start took, if it worked. A restart is given that time again.
    start_time: parking_lot::Mutex<Duration>,
    /// A command may handle calls one by one. They queue here, so that the wait is not counted against their limit.
    one_at_a_time: Mutex<()>,
    /// The end of what a command has written to stderr, to explain why it does not start.
    stderr: Arc<parking_lot::Mutex<Vec<u8>>>,
}

impl Remote {
    pub fn new(address: SeatAddress, settings: Settings) -> Remote {
        Remote {
            address,
            settings,
            session: Mutex::default(),
            start_time: Default::default(),
            one_at_a_time: Mutex::default(),
            stderr: Arc::default(),
        }
    }

    /// Connects, so that a slow start is not charged to the first call. Fails with why it could not.
    pub async fn greet(&self, limit: Duration) -> Result<(), String> {
        let cause = match timeout(limit, self.session()).await {
            Ok(Ok(_)) => return Ok(()),
            Ok(Err(error)) => self.cause(&error),
            Err(_) => tr!("no answer in time", "時間内に応答がありません"),
        };
        let stderr = self.address.scrub(String::from_utf8_lossy(&self.stderr.lock()).into_owned());
        Err(format!("{cause}\n{stderr}").trim_end().to_owned())
    }

    pub async fn call(&self, tool: Tool, arguments: Value, limit: Duration) -> Reply {
        let result = self.request(tool, arguments, PeerRequestOptions::with_timeout(limit), limit).await;
        result.map_or_else(|failure| failure, |result| self.read(&result))
    }

    /// The same, with what a jinro says of who answered. Any other player says nothing.
    pub async fn call_with_source(
        &self,
        tool: Tool,
        arguments: Value,
        limit: Duration,
    ) -> (Reply, Option<Value>) {
        let mut options = PeerRequestOptions::with_timeout(limit);
        options.meta.get_or_insert_default().insert(SOURCE_KEY.to_owned(), true.into());
        match self.request(tool, arguments, options, limit).await {
            Ok(result) => (self.read(&result), result.meta.and_then(|meta| meta.get(SOURCE_KEY).cloned())),
            Err(failure) => (failure, None),
        }
    }

    /// With a time-out in `options`, rmcp also tells the player to stop working on the call.
    async fn request(
        &self,
        tool: Tool,
        arguments: Value,
        options: PeerRequestOptions,
        limit: Duration,
    ) -> Result<CallToolResult, Reply> {
        let _alone = match self.address {
            SeatAddress::Command(_) => Some(self.one_at_a_time.lock().await),
            SeatAddress::Url(_) => None,
        };
        let patience = limit + 2 * *self.start_time.lock();
        let session = match timeout(patience, self.session()).await {
            Ok(Ok(session)) => session,
            Ok(Err(error)) => return Err(Reply::Error(self.cause(&error))),
            Err(_) => return Err(Reply::Late),
        };
        let Value::Object(arguments) = arguments else { unreachable!("a call is an object") };
        let request = CallToolRequest::new(CallToolRequestParams::new(tool.name()).with_arguments(arguments));
        let response = async {
            session.peer().send_cancellable_request(request.into(), options).await?.await_response().await
        };
        let response = timeout(limit + Duration::from_millis(100), response).await;
        if !matches!(response, Ok(Ok(_) | Err(ServiceError::McpError(_)))) {
            // A server that has lost the session, or a command that is stuck, would fail every later call too.
            self.session.lock().await.take_if(|current| Arc::ptr_eq(current, &session));
        }
        Err(match response {
            Ok(Ok(ServerResult::CallToolResult(result))) => return Ok(result),
            Ok(Ok(_)) if tool == Tool::Result => Reply::Text(String::new()),
            Ok(Ok(_)) => Reply::Error(tr!(
                "the answer is not a tool's result",
                "応答がツールの結果の形式ではありません"
            )),
            Ok(Err(ServiceError::Timeout { .. })) | Err(_) => Reply::Late,
            Ok(Err(error)) => Reply::Error(self.cause(&error.into())),
        })
    }

    /// Ends the session, and a command's process with it.
    pub async fn close(&self) {
        if let Some(session) = self.session.lock().await.take().and_then(Arc::into_inner) {
            let _ = timeout(Duration::from_secs(5), session.cancel()).await;
        }
    }

    fn read(&self, result: &CallToolResult) -> Reply {
        let text: String =
            result.content.iter().filter_map(|block| Some(block.as_text()?.text.as_str())).collect();
        match result.is_error {
            Some(true) => Reply::Error(excerpt(&self.address.scrub(text), LONGEST_CAUSE)),
            _ => Reply::Text(text),
        }
    }

    fn cause(&self, error: &anyhow::Error) -> String {
        excerpt(&self.address.scrub(innermost(error.as_ref()).to_string()), LONGEST_CAUSE)
    }

    async fn session(&self) -> Result<Arc<ClientSession>> {
        let mut slot = self.session.lock().await;
        if let Some(open) = slot.as_ref().filter(|session| !session.is_transport_closed()) {
            return Ok(open.clone());
        }
        let started = Instant::now();
        *self.start_time.lock() = Duration::ZERO;
        let session = self.connect().await?;
        *self.start_time.lock() = started.elapsed();
        Ok(slot.insert(Arc::new(session)).clone())
    }

    async fn connect(&self) -> Result<ClientSession> {
        match &self.address {
            SeatAddress::Command(words) => self.start(words).await,
            SeatAddress::Url(url) if url.path().trim_end_matches('/').ends_with("/sse") => {
                match self.legacy(url).await {
                    Err(error) => self.streamable(url).await.map_err(|_| error),
                    session => session,
                }
            }
            SeatAddress::Url(url) => match self.streamable(url).await {
                Err(error) => self.legacy(url).await.map_err(|_| error),
                session => session,
            },
        }
    }

    async fn streamable(&self, url: &Url) -> Result<ClientSession> {
        let (bare, token) = split_token(url);
        let mut config = StreamableHttpClientTransportConfig::with_uri(bare.as_str());
        config.auth_header = token;
        // The run decides how many calls are open at once. A queue here would count as the seat's time.
        config.max_concurrent_requests = MAX_PARALLEL;
        Ok(client().serve(StreamableHttpClientTransport::with_client(self.http(url)?, config)).await?)
    }

    async fn legacy(&self, url: &Url) -> Result<ClientSession> {
        let (bare, token) = split_token(url);
        Ok(client().serve(LegacySse::open(self.http(url)?, &bare, token).await?).await?)
    }

    fn http(&self, url: &Url) -> Result<reqwest::Client> {
        model::Transport::default()
            .http(url, &self.settings)
            .map_err(|failure| anyhow!("{:?} {}", failure.fault, failure.detail))
    }

    async fn start(&self, words: &[String]) -> Result<ClientSession> {
        let mut command = which_command(&words[0])?;
        command.args(&words[1..]);
        let (transport, stderr) = TokioChildProcess::builder(command).stderr(Stdio::piped()).spawn()?;
        let reader = stderr.map(|stderr| tokio::spawn(keep_tail(stderr, Arc::clone(&self.stderr))));
        let session = client().serve(transport).await;
        if let (Err(_), Some(reader)) = (&session, reader) {
            let _ = timeout(Duration::from_millis(200), reader).await;
        }
        Ok(session?)
    }
}

/// The root cause. rmcp's wrappers name Rust types, and two of them do not offer their source.
fn innermost<'e>(error: &'e (dyn Error + 'static)) -> &'e (dyn Error + 'static) {
    if let Some(ClientInitializeError::TransportError { error, .. }) = error.downcast_ref() {
        return innermost(error);
    }
    if let Some(StreamableHttpError::<reqwest::Error>::Client(error)) = error.downcast_ref() {
        return innermost(error);
    }
    error.source().map_or(error, innermost)
}

fn client() -> ClientConfig {
    let mut config = ClientConfig::default();
    config.client_info = Implementation::new("jinro-arena", env!("CARGO_PKG_VERSION"));
    config
}

async fn keep_tail(mut stderr: ChildStderr, tail: Arc<parking_lot::Mutex<Vec<u8>>>) {
    let mut chunk = [0; 4096];
    while let Ok(length @ 1..) = stderr.read(&mut chunk).await {
        let mut tail = tail.lock();
        tail.extend_from_slice(&chunk[..length]);
        let excess = tail.len().saturating_sub(KEPT_STDERR_BYTES);
        tail.drain(..excess);
    }
}
