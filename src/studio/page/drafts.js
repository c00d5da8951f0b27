// Unsaved text is kept on the server, where every tab and every later start finds it. Until it gets
// there it waits in this browser's outbox. Each tab has drafts of its own, so that no tab can undo another's.

import { api } from "./kit.js";

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** @param {string} folder */
export function createDrafts(folder) {
  const [outbox, owned] = [`jinro.outbox.${folder}.`, `jinro.own.${folder}.`];
  /** @type {(id: string, keep: Draft | null) => void} */
  const post = (id, keep) => localStorage.setItem(outbox + id, JSON.stringify({ id, keep }));
  /** @type {(file: string) => Draft | null} */
  const own = (file) => JSON.parse(sessionStorage.getItem(owned + file) ?? "null");

  /** @type {(file: string, text: string, mark: string, label?: string) => Draft} */
  const entry = (file, text, mark, label = "") => ({
    id: newId(),
    file,
    text,
    mark,
    label,
    time: new Date().toISOString(),
  });

  /** @type {(draft: Draft) => void} */
  function hold(draft) {
    sessionStorage.setItem(owned + draft.file, JSON.stringify(draft));
    post(draft.id, draft);
  }

  /** The tab lets its draft go, and the server keeps it. @type {(file: string) => void} */
  const setAside = (file) => sessionStorage.removeItem(owned + file);

  /** @type {(file: string) => void} */
  function drop(file) {
    const draft = own(file);
    if (draft) post(draft.id, null);
    setAside(file);
  }

  /** @type {{ fingerprint: string, stored: Draft[] } | null} */
  let known = null;

  // An earlier release kept one draft for each file name.
  for (const key of Object.keys(localStorage).filter((key) => key.startsWith("jinro.draft."))) {
    const { text, base } = JSON.parse(localStorage[key]);
    const draft = entry(base.name, text, base.mark);
    post(draft.id, draft);
    localStorage.removeItem(key);
  }

  return {
    own,
    drop,
    setAside,
    /** @type {(file: string, text: string, mark: string) => void} */
    keep: (file, text, mark) => hold({ ...entry(file, text, mark), id: own(file)?.id ?? newId() }),
    /** @type {(file: string, text: string, label: string) => void} */
    keepNamed(file, text, label) {
      const named = entry(file, text, "", label);
      post(named.id, named);
    },
    /** @type {(id: string) => void} */
    remove: (id) => post(id, null),
    /** This tab's draft, under a new id: a duplicated tab starts with the same one. @param {string} file */
    resume(file) {
      const draft = own(file);
      drop(file);
      if (draft) hold({ ...draft, id: newId() });
      return draft;
    },
    /**
     * Empties the outbox, and gives all that the server keeps but this tab's draft. That is read again only
     * when its `fingerprint` has changed, or something was sent.
     * @param {string} file
     * @param {string} fingerprint
     */
    async sync(file, fingerprint) {
      for (const key of Object.keys(localStorage).filter((key) => key.startsWith(outbox))) {
        const waiting = localStorage.getItem(key);
        if (waiting) await api("shelf", JSON.parse(waiting));
        known = null;
        if (localStorage.getItem(key) === waiting) localStorage.removeItem(key);
      }
      if (known?.fingerprint !== fingerprint) known = { fingerprint, stored: await api("shelf") };
      const { stored } = known;
      const mine = own(file);
      if (mine && !stored.some(({ id, time }) => id === mine.id && Date.parse(time) === Date.parse(mine.time)))
        hold(mine);
      return stored.filter(({ id }) => id !== mine?.id && !localStorage.getItem(outbox + id)?.endsWith("null}"));
    },
  };
}
