//! One tiny request, to tell a wrong key from a wrong model, URL, proxy or certificate.

use std::time::{Duration, Instant};

use super::{Client, Endpoint, Failure, Fault, Message};
use crate::settings::Settings;

const PATIENCE: Duration = Duration::from_secs(30);

/// What happened, in a sentence for the user. `Ok` if the model answered.
pub async fn diagnose(endpoint: &Endpoint, settings: &Settings) -> Result<String, String> {
    let (client, started) = (Client::default(), Instant::now());
    let Err(failure) = ping(&client, endpoint, settings).await else {
        let (model, address, seconds) =
            (&endpoint.model, endpoint.address(), started.elapsed().as_secs_f64());
        return Ok(tr!(
            "{model} at {address} answered in {seconds:.1} s",
            "{model}（{address}）が {seconds:.1} 秒で答えました"
        ));
    };
    if matches!(failure.fault, Fault::Url | Fault::Garbled) {
        // The usual slips: `/v1` left out, or given twice.
        let base = endpoint.url.path().trim_end_matches("/chat/completions");
        let mut mended = endpoint.clone();
        mended.url.set_path(&format!("{}/v1/chat/completions", base.trim_end_matches("/v1")));
        if mended.url != endpoint.url
            && !matches!(
                ping(&client, &mended, settings).await.map_err(|failure| failure.fault),
                Err(Fault::Url | Fault::Garbled | Fault::Silent)
            )
        {
            let (prefix, address) = (&endpoint.prefix, mended.address());
            return Err(tr!(
                "the URL must end in one /v1. Write {prefix}_BASE_URL={address}",
                "URL の末尾には /v1 が一つ必要です。{prefix}_BASE_URL={address} と書いてください"
            ));
        }
    }
    Err(failure.explain(endpoint))
}

async fn ping(client: &Client, endpoint: &Endpoint, settings: &Settings) -> Result<(), Failure> {
    let mut capped = endpoint.clone();
    capped.options.shift_remove("max_completion_tokens");
    capped.options.insert("max_tokens".to_owned(), 16.into());
    let messages = [Message { role: "user".to_owned(), content: "1+1=".to_owned() }];
    let attempts = async {
        let mut outcome = client.chat(&capped, &messages, settings).await.outcome;
        // A refused parameter is dropped in play too, so it is no fault.
        for _ in 0..=capped.options.len() {
            if matches!(outcome, Err(Failure { fault: Fault::Parameter(_), .. })) {
                outcome = client.chat(&capped, &messages, settings).await.outcome;
            }
        }
        outcome.map(drop)
    };
    tokio::time::timeout(PATIENCE, attempts).await.unwrap_or_else(|_| Err(Failure::new(Fault::Silent, "")))
}
