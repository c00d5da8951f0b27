//! The client's side of MCP's older HTTP transport, which rmcp no longer has: events down, POSTs up.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use futures::stream::BoxStream;
use futures::{StreamExt, TryStreamExt, future};
use reqwest::header::ACCEPT;
use reqwest::{Client, RequestBuilder, Url};
use rmcp::RoleClient;
use rmcp::service::{RxJsonRpcMessage, TxJsonRpcMessage};
use rmcp::transport::Transport;
use sse_stream::{Sse, SseStream};

const MAX_EVENT_BYTES: usize = 16 << 20;

pub struct LegacySse {
    http: Client,
    endpoint: Url,
    token: Option<String>,
    events: BoxStream<'static, Sse>,
}

impl LegacySse {
    pub async fn open(http: Client, url: &Url, token: Option<String>) -> io::Result<LegacySse> {
        let request = authorised(http.get(url.clone()), token.as_ref()).header(ACCEPT, "text/event-stream");
        let response = request.send().await.and_then(|it| it.error_for_status()).map_err(failure)?;
        let mut events = events_of(response);
        let announced = events.next().await.filter(|event| event.event.as_deref() == Some("endpoint"));
        // Calls go only to the server that the user named.
        let endpoint = announced
            .and_then(|event| url.join(event.data?.trim()).ok())
            .filter(|it| it.origin() == url.origin());
        let endpoint = endpoint.ok_or_else(|| {
            io::Error::other(tr!(
                "the server named no endpoint of its own",
                "サーバーから送信先が通知されませんでした"
            ))
        })?;
        Ok(LegacySse { http, endpoint, token, events })
    }
}

/// The stream ends at the first error, or at an event that is larger than `MAX_EVENT_BYTES`.
fn events_of(response: reqwest::Response) -> BoxStream<'static, Sse> {
    let pending = Arc::new(AtomicUsize::new(0));
    let counted = Arc::clone(&pending);
    let bytes = response.bytes_stream().try_take_while(move |chunk| {
        future::ok(counted.fetch_add(chunk.len(), Ordering::Relaxed) < MAX_EVENT_BYTES)
    });
    let events = SseStream::from_bytes_stream(bytes).inspect(move |_| pending.store(0, Ordering::Relaxed));
    events
        .scan((), |(), event| future::ready(event.ok()))
        .filter(|it| future::ready(it.data.is_some()))
        .boxed()
}

fn authorised(request: RequestBuilder, token: Option<&String>) -> RequestBuilder {
    token.into_iter().fold(request, RequestBuilder::bearer_auth)
}

fn failure(error: reqwest::Error) -> io::Error {
    io::Error::other(error.without_url())
}

impl Transport<RoleClient> for LegacySse {
    type Error = io::Error;

    fn send(
        &mut self,
        message: TxJsonRpcMessage<RoleClient>,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        let request = authorised(self.http.post(self.endpoint.clone()), self.token.as_ref()).json(&message);
        async move { request.send().await.and_then(|it| it.error_for_status()).map(drop).map_err(failure) }
    }

    async fn receive(&mut self) -> Option<RxJsonRpcMessage<RoleClient>> {
        loop {
            if let Ok(message) = serde_json::from_str(&self.events.next().await?.data?) {
                return Some(message);
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.events = futures::stream::empty().boxed();
        Ok(())
    }
}
