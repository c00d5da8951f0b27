// A plain textarea, so that an IME works as it does anywhere, over a mirror that carries the line
// numbers and the marks. The mirror wraps as the textarea does.

import { fill, h, t } from "./kit.js";

/** @param {() => void} onChange Not called while an IME is composing. */
export function createEditor(onChange) {
  const mirror = h("div", { className: "mirror", ariaHidden: "true" });
  const input = h("textarea", { id: "text", spellcheck: false, ariaLabel: t("The strategy", "作戦") });
  /** @type {Problem[]} */
  let problems = [];
  let isComposing = false;
  /** The line that the author was last taken to. */
  let shown = 0;

  function draw() {
    const rows = input.value.split("\n").map((line, index) => {
      const here = problems.filter((problem) => problem.line === index + 1);
      const worst = ["error", "warning", "note"].find((severity) =>
        here.some((problem) => problem.severity === severity),
      );
      const number = h(
        "span",
        { className: "number", title: here.map((problem) => problem.message).join("\n") },
        index + 1,
      );
      return h("div", `line ${worst ?? (index + 1 === shown ? "shown" : "")}`, number, line || " ");
    });
    fill(mirror, rows);
  }

  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => {
    isComposing = false;
    onChange();
  });
  input.addEventListener("input", () => {
    shown = 0;
    draw();
    if (!isComposing) onChange();
  });

  return {
    element: h("div", "editor", h("div", "sheet", mirror, input)),
    isComposing: () => isComposing,
    text: () => input.value,
    /** @param {string} text */
    setText(text) {
      input.value = text;
      draw();
    },
    /** @param {string} text */
    insert(text) {
      input.focus();
      input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
      draw();
      onChange();
    },
    /** @param {Problem[]} found */
    mark(found) {
      problems = found;
      draw();
    },
    /** @param {number} line */
    goTo(line) {
      const start = input.value.split("\n", line - 1).reduce((sum, text) => sum + text.length + 1, 0);
      input.focus({ preventScroll: true });
      input.setSelectionRange(start, start);
      shown = line;
      draw();
      mirror.children[line - 1]?.scrollIntoView({ block: "center" });
    },
  };
}
