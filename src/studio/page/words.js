// The game's names, and times and costs, in the page's language.

import { lang, t } from "./kit.js";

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
/** @type {{ name: string, english: string, is_wolf_side: boolean }[]} */
const ROLES = JSON.parse(document.getElementById("roles")?.textContent ?? "[]");

/** @type {(tool: string) => string} */
export const toolName = (tool) => t(tool, Object.hasOwn(TOOLS, tool) ? TOOLS[tool] : tool);
/** @type {(role: string) => string} */
export const roleName = (role) => t(ROLES.find(({ name }) => name === role)?.english ?? role, role);
/** @type {(role: string | null) => boolean} */
export const isWolfSide = (role) => ROLES.some((known) => known.name === role && known.is_wolf_side);
export const toolOptions = Object.keys(TOOLS)
  .slice(0, -1)
  .map((tool) => [tool, toolName(tool)]);
export const roleOptions = ROLES.map(({ name }) => [name, roleName(name)]);
/** @type {(day: number) => string} */
export const dayName = (day) => t(`Day ${day}`, `${day}日目`);
/** @type {(time: string) => string} */
export const dateTime = (time) => new Date(time).toLocaleString(lang, { dateStyle: "short", timeStyle: "medium" });

/** @type {(call: { day: number, seat?: string | null, role?: string | null, tool: string }) => string} */
export const callName = ({ day, seat, role, tool }) =>
  [dayName(day), seat, role && roleName(role), toolName(tool)].filter(Boolean).join(" · ");

/** @type {(yen: number) => string} */
export function yenAmount(yen) {
  const amount = yen.toFixed(yen < 10 ? 1 : 0);
  return t(`${amount} yen`, `${amount} 円`);
}

/** @type {(tokens: number, yen?: number | null) => string} */
export function price(tokens, yen) {
  const count = t(`${tokens.toLocaleString()} tokens`, `${tokens.toLocaleString()} トークン`);
  return typeof yen === "number" ? count + t(` (about ${yenAmount(yen)})`, `（約 ${yenAmount(yen)}）`) : count;
}

/** @type {(time: string) => string} */
export function ago(time) {
  const seconds = Math.max(0, (Date.now() - Date.parse(time)) / 1000);
  const units = /** @type {const} */ ([
    ["day", 86400],
    ["hour", 3600],
    ["minute", 60],
  ]);
  if (seconds < 60) return t("just now", "たった今");
  const [unit, size] = units.find(([, size]) => seconds >= size) ?? units[2];
  return new Intl.RelativeTimeFormat(lang).format(-Math.floor(seconds / size), unit);
}
