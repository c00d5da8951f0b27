// Starts a game or a comparison with the editor's text, follows it, and shows what came of it.

import { colour, intervalChart, percent } from "./charts.js";
import { showGame } from "./game.js";
import { api, button, dateTime, field, fill, h, roleOptions, select, t, toast, why } from "./kit.js";

const SHIPPED = ["rules", "simple", "hybrid", "two-stage", "random"];

/** @type {(report: RunReport) => HTMLElement} */
function showReport({ comparison, standings, fallbacks, stopped }) {
  const entrants = comparison ? [comparison.a, comparison.b] : standings;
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
    stopped &&
      h(
        "p",
        "cause",
        t(
          "The run was stopped early. Start it again to go on from there.",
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

/** @param {() => Draft} draft */
export function createPractiseView(draft) {
  const players = select("table", [["5"], ["9"], ["13"], ["15"]], "9");
  const role = select("my-role", [["", t("Any", "おまかせ")], ...roleOptions]);
  const baseline = select("baseline", []);
  const games = h("input", { id: "games", type: "number", min: "1", value: "36" });
  const maxTokens = h("input", { id: "max-tokens", type: "number", min: "1", value: "1000000" });
  const progress = h("div", { id: "progress" });
  const runs = select("runs", []);
  const gameChoice = select("game", []);
  const stage = h(
    "div",
    "column grow",
    h(
      "p",
      "empty",
      t(
        "Play one game to see your strategy at a table. The other seats play by rules alone, for free.",
        "「1試合する」で、作戦の戦いぶりを見られます。ほかの席はモデルを使わないので無料です。",
      ),
    ),
  );
  /** @type {Version[]} */
  let versions = [];
  /** What the stage shows, so that it is drawn again only when that changes. */
  let shown = "";
  let wasRunning = false;

  /** @param {boolean} isComparison */
  async function start(isComparison) {
    const earlier = versions.find(({ version }) => version === baseline.value);
    const order = {
      draft: draft(),
      players: Number(players.value),
      role: role.value || null,
      baseline: isComparison ? { name: baseline.value, text: earlier?.text } : null,
      games: Number(games.value),
      max_tokens: Number(maxTokens.value) || null,
    };
    /** @type {Estimated} */
    const { tokens } = await api("practice", { ...order, is_estimate: true });
    const about = tokens.toLocaleString();
    if (
      tokens > 0 &&
      !confirm(t(`This will spend about ${about} tokens. Start?`, `約 ${about} トークンを使います。始めますか？`))
    )
      return;
    /** @type {Started} */
    const { id } = await api("practice", { ...order, is_estimate: false });
    wasRunning = true;
    await follow(id);
  }

  /** @param {string} id */
  async function showRun(id) {
    /** @type {{ report: RunReport | null, games: string[] }} */
    const { report, games } = await api(`run?id=${encodeURIComponent(id)}`);
    const hasResults = report !== null && games.length > 1;
    const options = [
      ...(hasResults ? [["", t("Results", "結果")]] : []),
      ...games.map((game, index) => [game, t(`Game ${index + 1}`, `第${index + 1}試合`)]),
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
    const game = gameChoice.value ? await api(`game?id=${encodeURIComponent(gameChoice.value)}`) : null;
    const next = `${id} ${hasResults} ${gameChoice.value} ${game?.events.length}`;
    if (next === shown) return;
    const scrolled = shown.startsWith(`${id} ${hasResults} ${gameChoice.value}`)
      ? stage.querySelector(".chat")?.scrollTop
      : 0;
    shown = next;
    fill(stage, game ? showGame(game, stage.querySelector("#reveal:checked") !== null) : report && showReport(report));
    stage.querySelector(".chat")?.scrollTo(0, scrolled ?? 0);
  }

  /** @param {string} [chosen] A run to turn to. */
  async function follow(chosen) {
    /** @type {PracticeStatus} */
    const { current, runs: all } = await api("practice");
    const kept = chosen ?? runs.value;
    if (chosen || all[0]?.id !== runs.options[0]?.value) {
      /** @type {(id: string) => string} */
      const started = (id) => dateTime(id.replace(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d).*/, "$1-$2-$3T$4:$5:$6"));
      fill(
        runs,
        all.map(({ id }) => h("option", { value: id, selected: id === kept }, started(id))),
      );
    }
    if (current && (wasRunning || current.is_running)) {
      const { games, total_games: total, tokens, first_fallback: cause } = current.progress;
      fill(
        progress,
        h("progress", { max: total, value: games }),
        h(
          "p",
          "dim",
          t(
            `${games} of ${total} games · ${tokens.toLocaleString()} tokens`,
            `${total}試合中${games}試合・${tokens.toLocaleString()} トークン`,
          ),
        ),
        h("p", "cause", current.error ?? cause),
      );
    }
    const isStale = wasRunning || !shown;
    wasRunning = current?.is_running ?? false;
    stop.hidden = !wasRunning;
    if (runs.value && isStale) await showRun(runs.value);
  }

  /** @param {Served} served */
  async function update(served) {
    if (baseline.dataset.version !== served.version) {
      baseline.dataset.version = served.version;
      versions = await api(`versions?file=${draft().file}`);
      const options = [
        ...SHIPPED.map((name) => [name, name]),
        ...versions.map(({ version, time }) => [version, `${dateTime(time)} ${version}`]),
      ];
      fill(
        baseline,
        options.map(([value, label]) => h("option", { value }, label)),
      );
    }
    await follow();
  }

  const stop = button("stop", t("Stop", "止める"), () => api("practice/stop", {}));
  stop.hidden = true;
  runs.onchange = gameChoice.onchange = () => showRun(runs.value).catch((error) => toast(why(error), "bad"));
  const side = h(
    "section",
    "card side scroll",
    h("div", "bar", field(t("Players", "人数"), players), field(t("Most tokens", "トークンの上限"), maxTokens)),
    h("h3", "", t("One game", "試しに1試合")),
    h(
      "div",
      "bar",
      field(t("My role", "自分の役職"), role),
      button("play", t("Play", "1試合する"), () => start(false), "primary"),
    ),
    h("h3", "", t("Did my edit help?", "編集で強くなったか")),
    field(t("Compare the editor's text with", "エディターの作戦と比べる相手"), baseline),
    h(
      "div",
      "bar",
      field(t("Games each", "試合数（それぞれ）"), games),
      button("compare", t("Compare", "比べる"), () => start(true), "primary"),
    ),
    progress,
    stop,
    h("h3", "", t("Records", "これまでの練習")),
    field(t("Run", "開始時刻"), runs),
    field(t("Show", "表示"), gameChoice),
  );
  return { element: h("main", "practise", side, h("section", "card column", stage)), update };
}
