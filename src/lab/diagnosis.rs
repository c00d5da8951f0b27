//! One tiny request, to tell a wrong key from a wrong model, URL, proxy or certificate.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::bail;
use itertools::Itertools;

use crate::model::purse::{Account, Purchase, Purse, Tab};
use crate::model::{Client, Endpoint, Failure, FailureKind, Message, prompt_tokens};
use crate::player::Player;
use crate::settings::Settings;
use crate::text::excerpt;

const LISTED_MODELS: usize = 30;
const PATIENCE: Duration = Duration::from_secs(30);

/// What happened, in a sentence for the user. `Ok` if the model answered.
pub async fn diagnose(
    endpoint: &Endpoint,
    settings: &Settings,
    purse: &Arc<Purse>,
) -> Result<String, String> {
    let client = Client::default();
    let started = Instant::now();
    let mut outcome = ping(&client, endpoint, settings, purse).await;
    let asked = client.current(endpoint.clone());
    let mut notice = String::new();
    if asked.model != endpoint.model && ping(&client, &asked, settings, purse).await.is_ok() {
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
        for mended in
            endpoint.near_misses().iter().filter(|it| it.url != endpoint.url).unique_by(|it| &it.url)
        {
            let fault = ping(&client, mended, settings, purse).await.err().map(|failure| failure.fault);
            if !matches!(fault, Some(FailureKind::Url | FailureKind::Garbled | FailureKind::Silent)) {
                let prefix = &endpoint.prefix;
                let address = mended.address();
                return Err(tr!(
                    "the API answers at another URL. Write {prefix}_BASE_URL={address}",
                    "API は別の URL にあります。{prefix}_BASE_URL={address} と書いてください"
                ));
            }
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

/// Where a run has several models, one that does not exist would be found only after the others had been paid.
/// So each that has never answered is first asked for a few tokens. The last is the likeliest to be new.
pub async fn verify_models(players: &[&Player], account: &Arc<Account>) -> anyhow::Result<()> {
    let mut models = Vec::new();
    for player in players {
        let setup = player.live().setup();
        for plan in setup.strategy.plans().filter(|plan| plan.uses_model()) {
            let endpoints = plan.models.iter().filter_map(|it| Endpoint::resolve(it, &setup.settings).ok());
            models.extend(endpoints.enumerate().map(|(at, endpoint)| (endpoint, at > 0, *player)));
        }
    }
    if models.iter().map(|(it, ..)| (&it.url, &it.model)).all_equal() {
        return Ok(());
    }
    let unproved = |(it, is_backup, player): &&(Endpoint, bool, &Player)| {
        !is_backup && !it.has_successor && !player.purse().has_paid_for(&it.key)
    };
    let client = Client::default();
    for (endpoint, _, player) in
        models.iter().rev().filter(unproved).unique_by(|(it, ..)| (&it.url, &it.model))
    {
        let settings = player.live().setup().settings;
        let (capped, messages, purchase) = smallest_request(&client, endpoint);
        let Ok(mut ticket) = player.purse().for_practice(&Tab::alone(account), purchase, &settings).await
        else {
            break;
        };
        let asked =
            tokio::time::timeout(PATIENCE, client.chat(&capped, &messages, ticket.ceiling(), &settings));
        let Some(Ok(exchange)) = account.dropped().run_until_cancelled(asked).await else { continue };
        ticket.settle(exchange.bill);
        if let Some(failure) = exchange.outcome.err().filter(|it| it.fault == FailureKind::Model) {
            bail!(failure.explain(endpoint));
        }
    }
    Ok(())
}

fn smallest_request(client: &Client, endpoint: &Endpoint) -> (Endpoint, [Message; 1], Purchase) {
    let mut capped = endpoint.clone();
    capped.options.shift_remove("max_completion_tokens");
    capped.options.insert("max_tokens".to_owned(), 16.into());
    let messages = [Message::new("user", "1+1=".to_owned())];
    let purchase = Purchase {
        model: endpoint.key.clone(),
        purpose: None,
        is_in_game: false,
        prompt_tokens: prompt_tokens(&messages),
        cap: client.cap(&capped),
    };
    (capped, messages, purchase)
}

async fn ping(
    client: &Client,
    endpoint: &Endpoint,
    settings: &Settings,
    purse: &Arc<Purse>,
) -> Result<(), Failure> {
    let (capped, messages, purchase) = smallest_request(client, endpoint);
    let ask = || async {
        let mut ticket = purse.for_test(purchase.clone(), settings);
        let exchange = client.chat(&capped, &messages, None, settings).await;
        ticket.settle(exchange.bill);
        exchange.outcome
    };
    let attempts = async {
        let mut outcome = ask().await;
        // The client drops a parameter that the endpoint refuses, so ask again as a real call would.
        for _ in 0..=capped.options.len() + 1 {
            if outcome.as_ref().is_err_and(Failure::is_mended_by_client) {
                outcome = ask().await;
            }
        }
        outcome.map(drop)
    };
    tokio::time::timeout(PATIENCE, attempts)
        .await
        .unwrap_or_else(|_| Err(Failure::new(FailureKind::Silent, "")))
}
