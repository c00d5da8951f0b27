//! The model's settings. A key can be written but never read back, and never follows a changed URL.

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::Deserialize;

use super::env::{refuse_pinned, refuse_unwritable};
use super::replies::{ModelSaved, ModelSettings};
use super::{RouteResult, Shared};
use crate::files::Files;
use crate::lab::diagnosis::diagnose;
use crate::model::{Endpoint, ModelSpec, OFFERED_MODEL};
use crate::settings::Settings;
use crate::settings::address::{base_url, is_http_url};
use crate::strategy::Strategy;
use crate::text::regex;

const KEY_SETTING: &str = "OPENAI_API_KEY";

#[derive(Deserialize)]
pub struct ModelForm {
    url: String,
    model: String,
    key: String,
}

/// A message about the settings, with the form's fields in place of their names in `.env`.
pub fn of_the_form(message: String) -> String {
    let fields = [
        (
            r"(Put|[^。]*\.env に) OPENAI_BASE_URL[,、].*",
            tr!("Set one under Settings", "「設定」で入力してください"),
        ),
        ("OPENAI_BASE_URL=?", tr!("the Endpoint field: ", "「接続先」の欄 ")),
        ("OPENAI_API_KEY( (or|か) OPENAI_HEADERS)?", tr!("the API key field ", "「API キー」の欄")),
        (
            "OPENAI_MODEL(, or `model:` in the strategy| か、作戦の model:)?",
            tr!("the Model name field ", "「モデル名」の欄"),
        ),
    ];
    let reword = |message: String, (name, field): (&str, String)| {
        let field = if message.contains("_URL=") { &field } else { field.trim_end_matches([':', ' ']) };
        regex(name).replace_all(&message, field).replace("欄 を", "欄を").replace("欄 と", "欄と")
    };
    fields.into_iter().fold(message, reword)
}

fn endpoint(settings: &Settings) -> Result<Endpoint, String> {
    Endpoint::resolve(&ModelSpec::default(), settings)
}

pub async fn show(State(studio): Shared) -> RouteResult<ModelSettings> {
    let setup = studio.player.live().setup();
    let settings = &setup.settings;
    let endpoint = endpoint(&setup.settings).ok();
    Ok(Json(ModelSettings {
        is_missing: setup.strategy.uses_model()
            && Endpoint::resolve(&setup.strategy.model, settings).is_err(),
        url: endpoint.as_ref().map(|endpoint| settings.scrub(endpoint.address())),
        model: settings.get("OPENAI_MODEL").map(str::to_owned),
        offered_model: OFFERED_MODEL,
        has_key: settings.get(KEY_SETTING).is_some(),
        mcp_url: studio
            .has_mcp
            .then(|| settings.scrub(format!("{}/mcp", base_url(studio.address, settings)))),
        is_loopback: studio.address.ip().is_loopback(),
        public_url: settings.get("JINRO_PUBLIC_URL").map(|url| settings.scrub(url.to_owned())),
        is_open: settings.get("JINRO_LISTEN").is_some_and(|it| it.starts_with("0.0.0.0")),
        needs_token: settings.get("JINRO_TOKEN").is_some(),
        own_model: own_model(&setup.strategy),
        yen_input: settings.number("JINRO_YEN_INPUT"),
        yen_output: settings.number("JINRO_YEN_OUTPUT"),
        yen_cached: settings.number("JINRO_YEN_CACHED"),
        daily_tokens: settings.number("JINRO_DAILY_TOKENS"),
    }))
}

/// Saves the settings only if the model answers with them.
pub async fn save(State(studio): Shared, Json(form): Json<ModelForm>) -> RouteResult<ModelSaved> {
    let live = studio.player.live();
    let old = studio.player.live().setup().settings;
    let [url, model, key] = [&form.url, &form.model, &form.key].map(|value| value.trim());
    refuse_pinned(&old, &["OPENAI_BASE_URL", "OPENAI_MODEL", KEY_SETTING, "OPENAI_HEADERS"])?;
    refuse_unwritable(&[url, model, key].concat())?;
    // The page was shown the URL less any query, so that is what comes back when it is unchanged.
    let is_same_url =
        endpoint(&old).is_ok_and(|endpoint| old.scrub(endpoint.address()) == url.trim_end_matches('/'));
    if !is_same_url && key.is_empty() && old.get(KEY_SETTING).is_some() {
        Err(tr!(
            "For a new URL, enter the key again. If it needs none, enter: none",
            "URL を変えるときは、キーをもう一度入力してください。キーが不要なら none と入力します。"
        ))?;
    }
    let mut changes = vec![("OPENAI_MODEL", model)];
    if !key.is_empty() {
        changes.push((KEY_SETTING, key));
    }
    if !is_same_url {
        changes.push(("OPENAI_BASE_URL", url));
        // Extra headers may be credentials too.
        if old.get("OPENAI_HEADERS").is_some() {
            changes.push(("OPENAI_HEADERS", ""));
        }
    }

    if Settings::load(live.origin().path(), &mut Files::default()).0.get(KEY_SETTING) != old.get(KEY_SETTING)
    {
        Err(tr!(
            ".env has been changed elsewhere, and is not in use yet. Mend it first.",
            ".env がほかの場所で書き換えられ、まだ読み込めていません。先にそちらを直してください。"
        ))?;
    }
    if !is_http_url(url) {
        Err(tr!(
            "The endpoint must start with https:// or http://",
            "接続先は https:// か http:// で始めてください。"
        ))?;
    }
    let (_, new) = studio.with_changes(&changes)?;
    let tested = diagnose(&endpoint(&new).map_err(of_the_form)?, &new, studio.player.purse()).await;
    let verdict = tested.map_err(|why| of_the_form(new.scrub(why)))?;
    // A key that was saved during the test must not be sent to this URL.
    if studio.with_changes(&changes)?.1.get(KEY_SETTING) != new.get(KEY_SETTING) {
        Err(tr!(
            "The key in .env changed during the test. Try again.",
            "確認中に .env のキーが書き換えられました。もう一度試してください。"
        ))?;
    }
    studio.set(&changes)?;
    Ok(Json(ModelSaved { message: new.scrub(verdict), own_model: own_model(&live.setup().strategy) }))
}

/// What the strategy names in place of the settings' model.
fn own_model(strategy: &Strategy) -> Option<String> {
    let firsts = strategy.plans().filter(|plan| plan.asks_model()).filter_map(|plan| plan.models.first());
    let named = firsts.filter_map(|it| it.name.as_ref().or(it.endpoint.as_ref())).unique().join(", ");
    Some(named).filter(|it| !it.is_empty())
}
