// What every view uses: the language, the server, and elements. Text only ever becomes a text node.

export const lang = (localStorage.getItem("jinro.lang") ?? document.documentElement.lang) === "ja" ? "ja" : "en";
const token = new URLSearchParams(location.search).get("token");

/** @type {(english: string, japanese: string) => string} */
export const t = (english, japanese) => (lang === "ja" ? japanese : english);

/**
 * Gets `/api/PATH`, or posts `body` to it. Throws the server's own words.
 * @template T
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<T>}
 */
export async function api(path, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json", "x-lang": lang };
  const request = body === undefined ? { headers } : { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/${path}`, request).catch(() => {
    throw new Error(t("Cannot reach jinro. Is it still running?", "jinro に接続できません。止まっていませんか。"));
  });
  if (response.ok) return response.json();
  throw new Error(response.status === 422 ? (await response.json()).error : await response.text());
}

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
  const note = document.body.appendChild(h("div", { className: `toast ${kind}`, role: "status" }, text));
  setTimeout(() => note.remove(), kind === "good" ? 3000 : 8000);
}

/**
 * A button that waits for its action, and shows any error.
 * @type {(id: string, label: string, action: () => unknown, kind?: string) => HTMLButtonElement}
 */
export function button(id, label, action, kind = "") {
  const element = h("button", { id, className: kind, type: "button" }, label);
  element.onclick = async () => {
    element.disabled = true;
    await Promise.resolve()
      .then(action)
      .catch((error) => toast(why(error), "bad"));
    element.disabled = false;
  };
  return element;
}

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

/** @type {Record<string, string>} */
const TOOLS = {
  speak: "発言",
  vote: "投票",
  last_words: "遺言",
  whisper: "密談",
  divine: "占い",
  guard: "護衛",
  attack: "襲撃",
  result: "結果",
};
/** @type {Record<string, string>} */
const ROLES = {
  村人: "villager",
  占い師: "seer",
  霊媒師: "medium",
  狩人: "bodyguard",
  人狼: "werewolf",
  狂人: "possessed",
};

/** @type {(tool: string) => string} */
export const toolName = (tool) => t(tool, Object.hasOwn(TOOLS, tool) ? TOOLS[tool] : tool);
/** @type {(role: string) => string} */
export const roleName = (role) => t(ROLES[role] ?? role, role);
export const roleOptions = Object.keys(ROLES).map((role) => [role, roleName(role)]);
/** @type {(day: number) => string} */
export const dayName = (day) => t(`Day ${day}`, `${day}日目`);
/** @type {(time: string) => string} */
export const dateTime = (time) => new Date(time).toLocaleString(lang, { dateStyle: "short", timeStyle: "medium" });
