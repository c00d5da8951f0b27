// The scenes that have been kept, to be corrected or deleted.

import { api, button, dialog, fill, h, t, toast } from "./kit.js";

export async function openScenes() {
  const list = h("div", { id: "kept-scenes", className: "column" });

  /** @type {(scene: KeptScene, text: string | null) => Promise<void>} */
  async function change({ name, mark }, text) {
    await api("scenes", { name, seen: mark, text });
    await load();
    toast(text === null ? t("Deleted.", "削除しました。") : t("Saved.", "保存しました。"));
  }

  /** @param {KeptScene} scene */
  function show(scene) {
    const text = h("textarea", {
      className: "scene",
      rows: 8,
      spellcheck: false,
      value: scene.text ?? "",
      ariaLabel: scene.name,
    });
    const remove = () => confirm(t("Delete it for good?", "完全に削除しますか？")) && change(scene, null);
    return h(
      "details",
      "panel",
      h(
        "summary",
        "",
        h("b", "", scene.name),
        " ",
        h("span", scene.error ? "cause" : "dim", scene.error ?? scene.summary),
      ),
      scene.text !== null && text,
      h(
        "div",
        "bar",
        scene.text !== null && button("", t("Save", "保存"), () => change(scene, text.value), "primary"),
        button("", t("Delete", "削除"), remove, "danger"),
      ),
    );
  }

  async function load() {
    /** @type {KeptScene[]} */
    const scenes = await api("scenes");
    const none = t("No scene has been kept yet.", "残した場面はまだありません。");
    fill(list, scenes.length > 0 ? scenes.map(show) : h("p", "empty", none));
  }

  await load();
  dialog(t("Kept scenes", "残した場面"), list);
}
