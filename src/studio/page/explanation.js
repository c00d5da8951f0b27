// A model's account of one game: asking for it, and showing it as the opinion that it is.

import { lastTrial, showProgress, startTrial, trialKey } from "./following.js";
import { button, drawer, field, h, t } from "./kit.js";
import { lineCode, openCall } from "./moments.js";
import { dayName } from "./words.js";

/** @type {(citation: Citation, doc: Doc) => HTMLElement} */
const showCitation = ({ day, speaker, text, call }, doc) =>
  h(
    "blockquote",
    "dim",
    `${dayName(day)} ${speaker}: ${text} `,
    call && button("", t("The call", "呼び出しを見る"), () => openCall(call, doc)),
  );

/** @type {(explanation: Explanation, doc: Doc) => Child} */
function showExplanation({ model, points, lines, dropped }, doc) {
  /** @type {[Heed, string][]} */
  const groups = [
    ["ignored", t("Lines that the seat ignored", "従わなかった文")],
    ["followed", t("Lines that it followed", "従った文")],
    ["no_occasion", t("Lines that it had no occasion to follow", "出番のなかった文")],
  ];
  /** @type {(verdict: LineVerdict) => Child} */
  const showVerdict = ({ line, heed, note, citation }) => [
    h("p", "", lineCode(line)),
    heed === "ignored" && [h("p", "cause", note), citation && showCitation(citation, doc)],
  ];
  const caveat = t(
    `The opinion of ${model}. jinro has checked only that what it cites exists.`,
    `${model} の意見です。jinro が確かめたのは、引かれた発言が実際にあることだけです。`,
  );
  const leftOut = t(
    `${dropped} more remarks were dropped, as they cited nothing that bears them out.`,
    `ほかの ${dropped} 件は、根拠の発言が見つからなかったため捨てました。`,
  );
  return [
    h("p", "alarm warning", caveat),
    points.map(({ text, citations }) => {
      const cited = citations.map((citation) => showCitation(citation, doc));
      return h("div", "panel", h("p", "", text), cited);
    }),
    groups.map(([heed, title]) => {
      const verdicts = lines.filter((verdict) => verdict.heed === heed);
      return verdicts.length > 0 && [h("h3", "", title), verdicts.map(showVerdict)];
    }),
    dropped > 0 && h("p", "dim", leftOut),
  ];
}

/** @type {(game: Reviewed, doc: Doc) => { element: HTMLElement, update: () => void }} */
export function createExplanation({ id, seat, explanation }, doc) {
  const model = h("input", { id: "explain-model", placeholder: t("The same as in play", "対戦と同じ") });
  const shown = h("div", { id: "explained", className: "column" });
  const draw = drawer(shown);
  const title = t("Have a model go over it", "モデルに感想戦を書かせる");
  const hint = t(
    "A model reads the whole game, says what decided it, and checks whether each line of your strategy was followed. You see the cost first.",
    "モデルが対戦全体を読み、勝敗の決め手と、作戦の各文に従っていたかを書きます。費用は先に表示します。",
  );
  /** The id of the trial that was started for this game. @type {number | undefined} */
  let own;

  function update() {
    const status = lastTrial("explain")?.id === own ? lastTrial("explain") : undefined;
    const account = status?.outcome?.kind === "explain" ? status.outcome : explanation;
    draw([trialKey(status)], () => [
      status && showProgress(status),
      account ? showExplanation(account, doc) : !status && h("p", "empty", hint),
    ]);
  }

  async function start() {
    if (!(await startTrial("explain", title, { id, seat, model: model.value.trim() || null }))) return;
    own = lastTrial("explain")?.id;
    update();
  }

  update();
  const form = h(
    "div",
    "bar wide wrap",
    field(t("Model", "モデル"), model),
    button("explain", title, start, "primary"),
  );
  return { element: h("div", "scroll column", form, shown), update };
}
