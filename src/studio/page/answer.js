// A prompt, and one call's answer with all that led to it.

import { h, t } from "./kit.js";

/** @type {(source: Source) => HTMLElement} */
export function sourceBadge(source) {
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

/** @type {(call: Brief) => string} */
export function cost({ seconds, usage }) {
  const tokens = (usage.prompt_tokens + usage.completion_tokens).toLocaleString();
  return t(`${seconds.toFixed(1)} s · ${tokens} tokens`, `${seconds.toFixed(1)} 秒・${tokens} トークン`);
}

/** @type {(messages: Message[]) => HTMLElement[]} */
export const showMessages = (messages) =>
  messages.map(({ role, content }) => h("div", "message", h("h4", "", role), h("pre", "", content)));

/** @type {(record: CallRecord, title: string) => HTMLElement} */
export function showAnswer(record, title) {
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
    record.cause && h("p", "cause", record.cause),
    record.analysis &&
      h("details", { open: true }, h("summary", "", t("Analysis", "分析")), h("pre", "", record.analysis)),
    replies.length > 0 &&
      h("details", { open: true }, h("summary", "", t("Raw reply", "モデルの返事（加工前）")), replies),
    record.messages.length > 0 &&
      h("details", "", h("summary", "", t("Prompt", "プロンプト")), showMessages(record.messages)),
  );
}
