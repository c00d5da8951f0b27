// The cost, shown before anything is spent, with the limit that will hold.

import { button, dialog, field, fill, h, t, wholeNumber } from "./kit.js";
import { price } from "./words.js";

const REQUOTE_AFTER_MS = 400;

/**
 * Gives the limit that the user agreed to, or null. What is free needs no asking.
 * @type {(title: string, estimate: (limit: number | null) => Promise<Quote>) => Promise<number | null>}
 */
export async function askToSpend(title, estimate) {
  const first = await estimate(null);
  if (first.tokens === 0) return first.limit;
  const label = t("Most tokens", "トークンの上限");
  const limit = h("input", { id: "max-tokens", inputMode: "numeric", value: String(first.limit) });
  const [summary, notes] = [
    h("p", { id: "quote", className: "verdict" }),
    h("div", { id: "quote-notes", className: "column" }),
  ];

  /** @param {Quote} quote */
  function show({ tokens, yen, limit, warning }) {
    const share = Math.floor((100 * limit) / tokens);
    summary.textContent = t(`Estimate: ${price(tokens, yen)}`, `見積もり: ${price(tokens, yen)}`);
    fill(
      notes,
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
    );
  }

  /** @type {number | null} */
  let agreed = null;
  function start() {
    agreed = wholeNumber(limit, label);
    box.close();
  }
  let timer = 0;
  const requote = async () => show(await estimate(wholeNumber(limit, label)));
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
