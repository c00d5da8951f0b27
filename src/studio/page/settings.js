// The model's endpoint, key and name, above the other settings.

import { createAddressForm } from "./address.js";
import { createBudgetForm } from "./budget.js";
import { api, button, field, fill, h, settingInput, t, why } from "./kit.js";

/** @type {(settings: ModelSettings) => View} */
export function createSettingsView(settings) {
  const url = settingInput({ id: "url" });
  const key = h("input", { id: "key", type: "password", autocomplete: "off" });
  const model = settingInput({ id: "model", placeholder: settings.offered_model });
  const forms = [createAddressForm(), createBudgetForm()];
  const verdict = h("div", { id: "verdict", ariaLive: "polite" });
  const welcome = h(
    "p",
    "welcome",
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

  /** @param {ModelSettings} now */
  function show(now) {
    url.follow(now.url ?? "https://api.openai.com/v1");
    model.follow(now.model ?? (now.url ? "" : now.offered_model));
    key.placeholder = now.has_key
      ? t("Saved. Leave it empty to keep it.", "保存済みです。変えないなら空のままにします。")
      : "";
    welcome.hidden = !now.is_missing;
    showOwnModel(now.own_model);
    forms.forEach((form) => form.show(now));
  }

  let readAt = "";
  /** @param {ServedStrategy} served */
  async function update(served) {
    if (served.read_at === readAt) return;
    show(await api("model"));
    readAt = served.read_at;
  }

  async function save() {
    fill(verdict, h("p", "dim", t("Testing…", "接続を確かめています…")));
    try {
      /** @type {ModelSaved} */
      const { message, own_model: own } = await api("model", {
        url: url.input.value,
        key: key.value,
        model: model.input.value,
      });
      const unused = t(
        `The connection works and is kept, but calls still use ${own}.`,
        `接続できたので設定に残しましたが、対戦で使うモデルは ${own} のままです。`,
      );
      fill(
        verdict,
        own ? h("p", "cause", unused) : h("p", "fine", t(`Saved: ${message}.`, `保存しました。${message}。`)),
      );
      key.value = "";
      [url, model].forEach((it) => it.saved());
      show(await api("model"));
    } catch (error) {
      fill(verdict, h("p", "cause", t(`Not saved: ${why(error)}`, `保存していません。${why(error)}`)));
    }
  }

  const form = h(
    "section",
    "card form",
    h("h2", "", t("Model", "モデル")),
    welcome,
    overruled,
    field(t("Endpoint (any OpenAI-compatible URL)", "接続先（OpenAI 互換の URL）"), url.input),
    field(t("API key (it is never shown again)", "API キー（保存後は表示されません）"), key),
    field(t("Model name", "モデル名"), model.input),
    h("div", "bar", button("test", t("Test and save", "接続を確かめて保存"), save, "primary")),
    verdict,
  );
  show(settings);
  return {
    element: h(
      "main",
      "narrow",
      form,
      forms.map((it) => it.element),
    ),
    update,
  };
}
