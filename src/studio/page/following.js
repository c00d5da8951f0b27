// The server runs one drill, coaching or the like at a time. Every view and every tab learns of it from here.

import { api, button, h, t } from "./kit.js";
import { askToSpend, paidSoFar, stopLabel } from "./spending.js";

/** The last of each kind that this page has seen. @type {Partial<Record<TrialKind, TrialStatus>>} */
const last = {};
/** @type {string | undefined} */
let followed;

/** @type {(kind: TrialKind) => TrialStatus | undefined} */
export const lastTrial = (kind) => last[kind];

/** Changes whenever what is shown of a trial does. @type {(status?: TrialStatus) => unknown} */
export const trialKey = (status) => status && [status.id, status.is_running, status.stage, paidSoFar(status, true)];

async function fetchTrial() {
  /** @type {TrialStatus | null} */
  const now = await api("trial");
  for (const seen of Object.values(last)) {
    if (!seen.is_running || seen.id === now?.id) continue;
    const error = t(
      "This was cut off, as by a restart of jinro. Starting again pays for no answer twice.",
      "jinro の再起動などで、途中で止まりました。もう一度始めても、同じ答えに二度は払いません。",
    );
    last[seen.kind] = { ...seen, is_running: false, error };
  }
  if (now) last[now.kind] = now;
}

/** Shows the cost, and starts if the user agrees. @type {(kind: TrialKind, title: string, order: object) => Promise<boolean>} */
export async function startTrial(kind, title, order) {
  const limit = await askToSpend(kind, title, (limit) => api(kind, { ...order, ...limit, is_estimate: true }));
  if (limit === null) return false;
  await api(kind, { ...order, ...limit, is_estimate: false });
  await fetchTrial();
  return true;
}

/** @param {ServedStrategy} served */
export async function followTrial({ trial }) {
  if (JSON.stringify(trial) === followed && !trial?.[1]) return;
  await fetchTrial();
  followed = JSON.stringify(trial);
}

/** What it is doing, or why it failed. Nothing once it has an outcome. @type {(status: TrialStatus) => Child} */
export function showProgress(status) {
  if (!status.is_running)
    return status.error && [h("p", "alarm error", status.error), h("p", "", paidSoFar(status, false))];
  const stop = button(`stop-${status.kind}`, stopLabel(status), () => api("trial/stop", {}));
  return h(
    "div",
    "empty column",
    h("progress", ""),
    h("p", "", `${status.stage || t("Preparing", "準備しています")} · ${paidSoFar(status, true)}`),
    h("p", "", stop),
  );
}
