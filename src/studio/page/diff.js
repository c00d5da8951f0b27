// What differs between two texts, with the changed lines in view.

import { api, button, dialog, h, t } from "./kit.js";

const CONTEXT_LINES = 2;

/** @type {(lines: DiffLine[]) => HTMLElement} */
export function showChanges(lines) {
  /** @type {(index: number) => boolean} */
  const isNear = (index) =>
    lines.slice(Math.max(0, index - CONTEXT_LINES), index + CONTEXT_LINES + 1).some(([sign]) => sign !== " ");
  const rows = lines.map(([sign, line], index) => {
    if (isNear(index)) return h("div", { "-": "removed", "+": "added" }[sign] ?? "", `${sign} ${line}`);
    return isNear(index + 1) && h("div", "gap", "⋯");
  });
  return rows.some(Boolean) ? h("div", "diff", rows) : h("p", "empty", t("They are the same.", "違いはありません。"));
}

/** @type {(before: string, after: string) => Promise<HTMLElement>} */
export const showDiff = async (before, after) => showChanges(await api("diff", [before, after]));

/** @type {(theirs: string, ours: string, keepOurs: () => unknown, takeTheirs: () => void) => Promise<void>} */
export async function openConflict(theirs, ours, keepOurs, takeTheirs) {
  /** @type {(action: () => unknown) => () => unknown} */
  const closing = (action) => () => {
    box.close();
    box.remove();
    return action();
  };
  const box = dialog(
    t("The file was changed elsewhere", "ファイルがほかの場所で書き換えられています"),
    h(
      "p",
      "dim",
      t(
        "Nothing has been saved. − is only in the file, and + only in the editor. Whichever you choose, the other stays under Copies.",
        "まだ保存していません。− はファイルだけ、＋ はエディターだけにある行です。どちらを選んでも、もう一方は「版とひな形」に残ります。",
      ),
    ),
    await showDiff(theirs, ours),
    h(
      "div",
      "bar wrap",
      button(
        "take-theirs",
        t("Load the file, and keep my edit as a draft", "ファイルを読み込む（編集は下書きに残す）"),
        closing(takeTheirs),
        "primary",
      ),
      button("keep-ours", t("Overwrite with my edit", "自分の編集で上書きする"), closing(keepOurs), "danger"),
    ),
  );
}
