// The frame of the page: the four views, and what the player is doing now.

import { createEditView } from "./edit.js";
import { api, button, fill, h, lang, t, why } from "./kit.js";
import { createPractiseView } from "./practise.js";
import { createSettingsView } from "./settings.js";
import { createWatchView } from "./watch.js";

const POLL_MS = 1000;

/** @type {[Served, ModelSettings]} */
const [first, settings] = await Promise.all([api("state"), api("model")]);
const edit = createEditView(first);
/** @type {Record<string, { label: string, element: HTMLElement, update: (served: Served) => unknown }>} */
const views = {
  edit: { label: t("Edit", "編集"), ...edit },
  watch: { label: t("Watch", "観戦"), ...createWatchView(edit.draft) },
  practise: { label: t("Practise", "練習"), ...createPractiseView(edit.draft) },
  settings: { label: t("Settings", "設定"), ...createSettingsView(settings) },
};
const nav = h("nav", "");
const now = h("div", { id: "now", className: "now grow" });
let view = views.edit;

/** @type {(time: string) => string} */
function ago(time) {
  const seconds = Math.max(0, (Date.now() - Date.parse(time)) / 1000);
  const units = /** @type {const} */ ([
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
    ["second", 1],
  ]);
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? units[3];
  return new Intl.RelativeTimeFormat(lang).format(-Math.floor(seconds / size), unit);
}

async function refresh() {
  try {
    /** @type {Served} */
    const served = await api("state");
    const last = served.last_call && ago(served.last_call.time);
    fill(
      now,
      served.is_stale &&
        h(
          "span",
          "badge error",
          t("The file has an error: the last good version plays", "ファイルにエラーがあり、前の版で対戦中"),
        ),
      h("span", "", t("Live: ", "対戦中の作戦: "), h("b", "", served.name), ` ${served.version}`),
      h(
        "span",
        "",
        last ? t(`Last call: ${last}`, `最後の呼び出し: ${last}`) : t("No call yet", "呼び出しはまだありません"),
      ),
    );
    await view.update(served);
  } catch (error) {
    fill(now, h("span", "badge error", why(error)));
  }
}

function route() {
  const name =
    Object.keys(views).find((name) => location.hash === `#${name}`) ?? (settings.is_missing ? "settings" : "edit");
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
    button("language", lang === "ja" ? "English" : "日本語", switchLanguage),
  ),
  Object.values(views).map(({ element }) => element),
);
addEventListener("hashchange", route);
await route();
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, POLL_MS));
  if (!document.hidden) await refresh();
}
