// The prices and the daily limit.

import { api, button, field, h, settingInput, t, toast } from "./kit.js";

const NAMES = /** @type {const} */ (["yen_input", "yen_output", "yen_cached", "daily_tokens"]);

export function createBudgetForm() {
  const inputs = NAMES.map((id) => settingInput({ id }));
  const [input, output, cached, daily] = inputs;
  async function save() {
    await api("budget", Object.fromEntries(inputs.map((it) => [it.input.id, it.change()])));
    inputs.forEach((it) => it.saved());
    toast(t("Saved.", "保存しました。"));
  }
  const element = h(
    "section",
    "card form",
    h("h2", "", t("Prices and budget", "料金と予算")),
    h(
      "div",
      "bar wide wrap",
      field(t("Yen for a million tokens in", "入力 100万トークンの料金（円）"), input.input),
      field(t("Yen for a million tokens out", "出力 100万トークンの料金（円）"), output.input),
      field(t("The same for cached input (optional)", "キャッシュ済み入力の料金（省略可）"), cached.input),
    ),
    field(
      t(
        "Most tokens in a day (empty: no limit). Past it, fallbacks answer. Practice stops at half.",
        "1日のトークンの上限（空なら無制限）。超えると予備の答えになります。練習は半分で止まります",
      ),
      daily.input,
    ),
    h("div", "bar", button("save-budget", t("Save", "保存"), save)),
  );
  /** @param {ModelSettings} settings */
  const show = (settings) => NAMES.forEach((name, index) => inputs[index].follow(settings[name]));
  return { element, show };
}
