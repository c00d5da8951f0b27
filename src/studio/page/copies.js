// Every other text that the editor can take: drafts, named and earlier versions, shipped strategies, and files.

import { showDiff } from "./diff.js";
import { api, button, complain, dialog, download, fill, h, t, toast } from "./kit.js";
import { dateTime } from "./words.js";

/** @typedef {{ group: string, title: string, detail: string, text: string, kept?: Draft }} Copy */

const GROUPS = {
  draft: t("Unsaved drafts", "保存していない下書き"),
  named: t("Kept under a name", "名前を付けた版"),
  version: t("Versions that have played", "対戦に使った版"),
  shipped: t("Starting points", "ひな形"),
};

/** With the name that the text gives itself. @type {(time: string, text: string) => string} */
const titled = (time, text) =>
  [text.match(/^(?:名前|name) *[:：]\s*(\S.{0,29})/m)?.[1], dateTime(time)].filter(Boolean).join(" · ");

/** @type {(doc: Doc) => Promise<Copy[]>} */
export async function listCopies(doc) {
  /** @type {[Draft[], ListedVersion[], Palette]} */
  const [stored, versions, { shipped }] = await Promise.all([
    doc.sync(),
    api(`versions?file=${doc.place()}`),
    api("palette"),
  ]);
  const saved = t(" (saved)", "（保存済み）");
  return [
    ...stored.map((kept) => ({
      ...{ kept, text: kept.text, group: kept.label ? "named" : "draft" },
      title: kept.label || titled(kept.time, kept.text),
      detail: kept.label ? `${dateTime(kept.time)} · ${kept.file}` : kept.file,
    })),
    ...versions.map(({ time, change, text }) => ({
      ...{ text, group: "version", detail: change },
      title: titled(time, text) + (text === doc.savedText() ? saved : ""),
    })),
    ...shipped.map(([title, text]) => ({
      group: "shipped",
      title,
      detail: text.split(/[\n。]/)[0].replace(/^# /, ""),
      text,
    })),
  ];
}

/** @type {(copies: Copy[], show: (title: string, copies: Copy[]) => HTMLElement) => Child} */
export const byGroup = (copies, show) =>
  Object.entries(GROUPS).map(([group, title]) => {
    const own = copies.filter((copy) => copy.group === group);
    return own.length > 0 && show(title, own);
  });

/** @param {{ name: string, text: string }} draft */
async function saveFile(draft) {
  // A text of a file that is no longer served has no parents to be joined with.
  const isServed = /** @type {ServedStrategy} */ (await api("state")).files.some(({ name }) => name === draft.name);
  download(draft.name.split(/[\\/]/).pop() ?? "", isServed ? await api("download", draft) : draft.text, "text/yaml");
}

/** @type {(doc: Doc, group?: string) => Promise<void>} */
export async function openCopies(doc, group = "version") {
  const [list, detail] = [h("div", { id: "copies", className: "scroll" }), h("div", "column")];
  const name = h("input", {
    id: "copy-name",
    className: "grow",
    placeholder: t("Such as: for the final", "例: 決勝用"),
    ariaLabel: t("Name", "名前"),
  });
  const picker = h("input", { id: "picker", type: "file", hidden: true });
  /** @type {Copy[]} */
  let copies = [];

  /** @param {string} text */
  function take(text) {
    doc.replace(text);
    box.close();
  }

  /** @param {Copy} copy */
  async function choose(copy) {
    /** @type {(each: Copy) => HTMLElement} */
    const row = (each) =>
      h(
        "button",
        { className: `row ${each === copy ? "on" : ""}`, onclick: () => choose(each).catch(complain) },
        h("b", "", each.title),
        h("span", "said dim", each.detail),
      );
    fill(
      list,
      byGroup(copies, (title, own) => h("div", "", h("h3", "group", title), own.map(row))),
    );
    const { kept, text, group } = copy;
    const id = kept?.id;
    const remove = () =>
      id && confirm(t("Delete it for good?", "完全に削除しますか？")) && (doc.drafts.remove(id), load(group));
    const restore = () => {
      if (!kept) return take(text);
      if (!doc.take(kept)) return;
      box.close();
      if (group === "draft") doc.drafts.remove(kept.id);
    };
    const name = kept?.file ?? doc.draft().name;
    const isOfOtherFile = name !== doc.draft().name;
    const isWhole = group === "shipped" || isOfOtherFile;
    const hint = isOfOtherFile
      ? t(`This is a text of ${name}.`, `${name} の文章です。`)
      : !isWhole && t("− goes, and + comes in.", "− の行が消え、＋ の行が入ります。");
    const saveThis = () =>
      group === "shipped" ? download(`${copy.title}.yaml`, text, "text/yaml") : saveFile({ name, text });
    const body = isWhole ? h("pre", "diff whole", text) : await showDiff(doc.draft().text, text);
    fill(
      detail,
      h(
        "div",
        "bar wrap",
        button("restore", t("Put this in the editor", "これをエディターに入れる"), restore, "primary"),
        h("span", "dim grow", hint),
        button("download", t("Download this", "これをダウンロード"), saveThis),
        id && button("delete-copy", t("Delete", "削除"), remove, "danger"),
      ),
      body,
    );
  }

  /** @type {(wanted: string, isNew?: boolean) => Promise<void>} */
  async function load(wanted, isNew) {
    copies = await listCopies(doc);
    const own = copies.filter((copy) => copy.group === wanted);
    const other = isNew ? undefined : own.find(({ text }) => text !== doc.draft().text);
    await choose(other ?? own[0] ?? copies[0]);
  }

  async function keep() {
    if (!name.value.trim()) throw new Error(t("Enter a name first.", "先に名前を入力してください。"));
    doc.drafts.keepNamed(doc.draft().name, doc.draft().text, name.value.trim());
    await load("named", true);
    toast(t("Kept.", "残しました。"));
  }

  picker.onchange = () => api("open", picker.files?.[0]).then((text) => take(String(text)), complain);
  await load(group);
  const box = dialog(
    t("Copies and starting points", "版とひな形"),
    h(
      "div",
      "bar wrap",
      name,
      button("keep-copy", t("Keep the editor's text under this name", "今の文章をこの名前で残す"), keep),
      button("download-editor", t("Download the editor's text", "今の文章をダウンロード"), () => saveFile(doc.draft())),
      button("open-file", t("Open a file", "ファイルを開く"), () => picker.click()),
      picker,
    ),
    h("div", "copies", list, detail),
  );
}
