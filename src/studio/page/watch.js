// The game master's calls as they come, and any of them asked again with the editor's text.

import { callRow, showCall } from "./answer.js";
import { api, button, complain, drawer, fill, h, reveal, t } from "./kit.js";
import { dateTime, toolName } from "./words.js";

/** @type {(doc: Doc) => View} */
export function createWatchView(doc) {
  const list = h("div", { id: "calls", className: "scroll" });
  const hint = t(
    "Choose a call to see what led to its answer.",
    "呼び出しを選ぶと、その答えになった経緯を見られます。",
  );
  const detail = h("section", "card column", h("p", "empty", hint));
  const ticker = h("div", { id: "ticker", className: "bar ticker" });
  const drawTicker = drawer(ticker);
  /** @type {CallSummary[]} */
  let calls = [];
  let chosen = "";
  let markIfStale = () => {};

  /** @param {string} id */
  async function choose(id) {
    chosen = id;
    draw();
    const call = await showCall(id, doc);
    if (chosen !== id) return;
    markIfStale = call.markIfStale;
    fill(detail, h("h2", "", call.title), call.content);
    reveal(detail);
  }

  /** @type {(game: string | null) => Child} */
  function group(game) {
    const own = calls.filter((call) => call.game === game);
    const missed = own.filter((call) => ["fallback", "error", "lost"].includes(call.source)).length;
    return [
      h(
        "div",
        "bar wrap group",
        h("h3", "grow", game === null ? t("No game id", "対戦 ID なし") : t(`Game ${game}`, `対戦 ${game}`)),
        h("span", "dim", dateTime(own[0].time)),
        missed > 0 &&
          h(
            "span",
            "badge fallback",
            t(`${missed} of ${own.length} not by the model`, `${own.length}回中${missed}回がモデル以外`),
          ),
      ),
      own.map((call) => callRow(call, call.id === chosen, () => choose(call.id).catch(complain))),
    ];
  }

  function draw() {
    const nothing = t(
      "No call has come yet. Register the URL under Settings with the game master.",
      "まだ呼び出しはありません。「設定」にある URL をゲームマスターに登録してください。",
    );
    const end = t(
      `These are the latest ${calls.length} calls. Every game is under Review.`,
      `最近の ${calls.length} 件です。これより前の対戦は「振り返り」にあります。`,
    );
    fill(
      list,
      [...new Set(calls.map((call) => call.game))].map(group),
      h("p", "empty", calls.length > 0 ? end : nothing),
    );
  }

  async function load() {
    calls = await api("calls");
    draw();
  }

  /** @param {ServedStrategy} served */
  async function update({ last_call: last, health }) {
    const hasNews = last?.id !== calls[0]?.id;
    // A list that is being read stays still.
    const isHeld = hasNews && calls.length > 0 && (list.matches(":hover") || list.scrollTop > 0);
    const busy = health.in_flight
      .map(({ tool, seconds }) => t(`${toolName(tool)} (${seconds} s)`, `${toolName(tool)}（${seconds} 秒）`))
      .join(" ");
    drawTicker([isHeld, busy], () => [
      h(
        "span",
        "dim grow said",
        busy
          ? t(`Answering: ${busy}`, `回答中: ${busy}`)
          : t("Waiting for the next call", "次の呼び出しを待っています"),
      ),
      isHeld &&
        button("newer", t("Show new calls", "新しい呼び出しを表示"), () => load().then(() => list.scrollTo(0, 0))),
    ]);
    markIfStale();
    if (hasNews && !isHeld) await load();
  }

  draw();
  return { element: h("main", "split", h("section", "card column", ticker, list), detail), update };
}
