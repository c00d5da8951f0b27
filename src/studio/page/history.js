// Undo and redo for the editor. A textarea's own knows nothing of text that a script has put in.

const KEPT_STEPS = 200;
/** Typing with no longer pause than this is one step. */
const PAUSE_MS = 800;

/** @param {string} text */
export function createHistory(text) {
  let [steps, at, typedAt] = [[text], 0, -Infinity];
  return {
    /** @type {(text: string, isTyped: boolean) => void} */
    record(text, isTyped) {
      if (text === steps[at]) return;
      const continues = isTyped && performance.now() < typedAt + PAUSE_MS;
      steps = [...steps.slice(0, continues ? at : at + 1), text].slice(-KEPT_STEPS);
      [at, typedAt] = [steps.length - 1, isTyped ? performance.now() : -Infinity];
    },
    /** Goes back or forth, and gives the text there. @param {-1 | 1} direction */
    step(direction) {
      [at, typedAt] = [Math.max(0, Math.min(steps.length - 1, at + direction)), -Infinity];
      return steps[at];
    },
  };
}
