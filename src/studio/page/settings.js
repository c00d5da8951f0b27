// The model's endpoint, key and name, the URL to register, and the budget.

import { api, button, field, fill, h, t, toast, why } from "./kit.js";

/** @type {(settings: ModelSettings) => HTMLElement} */
function budgetForm(settings) {
  const [input, output, cached, daily] = /** @type {const} */ ([
    "yen_input",
    "yen_output",
    "yen_cached",
    "daily_tokens",
  ]).map((id) => h("input", { id, inputMode: "decimal", value: String(settings[id] ?? "") }));
  async function save() {
    await api("budget", {
      yen_input: input.value,
      yen_output: output.value,
      yen_cached: cached.value,
      daily_tokens: daily.value,
    });
    toast(t("Saved.", "保存しました。"));
  }
  return h(
    "section",
    "card form",
    h("h2", "", t("Prices and budget", "料金と予算")),
    h(
      "div",
      "bar wide wrap",
      field(t("Yen for a million tokens in", "入力 100万トークンの料金（円）"), input),
      field(t("Yen for a million tokens out", "出力 100万トークンの料金（円）"), output),
      field(t("The same for cached input (optional)", "キャッシュ済み入力の料金（省略可）"), cached),
    ),
    field(
      t(
        "Most tokens in a day (empty: no limit). Past it, fallbacks answer. Practice stops at half.",
        "1日のトークンの上限（空なら無制限）。超えると予備の答えになります。練習は半分で止まります",
      ),
      daily,
    ),
    h("div", "bar", button("save-budget", t("Save", "保存"), save)),
  );
}

/** @type {(settings: ModelSettings) => View} */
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
  const overruled = h("p", { id: "overruled", className: "alarm warning" });
  /** @param {string | null} name */
  function showOwnModel(name) {
    overruled.hidden = name === null;
    overruled.textContent = t(
      `The strategy names its own model (${name}), and calls use that one. To use the one here, remove “model” from the strategy.`,
      `作戦ファイルがモデル（${name}）を指定しているため、対戦ではそちらを使います。ここのモデルを使うには、作戦の「model」か「モデル」の行を消してください。`,
    );
  }
  let version = "";
  /** @param {ServedStrategy} served */
  async function update(served) {
    if (served.version === version) return;
    version = served.version;
    showOwnModel(/** @type {ModelSettings} */ (await api("model")).own_model);
  }
  showOwnModel(settings.own_model);
  const keySaved = t("Saved. Leave it empty to keep it.", "保存済みです。変えないなら空のままにします。");
  key.placeholder = settings.has_key ? keySaved : "";

  async function save() {
    fill(verdict, h("p", "dim", t("Testing…", "接続を確かめています…")));
    try {
      /** @type {ModelSaved} */
      const { message, own_model: own } = await api("model", { url: url.value, key: key.value, model: model.value });
      const unused = t(
        `The connection works and is kept, but calls still use ${own}.`,
        `接続できたので設定に残しましたが、対戦で使うモデルは ${own} のままです。`,
      );
      fill(
        verdict,
        own ? h("p", "cause", unused) : h("p", "fine", t(`Saved: ${message}.`, `保存しました。${message}。`)),
      );
      showOwnModel(own);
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
    overruled,
    field(t("Endpoint (any OpenAI-compatible URL)", "接続先（OpenAI 互換の URL）"), url),
    field(t("API key (it is never shown again)", "API キー（保存後は表示されません）"), key),
    field(t("Model name", "モデル名"), model),
    h("div", "bar", button("test", t("Test and save", "接続を確かめて保存"), save, "primary")),
    verdict,
  );
  return { element: h("main", "narrow", form, registration, budgetForm(settings)), update };
}
