//! The model's settings. A key can be written but never read back, and never follows a changed URL.

use axum::Json;
use axum::extract::State;
use serde::Deserialize;

use super::replies::{ModelSaved, ModelSettings};
use super::{Reply, Shared};
use crate::disk;
use crate::files::Files;
use crate::model::{Endpoint, ModelSpec, OFFERED_MODEL, diagnose};
use crate::settings::{Settings, with_settings};

const NAMES: [&str; 3] = ["OPENAI_BASE_URL", "OPENAI_MODEL", "OPENAI_API_KEY"];

#[derive(Deserialize)]
pub struct Form {
    url: String,
    model: String,
    key: String,
}

fn endpoint(settings: &Settings) -> Result<Endpoint, String> {
    Endpoint::resolve(&ModelSpec::default(), settings)
}

pub async fn show(State(studio): Shared) -> Reply<ModelSettings> {
    let setup = studio.player.live().setup();
    let (settings, endpoint) = (&setup.settings, endpoint(&setup.settings).ok());
    Ok(Json(ModelSettings {
        is_missing: setup.strategy.uses_model()
            && Endpoint::resolve(&setup.strategy.model, settings).is_err(),
        url: endpoint.as_ref().map(|endpoint| settings.scrub(endpoint.address())),
        model: settings.get("OPENAI_MODEL").map(str::to_owned),
        offered_model: OFFERED_MODEL,
        has_key: settings.get("OPENAI_API_KEY").is_some(),
        mcp_url: studio.mcp_url.clone(),
        is_loopback: studio.is_loopback,
        needs_token: settings.get("JINRO_TOKEN").is_some(),
    }))
}

/// Saves the settings only if the model answers with them.
pub async fn save(State(studio): Shared, Json(form): Json<Form>) -> Reply<ModelSaved> {
    let (live, old) = (studio.player.live(), studio.player.live().setup().settings);
    let [url, model, key] = [&form.url, &form.model, &form.key].map(|value| value.trim());
    if let Some(name) = NAMES.into_iter().chain(["OPENAI_HEADERS"]).find(|name| old.is_pinned(name)) {
        Err(tr!(
            "{name} is set in the environment, which wins over .env. Change it there.",
            "{name} は環境変数で設定されていて、.env より優先されます。環境変数のほうを変えてください。"
        ))?;
    }
    if ![url, model, key].concat().chars().all(|c| c.is_ascii_graphic() && !"\"'".contains(c)) {
        Err(tr!(
            "Use only ASCII, with no spaces or quotes.",
            "半角の英数字と記号だけで入力してください。空白と引用符は使えません。"
        ))?;
    }
    // The page was shown the URL less any query, so that is what comes back when it is unchanged.
    let is_same_url =
        endpoint(&old).is_ok_and(|endpoint| old.scrub(endpoint.address()) == url.trim_end_matches('/'));
    if !is_same_url && key.is_empty() && old.get("OPENAI_API_KEY").is_some() {
        Err(tr!(
            "For a new URL, enter the key again. If it needs none, enter: none",
            "URL を変えるときは、キーをもう一度入力してください。キーが不要なら none と入力します。"
        ))?;
    }
    let mut changes = vec![("OPENAI_MODEL", model)];
    changes.extend((!key.is_empty()).then_some(("OPENAI_API_KEY", key)));
    changes.extend((!is_same_url).then_some(("OPENAI_BASE_URL", url)));
    // Extra headers may be credentials too.
    changes.extend((!is_same_url && old.get("OPENAI_HEADERS").is_some()).then_some(("OPENAI_HEADERS", "")));

    let mut files = Files::default();
    let before = if files.exists(&old.path) { files.read(&old.path)? } else { String::new() };
    if Settings::load(live.origin().path(), &mut files).0.get(NAMES[2]) != old.get(NAMES[2]) {
        Err(tr!(
            ".env has been changed elsewhere, and is not in use yet. Mend it first.",
            ".env がほかの場所で書き換えられ、まだ読み込めていません。先にそちらを直してください。"
        ))?;
    }
    let text = with_settings(&before, &changes);
    let (new, _) = Settings::load(live.origin().path(), &mut Files::with_draft(&old.path, &text));
    let verdict = diagnose(&endpoint(&new)?, &new).await.map_err(|why| new.scrub(why))?;
    disk::replace(&old.path, text.as_bytes())
        .map_err(|error| tr!("cannot write .env: {error}", ".env に書き込めません（{error}）"))?;
    live.reload(Files::default());
    Ok(Json(ModelSaved { message: new.scrub(verdict) }))
}
