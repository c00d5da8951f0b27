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
  element.onkeydown = (event) => {
    if (event.isComposing || event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save.click();
  };

  function update() {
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
