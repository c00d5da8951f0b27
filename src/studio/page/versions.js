// Other texts of the file beside the editor's: earlier versions, and one that was saved elsewhere.

import { api, button, dateTime, dialog, field, fill, h, select, t } from "./kit.js";

/** @type {(before: string, after: string) => Promise<HTMLElement>} */
async function showDiff(before, after) {
  /** @type {DiffLine[]} */
  const lines = await api("diff", [before, after]);
  return h(
    "div",
    "diff",
    lines.map(([sign, line]) => h("div", { "-": "removed", "+": "added" }[sign] ?? "", `${sign} ${line}`)),
  );
}

/** @type {(draft: Draft, restore: (text: string) => void) => Promise<void>} */
export async function openVersions(draft, restore) {
  /** @type {Version[]} */
  const versions = await api(`versions?file=${draft.file}`);
  if (versions.length === 0) throw new Error(t("No version has been kept yet.", "保存された版はまだありません。"));
  const choice = select(
    "version",
    versions.map(({ version, time }, index) => [String(index), `${dateTime(time)}  ${version}`]),
  );
  choice.selectedIndex = Math.max(
    0,
    versions.findIndex(({ text }) => text !== draft.text),
  );
  const body = h("div", "");
  const show = async () => fill(body, await showDiff(versions[choice.selectedIndex].text, draft.text));
  choice.onchange = show;
  await show();
  const back = () => {
    restore(versions[choice.selectedIndex].text);
    box.close();
  };
  const box = dialog(
    t("Earlier versions", "これまでの版"),
    h(
      "div",
      "bar",
      field(t("Version", "版"), choice),
      button("restore", t("Put this version in the editor", "この版をエディターに戻す"), back, "primary"),
    ),
    h(
      "p",
      "dim",
      t("− is only in that version. + is only in the editor.", "− はその版だけ、＋ は今のエディターだけにある行です。"),
    ),
    body,
  );
}

/** @type {(theirs: string, ours: string, keepOurs: () => unknown, takeTheirs: () => void) => Promise<void>} */
export async function openConflict(theirs, ours, keepOurs, takeTheirs) {
  /** @type {(action: () => unknown) => () => unknown} */
  const closing = (action) => () => {
    box.close();
    return action();
  };
  const box = dialog(
    t("The file was changed elsewhere", "ファイルがほかの場所で書き換えられています"),
    h(
      "p",
      "dim",
      t(
        "Nothing has been saved. − is only in the file. + is only in the editor.",
        "まだ保存していません。− はファイルだけ、＋ はエディターだけにある行です。",
      ),
    ),
    await showDiff(theirs, ours),
    h(
      "div",
      "bar",
      button("take-theirs", t("Drop my edit and load the file", "編集を捨ててファイルを読み込む"), closing(takeTheirs)),
      button("keep-ours", t("Overwrite with my edit", "自分の編集で上書きする"), closing(keepOurs), "primary"),
    ),
  );
}
