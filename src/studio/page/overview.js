// All the real games together: what costs most, the lines that are ignored, the standings and the scouting report.

import { button, h, t } from "./kit.js";
import { lineCode, pointsLost } from "./moments.js";
import { showScouting } from "./scouting.js";
import { dateTime, roleName } from "./words.js";

const LISTED_COSTS = 10;

/** @typedef {(id: string, seat: string | null) => unknown} OpenGame */

/** @type {(title: string, rows: [string, Counts][]) => HTMLElement} */
function countsTable(title, rows) {
  const headings = [
    t("Won", "勝ち"),
    t("Lost", "負け"),
    t("Unknown", "不明"),
    t("Votes on wolves", "人狼への投票"),
    t("Fallbacks", "予備の答え"),
    t("Lost answers", "届かず"),
  ];
  /** @type {(counts: Counts) => (string | number)[]} */
  const cells = (it) => [
    it.won,
    it.lost,
    it.unknown,
    it.votes ? `${it.votes_on_wolves} / ${it.votes}` : "—",
    it.fallbacks,
    it.lost_answers,
  ];
  return h(
    "table",
    "counts",
    h(
      "tr",
      "",
      [title, ...headings].map((heading) => h("th", "", heading)),
    ),
    rows.map(([label, counts]) =>
      h(
        "tr",
        "",
        h("th", "", label),
        cells(counts).map((cell) => h("td", "", cell)),
      ),
    ),
  );
}

/** By its name and its first game, in place of its hash. @type {(label: string, games: Reviewed[]) => string} */
function versionName(label, games) {
  for (const { versions, started } of games) {
    const name = versions.find(({ version }) => label.endsWith(version))?.strategy;
    if (name) return t(`${name}, from ${dateTime(started)}`, `${name}（${dateTime(started)}〜）`);
  }
  return label;
}

/** @type {(cost: RecurringCost, open: OpenGame) => HTMLElement} */
function showCost({ role, label, times, points_lost: points, line, game, seat }, open) {
  return h(
    "div",
    "panel cost",
    h(
      "div",
      "bar wrap",
      h("b", "grow", [role && roleName(role), label].filter(Boolean).join(": ")),
      h("span", "dim", t(`${times}×`, `${times} 回`)),
      points > 0 && h("span", "badge error", pointsLost(points)),
      button("", t("See the worst", "いちばんの例を見る"), () => open(game, seat)),
    ),
    line && h("p", "dim said", lineCode(line)),
  );
}

/** @type {(lines: IgnoredLine[]) => Child} */
const showIgnored = (lines) =>
  lines.length > 0 && [
    h("h3", "", t("Lines that the model ignores, in a model's opinion", "モデルが従っていない文（感想戦での意見）")),
    lines.slice(0, LISTED_COSTS).map(({ line, ignored, applied }) => {
      const count = t(`In ${ignored} of ${applied} games: `, `${applied} 試合中 ${ignored} 試合: `);
      return h("p", "", count, lineCode(line));
    }),
  ];

/** @type {(review: Review, open: OpenGame) => Child} */
export function showOverview({ games, standings, costs, ignored_lines: ignored, scouting }, open) {
  const { all, by_role: roles, by_version: versions } = standings;
  const record = t(
    `${games.length} games: ${all.won} won, ${all.lost} lost.`,
    `${games.length} 試合で ${all.won} 勝 ${all.lost} 敗`,
  );
  const noCost = t("No choice was found to have cost points.", "はっきり損だった選択は見つかっていません。");
  const luck = t(
    "A few games say little: wins swing widely by luck.",
    "勝敗は運で大きく揺れます。数試合の結果だけで判断しないでください。",
  );
  return h(
    "div",
    { id: "standings", className: "scroll column loose" },
    h("h3", "", t("What costs most (a win is 5 points)", "損の大きい順（勝ちは 5 点）")),
    costs.length ? costs.slice(0, LISTED_COSTS).map((cost) => showCost(cost, open)) : h("p", "dim", noCost),
    showIgnored(ignored),
    h("p", "verdict", record),
    h("p", "dim", luck),
    countsTable(
      t("Role", "役職"),
      Object.entries(roles).map(([role, counts]) => [roleName(role), counts]),
    ),
    countsTable(
      t("Version", "作戦の版"),
      Object.entries(versions).map(([label, counts]) => [versionName(label, games), counts]),
    ),
    scouting.slice(0, 3).map(showScouting),
  );
}
