// The editor with its problems, and beside it what the text would send, answer and earn.

import { openCopies } from "./copies.js";
import { button, drawer, h, reveal, t, tabs } from "./kit.js";
import { openPalette } from "./palette.js";
import { createPreview } from "./preview.js";
import { createTrials } from "./trial.js";

/** @type {(doc: Doc, served: ServedStrategy) => View} */
export function createEditView(doc, served) {
  const [preview, trials] = [createPreview(doc, served), createTrials(doc)];
  const panes = tabs({
    scene: [t("Try a scene", "場面で試す"), preview.element],
    drill: [t("Did it help?", "効果"), trials.drillPane],
    coach: [t("Coach", "コーチ"), trials.coachPane],
  });
  const waiting = h("div", { id: "drafts" });
  const drawWaiting = drawer(waiting);
  const side = h("section", "card column", panes.elements);

  function drill() {
    panes.show("drill");
    reveal(side);
    return trials.drill();
  }

  const save = button("save", t("Save", "保存"), () => doc.save(), "primary");
  const toolbar = h(
    "div",
    "bar wrap",
    button("versions", t("Copies", "版とひな形"), () => openCopies(doc)),
    button("palette", t("Insert", "挿入"), () => openPalette(doc, preview.values())),
    h("span", "grow"),
    button("drill", t("Did it help?", "効果を確かめる"), drill),
    save,
  );
  const element = h(
    "main",
    "split",
    h(
      "section",
      "card column",
      toolbar,
      h("div", "bar", doc.chooser, doc.status),
      waiting,
      doc.editor.element,
      preview.problems,
    ),
    side,
  );
  // A dialog that has just closed may leave the focus on nothing.
  addEventListener("keydown", (event) => {
    if (element.hidden || event.isComposing || !(event.ctrlKey || event.metaKey)) return;
    if (document.querySelector("dialog[open]")) return;
    const key = event.key.toLowerCase();
    const isInOtherField = event.target instanceof Element && event.target.matches("input, textarea:not(#text)");
    if (key === "s") save.click();
    else if (["z", "y"].includes(key) && !isInOtherField) doc.editor.travel(key === "y" || event.shiftKey ? 1 : -1);
    else return;
    event.preventDefault();
  });

  /** @param {ServedStrategy} now */
  function update(now) {
    preview.update(now);
    const count = doc.stored().filter(({ label }) => !label).length;
    const notice = t(
      `Unsaved drafts that are not in this editor: ${count}`,
      `このエディターにはない、保存していない下書きが ${count} 件あります。`,
    );
    drawWaiting(
      count,
      () =>
        count > 0 &&
        h(
          "div",
          "alarm warning",
          h("span", "grow", notice),
          button("see-drafts", t("See them", "見る"), () => openCopies(doc, "draft")),
        ),
    );
    return trials.update();
  }

  return { element, update };
}
