// A plain textarea, so that an IME works as it does anywhere, over a mirror that carries the line
// numbers and the marks. The mirror wraps as the textarea does.

import { createHistory } from "./history.js";
import { fill, h, t } from "./kit.js";

/** How many characters two texts share at the start, and then at the end. @type {(a: string, b: string) => number[]} */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (head + tail < most && a.at(-1 - tail) === b.at(-1 - tail)) tail++;
  return [head, tail];
}

/** Where a place in `before` is in `after`. @type {(before: string, after: string, place: number) => number} */
function followed(before, after, place) {
  const [head, tail] = sharedEnds(before, after);
  if (place <= head) return place;
  if (place >= before.length - tail) return place + after.length - before.length;
  // Between two changes, its own line may still be there.
  const start = before.lastIndexOf("\n", place - 1) + 1;
  const found = after.indexOf(before.slice(start).split("\n")[0], Math.min(start, head));
  return Math.min(after.length, found < 0 ? place : found + place - start);
}

/** @param {() => void} onChange Not called while an IME is composing. */
export function createEditor(onChange) {
  const mirror = h("div", { className: "mirror", ariaHidden: "true" });
  const input = h("textarea", { id: "text", spellcheck: false, ariaLabel: t("The strategy", "作戦") });
  /** @type {Problem[]} */
  let problems = [];
  let isComposing = false;
  /** The line that the author was last taken to. */
  let shown = 0;
  let history = createHistory("");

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

  /** The cursor stays by the words that it was by. @param {string} text */
  function put(text) {
    const [start, end] = [input.selectionStart, input.selectionEnd].map((place) => followed(input.value, text, place));
    input.value = text;
    input.setSelectionRange(start, end);
    draw();
  }

  /** @param {-1 | 1} direction */
  function travel(direction) {
    const text = history.step(direction);
    if (text === input.value) return;
    const cursor = text.length - sharedEnds(input.value, text)[1];
    put(text);
    input.focus({ preventScroll: true });
    input.setSelectionRange(cursor, cursor);
    onChange();
  }

  function typed() {
    history.record(input.value, true);
    onChange();
  }

  input.addEventListener("beforeinput", (event) => {
    if (!event.inputType.startsWith("history")) return;
    event.preventDefault();
    travel(event.inputType === "historyUndo" ? -1 : 1);
  });
  input.addEventListener("compositionstart", () => (isComposing = true));
  input.addEventListener("compositionend", () => {
    isComposing = false;
    typed();
  });
  input.addEventListener("input", () => {
    shown = 0;
    draw();
    if (!isComposing) typed();
  });

  return {
    element: h("div", "editor", h("div", "sheet", mirror, input)),
    isComposing: () => isComposing,
    text: () => input.value,
    travel,
    /** One step that can be undone. @param {string} text */
    setText(text) {
      put(text);
      history.record(input.value, false);
    },
    /** No undo leads back from a file's text to another's. @param {string} text */
    load(text) {
      put(text);
      history = createHistory(input.value);
    },
    /** @param {string} text */
    insert(text) {
      input.focus();
      input.setRangeText(text, input.selectionStart, input.selectionEnd, "end");
      history.record(input.value, false);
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
