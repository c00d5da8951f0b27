// One game as a chat by day, with its votes and odds. The switch is CSS alone, so that the exported
// file needs no script.

import { colour, oddsChart } from "./charts.js";
import { button, download, h, lang, t } from "./kit.js";
import { isWolfSide, dayName, roleName, toolName } from "./words.js";

/** @type {(game: GameStory, seat: number) => HTMLElement} */
function who({ seats }, seat) {
  const { name, role, label, is_ours: isOurs } = seats[seat];
  const dot = h("i", "dot");
  dot.style.background = colour(seat);
  return h(
    "span",
    { className: "who", title: label },
    dot,
    name,
    isOurs && h("span", "mine", t("you", "自分")),
    role && h("span", `badge secret ${isWolfSide(role) ? "error" : ""}`, roleName(role)),
  );
}

/** @type {(isWerewolf: boolean) => string} */
const species = (isWerewolf) => (isWerewolf ? t("werewolf", "人狼") : t("human", "人間"));

/** @type {(game: GameStory, event: GameEvent) => Child} */
function line(game, event) {
  const actor = "seat" in event ? game.seats[event.seat].name : "";
  const target = "target" in event && event.target !== null ? game.seats[event.target].name : "";
  /** @type {(kind: string, english: string, japanese: string) => HTMLElement} */
  const fact = (kind, english, japanese) => h("p", `fact ${kind}`, t(english, japanese));
  switch (event.type) {
    case "talk":
    case "last_words":
    case "whisper": {
      const reading = game.readings[game.events.indexOf(event)];
      const tag = event.type !== "talk" && h("span", "dim", toolName(event.type));
      return h(
        "div",
        `speech ${event.type === "whisper" ? "secret night" : ""} ${game.seats[event.seat].is_ours ? "ours" : ""}`,
        h("div", "", who(game, event.seat), tag),
        h("p", "", event.text),
        reading && h("p", "dim reading", reading),
      );
    }
    case "vote":
      return game.seats[event.seat].is_ours && h("p", "fact night", `${toolName(event.type)}: ${actor} → ${target}`);
    case "exile":
      if (!target) return fact("", "Nobody is exiled.", "誰も追放されませんでした。");
      return [
        fact("", `${target} is exiled.`, `${target}が追放されました。`),
        event.is_werewolf !== null &&
          h("p", "fact secret night", `${t("medium", "霊媒")}: ${target} = ${species(event.is_werewolf)}`),
      ];
    case "attack":
      return event.is_blocked || !target
        ? fact("", "Nobody is lost in the night.", "犠牲者はいませんでした。")
        : fact("", `${target} is attacked.`, `${target}が襲撃されました。`);
    case "divine":
      return h(
        "p",
        "fact secret night",
        `${toolName(event.type)}: ${actor} → ${target} = ${species(event.is_werewolf)}`,
      );
    case "guard":
      return h("p", "fact secret night", `${toolName(event.type)}: ${actor} → ${target}`);
    case "fault":
      return fact("secret cause", `Fault: ${actor} (${event.tool})`, `反則: ${actor}（${toolName(event.tool)}）`);
    case "end":
      if (!event.winner) return fact("end", "The game ends.", "対戦が終わりました。");
      return fact(
        "end",
        event.winner === "村人陣営" ? "The village wins." : "The wolves win.",
        `${event.winner}の勝ちです。`,
      );
  }
}

/** @type {(game: GameStory) => HTMLElement} */
function voteTable(game) {
  const votes = game.events.filter((event) => event.type === "vote");
  const days = [...new Set(votes.map((vote) => vote.day))];
  /** @type {(seat: number, day: number) => HTMLElement} */
  const cell = (seat, day) => {
    const cast = votes.filter((vote) => vote.seat === seat && vote.day === day).map((vote) => game.seats[vote.target]);
    return h("td", cast.at(-1)?.role === "人狼" ? "hit" : "", cast.map(({ name }) => name).join(" → "));
  };
  const rows = game.seats.map(({ label }, seat) =>
    h(
      "tr",
      "",
      h("th", "", who(game, seat)),
      h("td", "dim", label),
      days.map((day) => cell(seat, day)),
    ),
  );
  return h(
    "table",
    "votes",
    h(
      "tr",
      "",
      h("th", ""),
      h("th", "", t("Strategy", "作戦")),
      days.map((day) => h("th", "", dayName(day))),
    ),
    rows,
  );
}

/** @type {(article: HTMLElement, name: string) => Promise<void>} */
async function exportGame(article, name) {
  const styles = await (await fetch(new URL("style.css", import.meta.url))).text();
  const copy = /** @type {HTMLElement} */ (article.cloneNode(true));
  copy.querySelector(".export")?.remove();
  // The browser writes the game's part from its nodes, so speech stays text in the file too.
  const title = h("title", "", t(`Werewolf: game ${name}`, `人狼の対戦 ${name}`)).outerHTML;
  const page = `<!doctype html><html lang="${lang}"><meta charset="utf-8">${title}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>${styles}</style><body class="exported">${copy.outerHTML}</body></html>`;
  download(`jinro-${name.replace(/\W/g, "-")}.html`, page, "text/html");
}

/** `told` is a real game as the command tells it, with our odds, reasons and moments. @type {(game: GameStory, isRevealed: boolean, told?: StoryLine[]) => HTMLElement} */
export function showGame(game, isRevealed, told = []) {
  /** @type {(event: GameEvent) => Child} */
  function withNotes(event) {
    const place = game.events.indexOf(event);
    const notes = told.filter((it) => it.after_event === place && it.text !== game.readings[place]);
    return [line(game, event), notes.map(({ voice, text }) => h("p", `secret told told-${voice}`, text.trim()))];
  }
  const days = [...new Set(game.events.map((event) => event.day))].map((day) => [
    h("h3", day === 0 ? "secret" : "", day === 0 ? t("The first night", "最初の夜") : dayName(day)),
    game.events.filter((event) => event.day === day).map(withNotes),
  ]);
  const caveat = t(
    `Fallbacks answered ${game.fallbacks} calls in place of the model.`,
    `${game.fallbacks}回の呼び出しで、モデルのかわりに予備の答えを使いました。`,
  );
  /** @type {HTMLElement} */
  const article = h(
    "article",
    "game",
    h(
      "div",
      "bar wrap",
      h(
        "label",
        "switch",
        h("input", { className: "reveal", type: "checkbox", checked: isRevealed }),
        t("Reveal the roles", "役職を表示する"),
      ),
      h("span", "cause grow", game.fallbacks > 0 && caveat),
      button("", t("Export as HTML", "HTML で書き出す"), () => exportGame(article, game.id), "export"),
    ),
    h("div", "chat scroll", days),
    h(
      "div",
      "scroll",
      h("h3", "", t("Wolf odds, as an onlooker sees them", "人狼らしさの推移（観戦者から見て）")),
      oddsChart(game),
      h("h3", "", t("Votes", "投票")),
      voteTable(game),
    ),
  );
  return article;
}
