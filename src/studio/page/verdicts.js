// What a drill found, and what the coach proposes.

import { showChanges } from "./diff.js";
import { button, h, t } from "./kit.js";
import { callName, price, roleName } from "./words.js";

const SHOWN_SCENES = 30;

/** @type {(points: number) => string} */
const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(points).toFixed(2)}`;

/** @type {(scene: SceneResult, labels: string[]) => HTMLElement} */
function showScene(scene, labels) {
  const gap = scene.answers[1].points - scene.answers[0].points;
  const answers = scene.answers.map(({ text, reading, true_role: role, faults, meets_expectations: isMet }, index) =>
    h(
      "div",
      "",
      h("span", "dim", labels[index]),
      h("p", "final", text || "—", role && h("span", "badge", roleName(role))),
      reading && h("p", "dim reading", reading),
      faults.map((fault) => h("p", "cause", fault)),
      isMet && h("p", "fine", t("As expected", "期待どおり")),
    ),
  );
  return h(
    "div",
    "panel changed",
    h(
      "div",
      "bar",
      h("b", "grow", callName(scene)),
      scene.origin === "typed" && h("span", "badge", t("Your scene", "書いた場面")),
      h("span", `badge ${gap > 0 ? "model" : gap < 0 ? "error" : ""}`, signed(gap)),
    ),
    h("p", "dim said", scene.last_talks.at(-1)),
    scene.expectations.map((expected) => h("p", "dim", `${t("Expected", "期待")}: ${expected}`)),
    h("div", "pair", answers),
  );
}

/** @type {(report: DrillReport) => Child} */
function showChanged({ scenes, labels }) {
  const own = scenes.filter(({ origin }) => origin === "typed");
  const changed = scenes.filter(({ answers: [a, b], origin }) => a.text !== b.text && origin !== "typed");
  const more = changed.length - SHOWN_SCENES;
  return [
    [...own, ...changed.slice(0, SHOWN_SCENES)].map((scene) => showScene(scene, labels)),
    more > 0 && h("p", "dim", t(`And ${more} more.`, `ほかに ${more} 場面あります。`)),
  ];
}

/** @type {(report: DrillReport) => string} */
function evidence({ comparison, scenes, tokens, yen }) {
  const { value = 0, low = 0, high = 0 } = comparison?.gap ?? {};
  if (!comparison?.is_tested) return t(`Paid: ${price(tokens, yen)}.`, `使ったのは ${price(tokens, yen)}です。`);
  return t(
    `${signed(value)} points a game (${signed(low)} to ${signed(high)}; a win is 5), from ${scenes.length} scenes. Paid: ${price(tokens, yen)}.`,
    `1試合あたり ${signed(value)} 点（${signed(low)}〜${signed(high)}。勝ちは 5 点）。${scenes.length} 場面で比べ、${price(tokens, yen)}を使いました。`,
  );
}

/** @type {(report: DrillReport) => Child} */
const showRemarks = ({ remarks }) => remarks.map((remark) => h("p", "remark", remark));

/** @type {(report: DrillReport) => HTMLElement} */
export function showDrill(report) {
  const verdict = report.comparison?.verdict ?? "not_known_yet";
  const before = report.labels[0];
  const verdicts = {
    better: t(`Better than ${before}.`, `${before}より良くなりました。`),
    worse: t(`Worse than ${before}.`, `${before}より悪くなりました。`),
    same: t(`The same as ${before}.`, `${before}と変わりません。`),
    not_known_yet: report.comparison?.is_tested
      ? t(`No clear difference from ${before} yet.`, `${before}との差は、まだはっきりしません。`)
      : t("Not tested.", "試せていません。"),
  };
  /** @type {Partial<Record<DrillStop, string>>} */
  const stops = {
    budget: t(
      `The budget ran out: ${report.cause}. Starting again goes on from here.`,
      `予算がなくなったため止めました（${report.cause}）。もう一度始めると、続きから調べます。`,
    ),
    interrupted: t(
      "Stopped. Starting again pays for no answer twice.",
      "途中で止めました。もう一度始めても、同じ答えに二度は払いません。",
    ),
    dead_endpoint: t(`The model does not answer: ${report.cause}`, `モデルが答えません: ${report.cause}`),
  };
  return h(
    "div",
    "column",
    h("p", `verdict ${verdict}`, verdicts[verdict]),
    verdict === "not_known_yet" && stops[report.stopped] && h("p", "alarm warning", stops[report.stopped]),
    report.scenes.length > 0 && h("p", "", evidence(report)),
    showRemarks(report),
    h(
      "p",
      "dim",
      t(
        "Answers are judged by playing on among model-free players, which cannot see persuasion.",
        "採点は、モデルを使わないプレイヤーで続きを対戦した結果です。説得力までは測れません。",
      ),
    ),
    showChanged(report),
  );
}

/** @type {(coaching: Coaching, accept: (edit: CoachEdit) => Promise<void>) => HTMLElement} */
export function showCoaching(coaching, accept) {
  const { moments, games, is_from_games: isReal, edits, refused, remark, tokens, yen } = coaching;
  const offers = edits.map(({ edit, label, verdict, is_recommended: isRecommended, changes, drill }) => {
    const take = async () => {
      await accept(edit);
      taker.replaceWith(h("span", "fine", t("✓ Accepted", "✓ 取り入れました")));
    };
    const taker = button("", t("Accept", "取り入れる"), take, isRecommended ? "primary" : "");
    return h(
      "div",
      `panel offer ${verdict}`,
      h("div", "bar", h("b", "grow", label), taker),
      h("p", "", edit.reason),
      showRemarks(drill),
      showChanges(changes),
      h("details", "", h("summary", "dim", evidence(drill)), h("div", "column", showChanged(drill))),
    );
  });
  const source = isReal
    ? t(`${games} of your games whole, and ${moments} moments`, `対戦の記録から ${games} 試合の全体と ${moments} 場面`)
    : t(`${moments} weak answers from a drill`, `採点で見つかった悪い答え ${moments} 場面`);
  return h(
    "div",
    "column",
    remark && h("p", "welcome", remark),
    offers,
    refused.map((why) =>
      h("p", "cause", t(`A proposal was refused: ${why}`, `受け付けなかった提案があります: ${why}`)),
    ),
    h(
      "p",
      "dim",
      t(
        `The coach read ${source}. Paid: ${price(tokens, yen)}.`,
        `コーチは${source}を読みました。使ったのは ${price(tokens, yen)}です。`,
      ),
    ),
  );
}
