// Has the model write a reader, shows how it read a game, and takes the user's yes.

import { lastTrial, showProgress, startTrial, trialKey } from "./following.js";
import { api, button, dialog, drawer, field, h, t, toast } from "./kit.js";
import { paidSoFar } from "./spending.js";

const FOLLOW_EVERY_MS = 500;

export const adaptTitle = t("Write an exact reader", "正確な読み取りを作る");

export function openAdapt() {
  const hint = h("textarea", { id: "adapt-hint", rows: 3, spellcheck: false });
  const model = h("input", {
    id: "adapt-model",
    placeholder: t("The same as in play", "対戦と同じ"),
    spellcheck: false,
  });
  const progress = h("div", { id: "adapted", className: "column" });
  const draw = drawer(progress);

  /** @param {number} id */
  async function accept(id) {
    /** @type {string} */
    const file = await api("adapt/accept", { id });
    box.close();
    toast(t(`Wrote the reader in ${file}.`, `${file} に「読み取り」を書き込みました。`));
  }

  /** @type {(status: TrialStatus) => Child} */
  function show(status) {
    const { id, outcome } = status;
    if (outcome?.kind !== "adapt") return showProgress(status);
    const label = t("That is how it went: accept", "この内容で合っているので、受け入れる");
    return [
      h("p", "verdict", outcome.headline),
      outcome.sections.map(([title, lines]) => [
        h("h3", "", title),
        h(
          "ul",
          "",
          lines.map((line) => h("li", "", line)),
        ),
      ]),
      outcome.reader &&
        h("details", "", h("summary", "", t("The reader", "「読み取り」の中身")), h("pre", "message", outcome.reader)),
      h(
        "div",
        "bar",
        h("span", "dim grow", paidSoFar(status, false)),
        outcome.reader && button("accept-reader", label, () => accept(id), "primary"),
      ),
    ];
  }

  /** A run that has ended is shown only if this dialog saw it run, as newer calls may have come since. */
  async function follow(wasStarted = false) {
    const status = lastTrial("adapt");
    if (!box.open || !status || !(wasStarted || status.is_running)) return;
    draw(trialKey(status), () => show(status));
    if (!status.is_running) return;
    await new Promise((later) => setTimeout(later, FOLLOW_EVERY_MS));
    return follow(true);
  }

  async function start() {
    const order = { hint: hint.value, model: model.value.trim() || null };
    if (await startTrial("adapt", adaptTitle, order)) await follow(true);
  }

  const box = dialog(
    adaptTitle,
    h(
      "p",
      "",
      t(
        "A model sees the structure of the recorded calls, with the speech cut out, and writes how to read them. jinro proves that on every call. Nothing changes until you accept it, and you see the cost first.",
        "記録した呼び出しの構造（発言は伏せます）をモデルに見せて読み方を書かせ、すべての呼び出しで検証します。受け入れるまで何も変えません。費用は先に表示します。",
      ),
    ),
    field(t("The organiser's schema or sample (optional)", "主催者が配った仕様やサンプル（省略可）"), hint),
    h(
      "div",
      "bar wide wrap",
      field(t("The model for this", "この作業に使うモデル"), model),
      button("start-adapt", t("Write it", "作る"), start, "primary"),
    ),
    progress,
  );
  return follow();
}
