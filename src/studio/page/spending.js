// Money on the page: the quote and the limit before anything is spent, the cost while it is, and the day's total.

import { amountIn, api, button, dialog, drawer, field, fill, h, t, wholeNumber } from "./kit.js";
import { price, yenAmount } from "./words.js";

const REQUOTE_AFTER_MS = 400;

/** @type {(input: HTMLInputElement, label: string) => number} */
function yenIn(input, label) {
  const typed = amountIn(input.value);
  if (typed > 0) return typed;
  input.focus();
  throw new Error(t(`${label}: enter a number above 0.`, `「${label}」には 0 より大きい数を入力してください。`));
}

/** @type {(quote: Quote) => Child} */
function caveats({ tokens, yen, is_guess: isGuess, limit, yen_limit: yenLimit, warning }) {
  const share = Math.floor(100 * (yen && yenLimit ? yenLimit / yen : (limit ?? tokens) / tokens));
  return [
    isGuess &&
      h(
        "p",
        "dim",
        t(
          "That is a guess, as this model has no recorded usage yet. Whatever it does, the limit holds.",
          "このモデルの使用量の記録がまだないため、見積もりは推測です。見積もりが外れても、上限は守ります。",
        ),
      ),
    yen === null &&
      h(
        "p",
        "dim",
        t("Enter your prices under Settings to see yen.", "「設定」で料金を入力すると、円でも表示します。"),
      ),
    share < 100 &&
      h(
        "p",
        "alarm warning",
        t(
          `The limit is below the estimate, so this will stop about ${share}% of the way.`,
          `上限が見積もりより少ないため、${share}% ほど進んだところで止まります。`,
        ),
      ),
    warning && h("p", "alarm warning", warning),
  ];
}

/**
 * Gives the limit that the user agreed to, or null. It is in yen once there are prices, and is remembered for
 * this `kind` of work. What is free needs no asking, and may then pay for nothing.
 * @type {(kind: string, title: string, estimate: (limit: Limit) => Promise<Quote>) => Promise<Limit | null>}
 */
export async function askToSpend(kind, title, estimate) {
  /** @type {ModelSettings} */
  const { yen_input: input, yen_output: output } = await api("model");
  const isInYen = input !== null && input + (output ?? 0) > 0;
  const unit = isInYen ? "max_yen" : "max_tokens";
  const memo = `jinro.limit.${kind}.${unit}`;
  const remembered = Number(localStorage.getItem(memo));
  const first = await estimate(remembered > 0 ? { [unit]: remembered } : {});
  const asQuoted = { max_tokens: first.limit ?? undefined, max_yen: first.yen_limit ?? undefined };
  if (first.tokens === 0) return { ...asQuoted, is_free: true };

  const label = isInYen
    ? t("Most yen, this time", "今回の上限（円）")
    : t("Most tokens, this time", "今回の上限（トークン）");
  const offered = isInYen ? first.yen_limit : first.limit;
  const limit = h("input", { id: unit.replace("_", "-"), inputMode: "decimal", value: String(offered ?? "") });
  const typed = () => (isInYen ? yenIn : wholeNumber)(limit, label);
  const summary = h("p", { id: "quote", className: "verdict" });
  const notes = h("div", { id: "quote-notes", className: "column" });

  /** @param {Quote} quote */
  function show(quote) {
    const cost = price(quote.tokens, quote.yen);
    summary.textContent = t(`Estimate: ${cost}`, `見積もり: ${cost}`);
    fill(notes, caveats(quote));
  }

  /** @type {Limit | null} */
  let agreed = null;
  function start() {
    const amount = typed();
    // An offer that was merely accepted follows the next estimate.
    if (amount !== offered) localStorage.setItem(memo, String(amount));
    agreed = amount === offered ? asQuoted : { [unit]: amount };
    box.close();
  }
  let timer = 0;
  const requote = async () => show(await estimate({ [unit]: typed() }));
  limit.oninput = () => {
    clearTimeout(timer);
    // What is wrong with the number is said when it is used.
    timer = window.setTimeout(() => requote().catch(() => {}), REQUOTE_AFTER_MS);
  };
  show(first);
  const box = dialog(
    title,
    summary,
    h("div", "bar", field(label, limit), h("span", "grow"), button("start", t("Start", "始める"), start, "primary")),
    notes,
  );
  box.className = "small";
  await new Promise((closed) => box.addEventListener("close", closed));
  clearTimeout(timer);
  return agreed;
}

/** What a run has paid, and what it is waiting for. @type {(paid: Paid, isRunning: boolean) => string} */
export function paidSoFar({ tokens, yen, is_estimated: isEstimated, is_waiting: isWaiting, is_stopping }, isRunning) {
  return [
    t(`Paid: ${price(tokens, yen)}`, `使った分: ${price(tokens, yen)}`),
    isEstimated && t("partly estimated", "一部は推定"),
    isWaiting && t("waiting, as live play comes first", "本番を優先するため待っています"),
    isRunning && is_stopping && t("stopping once the requests in flight end", "送信済みの返事を待ってから止めます"),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** @type {(paid: Paid) => string} */
export const stopLabel = (paid) =>
  paid.is_stopping ? t("Stop without waiting", "待たずに止める") : t("Stop", "止める");

export function createToday() {
  const element = h("span", { id: "today", className: "now" });
  const draw = drawer(element);
  /** @type {(spent: Spent) => string} */
  const amount = ({ tokens, yen }) => (yen === null ? price(tokens) : yenAmount(yen));
  async function update() {
    /** @type {SpentToday} */
    const spent = await api("spent");
    const [live, practice] = [amount(spent.live), amount(spent.practice)];
    draw(spent, () => t(`Today: live ${live}, practice ${practice}`, `今日の費用: 本番 ${live}・練習 ${practice}`));
  }
  return { element, update };
}
