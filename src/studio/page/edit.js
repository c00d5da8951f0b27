// The editor, its problems, and beside it the prompt, the variables and a trial answer.

import { showAnswer, showMessages } from "./answer.js";
import { createEditor } from "./editor.js";
import { api, button, dayName, field, fill, h, roleOptions, select, t, toast, toolName, why } from "./kit.js";
import { openConflict, openVersions } from "./versions.js";

const CHECK_AFTER_MS = 250;

/** @param {Served} served */
export function createEditView(served) {
  let file = 0;
  /** The file as the author last saw it. */
  let base = served.files[0];
  let timer = 0;
  let checks = 0;

  const editor = createEditor(changed);
  const draft = () => ({ file, text: editor.text() });
  const isEdited = () => editor.text() !== base.text;
  const draftKey = () => `jinro.draft.${base.name}`;

  const files = select("file", []);
  const status = h("span", { id: "status", className: "dim grow" });
  const problemList = h("div", { id: "problems", ariaLive: "polite" });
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
  const panes = {
    prompt: h("div", { id: "prompt" }),
    variables: h("div", { id: "variables" }),
    answer: h("div", { id: "answer" }),
  };
  const tabs = h("div", "tabs");
  const pane = h("div", "scroll");
  const question = () => ({
    ...draft(),
    role: role.value,
    tool: tool.value,
    day: Number(day.value),
    players: Number(players.value),
  });

  /** @param {keyof typeof panes} shown */
  function showPane(shown) {
    /** @type {[keyof typeof panes, string][]} */
    const all = [
      ["prompt", t("Prompt", "プロンプト")],
      ["variables", t("Variables", "変数")],
      ["answer", t("Answer", "答え")],
    ];
    fill(
      tabs,
      all.map(([name, label]) => button(`tab-${name}`, label, () => showPane(name), name === shown ? "on" : "")),
    );
    fill(pane, panes[shown]);
  }

  function changed() {
    // Kept in the browser, so that a text which cannot be saved yet outlives a reload or a restart.
    if (isEdited()) localStorage.setItem(draftKey(), JSON.stringify({ text: editor.text(), base }));
    else localStorage.removeItem(draftKey());
    status.textContent = isEdited() ? t("Not saved yet", "未保存の変更があります") : t("Saved", "保存済み");
    clearTimeout(timer);
    timer = window.setTimeout(check, CHECK_AFTER_MS);
  }

  async function check() {
    if (editor.isComposing()) return;
    const mine = ++checks;
    try {
      /** @type {Checked} */
      const checked = await api("check", question());
      if (mine === checks) showChecked(checked);
    } catch (error) {
      fill(problemList, h("p", "cause", why(error)));
    }
  }

  /** @param {Checked} checked */
  function showChecked({ problems, preview, variables, tokens }) {
    editor.mark(problems.filter((problem) => problem.file === base.name));
    const labels = { note: t("mended", "補正"), warning: t("warning", "注意"), error: t("error", "エラー") };
    const rows = problems.map(({ severity, file, line, message }) => {
      const place = file === base.name ? t(`line ${line}`, `${line}行目`) : `${file}:${line}`;
      const onclick = () => file === base.name && editor.goTo(line);
      return h(
        "button",
        { className: `problem ${severity}`, onclick },
        h("b", "", `${place} ${labels[severity]}`),
        message,
      );
    });
    const failures = preview?.failures.map((failure) => h("p", "cause", failure)) ?? [];
    fill(
      problemList,
      rows,
      failures,
      rows.length + failures.length === 0 && h("p", "fine", t("No problems.", "問題はありません。")),
    );
    pane.classList.toggle("stale", !preview);
    if (!preview) return;
    const requests = preview.requests.map(([stage, messages]) => [
      preview.requests.length > 1 && h("h3", "", stage),
      showMessages(messages),
    ]);
    const summary =
      requests.length > 0
        ? t(
            `Exactly what the model is sent: about ${tokens} tokens.`,
            `モデルに送られる文章そのものです（約 ${tokens} トークン）。`,
          )
        : t(
            `No model is asked. The answer: ${preview.template_answer ?? "—"}`,
            `モデルは使いません。答え: ${preview.template_answer ?? "—"}`,
          );
    fill(panes.prompt, h("p", "dim", summary), requests);
    const cells = variables?.map(([name, value]) =>
      h("tr", "", h("th", "", h("code", "", `{{ ${name} }}`)), h("td", "", h("pre", "", value))),
    );
    fill(panes.variables, h("table", "", cells));
  }

  /** @param {string} text */
  function replaceText(text) {
    editor.setText(text);
    changed();
  }

  /** @param {number} index */
  function open(index) {
    [file, base] = [index, served.files[index]];
    const kept = JSON.parse(localStorage.getItem(draftKey()) ?? "null");
    base = kept?.base ?? base;
    replaceText(kept?.text ?? base.text);
  }

  /** @type {(seen: string) => Promise<void>} */
  async function save(seen) {
    /** @type {Saved} */
    const saved = await api("save", { ...draft(), seen });
    if (saved.outcome === "broken") {
      await check();
      throw new Error(
        t(
          "Not saved: mend the errors first. The live strategy is unchanged, and your text is kept here.",
          "エラーがあるため保存していません。対戦中の作戦はそのままで、書いた文章もここに残っています。",
        ),
      );
    }
    const adopt = () => (base = served.files[file] = saved.file);
    if (saved.outcome === "changed")
      return openConflict(
        saved.file.text,
        editor.text(),
        () => save(saved.file.mark),
        () => replaceText(adopt().text),
      );
    adopt();
    changed();
    toast(
      t(
        `Saved. The next call uses version ${saved.version}.`,
        `保存しました。次の呼び出しから版 ${saved.version} を使います。`,
      ),
    );
  }

  async function ask() {
    showPane("answer");
    fill(panes.answer, h("p", "dim", t("Asking…", "問い合わせています…")));
    const shown = api("try", question()).then((record) =>
      showAnswer(/** @type {CallRecord} */ (record), t("Final answer", "最終的な答え")),
    );
    fill(panes.answer, await shown.catch((error) => h("pre", "cause", why(error))));
  }

  /** Follows the file on disk for as long as the author has not edited it. @param {Served} now */
  function update(now) {
    served = now;
    if (files.length !== now.files.length)
      fill(
        files,
        now.files.map(({ name }, index) => h("option", { selected: index === file }, name)),
      );
    if (file >= now.files.length) open(0);
    if (now.files[file].mark === base.mark || editor.isComposing()) return;
    if (isEdited())
      status.textContent = t(
        "Not saved yet. The file has also changed elsewhere.",
        "未保存です。ファイルはほかの場所でも書き換えられています。",
      );
    else open(file);
  }

  const saveButton = button("save", t("Save", "保存"), () => save(base.mark), "primary");
  const element = h(
    "main",
    "split",
    h(
      "section",
      "card column",
      h(
        "div",
        "bar",
        files,
        status,
        button("versions", t("Versions", "履歴"), () => openVersions(draft(), replaceText)),
        saveButton,
      ),
      editor.element,
      problemList,
    ),
    h(
      "section",
      "card column",
      h(
        "div",
        "bar",
        field(t("Role", "役職"), role),
        field(t("Tool", "場面"), tool),
        field(t("Day", "日付"), day),
        field(t("Players", "人数"), players),
        h("span", "grow"),
        button("try", t("Ask the model", "モデルに聞く"), ask, "primary"),
      ),
      tabs,
      pane,
    ),
  );
  element.onkeydown = (event) => {
    if (event.isComposing || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    saveButton.click();
  };
  files.onchange = () => open(files.selectedIndex);
  for (const control of [role, tool, day, players]) control.onchange = check;
  fill(
    panes.answer,
    h(
      "p",
      "dim",
      t(
        "“Ask the model” tries the text in the editor, saved or not.",
        "「モデルに聞く」で、エディターの文章を保存前でも試せます。",
      ),
    ),
  );
  showPane("prompt");
  open(0);
  return { element, update, draft };
}
