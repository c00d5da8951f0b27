//! An OpenAI-compatible endpoint on loopback that answers as a test tells it to.

use std::sync::Arc;

use axum::body::Bytes;
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use axum::{Json, Router};
use parking_lot::Mutex;
use serde_json::{Value, json};

/// One request that the endpoint received.
#[derive(Clone)]
pub struct Seen {
    /// How many came before it.
    pub index: usize,
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: Value,
}

impl Seen {
    /// The text of all its messages.
    pub fn prompt(&self) -> String {
        prompt_in(&self.body)
    }
}

/// The text of all the messages of a request, whether they come whole or in parts.
pub fn prompt_in(body: &Value) -> String {
    let text = |message: &Value| match &message["content"] {
        Value::Array(parts) => parts.iter().filter_map(|part| part["text"].as_str()).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    };
    body["messages"].as_array().into_iter().flatten().map(text).collect::<Vec<String>>().join("\n")
}

/// The start of [`prompt_in`] up to each of the request's cache breakpoints.
pub fn breakpoints_in(body: &Value) -> Vec<String> {
    let mut text = String::new();
    let mut marked = Vec::new();
    for message in body["messages"].as_array().into_iter().flatten() {
        text += message["content"].as_str().unwrap_or_default();
        for part in message["content"].as_array().into_iter().flatten() {
            text += part["text"].as_str().unwrap_or_default();
            if part["prompt_cache_breakpoint"]["mode"] == "explicit" {
                marked.push(text.clone());
            }
        }
        text += "\n";
    }
    marked
}

/// About what a tokenizer counts: a token for four ASCII characters, or for one of any other.
pub fn tokens_in(text: &str) -> u64 {
    let ascii = text.chars().filter(char::is_ascii).count();
    (ascii.div_ceil(4) + text.chars().count() - ascii) as u64
}

pub struct Endpoint {
    /// Ends in `/v1`.
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
}

impl Endpoint {
    /// Keeps every request.
    pub async fn start<Reply>(respond: impl Fn(Seen) -> Reply + Send + Sync + 'static) -> Endpoint
    where
        Reply: Future<Output = Response> + Send + 'static,
    {
        let (seen, respond) = (Arc::<Mutex<Vec<Seen>>>::default(), Arc::new(respond));
        let all = seen.clone();
        let handler = move |uri, headers, body: Bytes| {
            let mut all = all.lock();
            let request = Seen {
                index: all.len(),
                uri,
                headers,
                body: serde_json::from_slice(&body).unwrap_or_default(),
            };
            all.push(request.clone());
            respond(request)
        };
        Endpoint { url: Endpoint::serve(Router::new().fallback(handler)).await, seen }
    }

    /// Answers the requests with `replies` in turn, and then with the last for ever.
    pub async fn saying(replies: &[&str]) -> Endpoint {
        let replies: Vec<String> = replies.iter().map(|reply| reply.to_string()).collect();
        Endpoint::start(move |seen| std::future::ready(says(&replies[seen.index.min(replies.len() - 1)])))
            .await
    }

    pub async fn silent() -> Endpoint {
        Endpoint::start(|_| std::future::pending()).await
    }

    /// Waits until this many requests have come.
    pub async fn is_asked(&self, times: usize) {
        assert!(super::eventually(|| (self.seen.lock().len() >= times).then_some(())).await.is_some());
    }

    /// Serves any router, keeping nothing, and gives its URL.
    pub async fn serve(router: Router) -> String {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let listener = listener.tap_io(|stream| stream.set_nodelay(true).unwrap());
        tokio::spawn(
            axum::serve(listener, router.layer(axum::extract::DefaultBodyLimit::disable())).into_future(),
        );
        url
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().clone()
    }

    /// The requests so far, which are then forgotten.
    pub fn take(&self) -> Vec<Seen> {
        std::mem::take(&mut self.seen.lock())
    }

    pub fn last_prompt(&self) -> String {
        self.seen.lock().last().expect("no request came").prompt()
    }
}

pub fn completion(content: Value, finish_reason: &str) -> Value {
    json!({
        "id": "chatcmpl-1", "object": "chat.completion", "created": 1, "model": "mock",
        "choices": [{"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    })
}

pub fn says(text: &str) -> Response {
    Json(completion(text.into(), "stop")).into_response()
}

pub fn failure(status: u16, body: Value) -> Response {
    (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
}

/// TLS for a loopback server, and its certificate as PEM.
pub fn self_signed() -> (tokio_rustls::TlsAcceptor, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let pem = made.cert.pem();
    (tls_with(made), pem)
}

pub fn tls_with(made: rcgen::CertifiedKey<rcgen::KeyPair>) -> tokio_rustls::TlsAcceptor {
    #[expect(deprecated, reason = "the binary uses ring too")]
    let tls = rustls::ServerConfig::builder_with_provider(rustls::crypto::ring::default_provider().into());
    let tls = tls.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let tls = tls.with_single_cert(vec![made.cert.der().clone()], made.signing_key.into()).unwrap();
    Arc::new(tls).into()
}
