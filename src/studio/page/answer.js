// A prompt, and one call's answer with all that led to it.

import { api, button, fill, h, query, t, why } from "./kit.js";
import { callName, price } from "./words.js";

/** @type {(source: Source) => HTMLElement} */
function sourceBadge(source) {
  const labels = {
    model: t("model", "モデル"),
    reply: t("reply", "定型"),
    fallback: t("fallback", "予備の答え"),
    lost: t("lost", "届かず"),
    none: t("no answer due", "答えは不要"),
    error: t("error", "エラー"),
  };
  return h("span", `badge ${source}`, labels[source]);
}

/** @type {(call: CallSummary) => string} */
function cost({ seconds, usage }) {
  const tokens = (usage.prompt_tokens + usage.completion_tokens).toLocaleString();
  return t(`${seconds.toFixed(1)} s · ${tokens} tokens`, `${seconds.toFixed(1)} 秒・${tokens} トークン`);
}

/** @type {(messages: Message[]) => HTMLElement[]} */
export const showMessages = (messages) =>
  messages.map(({ role, content }) => h("div", "message", h("h4", "", role), h("pre", "", content)));

/** @type {(record: Tried, title: string) => HTMLElement} */
function showAnswer(record, title) {
  const replies = record.attempts.map(({ stage, model, reply, raw, failure }) => [
    h("h4", "", `${model} (${stage})`),
    h("pre", "", reply || raw),
    failure && h("p", "cause", failure),
  ]);
  return h(
    "div",
    "answer",
    h("div", "bar", h("h3", "", title), sourceBadge(record.source), h("span", "dim", cost(record))),
    h("p", "final", record.answer || "—"),
    record.reading && h("p", "dim reading", record.reading),
    record.cause && h("p", "cause", record.cause),
    record.analysis &&
      h("details", { open: true }, h("summary", "", t("Analysis", "分析")), h("pre", "", record.analysis)),
    replies.length > 0 &&
      h("details", { open: true }, h("summary", "", t("Raw reply", "モデルの返事（加工前）")), replies),
    record.messages.length > 0 &&
      h("details", "", h("summary", "", t("Prompt", "プロンプト")), showMessages(record.messages)),
  );
}

/**
 * Buttons that ask the model and cancel, and a place for the answer, which says so once it is out of date.
 * @param {string} id
 * @param {string} label
 * @param {string} title
 * @param {() => object} question
 * @param {() => void} [onAsk]
 */
export function createAsker(id, label, title, question, onAsk) {
  const hint = t("The editor's text is tried, saved or not.", "エディターの文章を、保存前でも試せます。");
  const element = h("div", "", h("p", "empty", hint));
  const outdated = h(
    "p",
    { className: "alarm warning", hidden: true },
    t("This answer is from before the text or the scene changed.", "これは、文章か場面を変える前の答えです。"),
  );
  let [asking, asked] = [new AbortController(), ""];
  const cancel = Object.assign(
    button(`${id}-cancel`, t("Cancel", "中止"), () => asking.abort()),
    { hidden: true },
  );

  function markIfStale() {
    outdated.hidden = asked === JSON.stringify(question());
    element.querySelector(".answer")?.classList.toggle("stale", !outdated.hidden);
  }

  async function ask() {
    onAsk?.();
    [asking, asked, cancel.hidden] = [new AbortController(), JSON.stringify(question()), false];
    fill(element, h("p", "empty", t("Asking…", "問い合わせています…")));
    try {
      /** @type {Tried} */
      const tried = await api("try", question(), asking.signal);
      const outcomes = tried.expectations.map(([typed, isMet]) =>
        h("p", isMet ? "fine" : "cause", `${isMet ? "✓" : "✗"} ${t("Expected", "期待")}: ${typed}`),
      );
      fill(element, outdated, outcomes, showAnswer(tried, title));
      markIfStale();
    } catch (error) {
      fill(element, h("pre", "cause", why(error)));
    }
    cancel.hidden = true;
  }

  return { element, markIfStale, buttons: [cancel, button(id, label, ask, "primary")] };
}

/** A recorded call, beside what the editor's text would answer. @type {(id: string, doc: Doc) => Promise<{ title: string, content: Child, markIfStale: () => void }>} */
export async function showCall(id, doc) {
  /** @type {Tried} */
  const record = await api(`call?${query({ id })}`);
  const asker = createAsker(
    "replay",
    t("Ask again with my edit", "編集した作戦で聞き直す"),
    t("With my edit", "編集後"),
    () => ({ ...doc.draft(), call: id }),
  );
  const tokens = record.usage.prompt_tokens + record.usage.completion_tokens;
  const content = [
    h(
      "div",
      "bar wrap",
      asker.buttons.toReversed(),
      tokens > 0 && h("span", "dim", t(`About ${price(tokens)}`, `約 ${price(tokens)}`)),
    ),
    h("div", "scroll pair", showAnswer(record, t("Then", "当時")), Object.assign(asker.element, { id: "replayed" })),
  ];
  return { title: callName(record), content, markIfStale: asker.markIfStale };
}

/** @type {(call: CallSummary, isChosen: boolean, onclick: () => void) => HTMLElement} */
export const callRow = (call, isChosen, onclick) =>
  h(
    "button",
    { className: `row call ${call.source} ${isChosen ? "on" : ""}`, onclick },
    h("span", "bar wrap", h("b", "grow", callName(call)), h("span", "dim", cost(call)), sourceBadge(call.source)),
    h("span", "said", call.answer),
    call.cause && h("span", "cause", call.cause),
  );
