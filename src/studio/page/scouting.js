// The scouting report: what was learnt of each opponent, and our own tells.

import { h, t } from "./kit.js";

/** @type {(rows: [string, WolfTell][]) => Child} */
function tellsTable(rows) {
  if (rows.length === 0) return null;
  const headings = [t("Who", "誰が"), t("Tell", "癖"), t("As a wolf", "人狼のとき"), t("Otherwise", "それ以外")];
  /** @type {(row: [string, WolfTell]) => HTMLElement} */
  const row = ([name, it]) =>
    h(
      "tr",
      "",
      h("th", "", name),
      h("td", "words", it.text),
      h("td", "", `${it.as_wolf} / ${it.wolf_games}`),
      h("td", "", `${it.otherwise} / ${it.other_games}`),
    );
  const header = headings.map((heading) => h("th", "", heading));
  return h("table", "counts", h("tr", "", header), rows.map(row));
}

/** @type {(name: string, tells: WolfTell[]) => [string, WolfTell][]} */
const named = (name, tells) => tells.map((tell) => [name, tell]);

/** @type {(learnt: Scouting) => Child} */
const showLearnt = ({ summary, opponents }) => [
  h("p", "", summary.join(" ")),
  tellsTable(opponents.flatMap(({ name, tells }) => named(name, tells))),
];

/** @type {(scouted: StrategyScouting) => Child} */
export function showScouting({ strategy, learnt, games_spoken: games, own_tells: own }) {
  const ownSummary = own.length
    ? t("Others may learn these too.", "相手にも覚えられるおそれがあります。")
    : t(
        `In ${games} games, no wording marks our wolf beyond chance.`,
        `${games} 試合を調べた範囲では、人狼のときに偏る言い回しは見つかっていません。`,
      );
  return h(
    "section",
    "scouting column",
    h("h3", "", t(`Scouting report of ${strategy}`, `${strategy} の偵察メモ`)),
    learnt.length ? learnt.map(showLearnt) : h("p", "dim", t("Nothing learnt yet.", "まだ何も学んでいません。")),
    h("p", "", h("b", "", t("Our own tells: ", "自分の癖: ")), ownSummary),
    tellsTable(named(t("We", "自分"), own)),
  );
}
