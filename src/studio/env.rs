//! Changes to `.env`. A form's field that is not sent is left as it is, and an empty one removes its setting.

use axum::Json;
use axum::extract::State;
use itertools::Itertools;
use serde::Deserialize;

use super::{Refusal, RouteResult, Shared, Studio};
use crate::disk;
use crate::files::Files;
use crate::settings::address::is_http_url;
use crate::settings::{Settings, with_settings};
use crate::text::number;

#[derive(Deserialize)]
pub struct BudgetForm {
    yen_input: Option<String>,
    yen_output: Option<String>,
    yen_cached: Option<String>,
    daily_tokens: Option<String>,
}

#[derive(Deserialize)]
pub struct AddressForm {
    token: Option<String>,
    public_url: Option<String>,
    /// Whether other machines may connect, from the next start.
    is_open: Option<bool>,
}

impl Studio {
    /// `.env` as it is now with these changes, and the settings that it would give.
    pub(super) fn with_changes(&self, changes: &[(&str, &str)]) -> Result<(String, Settings), Refusal> {
        let live = self.player.live();
        let path = live.setup().settings.path.clone();
        let mut files = Files::default();
        let text =
            with_settings(&if files.exists(&path) { files.read(&path)? } else { String::new() }, changes);
        let (settings, problems) = Settings::load(live.origin().path(), &mut Files::with_draft(&path, &text));
        // With an error in any line, none of the file would be used.
        if let Some(problem) = problems.iter().find(|it| it.is_error()) {
            Err(tr!(
                "Line {} of the file .env has an error, so nothing in it takes effect. Mend that first: {}",
                "設定ファイル .env の {} 行目にエラーがあり、どの設定も反映されません。先に直してください: {}",
                problem.line,
                problem.message
            ))?;
        }
        Ok((text, settings))
    }

    /// Reads the file afresh, since it may have been saved elsewhere meanwhile.
    pub(super) fn set(&self, changes: &[(&str, &str)]) -> Result<(), Refusal> {
        let _alone = self.saving.lock();
        let (text, settings) = self.with_changes(changes)?;
        disk::replace(&settings.path, text.as_bytes())
            .map_err(|error| tr!("cannot write .env: {error}", ".env に書き込めません（{error}）"))?;
        self.player.live().reload(Files::default());
        Ok(())
    }

    fn set_owned(&self, changes: &[(&str, String)]) -> RouteResult<()> {
        Ok(Json(self.set(&changes.iter().map(|(name, value)| (*name, value.as_str())).collect_vec())?))
    }
}

fn sent<const N: usize>(fields: [(&str, Option<String>); N]) -> impl Iterator<Item = (&str, String)> {
    fields.into_iter().filter_map(|(name, typed)| Some((name, typed?)))
}

pub async fn save_budget(State(studio): Shared, Json(form): Json<BudgetForm>) -> RouteResult<()> {
    let typed = [
        ("JINRO_YEN_INPUT", form.yen_input),
        ("JINRO_YEN_OUTPUT", form.yen_output),
        ("JINRO_DAILY_TOKENS", form.daily_tokens),
        ("JINRO_YEN_CACHED", form.yen_cached),
    ];
    let settings = studio.player.live().setup().settings;
    let mut changes = Vec::new();
    for (name, typed) in sent(typed) {
        let typed = typed.trim();
        let value = match number(typed) {
            _ if typed.is_empty() => None,
            Some(value) if value > 0.0 || value == 0.0 && name != "JINRO_DAILY_TOKENS" => Some(value),
            _ => Err(tr!(
                "`{typed}` is not a number above 0.",
                "「{typed}」は 0 より大きい数ではありません。"
            ))?,
        };
        if value != settings.number(name) {
            refuse_pinned(&settings, &[name])?;
            changes.push((name, value.map(|it| it.to_string()).unwrap_or_default()));
        }
    }
    studio.set_owned(&changes)
}

pub async fn save_address(State(studio): Shared, Json(form): Json<AddressForm>) -> RouteResult<()> {
    let listen =
        |is_open| format!("{}:{}", if is_open { "0.0.0.0" } else { "127.0.0.1" }, studio.address.port());
    let typed = [
        ("JINRO_TOKEN", form.token),
        ("JINRO_PUBLIC_URL", form.public_url),
        ("JINRO_LISTEN", form.is_open.map(listen)),
    ];
    let changes = sent(typed).map(|(name, typed)| (name, typed.trim().to_owned())).collect_vec();
    for (name, value) in &changes {
        refuse_pinned(&studio.player.live().setup().settings, &[name])?;
        refuse_unwritable(value)?;
        if *name == "JINRO_PUBLIC_URL" && !value.is_empty() && !is_http_url(value) {
            Err(tr!(
                "The URL must start with https:// or http://",
                "URL は https:// か http:// で始めてください。"
            ))?;
        }
    }
    studio.set_owned(&changes)
}

pub fn refuse_unwritable(value: &str) -> Result<(), String> {
    if value.chars().all(|c| c.is_ascii_graphic() && !"\"'".contains(c)) {
        return Ok(());
    }
    Err(tr!(
        "Use only ASCII, with no spaces or quotes.",
        "半角の英数字と記号だけで入力してください。空白と引用符は使えません。"
    ))
}

pub fn refuse_pinned(settings: &Settings, names: &[&str]) -> Result<(), String> {
    let Some(name) = names.iter().find(|name| settings.is_pinned(name)) else { return Ok(()) };
    Err(tr!(
        "{name} is set in the environment, which wins over .env. Change it there.",
        "{name} は環境変数で設定されていて、.env より優先されます。環境変数のほうを変えてください。"
    ))
}
