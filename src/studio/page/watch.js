// The game master's calls as they come, and any of them asked again with the editor's text.

import { cost, showAnswer, sourceBadge } from "./answer.js";
import { api, button, dateTime, dayName, fill, h, lang, roleName, t, toast, toolName, why } from "./kit.js";

/** @type {(call: Brief) => string} */
const describe = ({ day, seat, role, tool }) =>
  [dayName(day), seat, role && roleName(role), toolName(tool)].filter(Boolean).join(" · ");

/** @param {() => Draft} draft */
export function createWatchView(draft) {
  const list = h("div", { id: "calls", className: "scroll" });
  const detail = h(
    "section",
    "card column",
    h(
      "p",
      "empty",
      t("Choose a call to see what led to its answer.", "呼び出しを選ぶと、その答えになった経緯を見られます。"),
    ),
  );
  /** @type {Brief[]} */
  let calls = [];
  let chosen = "";

  /** @param {string} id */
  async function choose(id) {
    chosen = id;
    draw();
    /** @type {CallRecord} */
    const record = await api(`call?id=${encodeURIComponent(id)}`);
    const now = h(
      "div",
      { id: "replayed" },
      h("p", "empty", t("The answer with your edit appears here.", "編集後の答えがここに出ます。")),
    );
    const again = async () =>
      fill(now, showAnswer(await api("try", { ...draft(), call: id }), t("With my edit", "編集後")));
    fill(
      detail,
      h(
        "div",
        "bar",
        h("h2", "grow", describe(record)),
        button("replay", t("Ask again with my edit", "編集した作戦で聞き直す"), again, "primary"),
      ),
      h("div", "scroll pair", showAnswer(record, t("Then", "当時")), now),
    );
  }

  /** @param {Brief} call */
  function row(call) {
    const onclick = () => choose(call.id).catch((error) => toast(why(error), "bad"));
    return h(
      "button",
      { className: `call ${call.source} ${call.id === chosen ? "on" : ""}`, onclick },
      h(
        "span",
        "bar",
        h("b", "grow", describe(call)),
        h("span", "dim", `${new Date(call.time).toLocaleTimeString(lang)} · ${cost(call)}`),
        sourceBadge(call.source),
      ),
      h("span", "said", call.answer),
      call.cause && h("span", "cause", call.cause),
    );
  }

  function draw() {
    const groups = [...new Set(calls.map((call) => call.game))].map((game) => {
      const own = calls.filter((call) => call.game === game);
      const missed = own.filter((call) => ["fallback", "error", "lost"].includes(call.source)).length;
      const heading = h(
        "h3",
        "grow",
        game === null ? t("No game id", "対戦 ID なし") : t(`Game ${game}`, `対戦 ${game}`),
      );
      const tally =
        missed > 0 &&
        h(
          "span",
          "badge fallback",
          t(`${missed} of ${own.length} not by the model`, `${own.length}回中${missed}回がモデル以外`),
        );
      return [h("div", "bar group", heading, h("span", "dim", dateTime(own[0].time)), tally), own.map(row)];
    });
    const nothing = t(
      "No call has come yet. Register the URL under Settings with the game master.",
      "まだ呼び出しはありません。「設定」にある URL をゲームマスターに登録してください。",
    );
    fill(list, groups.length > 0 ? groups : h("p", "empty", nothing));
  }

  /** @param {Served} served */
  async function update(served) {
    if (served.last_call?.id === calls[0]?.id) return;
    calls = await api("calls");
    draw();
  }

  draw();
  return { element: h("main", "split", h("section", "card column", list), detail), update };
}
