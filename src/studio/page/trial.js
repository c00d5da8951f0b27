// Starts a drill or a coaching with the editor's text, and follows it.

import { api, button, drawer, field, h, t, toast } from "./kit.js";
import { askToSpend, paidSoFar, stopLabel } from "./spending.js";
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
      "A model reads your worst moments and proposes up to three edits. Each is tested, and nothing changes until you accept one.",
      "モデルがうまくいかなかった場面を読み、直し方を3つまで提案します。それぞれの効果を確かめ、あなたが選ぶまで何も変えません。",
    ),
  };
  /** The last of each kind, so that a drill does not sweep the coach's edits away. @type {Partial<Record<TrialStatus["kind"], TrialStatus>>} */
  const last = {};
  let isFollowing = true;

  /** @type {(kind: "drill" | "coach", title: string, more?: object) => Promise<void>} */
  async function start(kind, title, more) {
    const order = { ...doc.draft(), ...more };
    draw[kind]("estimating", () => h("p", "empty", t("First, the cost…", "まず、費用を見積もります…")));
    try {
      const limit = await askToSpend(kind, title, (limit) => api(kind, { ...order, ...limit, is_estimate: true }));
      if (limit !== null) await api(kind, { ...order, ...limit, is_estimate: false });
    } finally {
      isFollowing = true;
      await update();
    }
  }

  /** @param {CoachEdit} edit */
  async function accept(edit) {
    doc.change(await api("amend", { ...doc.draft(), edit }));
    toast(t("It is in the editor. Save to play with it.", "エディターに入れました。保存すると対戦に使われます。"));
  }

  /** @type {(status: TrialStatus) => Child} */
  function show(status) {
    const { is_running: isRunning, stage, outcome, error } = status;
    if (isRunning)
      return h(
        "div",
        "empty column",
        h("progress", ""),
        h("p", "", `${stage || t("Preparing", "準備しています")} · ${paidSoFar(status, true)}`),
        h(
          "p",
          "",
          button("stop-trial", stopLabel(status), () => api("trial/stop", {})),
        ),
      );
    return [
      error && [h("p", "alarm error", error), h("p", "", paidSoFar(status, false))],
      outcome?.kind === "drill" && showDrill(outcome),
      outcome?.kind === "coach" && showCoaching(outcome, accept),
    ];
  }

  const outdated = h(
    "p",
    { className: "alarm warning", hidden: true },
    t("The text has changed since this test.", "この検証のあとで、文章が変わっています。"),
  );

  async function update() {
    outdated.hidden = !last.drill?.outcome || last.drill.text === doc.draft().text;
    if (!isFollowing) return;
    /** @type {TrialStatus | null} */
    const status = await api("trial");
    isFollowing = status?.is_running ?? false;
    if (status) last[status.kind] = status;
    for (const kind of /** @type {const} */ (["drill", "coach"])) {
      const own = last[kind];
      draw[kind]([own?.id, own?.is_running, own?.stage, own && paidSoFar(own, true)], () =>
        own ? show(own) : h("p", "empty", hints[kind]),
      );
    }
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
