// The last question before the contest: can I enter like this?

import { lastTrial, showProgress, startTrial, trialKey } from "./following.js";
import { button, drawer, field, h, t } from "./kit.js";
import { paidSoFar } from "./spending.js";
import { price } from "./words.js";

const RIVALS = ["recommended", "hybrid", "simple", "rules", "sample"];
const MARKS = {
  holds: ["model", "OK"],
  advice: ["fallback", t("advice", "おすすめ")],
  fails: ["error", "NG"],
};

/** @type {(line: CheckLine) => HTMLElement} */
const showLine = ({ subject, state, text, cure }) =>
  h(
    "div",
    `check ${subject} ${state}`,
    h("span", `badge ${MARKS[state][0]}`, MARKS[state][1]),
    h("div", "", h("p", "", text), cure && h("p", "dim", `→ ${cure}`)),
  );

/** @type {(candidates: CandidateRow[]) => HTMLElement} */
function sideBySide(candidates) {
  const headings = [
    t("Candidate", "候補"),
    t("Marks (points a game)", "採点（1試合あたりの点差）"),
    t("Seconds", "秒"),
    t("Fallbacks", "予備の答え"),
    t("The contest's cost", "大会の費用"),
  ];
  /** @type {(row: CandidateRow) => string[]} */
  const cells = ({ label, marks, seconds, fallbacks, calls, contest_tokens: tokens, contest_yen: yen }) => [
    label,
    marks ? `${marks.value.toFixed(2)} (${marks.low.toFixed(2)} – ${marks.high.toFixed(2)})` : "—",
    seconds?.toFixed(1) ?? "—",
    `${fallbacks} / ${calls}`,
    price(Math.ceil(tokens / 10_000) * 10_000, yen),
  ];
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const row = (tag, texts) =>
    h(
      "tr",
      "",
      texts.map((text) => h(tag, "", text)),
    );
  return h(
    "table",
    { id: "candidates", className: "counts" },
    row("th", headings),
    candidates.map((it) => row("td", cells(it))),
  );
}

/** @type {(readiness: Readiness, isOutdated: boolean) => Child} */
function showReadiness({ is_ready: isReady, lines, candidates, choice, caveat }, isOutdated) {
  const verdict = isReady
    ? h("p", "verdict better", t("Ready to enter.", "出場できます。"))
    : h(
        "p",
        "verdict worse",
        t("Not ready. Mend what is marked NG.", "まだ出場できません。NG の項目を直してください。"),
      );
  const outdated = t(
    "The strategy or the settings have changed since. Check again.",
    "このあとで作戦か設定が変わっています。もう一度確かめてください。",
  );
  return [
    isOutdated ? h("p", "alarm warning", outdated) : verdict,
    candidates.length > 0 && sideBySide(candidates),
    choice && h("p", "why", choice.reason),
    caveat && h("p", "dim", caveat),
    h("div", isOutdated ? "stale" : "", lines.map(showLine)),
  ];
}

/** @type {(doc: Doc) => View} */
export function createReadyView(doc) {
  const rivals = RIVALS.map((name) => h("input", { type: "checkbox", value: name }));
  const models = h("input", { id: "ready-models", spellcheck: false });
  const unsaved = h(
    "p",
    "alarm warning",
    t(
      "The editor's text is not saved. This checks the strategy that plays.",
      "エディターの文章は保存されていません。確かめるのは、対戦中の作戦です。",
    ),
  );
  const result = h("div", { id: "readiness", className: "column", ariaLive: "polite" });
  const draw = drawer(result);
  const title = t("Can I enter like this?", "このまま出場できる？");
  const start = () =>
    startTrial("ready", title, {
      rivals: rivals.filter((it) => it.checked).map((it) => it.value),
      models: models.value
        .normalize("NFKC")
        .split(/[\s,、]+/)
        .filter(Boolean),
    });

  /** @param {ServedStrategy} served */
  function update({ read_at: readAt, files }) {
    unsaved.hidden = !doc.isEdited() && files[0].exists;
    const status = lastTrial("ready");
    draw([trialKey(status), readAt], () =>
      status?.outcome?.kind === "ready"
        ? [showReadiness(status.outcome, status.text !== readAt), h("p", "dim", paidSoFar(status, false))]
        : status && showProgress(status),
    );
  }

  const hint = t(
    "The model is asked each tool as late in a game of 13, and the settings are checked. You see the cost first.",
    "13人戦の終盤の場面を実際にモデルに聞き、設定も確かめます。費用は先に表示します。",
  );
  const comparing = h(
    "details",
    "",
    h("summary", "", t("Compare with other strategies or models", "ほかの作戦やモデルと比べて選ぶ")),
    h(
      "div",
      "bar wrap",
      rivals.map((box) => h("label", "bar", box, box.value)),
    ),
    field(t("Model names, with commas between them", "モデル名（カンマで区切る）"), models),
  );
  const run = h("div", "bar", button("check-ready", t("Check", "確かめる"), start, "primary"));
  return {
    element: h(
      "main",
      "narrow",
      h("section", "card form", h("h2", "", title), h("p", "dim", hint), unsaved, comparing, run, result),
    ),
    update,
  };
}
