// The model's endpoint, key and name, and the URL to register.

import { api, button, field, fill, h, t, why } from "./kit.js";

/** @param {ModelSettings} settings */
export function createSettingsView(settings) {
  const url = h("input", { id: "url", value: settings.url ?? "https://api.openai.com/v1", spellcheck: false });
  const key = h("input", { id: "key", type: "password", autocomplete: "off" });
  const model = h("input", {
    id: "model",
    value: settings.model ?? (settings.url ? "" : settings.offered_model),
    placeholder: settings.offered_model,
    spellcheck: false,
  });
  const verdict = h("div", { id: "verdict", ariaLive: "polite" });
  const welcome = h(
    "p",
    { className: "welcome", hidden: !settings.is_missing },
    t(
      "Welcome. No model is set yet, so the fallbacks answer. Enter one here to begin.",
      "ようこそ。モデルが未設定のため、今は予備の答えで対戦しています。まず、ここでモデルを設定しましょう。",
    ),
  );
  const keySaved = t("Saved. Leave it empty to keep it.", "保存済みです。変えないなら空のままにします。");
  key.placeholder = settings.has_key ? keySaved : "";

  async function save() {
    fill(verdict, h("p", "dim", t("Testing…", "接続を確かめています…")));
    try {
      /** @type {ModelSaved} */
      const { message } = await api("model", { url: url.value, key: key.value, model: model.value });
      fill(verdict, h("p", "fine", t(`Saved: ${message}.`, `保存しました。${message}。`)));
      Object.assign(key, { value: "", placeholder: key.value ? keySaved : key.placeholder });
      welcome.hidden = true;
    } catch (error) {
      fill(verdict, h("p", "cause", t(`Not saved: ${why(error)}`, `保存していません。${why(error)}`)));
    }
  }

  const registration =
    settings.mcp_url &&
    h(
      "section",
      "card form",
      h("h2", "", t("The URL to register with the game master", "ゲームマスターに登録する URL")),
      h("code", { id: "mcp-url", className: "url" }, settings.mcp_url + (settings.needs_token ? "/JINRO_TOKEN" : "")),
      settings.needs_token &&
        h(
          "p",
          "dim",
          t(
            "Replace JINRO_TOKEN with its value in .env.",
            "JINRO_TOKEN の部分は、.env に書いた値に置き換えてください。",
          ),
        ),
      settings.is_loopback &&
        h(
          "p",
          "dim",
          t(
            "Only this machine can connect. For a game master elsewhere, put JINRO_LISTEN=0.0.0.0:8000 in .env and restart.",
            "今はこのマシンからしか接続できません。別のマシンのゲームマスターを入れるには、.env に JINRO_LISTEN=0.0.0.0:8000 と書いて起動し直します。",
          ),
        ),
      h(
        "p",
        "dim",
        t(
          "Never give out this page's own link: it can rewrite your strategy and spend your budget.",
          "このページのリンクは人に渡さないでください。作戦を書き換えたり、予算を使ったりできます。",
        ),
      ),
    );
  const form = h(
    "section",
    "card form",
    h("h2", "", t("Model", "モデル")),
    welcome,
    field(t("Endpoint (any OpenAI-compatible URL)", "接続先（OpenAI 互換の URL）"), url),
    field(t("API key (it is never shown again)", "API キー（保存後は表示されません）"), key),
    field(t("Model name", "モデル名"), model),
    h("div", "bar", button("test", t("Test and save", "接続を確かめて保存"), save, "primary")),
    verdict,
  );
  return { element: h("main", "narrow", form, registration), update() {} };
}
