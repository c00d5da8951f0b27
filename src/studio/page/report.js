// What a run of practice games came to.

import { colour, intervalChart, percent } from "./charts.js";
import { h, t } from "./kit.js";

/** @type {(report: RunReport) => HTMLElement} */
export function showReport({ comparison, standings, fallbacks, stopped, games, planned_games: planned }) {
  const entrants = comparison ? [comparison.a, comparison.b] : standings;
  const others = standings
    .filter(({ entrant }) => entrants.every((it) => it.entrant !== entrant))
    .map(({ label }) => label);
  /** @type {[Measure, string][]} */
  const measures = [
    ["win_rate", t("Win rate", "勝率")],
    ["votes_on_wolves", t("Votes on wolves", "人狼への投票率")],
    ["village_win_rate", t("Win rate on the village side", "村人陣営での勝率")],
    ["wolf_win_rate", t("Win rate on the wolf side", "人狼陣営での勝率")],
    ["mean_score", t("Mean score", "平均得点")],
  ];
  const charts = measures.map(([measure, title]) => {
    const rows = entrants.map((entrant, index) => ({
      label: entrant.label,
      estimate: entrant[measure],
      colour: colour(index),
    }));
    const ends = rows.flatMap(({ estimate }) => (estimate ? [estimate.low, estimate.high] : []));
    const range = [Math.floor(Math.min(0, ...ends)), Math.ceil(Math.max(1, ...ends))];
    return h(
      "div",
      "",
      h("h3", "", title),
      intervalChart(rows, measure === "mean_score" ? (value) => value.toFixed(1) : percent, range),
    );
  });
  const moreGames = comparison?.verdict === "not_known_yet" ? comparison.more_games : 0;
  const verdicts = comparison && {
    better: t(
      `${comparison.b.label} is better than ${comparison.a.label}.`,
      `「${comparison.b.label}」は「${comparison.a.label}」より強いと言えます。`,
    ),
    worse: t(
      `${comparison.b.label} is worse than ${comparison.a.label}.`,
      `「${comparison.b.label}」は「${comparison.a.label}」より弱いと言えます。`,
    ),
    same: t("They are about the same.", "同じくらいです。"),
    fallbacks: t(
      "No verdict: fallbacks gave most of the answers.",
      "答えの大半が予備の答えだったため、判定できません。",
    ),
    not_known_yet: t(
      `Not known yet. It needs about ${moreGames} more games each.`,
      `判定保留です。あと約${moreGames}試合ずつ必要です。`,
    ),
  };
  return h(
    "div",
    { id: "report", className: "scroll" },
    comparison && h("p", `verdict ${comparison.verdict}`, verdicts?.[comparison.standstill ?? comparison.verdict]),
    h(
      "p",
      "",
      t(
        `${games.length} of ${planned} games, at tables of ${games[0]?.seats.length ?? "—"}. `,
        `${games[0]?.seats.length ?? "—"} 人の卓で、予定 ${planned} 試合のうち ${games.length} 試合。`,
      ),
      entrants.map(({ label, games, wins }) =>
        t(`${label} won ${wins} of ${games}. `, `「${label}」は ${games} 戦 ${wins} 勝。`),
      ),
      others.length > 0 &&
        t(
          `The other seats: ${[...new Set(others)].join(", ")}.`,
          `ほかの席は「${[...new Set(others)].join("」「")}」。`,
        ),
    ),
    stopped &&
      h(
        "p",
        "cause",
        t(
          "The run stopped early. Start it again to go on from there.",
          "途中で止まりました。同じ条件でもう一度始めると、続きから再開します。",
        ),
      ),
    fallbacks > 0 &&
      h(
        "p",
        "cause",
        t(
          `Fallbacks answered ${fallbacks} calls in place of the model, so this measures them too.`,
          `${fallbacks}回の呼び出しで予備の答えを使ったため、作戦どおりの結果ではありません。`,
        ),
      ),
    h(
      "p",
      "dim",
      t("A dot is what was measured, and its band is the 95% interval.", "点は実測値、帯は95%信頼区間です。"),
    ),
    h("div", "charts", charts),
  );
}
