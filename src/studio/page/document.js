// The text in the editor: which file it is, whether it is saved, and that none of it is ever lost.

import { openConflict } from "./diff.js";
import { createDrafts } from "./drafts.js";
import { createEditor } from "./editor.js";
import { api, drawer, h, select, t, toast } from "./kit.js";

/** @type {(saved: { failures: string[], kept_as: string | null }) => [text: string, kind: string]} */
function sayingSaved({ failures: [failure], kept_as: copy }) {
  const news = failure
    ? t(
        `Saved, but a template fails, and there the fallback will answer: ${failure}`,
        `保存しましたが、テンプレートが失敗する場面があり、そこでは予備の答えになります: ${failure}`,
      )
    : t("Saved. The next call uses it.", "保存しました。次の呼び出しから使います。");
  const kept = copy ? t(` The old file is kept as ${copy}.`, ` 元のファイルは ${copy} に残しました。`) : "";
  return [news + kept, failure ? "bad" : "good"];
}

/** @param {ServedStrategy} served */
export function createDocument(served) {
  const [drafts, events, editor] = [createDrafts(served.folder), new EventTarget(), createEditor(changed)];
  const chooser = Object.assign(select("file", []), { ariaLabel: t("File", "ファイル") });
  const drawChooser = drawer(chooser);
  const status = h("span", { id: "status", className: "dim grow" });
  let file = served.files[0];
  /** The file's text and mark as the author last saw them. */
  let base = { text: "", mark: "" };
  /** A reply that was asked for before this moment tells of the file before a save. */
  let savedAt = 0;
  /** @type {Draft[]} */
  let stored = [];

  const draft = () => ({ name: file.name, text: editor.text() });
  const isEdited = () => editor.text() !== base.text;

  function describe() {
    if (file.unreadable)
      return t(
        `The file cannot be read, so this is not its text: ${file.unreadable}`,
        `ファイルを読めないため、ここにあるのはファイルの中身ではありません。${file.unreadable}`,
      );
    if (isEdited() && file.mark !== base.mark)
      return t(
        "Not saved. The file has also changed elsewhere.",
        "未保存です。ファイルはほかの場所でも書き換えられています。",
      );
    if (isEdited()) return t("Not saved yet", "未保存の変更があります");
    if (!file.exists)
      return t(
        "Saving makes this file. Until then a built-in strategy plays.",
        "保存するとこのファイルができます。それまでは内蔵の作戦で対戦します。",
      );
    if (file.is_playing) return t("Saved", "保存済み");
    return served.is_stale
      ? t("This file is not playing: there is an error.", "エラーがあるため、このファイルは対戦に使われていません。")
      : t(
          "This file is not the one playing. Saving puts it to use.",
          "このファイルは対戦に使われていません。保存すると切り替わります。",
        );
  }

  function showStatus() {
    status.textContent = describe();
    status.classList.toggle("pending", isEdited() || (file.exists && !file.is_playing));
    const names = served.files.map(({ name }) => name);
    drawChooser([names, file.name], () => names.map((name) => h("option", { selected: name === file.name }, name)));
  }

  function changed() {
    if (isEdited()) drafts.keep(file.name, editor.text(), base.mark);
    else drafts.drop(file.name);
    showStatus();
    events.dispatchEvent(new Event("change"));
  }

  /** @param {string} text */
  function change(text) {
    editor.setText(text);
    changed();
  }

  /** Puts another text in the editor. What was typed there is kept as a draft. @param {string} text */
  function replace(text) {
    if (isEdited() && editor.text() !== text) drafts.setAside(file.name);
    change(text);
  }

  /**
   * Takes up a kept text in its own file. A draft goes on from the file as it was when the draft was begun.
   * Gives false if the author declines.
   * @param {Draft} kept
   */
  function take({ file: name, text, mark, label }) {
    const own = served.files.find((it) => it.name === name);
    const question = t(
      `This is a text of ${name}, which is not in use. Put it in ${file.name}?`,
      `これは ${name} の文章で、そのファイルは今は使われていません。${file.name} に入れますか？`,
    );
    if (!own && !confirm(question)) return false;
    if (own && name !== file.name) open(own);
    if (own && !label) base = { ...base, mark };
    replace(text);
    return true;
  }

  /** @param {ServedFile} next */
  function open(next) {
    const kept = drafts.resume(next.name);
    [file, base] = [next, { text: next.text, mark: kept && kept.text !== next.text ? kept.mark : next.mark }];
    editor.load(kept?.text ?? next.text);
    changed();
  }

  /** `seen` is the mark of the text that may be overwritten. @type {(seen?: string) => Promise<void>} */
  async function save(seen = base.mark) {
    const sent = draft();
    const question = t(
      `${file.name} holds a text that cannot be read here. Replace it with the editor's? A copy of it is kept.`,
      `${file.name} には、ここでは読めない内容が入っています。エディターの文章で置き換えますか？ 元のファイルは別の名前で残します。`,
    );
    if (file.unreadable && !confirm(question)) return;
    savedAt = Infinity;
    /** @type {Saved} */
    const saved = await api("save", { ...sent, seen }).finally(() => (savedAt = performance.now()));
    if (saved.outcome === "broken")
      throw new Error(
        t(
          "Not saved: mend the errors first. The live strategy is unchanged, and your text is kept here.",
          "エラーがあるため保存していません。対戦中の作戦はそのままで、書いた文章もここに残っています。",
        ),
      );
    if (file.name !== sent.name) return;
    file = saved.file;
    if (saved.outcome === "changed") {
      const takeTheirs = () => {
        drafts.setAside(file.name);
        open(saved.file);
      };
      return openConflict(saved.file.text, sent.text, () => save(saved.file.mark), takeTheirs);
    }
    base = { text: sent.text, mark: file.mark };
    changed();
    toast(...sayingSaved(saved));
  }

  async function sync() {
    const all = await drafts.sync(file.name, served.drafts);
    /** @type {(kept: Draft) => boolean} */
    const isSaved = ({ label, file, text }) =>
      !label && served.files.some((it) => it.name === file && it.text === text);
    all.filter(isSaved).forEach(({ id }) => drafts.remove(id));
    stored = all.filter((kept) => !isSaved(kept));
    return stored;
  }

  /** Follows the file on disk for as long as the author has not edited it. @type {(now: ServedStrategy, askedAt: number) => Promise<unknown>} */
  async function update(now, askedAt) {
    if (askedAt < savedAt || editor.isComposing()) return;
    served = now;
    const same = now.files.find(({ name }) => name === file.name);
    const follows = same && same.mark !== base.mark && (!isEdited() || editor.text() === same.text);
    if (same && !follows) file = same;
    else open(same ?? now.files[0]);
    showStatus();
    return sync();
  }

  chooser.onchange = () => open(served.files[chooser.selectedIndex]);
  open(file);
  return {
    ...{ editor, chooser, status, drafts, draft, change, replace, take, save, sync, update },
    stored: () => stored,
    /** The file's place in the `extends` chain. */
    place: () =>
      Math.max(
        0,
        served.files.findIndex(({ name }) => name === file.name),
      ),
    isEdited,
    savedText: () => file.text,
    /** @type {(listener: () => void) => void} */
    onChange: (listener) => events.addEventListener("change", listener),
  };
}
