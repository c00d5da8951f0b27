//! One tiny request, to tell a wrong key from a wrong model, URL, proxy or certificate.

use std::time::{Duration, Instant};

use crate::model::{Client, Endpoint, Failure, FailureKind, Message};
use crate::settings::Settings;
use crate::text::excerpt;

const LISTED_MODELS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(30);

/// What happened, in a sentence for the user. `Ok` if the model answered.
pub async fn diagnose(endpoint: &Endpoint, settings: &Settings) -> Result<String, String> {
    let client = Client::default();
    let started = Instant::now();
    let mut outcome = ping(&client, endpoint, settings).await;
    let asked = client.current(endpoint.clone());
    let mut notice = String::new();
    if asked.model != endpoint.model && ping(&client, &asked, settings).await.is_ok() {
        outcome = Ok(());
        notice = format!(". {}", endpoint.succession());
    }
    let Err(failure) = outcome else {
        let model = &asked.model;
        let address = asked.address();
        let seconds = started.elapsed().as_secs_f64();
        return Ok(tr!(
            "{model} at {address} answered in {seconds:.1} s{notice}",
            "{model}（{address}）が {seconds:.1} 秒で答えました{notice}"
        ));
    };
    if matches!(failure.fault, FailureKind::Url | FailureKind::Garbled) {
        // The usual slips: `/v1` left out, or given twice.
        let base = endpoint.url.path().trim_end_matches("/chat/completions");
        let mut mended = endpoint.clone();
        mended.url.set_path(&format!("{}/v1/chat/completions", base.trim_end_matches("/v1")));
        if mended.url != endpoint.url
            && !matches!(
                ping(&client, &mended, settings).await.map_err(|failure| failure.fault),
                Err(FailureKind::Url | FailureKind::Garbled | FailureKind::Silent)
            )
        {
            let prefix = &endpoint.prefix;
            let address = mended.address();
            return Err(tr!(
                "the URL must end in one /v1. Write {prefix}_BASE_URL={address}",
                "URL の末尾には /v1 が一つ必要です。{prefix}_BASE_URL={address} と書いてください"
            ));
        }
    }
    let is_unnamed = endpoint.has_successor
        && matches!(failure.fault, FailureKind::Refused | FailureKind::Busy | FailureKind::Url);
    if failure.fault == FailureKind::Model || is_unnamed {
        let models = tokio::time::timeout(PATIENCE, client.models(endpoint, settings)).await;
        return Err(failure.explain(endpoint) + &offer(models.unwrap_or_default(), &endpoint.model));
    }
    Err(failure.explain(endpoint))
}

/// The models that an endpoint lists, those most like the one that it lacks first.
fn offer(mut models: Vec<String>, wanted: &str) -> String {
    if models.is_empty() {
        return String::new();
    }
    models.sort_by_cached_key(|name| strsim::osa_distance(&excerpt(name, 80), wanted));
    let mut names: Vec<String> = models.iter().take(LISTED_MODELS).map(|name| excerpt(name, 80)).collect();
    if models.len() > LISTED_MODELS {
        names.push(format!("… ({})", models.len()));
    }
    tr!(". The endpoint lists: {}", "。この接続先にあるモデル: {}", names.join(", "))
}

async fn ping(client: &Client, endpoint: &Endpoint, settings: &Settings) -> Result<(), Failure> {
    let mut capped = endpoint.clone();
    capped.options.shift_remove("max_completion_tokens");
    capped.options.insert("max_tokens".to_owned(), 16.into());
    let messages = [Message { role: "user".to_owned(), content: "1+1=".to_owned() }];
    let attempts = async {
        let mut outcome = client.chat(&capped, &messages, settings).await.outcome;
        // The client drops a parameter that the endpoint refuses, so ask again as a real call would.
        for _ in 0..=capped.options.len() + 1 {
            if outcome.as_ref().is_err_and(Failure::is_mended_by_client) {
                outcome = client.chat(&capped, &messages, settings).await.outcome;
            }
        }
        outcome.map(drop)
    };
    tokio::time::timeout(PATIENCE, attempts)
        .await
        .unwrap_or_else(|_| Err(Failure::new(FailureKind::Silent, "")))
}
