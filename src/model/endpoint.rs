//! Where a model is asked, and with what key.

use reqwest::Url;
use reqwest::header::{AUTHORIZATION, CONTENT_TYPE, HeaderMap, HeaderName, HeaderValue, USER_AGENT};
use serde_json::{Map, Value, json};

use super::names::{DEFAULT_MODEL, OFFERED_MODEL};
use crate::settings::Settings;
use crate::text::digest;

const OPENAI_URL: &str = "https://api.openai.com/v1";
const AZURE_HOSTS: [&str; 3] =
    [".openai.azure.com", ".cognitiveservices.azure.com", ".services.ai.azure.com"];

/// A strategy's `model` or `backup_model`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelSpec {
    pub name: Option<String>,
    pub endpoint: Option<String>,
    pub options: Map<String, Value>,
}

impl ModelSpec {
    fn prefix(&self) -> String {
        self.endpoint.as_deref().unwrap_or("openai").to_uppercase().replace('-', "_")
    }

    pub fn setting_names(&self) -> [String; 4] {
        ["BASE_URL", "API_KEY", "MODEL", "HEADERS"].map(|ending| format!("{}_{ending}", self.prefix()))
    }
}

/// A model at its URL. Not `Debug`, since it holds the key.
#[derive(Clone)]
pub struct Endpoint {
    /// The start of its settings' names, such as `OPENAI`.
    pub prefix: String,
    pub model: String,
    /// A hash of the address, the model and its options as they are set, under which its usage is recorded.
    pub key: String,
    /// Whether the user named no model, so that another may take the place of ours.
    pub has_successor: bool,
    pub options: Map<String, Value>,
    pub url: Url,
    pub headers: HeaderMap,
}

impl Endpoint {
    /// Fails with what to set when this model has nowhere to be asked.
    pub fn resolve(spec: &ModelSpec, settings: &Settings) -> Result<Endpoint, String> {
        let prefix = spec.prefix();
        let setting = |ending: &str| settings.get(&format!("{prefix}_{ending}"));
        let key = setting("API_KEY");
        let file = settings.path.display();
        let default_url = if prefix == "OPENAI" && key.is_some() { Some(OPENAI_URL) } else { None };
        let base = setting("BASE_URL").or(default_url).ok_or_else(|| {
            tr!(
                "no model is set. Put {prefix}_BASE_URL, {prefix}_API_KEY and {prefix}_MODEL in {file}",
                "モデルが未設定です。{file} に {prefix}_BASE_URL、{prefix}_API_KEY、{prefix}_MODEL を書いてください"
            )
        })?;
        let mut url = Url::parse(base)
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"))
            .ok_or_else(|| {
                tr!(
                    "{prefix}_BASE_URL must start with https:// or http://",
                    "{prefix}_BASE_URL は https:// か http:// で始めてください"
                )
            })?;
        let path = url.path().trim_end_matches('/').trim_end_matches("/chat/completions").to_owned();
        url.set_path(&format!("{}/chat/completions", path.trim_end_matches("/responses")));
        let mut deployment = None;
        if is_azure_with_no_api(&url) {
            (url, deployment) = azure_v1(&url);
        }

        let is_azure_deployment = url.path().contains("/deployments/")
            || url.query_pairs().any(|(name, _)| name == "api-version") && !url.path().contains("/v1/");
        let credential = key.map(|key| {
            if is_azure_deployment {
                ("api-key", key.to_owned())
            } else {
                (AUTHORIZATION.as_str(), format!("Bearer {key}"))
            }
        });
        let extra = setting("HEADERS")
            .into_iter()
            .flat_map(|all| all.split(';'))
            .filter_map(|header| header.split_once(':'));
        let mut headers = HeaderMap::from_iter([
            (CONTENT_TYPE, HeaderValue::from_static("application/json")),
            // Some firewalls refuse a request that has none.
            (USER_AGENT, HeaderValue::from_static(concat!("jinro/", env!("CARGO_PKG_VERSION")))),
        ]);
        for (name, value) in
            credential.into_iter().chain(extra.map(|(name, value)| (name.trim(), value.trim().to_owned())))
        {
            let (name, mut value) = match (HeaderName::try_from(name), HeaderValue::try_from(&value)) {
                (Ok(name), Ok(parsed)) if value.is_ascii() => (name, parsed),
                _ => {
                    return Err(tr!(
                        "{prefix}_API_KEY or {prefix}_HEADERS holds a character that cannot be sent",
                        "{prefix}_API_KEY か {prefix}_HEADERS に、送れない文字が入っています"
                    ));
                }
            };
            value.set_sensitive(true);
            headers.insert(name, value);
        }
        let named = deployment.as_deref().or(spec.name.as_deref()).or(setting("MODEL"));
        let model = named.unwrap_or(DEFAULT_MODEL).to_owned();
        Ok(Endpoint {
            key: digest(
                json!([url.origin().ascii_serialization(), url.path(), model, spec.options]).to_string(),
            ),
            prefix,
            model,
            has_successor: named.is_none(),
            options: spec.options.clone(),
            url,
            headers,
        })
    }

    pub(super) fn successor(self) -> Endpoint {
        Endpoint { model: OFFERED_MODEL.to_owned(), has_successor: false, ..self }
    }

    /// The same at each URL that the user may have meant: with one `/v1`, and at Azure's.
    pub fn near_misses(&self) -> [Endpoint; 2] {
        let base = self.url.path().trim_end_matches("/chat/completions").trim_end_matches("/v1");
        let mut with_v1 = self.clone();
        with_v1.url.set_path(&format!("{base}/v1/chat/completions"));
        [with_v1, Endpoint { url: azure_v1(&self.url).0, ..self.clone() }]
    }

    /// Tells the user of the move to the successor.
    pub fn succession(&self) -> String {
        let prefix = &self.prefix;
        let address = self.address();
        tr!(
            "No model is named, and {address} has no {DEFAULT_MODEL}, so {OFFERED_MODEL} is asked instead. It may differ in price and speed. To choose a model, set {prefix}_MODEL",
            "モデルの指定がなく、{address} では {DEFAULT_MODEL} を使えないため、かわりに {OFFERED_MODEL} に聞きます。料金や速さが変わることがあります。自分で選ぶには {prefix}_MODEL を設定してください"
        )
    }

    /// The base URL less any password and query, which may be secret.
    pub fn address(&self) -> String {
        format!(
            "{}{}",
            self.url.origin().ascii_serialization(),
            self.url.path().trim_end_matches("/chat/completions")
        )
    }
}

/// A bare resource, its Responses URL, or a deployment with no `api-version`: all are in Azure's portal, and
/// none takes a chat completion.
fn is_azure_with_no_api(url: &Url) -> bool {
    let is_azure = url.host_str().is_some_and(|host| AZURE_HOSTS.iter().any(|ending| host.ends_with(ending)));
    let path = url.path();
    is_azure && ["/chat/completions", "/v1/chat/completions"].contains(&path)
        || is_azure
            && path.starts_with("/openai/deployments/")
            && url.query_pairs().all(|(name, _)| name != "api-version")
        || path == "/openai/chat/completions"
            && (is_azure || url.query_pairs().any(|(name, _)| name == "api-version"))
}

/// The v1 API of the same resource, and the deployment that `url` names, which is the model there.
fn azure_v1(url: &Url) -> (Url, Option<String>) {
    let deployment = url.path().split_once("/deployments/").and_then(|(_, rest)| rest.split('/').next());
    let mut v1 = url.clone();
    v1.set_path("/openai/v1/chat/completions");
    v1.set_query(None);
    (v1, deployment.map(str::to_owned))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_azures_portal_shows_leads_to_its_v1_api() {
        let resolved = |path: &str| {
            let url = format!("https://mine.openai.azure.com{path}");
            let file = [("OPENAI_BASE_URL".to_owned(), url), ("OPENAI_MODEL".to_owned(), "named".to_owned())];
            let settings = Settings::new("".into(), file.into(), [].into());
            let Endpoint { url, model, .. } = Endpoint::resolve(&ModelSpec::default(), &settings).unwrap();
            format!("{model} {}", &url.as_str()["https://mine.openai.azure.com".len()..])
        };
        for path in [
            "",
            "/",
            "/openai",
            "/openai/v1/",
            "/openai/v1/responses",
            "/openai/responses?api-version=2025-04-01-preview",
        ] {
            assert_eq!(resolved(path), "named /openai/v1/chat/completions", "{path}");
        }
        assert_eq!(resolved("/openai/deployments/wolf/chat/completions"), "wolf /openai/v1/chat/completions");
        assert_eq!(
            resolved("/openai/deployments/wolf?api-version=2024-10-21"),
            "named /openai/deployments/wolf/chat/completions?api-version=2024-10-21"
        );
    }
}
