// The editor's text checked, and put to one scene: its prompt, its variables and a trial answer.

import { createAsker, showMessages } from "./answer.js";
import { api, button, field, fill, h, select, t, tabs, toast, why } from "./kit.js";
import { openScenes } from "./scenes.js";
import { dayName, price, roleOptions, toolName } from "./words.js";

const CHECK_AFTER_MS = 250;
const EXAMPLE = t(
  "role: werewolf\ntalk: |\n  Sota: I am the seer. I divined Aoi as a werewolf.\nname: Aoi\nexpect: claim seer\n",
  "役職: 人狼\n会話: |\n  ソウタ: 占い師COします。アオイさんは人狼でした。\n期待: 占い師を名乗る\n",
);

/** A bundled scene, or one that is typed. @type {(served: ServedStrategy, onChange: () => void) => { element: HTMLElement, error: HTMLElement, subject: () => object }} */
function createScene(served, onChange) {
  const key = `jinro.scene.${served.folder}`;
  const kind = select("scene-kind", [
    ["bundled", t("Bundled", "見本")],
    ["typed", t("What if…", "自分で書く")],
  ]);
  const role = select("role", roleOptions, "占い師");
  const tool = select(
    "tool",
    served.tools.map((name) => [name, toolName(name)]),
  );
  const day = select(
    "day",
    [1, 2, 3].map((day) => [String(day), dayName(day)]),
    "2",
  );
  const players = select("players", [["9"], ["13"]]);
  const text = h("textarea", {
    id: "scene",
    rows: 5,
    spellcheck: false,
    value: localStorage.getItem(key) ?? EXAMPLE,
    ariaLabel: t("The scene", "場面"),
  });
  const error = h("p", { id: "scene-error", className: "cause" });
  async function keep() {
    const name = await api("scene", { text: text.value });
    toast(
      t(
        `Kept as ${name}. Every test of an edit now asks it.`,
        `${name} に残しました。効果を確かめるたびに、この場面も試します。`,
      ),
    );
  }
  const bundled = [
    field(t("Role", "役職"), role),
    field(t("Tool", "場面"), tool),
    field(t("Day", "日付"), day),
    field(t("Players", "人数"), players),
  ];
  const typed = [button("keep-scene", t("Keep this scene", "この場面を残す"), keep), text];
  const kept = button("scenes", t("Kept scenes", "残した場面"), openScenes);
  const element = h("div", "bar wrap", field(t("Scene", "状況"), kind), bundled, kept, typed, error);
  function show() {
    for (const control of bundled) control.hidden = kind.value === "typed";
    for (const control of typed) control.hidden = kind.value !== "typed";
  }
  element.oninput = () => {
    localStorage.setItem(key, text.value);
    show();
    onChange();
  };
  show();
  const staged = () => ({ role: role.value, tool: tool.value, day: Number(day.value), players: Number(players.value) });
  return { element, error, subject: () => (kind.value === "typed" ? { scene: text.value } : staged()) };
}

/** @type {(checked: Checked) => Child} */
function showPrompt({ preview, tokens = 0 }) {
  if (!preview) return null;
  const { requests, template_answer: answer, notice } = preview;
  const summary =
    requests.length > 0
      ? t(
          `Exactly what the model is sent: about ${price(tokens)}.`,
          `モデルに送られる文章そのものです（約 ${price(tokens)}）。`,
        )
      : t(`No model is asked. The answer: ${answer ?? "—"}`, `モデルは使いません。答え: ${answer ?? "—"}`);
  return [
    h("p", "dim", summary),
    requests.map(([stage, messages]) => [requests.length > 1 && h("h3", "", stage), showMessages(messages)]),
    notice &&
      h("details", "", h("summary", "", t("How the call was read", "呼び出しの読み取り方")), h("pre", "", notice)),
  ];
}

/** @type {(whole: CheckedWhole) => string} */
function allIsWell({ scenes, tokens, yen, is_guess: isGuess }) {
  const cost = tokens && price(Math.ceil(tokens / 1000) * 1000, yen);
  return (
    t(`No problems in ${scenes} scenes.`, `${scenes} 通りの場面で、問題はありません。`) +
    (cost ? t(` A game takes about ${cost}.`, `1試合は約 ${cost}です。`) : "") +
    (cost && isGuess ? t(" That is a guess until this model has been used.", "このモデルを使うまでは推測です。") : "")
  );
}

/** @param {Doc} doc @param {ServedStrategy} served */
export function createPreview(doc, served) {
  const problems = h("div", { id: "problems", ariaLive: "polite" });
  const [prompt, variables] = ["prompt", "variables"].map((id) => h("div", { id, className: "scroll" }));
  const scene = createScene(served, changed);
  const question = () => ({ ...doc.draft(), ...scene.subject() });
  const asker = createAsker(
    "try",
    t("Ask the model", "モデルに聞く"),
    t("Final answer", "最終的な答え"),
    question,
    () => panes.show("answer"),
  );
  const panes = tabs({
    prompt: [t("Prompt", "プロンプト"), prompt],
    variables: [t("Variables", "変数"), variables],
    answer: [t("Answer", "答え"), Object.assign(asker.element, { id: "answer", className: "scroll" })],
  });
  let checking = new AbortController();
  let timer = 0;
  /** @type {Map<string, string>} */
  let values = new Map();
  let readAt = served.read_at;
  /** Each variable's name in the page's language. @type {Map<string, string>} */
  let spellings = new Map();
  /** @type {{ of: string, found: CheckedWhole } | undefined} */
  let whole;

  function changed() {
    asker.markIfStale();
    checking.abort();
    problems.querySelector(".fine")?.remove();
    clearTimeout(timer);
    timer = window.setTimeout(check, CHECK_AFTER_MS);
  }

  /** @type {(problem: Problem) => HTMLElement} */
  function row({ severity, file, line, message }) {
    const labels = { note: t("mended", "補正"), warning: t("warning", "注意"), error: t("error", "エラー") };
    const isHere = file === doc.draft().name;
    const place = isHere ? t(`line ${line}`, `${line}行目`) : `${file}:${line}`;
    return h(
      "button",
      { className: `problem ${severity}`, onclick: () => isHere && doc.editor.goTo(line) },
      h("b", "", `${place} ${labels[severity]}`),
      message,
    );
  }

  /** @param {Checked} checked */
  function show(checked) {
    doc.editor.mark(checked.problems.filter(({ file }) => file === doc.draft().name));
    scene.error.textContent = checked.scene_error ?? "";
    for (const pane of [prompt, variables]) pane.classList.toggle("stale", !checked.preview);
    if (!checked.preview) return;
    values = new Map(checked.variables);
    fill(prompt, showPrompt(checked));
    const cells = [...values].map(([name, value]) =>
      h(
        "tr",
        "",
        h(
          "th",
          "",
          [...new Set([spellings.get(name) ?? name, name])].map((it) => h("div", "", h("code", "", `{{ ${it} }}`))),
        ),
        h("td", "", h("pre", "", value)),
      ),
    );
    fill(variables, h("table", "", cells));
  }

  async function check() {
    if (doc.editor.isComposing()) return;
    const { signal } = (checking = new AbortController());
    try {
      if (spellings.size === 0) {
        const { variables } = /** @type {Palette} */ (await api("palette"));
        spellings = new Map(variables.map(([shown, name]) => /** @type {const} */ ([name, shown])).reverse());
      }
      /** @type {Checked} */
      const checked = await api("check", question(), signal);
      show(checked);
      /** @type {(severity: string) => Child} */
      const rows = (severity) => checked.problems.filter((it) => it.severity === severity).map(row);
      /** The worst come first. @type {(failures: string[], last?: Child) => void} */
      const list = (failures, last) =>
        fill(
          problems,
          rows("error"),
          failures.map((failure) => h("p", "cause", failure)),
          rows("warning"),
          rows("note"),
          last,
        );
      const here = checked.preview?.failures ?? [];
      if (checked.problems.some(({ severity }) => severity === "error")) return list(here);
      const of = JSON.stringify([doc.draft(), readAt]);
      list(here, h("p", "dim", t("Checking every scene…", "すべての場面で確かめています…")));
      if (whole?.of !== of) whole = { of, found: await api("check/whole", doc.draft(), signal) };
      const failures = whole.found.failures.length > 0 ? whole.found.failures : here;
      list(failures, checked.problems.length + failures.length === 0 && h("p", "fine", allIsWell(whole.found)));
    } catch (error) {
      if (!signal.aborted) fill(problems, h("p", "cause", why(error)));
    }
  }

  /** A parent or `.env` may have changed. @param {ServedStrategy} now */
  function update(now) {
    if (now.read_at === readAt) return;
    readAt = now.read_at;
    changed();
  }

  doc.onChange(changed);
  changed();
  panes.elements[0].append(h("span", "grow"), ...asker.buttons);
  return { element: h("div", "column grow", scene.element, panes.elements), problems, update, values: () => values };
}
