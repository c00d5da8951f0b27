// Real games: the standings, every game with its result, and one game from start to end.

import { callRow } from "./answer.js";
import { createExplanation } from "./explanation.js";
import { lastTrial } from "./following.js";
import { showGame } from "./game.js";
import { api, button, complain, field, fill, h, query, reveal, select, t, tabs, why } from "./kit.js";
import { openCall, showMoments } from "./moments.js";
import { showOverview } from "./overview.js";
import { dateTime, roleName, roleOptions } from "./words.js";

const PAGE = 50;
/** A game whose last call is this old is listed as it stands, in case no result comes. */
const QUIET_MS = 20_000;
const RETRY_MS = 3000;

/** @type {(won: boolean | null) => HTMLElement} */
const resultBadge = (won) =>
  won === null
    ? h("span", "badge", t("no result", "結果なし"))
    : won
      ? h("span", "badge model", t("won", "勝ち"))
      : h("span", "badge error", t("lost", "負け"));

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
  /** @type {{ id: string, seat: string | null } | undefined} */
  let chosen;
  /** @type {ReturnType<typeof createExplanation> | undefined} */
  let explanation;
  /** What the server's state was when the list was read, and what the chosen game's was when it was drawn. */
  let [listedAt, drawnAt] = ["", ""];
  let [isLoading, retryAt, shown] = [false, 0, PAGE];

  const listedGame = () => review?.games.find((game) => game.id === chosen?.id && game.seat === chosen.seat);
  const stateOfChosen = () => JSON.stringify([chosen, listedGame()?.counts.calls]);

  /** @type {(id: string, seat: string | null) => Promise<void>} */
  const open = (id, seat) => choose({ id, seat });

  /** @param {{ id: string, seat: string | null }} [wanted] With none, the overview. */
  async function choose(wanted) {
    chosen = wanted;
    draw();
    await drawDetail();
    reveal(detail);
  }

  /** @param {unknown} error */
  function showFailure(error) {
    retryAt = Date.now() + RETRY_MS;
    fill(detail, h("p", "alarm error", `${why(error)} ${t("Trying again…", "もう一度試しています…")}`));
  }

  async function drawDetail() {
    const wanted = chosen;
    [drawnAt, explanation] = [stateOfChosen(), undefined];
    const nothingYet = t(
      "Real games appear here once a game master has called.",
      "ゲームマスターと対戦すると、結果と反省点がここに出ます。",
    );
    if (!wanted) return fill(detail, review ? showOverview(review, open) : h("p", "empty", nothingYet));
    try {
      /** @type {ReviewedGame} */
      const told = await api(`review/game?${query(wanted)}`);
      if (chosen === wanted) drawGame(told);
    } catch (error) {
      drawnAt = "";
      showFailure(error);
    }
  }

  /** @param {ReviewedGame} told */
  function drawGame({ game, story, calls }) {
    explanation = createExplanation(game, doc);
    const panes = tabs({
      moments: [
        t(`Moments (${game.moments.length})`, `反省点（${game.moments.length}）`),
        h("div", "scroll column", showMoments(game, doc)),
      ],
      story: [t("The game", "対戦の流れ"), showGame(story, true, game.story?.lines)],
      explain: [t("A model's account", "感想戦"), explanation.element],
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
  }

  /** @type {(game: Reviewed) => string} */
  const title = ({ id, role, seat }) => [role && roleName(role), seat, id].filter(Boolean).join(" · ");

  /** @type {(game: Reviewed) => HTMLElement} */
  const row = (game) =>
    h(
      "button",
      {
        className: `row played ${game.id === chosen?.id && game.seat === chosen.seat ? "on" : ""}`,
        onclick: () => open(game.id, game.seat),
      },
      h("span", "bar", h("b", "grow said", title(game)), resultBadge(game.won)),
      h("span", "said dim", `${dateTime(game.started)} · ${game.why}`),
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
        { className: `row ${chosen ? "" : "on"}`, onclick: () => choose() },
        h("b", "", t("What costs most, and the standings", "損の大きい順と成績")),
      ),
      games.slice(0, shown).map(row),
      review && games.length === 0 && h("p", "empty", t("No game fits.", "当てはまる対戦はありません。")),
      older > 0 && button("older", t(`Older games (${older})`, `もっと古い対戦（${older}）`), showOlder),
    );
  }

  /** @param {string} state */
  async function load(state) {
    if (!review) fill(detail, h("progress", ""), h("p", "empty", t("Judging the games…", "対戦を調べています…")));
    try {
      review = await api("review");
      listedAt = state;
    } catch (error) {
      drawnAt = "";
      return showFailure(error);
    }
    draw();
    if (!chosen || drawnAt !== stateOfChosen()) await drawDetail();
  }

  /** It never waits, since a first look at many games is slow. @param {ServedStrategy} served */
  function update({ last_call: call, last_result: result, version }) {
    explanation?.update();
    const quietCall = call && Date.now() - Date.parse(call.time) > QUIET_MS && call.tool !== "result" && call.id;
    const explained = lastTrial("explain");
    const state = JSON.stringify([
      result,
      quietCall,
      review ? true : call?.id,
      version,
      explained?.outcome && explained.id,
    ]);
    if (isLoading || Date.now() < retryAt || (state === listedAt && drawnAt)) return;
    isLoading = true;
    load(state).finally(() => (isLoading = false));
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
