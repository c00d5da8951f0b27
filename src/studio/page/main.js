// The frame of the page: its views, and what the player is doing now.

import { createDocument } from "./document.js";
import { createEditView } from "./edit.js";
import { followTrial } from "./following.js";
import { createHealth } from "./health.js";
import { api, button, drawer, fill, h, lang, t, why } from "./kit.js";
import { createPractiseView } from "./practise.js";
import { createReadyView } from "./ready.js";
import { createReviewView } from "./review.js";
import { createSettingsView } from "./settings.js";
import { createToday } from "./spending.js";
import { createWatchView } from "./watch.js";
import { ago } from "./words.js";

const POLL_MS = 1000;

/** @type {[ServedStrategy, ModelSettings]} */
const [first, settings] = await Promise.all([api("state"), api("model")]);
const doc = createDocument(first);
const health = createHealth();
/** @type {Record<string, View & { label: string }>} */
const views = {
  edit: { label: t("Edit", "編集"), ...createEditView(doc, first) },
  review: { label: t("Review", "振り返り"), ...createReviewView(doc, health.reading) },
  watch: { label: t("Watch", "観戦"), ...createWatchView(doc) },
  practise: { label: t("Practise", "練習"), ...createPractiseView(doc) },
  ready: { label: t("Ready", "出場準備"), ...createReadyView(doc) },
  settings: { label: t("Settings", "設定"), ...createSettingsView(settings) },
};
const nav = h("nav", "");
const now = h("div", { id: "now", className: "now grow" });
const drawNow = drawer(now);
const today = createToday();
let view = views.edit;

/** @type {(served: ServedStrategy) => void} */
function showNow({ name, version, last_call: call, health: { in_flight: calls } }) {
  const last = call
    ? t(`Last call: ${ago(call.time)}`, `最後の呼び出し: ${ago(call.time)}`)
    : t("No call yet", "呼び出しはまだありません");
  const busy =
    calls[0] &&
    t(`Answering ${calls.length} (${calls[0].seconds} s)`, `${calls.length} 件に回答中（${calls[0].seconds} 秒）`);
  drawNow([version, busy ?? last], () => [
    h("span", { title: version }, t("Live: ", "対戦中の作戦: "), h("b", "", name)),
    busy ? h("span", "badge busy", busy) : h("span", "", last),
  ]);
}

async function refresh() {
  try {
    const askedAt = performance.now();
    /** @type {ServedStrategy} */
    const served = await api("state");
    // Another folder is now served at this address, and nothing of this page's may reach it.
    if (served.folder !== first.folder) return location.reload();
    showNow(served);
    health.update(served);
    await doc.update(served, askedAt);
    await followTrial(served);
    await Promise.all([view.update(served), today.update()]);
  } catch (error) {
    health.showError(why(error));
  }
}

function route() {
  const usual = settings.is_missing && !first.is_stale ? "settings" : "edit";
  const name = Object.keys(views).find((name) => location.hash === `#${name}`) ?? usual;
  view = views[name];
  fill(
    nav,
    Object.entries(views).map(([each, { label }]) =>
      h("a", { href: `#${each}`, className: each === name ? "on" : "" }, label),
    ),
  );
  for (const { element } of Object.values(views)) element.hidden = element !== view.element;
  return refresh();
}

function switchLanguage() {
  localStorage.setItem("jinro.lang", lang === "ja" ? "en" : "ja");
  location.reload();
}

document.documentElement.lang = lang;
fill(
  document.body,
  h(
    "header",
    "",
    h("h1", "", "jinro"),
    nav,
    now,
    today.element,
    button("language", lang === "ja" ? "English" : "日本語", switchLanguage),
  ),
  health.element,
  Object.values(views).map(({ element }) => element),
);
addEventListener("hashchange", route);
await route();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (!document.hidden) await refresh();
}
