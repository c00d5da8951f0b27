//! What every studio route passes through: the token, the same-site check, and the page's language.

use axum::extract::{RawPathParams, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Shared;
use crate::lang::{self, Lang};
use crate::mcp::shows_token;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; \
                      base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub async fn gate(State(studio): Shared, path: RawPathParams, request: Request, next: Next) -> Response {
    if !shows_token(&request, &path, &studio.token) {
        let message = tr!(
            "Open the studio with the whole link that `jinro serve` printed. It changes at each start.",
            "jinro serve が表示したリンクを、そのまま開いてください。リンクは起動のたびに変わります。"
        );
        return (StatusCode::UNAUTHORIZED, message).into_response();
    }
    if is_cross_site(&request) {
        return (
            StatusCode::FORBIDDEN,
            tr!("Requests from other sites are refused.", "ほかのサイトからのリクエストは受け付けません。"),
        )
            .into_response();
    }
    let language = header(&request, "x-lang").map_or_else(lang::current, Lang::parse);
    let mut response = Box::pin(next.run(request));
    let response =
        std::future::poll_fn(|context| lang::with(language, || response.as_mut().poll(context))).await;
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-store"),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, response).into_response()
}

fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Following the link from elsewhere is how people arrive. Nothing else may come from elsewhere.
fn is_cross_site(request: &Request) -> bool {
    let is_arrival = request.uri().path() == "/" && header(request, "sec-fetch-dest") == Some("document");
    let is_foreign =
        |origin: &str| origin.split_once("://").map(|(_, authority)| authority) != header(request, "host");
    match header(request, "sec-fetch-site") {
        Some("same-origin") => false,
        Some("cross-site" | "same-site") => !is_arrival,
        _ => header(request, "origin").is_some_and(is_foreign),
    }
}
