// Starts a game or a comparison with the editor's text, follows it, and shows what came of it.

import { byGroup, listCopies } from "./copies.js";
import { showGame } from "./game.js";
import { api, button, complain, drawer, field, fill, h, query, reveal, select, t, wholeNumber } from "./kit.js";
import { showReport } from "./report.js";
import { askToSpend, paidSoFar, stopLabel } from "./spending.js";
import { dateTime, roleOptions } from "./words.js";

/** @type {(run: ListedRun) => string} */
function runName({ id, labels, started, games, is_finished: isFinished }) {
  const count = t(`${games} games`, `${games}試合`) + (isFinished ? "" : t(" (unfinished)", "（途中）"));
  return [labels.join(" / "), started ? dateTime(started) : id, count].filter(Boolean).join(" · ");
}

/** The texts to compare with. The choice outlives a save. @param {Doc} doc */
function createBaseline(doc) {
  const element = select("baseline", []);
  /** @type {import("./copies.js").Copy[]} */
  let copies = [];
  let listed = "";
  /** @type {(copy: import("./copies.js").Copy) => string} */
  const key = ({ kept, title, group, text }) => kept?.id ?? (group === "shipped" ? title : text);
  return {
    element,
    chosen() {
      const copy = copies.find((copy) => key(copy) === element.value);
      return copy
        ? { name: copy.title, text: copy.group === "shipped" ? null : copy.text }
        : { name: t("the saved version", "保存済みの版"), text: doc.savedText() };
    },
    /** @param {ServedStrategy} served */
    async update({ version }) {
      const now = JSON.stringify([version, doc.draft().name, doc.stored().filter(({ label }) => label).length]);
      if (now === listed) return;
      const all = await listCopies(doc);
      [listed, copies] = [now, all.filter(({ kept }) => !kept || (kept.label && kept.file === doc.draft().name))];
      const kept = element.value;
      /** @type {(copy: import("./copies.js").Copy) => HTMLElement} */
      const option = (copy) =>
        h(
          "option",
          { value: key(copy), selected: key(copy) === kept },
          copy.group === "version" ? `${copy.title} ${copy.detail}` : copy.title,
        );
      fill(
        element,
        h("option", { value: "" }, t("The saved version", "保存済みの版")),
        byGroup(copies, (label, own) => h("optgroup", { label }, own.map(option))),
      );
    },
  };
}

/** @type {(doc: Doc) => View} */
export function createPractiseView(doc) {
  const players = select("table", [["5"], ["9"], ["13"], ["15"]], "9");
  const role = select("my-role", [["", t("Any", "おまかせ")], ...roleOptions]);
  const baseline = createBaseline(doc);
  const gamesLabel = t("Games each", "試合数（それぞれ）");
  const games = h("input", { id: "game-count", inputMode: "numeric", value: "36" });
  const progress = h("div", { id: "progress" });
  const [runs, gameChoice] = [select("runs", []), select("game", [])];
  const drawRuns = drawer(runs);
  const hint = t(
    "Play one game to see your strategy at a table. The other seats play by rules alone, for free.",
    "「1試合する」で、作戦の戦いぶりを見られます。ほかの席はモデルを使わないので無料です。",
  );
  const stage = h("div", "column grow", h("p", "empty", hint));
  /** What the stage shows, so that it is drawn again only when that changes. */
  let shown = "";
  let wasRunning = false;

  /** @type {object | null} */
  let unfinished = null;

  /** @param {boolean} isComparison */
  function orderOf(isComparison) {
    return {
      draft: doc.draft(),
      players: Number(players.value),
      role: role.value || null,
      baseline: isComparison ? baseline.chosen() : null,
      games: isComparison ? wholeNumber(games, gamesLabel) : 1,
    };
  }

  /** @type {(isComparison: boolean, order?: object) => Promise<void>} */
  async function start(isComparison, order = orderOf(isComparison)) {
    const [kind, title] = isComparison ? ["compare", t("Compare", "比べる")] : ["play", t("Play", "1試合する")];
    const limit = await askToSpend(kind, title, (limit) => api("practice", { ...order, ...limit, is_estimate: true }));
    if (limit === null) return;
    /** @type {Started} */
    const { id } = await api("practice", { ...order, ...limit, is_estimate: false });
    [wasRunning, shown] = [true, ""];
    await follow(id);
    reveal(stage);
  }

  /** @param {string} id */
  async function showRun(id) {
    /** @type RunDetail */
    const { report, games, titles, order } = await api(`run?${query({ id })}`);
    unfinished = order;
    resume.hidden = !order || wasRunning;
    const hasResults = report !== null && (games.length > 1 || Boolean(report.comparison));
    const options = [
      ...(hasResults ? [["", t("Results", "結果")]] : []),
      ...games.map((game, index) => [game, `${t(`Game ${index + 1}`, `第${index + 1}試合`)} · ${titles[index]}`]),
    ];
    const kept =
      options.some(([value]) => value === gameChoice.value) && shown.startsWith(`${id} ${hasResults}`)
        ? gameChoice.value
        : options[0]?.[0];
    fill(
      gameChoice,
      options.map(([value, label]) => h("option", { value, selected: value === kept }, label)),
    );
    /** @type {GameStory | null} */
    const game = gameChoice.value ? await api(`game?${query({ id: gameChoice.value })}`) : null;
    const next = `${id} ${hasResults} ${gameChoice.value} ${game?.events.length}`;
    if (next === shown) return;
    const scrolled = shown.startsWith(`${id} ${hasResults} ${gameChoice.value}`)
      ? stage.querySelector(".chat")?.scrollTop
      : 0;
    shown = next;
    fill(stage, game ? showGame(game, stage.querySelector(".reveal:checked") !== null) : report && showReport(report));
    stage.querySelector(".chat")?.scrollTo(0, scrolled ?? 0);
  }

  /** @param {string} [chosen] A run to turn to. */
  async function follow(chosen) {
    /** @type {PracticeStatus} */
    const { current, runs: all } = await api("practice");
    const kept = chosen ?? runs.value;
    const key = all.map(({ id, labels, is_finished: isFinished }) => [id, labels, isFinished]);
    drawRuns([key, current?.is_running], () => all.map((run) => h("option", { value: run.id }, runName(run))));
    if (all.some(({ id }) => id === kept)) runs.value = kept;
    if (current && (wasRunning || current.is_running)) {
      const { games, total_games: total, paid, halt, first_fallback: cause } = current.progress;
      fill(
        progress,
        h("progress", { max: total, value: games }),
        h(
          "p",
          "dim",
          t(`${games} of ${total} games`, `${total}試合中${games}試合`),
          " · ",
          paidSoFar(paid, current.is_running),
        ),
        h("p", "cause", current.error ?? cause),
        halt &&
          games < total &&
          !paid.is_stopping &&
          h(
            "p",
            "alarm warning",
            t(
              `Stopped: ${halt}. Start it again to go on.`,
              `止めました（${halt}）。もう一度始めると、続きから再開します。`,
            ),
          ),
      );
      stop.textContent = stopLabel(paid);
    }
    // A restart has cut it off.
    if (!current) fill(progress);
    const isStale = wasRunning || !shown;
    wasRunning = current?.is_running ?? false;
    stop.hidden = !wasRunning;
    if (runs.value && isStale) await showRun(runs.value);
  }

  const stop = Object.assign(
    button("stop", t("Stop", "止める"), () => api("practice/stop", {})),
    { hidden: true },
  );
  const resume = button(
    "resume",
    t("Go on with this comparison", "この比較の続きをする"),
    () => unfinished && start(true, unfinished),
    "primary",
  );
  resume.hidden = true;
  runs.onchange = gameChoice.onchange = () => showRun(runs.value).then(() => reveal(stage), complain);
  const side = h(
    "section",
    "card side scroll",
    field(t("Players", "人数"), players),
    h("h3", "", t("One game", "試しに1試合")),
    h(
      "div",
      "bar",
      field(t("My role", "自分の役職"), role),
      button("play", t("Play", "1試合する"), () => start(false), "primary"),
    ),
    h("h3", "", t("Whole games, side by side", "試合で比べる")),
    h(
      "p",
      "dim",
      t(
        "“Did it help?” in the editor costs far less.",
        "ふだんは、編集画面の「効果を確かめる」のほうがずっと安く済みます。",
      ),
    ),
    field(t("Compare the editor's text with", "エディターの作戦と比べる相手"), baseline.element),
    h(
      "div",
      "bar",
      field(gamesLabel, games),
      button("compare", t("Compare", "比べる"), () => start(true), "primary"),
    ),
    progress,
    stop,
    h("h3", "", t("Records", "これまでの練習")),
    field(t("Run (the last 100 finished are kept)", "練習（終えたものは最近の 100 回）"), runs),
    field(t("Show", "表示"), gameChoice),
    resume,
  );
  return {
    element: h("main", "practise", side, h("section", "card column", stage)),
    update: (served) => baseline.update(served).then(() => follow()),
  };
}
