// Puts a condition or a variable into the text, spelt and indented rightly.

import { api, button, dialog, field, h, select, t } from "./kit.js";
import { roleOptions, toolOptions } from "./words.js";

/** @type {(doc: Doc, values: Map<string, string>) => Promise<void>} */
export async function openPalette(doc, values) {
  /** @type {Palette} */
  const { conditions, variables } = await api("palette");
  const role = select("case-role", [["", t("Every role", "どの役職でも")], ...roleOptions]);
  const tool = select("case-tool", [["", t("Any time", "どの場面でも")], ...toolOptions]);
  const condition = select("case-condition", [
    ["", t("Always", "いつでも")],
    ...conditions.map((wording) => [wording]),
  ]);
  const sentence = h("input", {
    id: "case-text",
    placeholder: t("Such as: deny it calmly.", "例: 落ち着いて否定する。"),
  });

  async function add() {
    const words = sentence.value.trim();
    if (!words) throw new Error(t("Write what to do first.", "どうするかを書いてください。"));
    const edit = { role: role.value, tool: tool.value, condition: condition.value, new: words };
    doc.change(await api("amend", { ...doc.draft(), edit }));
    box.close();
    doc.editor.goTo(
      doc
        .draft()
        .text.split("\n")
        .findLastIndex((line) => line.includes(words)) + 1,
    );
  }

  /** @type {(variable: [string, string]) => HTMLElement} */
  const chip = ([shown, name]) => {
    const insert = () => {
      if (sentence.value) {
        sentence.setRangeText(`{{ ${shown} }}`, sentence.selectionStart ?? 0, sentence.selectionEnd ?? 0, "end");
        return sentence.focus();
      }
      box.close();
      doc.editor.insert(`{{ ${shown} }}`);
    };
    return Object.assign(button("", shown, insert, "chip"), { title: values.get(name)?.slice(0, 200) ?? "" });
  };
  const box = dialog(
    t("Insert", "挿入"),
    h("h3", "", t("A plan for one case", "場合ごとの方針")),
    h(
      "div",
      "bar wrap",
      field(t("Role", "役職"), role),
      field(t("Tool", "場面"), tool),
      field(t("Condition", "条件"), condition),
    ),
    h(
      "div",
      "bar wide",
      field(t("What to do", "どうするか"), sentence),
      button("add-case", t("Add", "書き足す"), add, "primary"),
    ),
    h("h3", "", t("A variable", "変数")),
    h(
      "p",
      "dim",
      t(
        "It goes in the sentence above, or if that is empty, at the editor's cursor. The model gets its value.",
        "上の文に入ります（空ならエディターのカーソルの位置）。モデルにはそのときの値が送られます。",
      ),
    ),
    h("div", "bar wrap", variables.map(chip)),
  );
}
