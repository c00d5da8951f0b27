// Starts a drill or a coaching with the editor's text, and follows it.

import { lastTrial, showProgress, startTrial, trialKey } from "./following.js";
import { api, button, drawer, field, h, t, toast } from "./kit.js";
import { showCoaching, showDrill } from "./verdicts.js";

/** @param {Doc} doc */
export function createTrials(doc) {
  const wish = h("input", { id: "wish", placeholder: t("Such as: weak as the possessed", "例: 狂人のときに弱い") });
  const model = h("input", {
    id: "coach-model",
    placeholder: t("The same as in play", "対戦と同じ"),
    spellcheck: false,
  });
  const places = {
    drill: h("div", { id: "drilled", className: "scroll" }),
    coach: h("div", { id: "coached", className: "scroll" }),
  };
  const draw = { drill: drawer(places.drill), coach: drawer(places.coach) };
  const hints = {
    drill: t(
      "Edit the text, and press “Did it help?”. Both versions answer the same scenes, and the answers are judged. You see the cost first.",
      "作戦を書き変えて「効果を確かめる」を押すと、保存済みの版と同じ場面に答えさせて採点します。費用は先に表示します。",
    ),
    coach: t(
      "A model reads your lost games and your costliest choices, and proposes up to three edits. Each is tested, and nothing changes until you accept one.",
      "モデルが負けた対戦と損の大きい場面を読み、直し方を3つまで提案します。それぞれの効果を確かめ、あなたが選ぶまで何も変えません。",
    ),
  };
  /** @type {"drill" | "coach" | undefined} */
  let estimating;
  /** The offers that the server keeps, which outlive a drill, a reload and a restart. @type {Coaching | null | undefined} */
  let offers;

  /** @type {(kind: "drill" | "coach", title: string, more?: object) => Promise<void>} */
  async function start(kind, title, more) {
    estimating = kind;
    await update();
    try {
      await startTrial(kind, title, { ...doc.draft(), ...more });
    } finally {
      estimating = undefined;
      await update();
    }
  }

  /** @param {CoachEdit} edit */
  async function accept(edit) {
    doc.change(await api("amend", { ...doc.draft(), edit }));
    toast(t("It is in the editor. Save to play with it.", "エディターに入れました。保存すると対戦に使われます。"));
  }

  /** @type {(kind: "drill" | "coach", status?: TrialStatus) => Child} */
  function show(kind, status) {
    if (estimating === kind) return h("p", "empty", t("First, the cost…", "まず、費用を見積もります…"));
    const outcome = status?.outcome;
    if (outcome?.kind === "drill") return showDrill(outcome);
    if (outcome?.kind === "coach") return showCoaching(outcome, accept);
    const kept = kind === "coach" && !status?.is_running && offers && showCoaching(offers, accept);
    return status || kept ? [status && showProgress(status), kept] : h("p", "empty", hints[kind]);
  }

  const outdated = h(
    "p",
    { className: "alarm warning", hidden: true },
    t("The text has changed since this test.", "この検証のあとで、文章が変わっています。"),
  );

  async function update() {
    const drilled = lastTrial("drill");
    outdated.hidden = !drilled?.outcome || drilled.text === doc.draft().text;
    if (offers === undefined) offers = await api("coach");
    for (const kind of /** @type {const} */ (["drill", "coach"]))
      draw[kind]([estimating === kind, trialKey(lastTrial(kind))], () => show(kind, lastTrial(kind)));
  }

  const coach = () =>
    start("coach", t("Ask the coach", "コーチに相談する"), { wish: wish.value, model: model.value.trim() || null });
  const form = h(
    "div",
    "bar wide wrap",
    field(t("What to mend (optional)", "直したいこと（省略可）"), wish),
    field(t("The coach's model", "コーチに使うモデル"), model),
    button("coach", t("Ask the coach", "相談する"), coach, "primary"),
  );
  return {
    drillPane: h("div", "column grow", outdated, places.drill),
    coachPane: h("div", "column grow", form, places.coach),
    drill: () => start("drill", t("Did it help?", "効果を確かめる")),
    update,
  };
}
