// Real games: the standings, every game with its result, and one game from start to end.

import { callRow } from "./answer.js";
import { showGame } from "./game.js";
import { api, button, complain, field, fill, h, query, reveal, select, t, tabs } from "./kit.js";
import { openCall, showMoments } from "./moments.js";
import { showScouting } from "./scouting.js";
import { dateTime, roleName, roleOptions } from "./words.js";

const PAGE = 50;

/** @type {(won: boolean | null) => HTMLElement} */
const resultBadge = (won) =>
  won === null
    ? h("span", "badge", t("no result", "結果なし"))
    : won
      ? h("span", "badge model", t("won", "勝ち"))
      : h("span", "badge error", t("lost", "負け"));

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

/** @type {(review: Review) => Child} */
function showStandings({ games, standings, scouting, judged_since: since }) {
  const { all, by_role: roles, by_version: versions } = standings;
  return h(
    "div",
    { id: "standings", className: "scroll column loose" },
    h(
      "p",
      "verdict",
      t(
        `${games.length} games: ${all.won} won, ${all.lost} lost.`,
        `${games.length} 試合で ${all.won} 勝 ${all.lost} 敗`,
      ),
    ),
    h(
      "p",
      "dim",
      t(
        "A few games say little: wins swing widely by luck.",
        "勝敗は運で大きく揺れます。数試合の結果だけで判断しないでください。",
      ),
    ),
    countsTable(
      t("Role", "役職"),
      Object.entries(roles).map(([role, counts]) => [roleName(role), counts]),
    ),
    countsTable(t("Version", "作戦の版"), Object.entries(versions)),
    scouting.slice(0, 3).map(showScouting),
    since &&
      h(
        "p",
        "dim",
        t(
          `Moments of games before ${dateTime(since)} show once the game is opened.`,
          `${dateTime(since)} より前の対戦の反省点は、その対戦を開くと表示します。`,
        ),
      ),
  );
}

/** @type {(doc: Doc, reading: HTMLElement) => View} */
export function createReviewView(doc, reading) {
  const role = select("review-role", [["", t("All", "すべて")], ...roleOptions]);
  const result = select("review-result", [
    ["", t("All", "すべて")],
    ["true", t("Won", "勝ち")],
    ["false", t("Lost", "負け")],
    ["null", t("No result", "結果なし")],
  ]);
  const search = h("input", {
    id: "review-search",
    type: "search",
    placeholder: t("Id, strategy or date", "ID、作戦名、日付"),
  });
  const [list, detail] = [h("div", { id: "games", className: "scroll" }), h("section", "card column")];
  /** @type {Review | null} */
  let review = null;
  /** @type {Reviewed | undefined} */
  let chosen;
  /** The last call that the list takes in. @type {string | null | undefined} */
  let upTo = null;
  let shown = PAGE;

  /** @param {Reviewed} [wanted] With none, the standings. */
  async function choose(wanted) {
    chosen = wanted;
    draw();
    if (!wanted)
      return fill(
        detail,
        review
          ? showStandings(review)
          : h(
              "p",
              "empty",
              t(
                "Real games appear here once a game master has called.",
                "ゲームマスターと対戦すると、結果と反省点がここに出ます。",
              ),
            ),
      );
    /** @type {ReviewedGame} */
    const { game, story, calls } = await api(`review/game?${query({ id: wanted.id, seat: wanted.seat })}`);
    if (chosen !== wanted) return;
    const panes = tabs({
      moments: [
        t(`Moments (${game.moments.length})`, `反省点（${game.moments.length}）`),
        h("div", "scroll column", showMoments(game, doc)),
      ],
      story: [t("The game", "対戦の流れ"), showGame(story, true)],
      calls: [
        t("Our answers", "自分の答え"),
        h(
          "div",
          "scroll",
          calls.map((call) => callRow(call, false, () => openCall(call.id, doc).catch(complain))),
        ),
      ],
    });
    fill(
      detail,
      h(
        "div",
        "bar wrap",
        h("h2", "", title(game)),
        resultBadge(game.won),
        h("span", "dim", `${game.strategy} · ${dateTime(game.started)}`),
      ),
      panes.elements,
    );
    reveal(detail);
  }

  /** @type {(game: Reviewed) => string} */
  const title = ({ id, role, seat }) => [role && roleName(role), seat, id].filter(Boolean).join(" · ");

  /** @type {(game: Reviewed) => HTMLElement} */
  const row = (game) =>
    h(
      "button",
      {
        className: `row played ${game.id === chosen?.id && game.seat === chosen.seat ? "on" : ""}`,
        onclick: () => choose(game).catch(complain),
      },
      h("span", "bar", h("b", "grow said", title(game)), resultBadge(game.won)),
      h("span", "said dim", `${dateTime(game.started)} · ${game.moments[0]?.text ?? game.strategy}`),
    );

  /** @type {(game: Reviewed) => boolean} */
  const isWanted = (game) =>
    ["", game.role].includes(role.value) &&
    ["", String(game.won)].includes(result.value) &&
    `${title(game)} ${game.strategy} ${game.strategy_version} ${dateTime(game.started)}`.includes(search.value.trim());

  function draw() {
    const games = review?.games.filter(isWanted).reverse() ?? [];
    const older = games.length - shown;
    const showOlder = () => ((shown += PAGE), draw());
    fill(
      list,
      h(
        "button",
        { className: `row ${chosen ? "" : "on"}`, onclick: () => choose().then(() => reveal(detail)) },
        h("b", "", t("Standings", "成績")),
      ),
      games.slice(0, shown).map(row),
      review && games.length === 0 && h("p", "empty", t("No game fits.", "当てはまる対戦はありません。")),
      older > 0 && button("older", t(`Older games (${older})`, `もっと古い対戦（${older}）`), showOlder),
    );
  }

  /** Reading every game is slow, so while one is being played the list waits. @param {ServedStrategy} served */
  async function update({ last_call: call }) {
    const isSettled = !call || call.tool === "result" || Date.now() - Date.parse(call.time) > 20_000;
    if (call?.id === upTo || (review && (!isSettled || list.matches(":hover")))) return;
    upTo = call?.id;
    review = await api("review");
    if (chosen) draw();
    else await choose();
  }

  const filters = h(
    "div",
    "bar wide",
    field(t("Role", "役職"), role),
    field(t("Result", "結果"), result),
    field(t("Search", "検索"), search),
  );
  filters.oninput = draw;
  return { element: h("main", "listed", h("section", "card column", reading, filters, list), detail), update };
}
