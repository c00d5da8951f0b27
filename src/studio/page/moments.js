// A game's telling moments, and what can be done from each.

import { showCall } from "./answer.js";
import { curveChart } from "./charts.js";
import { api, button, dialog, field, h, query, t, toast } from "./kit.js";
import { callName } from "./words.js";

/** @type {(id: string, doc: Doc) => Promise<void>} */
export async function openCall(id, doc) {
  const { title, content } = await showCall(id, doc);
  dialog(
    title,
    content,
    button("", t("Keep as a scene", "場面として残す"), () => openKeeping(id)),
  );
}

/** @type {(id: string) => Promise<void>} */
async function openKeeping(id) {
  /** @type {string} */
  const scene = await api(`scene?${query({ id })}`);
  const expected = h("input", {
    id: "expected",
    placeholder: t("Such as: claim seer, avoid Mina", "例: 占い師を名乗る、ミナを選ばない"),
  });
  async function keep() {
    const name = await api("scene", { text: scene.replace(/^(期待|expect): $/m, (line) => line + expected.value) });
    box.close();
    box.remove();
    toast(t(`Kept as ${name}.`, `${name} に残しました。`));
  }
  const box = dialog(
    t("Keep as a scene", "場面として残す"),
    h("p", "dim", t("Every test of an edit will ask this scene too.", "効果を確かめるたびに、この場面も試します。")),
    h(
      "div",
      "bar wide",
      field(t("What should be answered (optional)", "期待する答え（省略可）"), expected),
      button("keep-moment", t("Keep", "残す"), keep, "primary"),
    ),
  );
  box.className = "small";
}

/** @type {(line: StrategyLine) => HTMLElement} */
export const lineCode = ({ file, number, text }) => h("code", { title: `${file}:${number}` }, text);

/** @type {(points: number) => string} */
export const pointsLost = (points) => t(`−${points.toFixed(1)} points`, `−${points.toFixed(1)} 点`);

/** The line that is blamed, wherever it stands now. @type {(doc: Doc, role: Role | null, moment: Moment) => Promise<void>} */
async function goToLine(doc, role, { tool, line: blamed }) {
  const words = blamed?.text.replace(/…$/, "");
  const typed = doc.draft().text.split("\n");
  const found = words ? typed.findIndex((text) => text.replace(/\s+/g, " ").includes(words)) + 1 : 0;
  /** @type {number | null} */
  const line = found || (await api("line", { ...doc.draft(), role, tool }));
  if (line === null)
    throw new Error(
      t(
        "No line of this file speaks of it. Add one with Insert.",
        "このファイルには、当てはまる行がありません。「挿入」で書き足せます。",
      ),
    );
  addEventListener("hashchange", () => doc.editor.goTo(line), { once: true });
  location.hash = "edit";
}

/** @type {(game: Reviewed, doc: Doc) => Child} */
export function showMoments({ why, curve, moments, bad_luck: luck, role }, doc) {
  const cards = moments.map((moment) =>
    h(
      "div",
      "panel moment",
      h("p", "", h("b", "", `${callName(moment)}: `), moment.text),
      h(
        "p",
        "final",
        moment.answer || "—",
        moment.points_lost !== null && h("span", "badge error", pointsLost(moment.points_lost)),
        moment.better && h("span", "badge model", t(`Better: ${moment.better}`, `より良い選択: ${moment.better}`)),
      ),
      moment.line && h("p", "dim said", t("The line then: ", "当時の作戦: "), lineCode(moment.line)),
      h(
        "div",
        "bar wrap",
        button("", t("Ask again with my edit", "編集した作戦で聞き直す"), () => openCall(moment.call, doc)),
        button("", t("Keep as a scene", "場面として残す"), () => openKeeping(moment.call)),
        button("", t("Go to the line", "作戦のその行へ"), () => goToLine(doc, role, moment)),
      ),
    ),
  );
  const basis = curve.has_true_roles
    ? t("by the true roles", "本当の役職のまま")
    : t("by what the seat knew", "この席が知っていたことだけで");
  const caption = t(
    `Our side's chance of winning, ${basis}, among players like the crowd.`,
    `自陣営の勝率。${basis}、平均的な相手と続きを対戦した結果です。`,
  );
  return [
    h("p", { id: "why", className: "why" }, why),
    curve.points.length > 1 && [curveChart(curve, moments), h("p", "dim", caption)],
    cards.length > 0
      ? cards
      : h(
          "p",
          "welcome",
          t("No mistake was found in this game.", "この対戦では、目立ったミスは見つかりませんでした。"),
        ),
    luck.length > 0 && [h("h3", "", t("Bad luck", "運が悪かった点")), luck.map((line) => h("p", "dim", line))],
  ];
}
