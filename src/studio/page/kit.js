// What every view uses: the language, the server, and elements. Text only ever becomes a text node.

export const lang = (localStorage.getItem("jinro.lang") ?? navigator.language).startsWith("ja") ? "ja" : "en";
const token = new URLSearchParams(location.search).get("token");

/** @type {(english: string, japanese: string) => string} */
export const t = (english, japanese) => (lang === "ja" ? japanese : english);

/**
 * Gets `/api/PATH`, or posts `body` to it. Throws the server's own words.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function api(path, body, signal) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", "x-lang": lang };
  const sent = body === undefined ? {} : { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, { headers, signal, ...sent }).catch(() => {
    if (signal?.aborted) throw new Error(t("Cancelled.", "中止しました。"));
    throw new Error(t("Cannot reach jinro. Is it still running?", "jinro に接続できません。止まっていませんか。"));
  });
  if (response.ok) return response.json();
  if (response.status === 413) throw new Error(t("That is too large.", "大きすぎて扱えません。"));
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Error(isJson ? (await response.json()).error : await response.text());
}

/** @type {(values: Record<string, string | null>) => string} */
export const query = (values) =>
  String(
    new URLSearchParams(Object.entries(values).flatMap(([name, value]) => (value === null ? [] : [[name, value]]))),
  );

/** @type {(children: Child[]) => (Node | string)[]} */
const nodes = (children) =>
  children.flatMap((child) => {
    if (Array.isArray(child)) return nodes(child);
    return child instanceof Node ? [child] : child || child === 0 ? [String(child)] : [];
  });

/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...nodes(children));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string | Partial<HTMLElementTagNameMap[Tag]>} properties A class name, or the element's properties.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, typeof properties === "string" ? properties && { className: properties } : properties);
  element.append(...nodes(children));
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...nodes(children));
  return element;
}

/** @type {(error: unknown) => string} */
export const why = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(text: string, kind?: string) => void} */
export function toast(text, kind = "good") {
  document.querySelector(".toast")?.remove();
  // An open dialog covers all else.
  const parent = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const note = parent.appendChild(h("div", { className: `toast ${kind}`, role: "status" }, text));
  setTimeout(() => note.remove(), kind === "good" ? 3000 : 8000);
}

/**
 * A button that waits for its action, and shows any error.
 * @type {(id: string, label: string, action: () => unknown, kind?: string) => HTMLButtonElement}
 */
export function button(id, label, action, kind = "") {
  const element = h("button", { ...(id && { id }), className: kind, type: "button" }, label);
  element.onclick = async () => {
    element.disabled = true;
    await Promise.resolve().then(action).catch(complain);
    element.disabled = false;
  };
  return element;
}

/** @type {(error: unknown) => void} */
export const complain = (error) => toast(why(error), "bad");

/** @type {(id: string, options: string[][], value?: string) => HTMLSelectElement} */
export function select(id, options, value) {
  const element = h(
    "select",
    { id },
    options.map(([value, label]) => h("option", { value }, label ?? value)),
  );
  if (value !== undefined) element.value = value;
  return element;
}

/** @type {(label: string, control: Child) => HTMLElement} */
export const field = (label, control) => h("label", "field", h("span", "", label), control);

/** @type {(title: string, ...content: Child[]) => HTMLDialogElement} */
export function dialog(title, ...content) {
  const element = h("dialog", { onclose: () => element.remove() });
  fill(
    element,
    h(
      "div",
      "bar",
      h("h2", "grow", title),
      button("close", t("Close", "閉じる"), () => element.close()),
    ),
    content,
  );
  document.body.appendChild(element).showModal();
  return element;
}

/**
 * A function that draws into `parent` only when its `key` has changed, so that nothing moves under the pointer.
 * @type {(parent: Element) => (key: unknown, content: () => Child) => void}
 */
export function drawer(parent) {
  /** @type {string | undefined} */
  let drawn;
  return (key, content) => {
    if (drawn === JSON.stringify(key)) return;
    drawn = JSON.stringify(key);
    fill(parent, content());
  };
}

/**
 * Panes under a row of tabs.
 * @template {string} Name
 * @param {Record<Name, [string, HTMLElement]>} panes Each one's label and element.
 */
export function tabs(panes) {
  const names = /** @type {Name[]} */ (Object.keys(panes));
  const buttons = names.map((name) => button(`tab-${name}`, panes[name][0], () => show(name)));
  /** @param {Name} shown */
  function show(shown) {
    names.forEach((name, index) => {
      buttons[index].className = name === shown ? "on" : "";
      panes[name][1].hidden = name !== shown;
    });
  }
  show(names[0]);
  return { show, elements: [h("div", "tabs", buttons), ...names.map((name) => panes[name][1])] };
}

/** A number as people type it, such as ２，０００, 200万 or 60円. Otherwise NaN. @param {string} text */
export function amountIn(text) {
  const bare = text.normalize("NFKC").replace(/[,\s¥]|(円|yen|トークン|tokens|試合|games)\s*$/g, "");
  /** @type {(digits: string, powers: [string, number][]) => number} */
  function count(digits, [largest, ...lesser]) {
    if (!largest) return /^\d{1,12}(\.\d+)?$/.test(digits) ? Number(digits) : NaN;
    const [times, rest, extra] = digits.split(largest[0]);
    if (rest === undefined) return count(digits, lesser);
    if (extra !== undefined) return NaN;
    return Math.round(count(times || "1", lesser) * largest[1]) + (rest ? count(rest, lesser) : 0);
  }
  return count(bare, Object.entries({ 億: 1e8, 万: 1e4, 千: 1e3, 百: 1e2 }));
}

/** @type {(input: HTMLInputElement, label: string) => number} */
export function wholeNumber(input, label) {
  const typed = amountIn(input.value);
  if (Number.isSafeInteger(typed) && typed > 0) return typed;
  input.focus();
  throw new Error(t(`${label}: enter a whole number, 1 or more.`, `「${label}」には 1 以上の整数を入力してください。`));
}

/**
 * An input that shows a setting, and follows it for as long as the user has not typed there.
 * @param {Partial<HTMLInputElement>} properties
 */
export function settingInput(properties) {
  const input = h("input", { spellcheck: false, ...properties });
  return {
    input,
    /** @param {string | number | null} value */
    follow(value) {
      const isTouched = input.value !== input.defaultValue;
      input.defaultValue = String(value ?? "");
      if (!isTouched) input.value = input.defaultValue;
    },
    /** What to send: nothing, unless it was changed. */
    change: () => (input.value === input.defaultValue ? undefined : input.value),
    /** It follows the setting again. */
    saved: () => (input.defaultValue = input.value),
  };
}

/** @type {(name: string, text: string, type: string) => void} */
export function download(name, text, type) {
  h("a", { href: URL.createObjectURL(new Blob([text], { type })), download: name }).click();
}

/** On a narrow screen the second column is far below the first. @type {(element: Element) => void} */
export function reveal(element) {
  if (matchMedia("(width < 900px)").matches) element.scrollIntoView();
}
