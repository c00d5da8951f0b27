// What is going wrong with the live player, above every view.

import { adaptTitle, openAdapt } from "./adapt.js";
import { api, button, dialog, drawer, fill, h, t } from "./kit.js";
import { ago } from "./words.js";

const READING_EVERY_MS = 5000;

/** @type {(verdict: ReadingVerdict) => void} */
function openReading({ headline, faults, warnings }) {
  dialog(
    headline,
    h(
      "ul",
      "",
      [...faults, ...warnings].map((line) => h("li", "", line)),
    ),
  );
}

/** @type {(mishap: MishapCount, recent: number) => string} */
function tell({ kind, count, time, cause }, recent) {
  const happened = {
    unanswered: t("the model gave no reply, and the fallback answered", "モデルの返事がなく、予備の答えになりました"),
    fallback: t("the fallback answered", "予備の答えになりました"),
    backup: t("the backup model answered", "予備のモデルが答えました"),
    retried: t("the model answered only when asked again", "聞き直してからモデルが答えました"),
  }[kind];
  return t(
    `In ${count} of the last ${recent} calls, ${happened}. The latest was ${ago(time)}. ${cause}`,
    `最近の ${recent} 回のうち ${count} 回、${happened}（最後は ${ago(time)}）。${cause}`,
  );
}

export function createHealth() {
  const element = h("div", { id: "health", ariaLive: "polite" });
  const reading = h("p", { id: "reading", className: "fine" });
  const draw = drawer(element);
  /** @type {ReadingVerdict | null} */
  let verdict = null;
  let judged = { key: "", at: -Infinity };

  /** @type {(kind: string, text: string, action?: Child) => HTMLElement} */
  const alarm = (kind, text, action) => h("div", `alarm ${kind}`, h("span", "grow", text), action);
  /** @type {(view: string, label: string) => HTMLElement} */
  const link = (view, label) => h("a", { href: `#${view}` }, label);

  /** @param {ServedStrategy} served */
  async function judge({ version, last_call: call }) {
    const key = `${version} ${call?.id}`;
    if (
      key === judged.key ||
      (key.startsWith(judged.key.split(" ")[0]) && performance.now() < judged.at + READING_EVERY_MS)
    )
      return;
    judged = { key, at: performance.now() };
    verdict = await api("reading").catch(() => null);
    fill(reading, verdict?.is_whole && [`✓ ${verdict.headline} `, button("adapt-whole", adaptTitle, openAdapt)]);
  }

  /** @param {ServedStrategy} served */
  function update(served) {
    const { failure, mishaps, lost, recent, set_aside: setAside } = served.health;
    const misread = verdict && (!verdict.is_whole || verdict.warnings.length > 0) ? verdict : null;
    if (served.last_call) void judge(served);
    const told = mishaps.map((mishap) => tell(mishap, recent));
    const isDown = failure !== null;
    if (isDown && told.length === 0) told.push(failure);
    draw([served.is_stale, isDown, told, lost && [lost, recent], misread, setAside], () => [
      served.is_stale &&
        alarm(
          "error",
          t(
            "The strategy or .env has an error, so the last good version (or else simple) plays.",
            "作戦か .env にエラーがあるため、前の正しい版（なければ simple）で対戦しています。",
          ),
          link("edit", t("Mend it", "直す")),
        ),
      told.map((text, index) =>
        isDown && index === 0
          ? alarm(
              "error",
              t(`The model is not answering: ${text}`, `モデルが答えていません: ${text}`),
              link("settings", t("Settings", "設定を見る")),
            )
          : alarm("warning", text, link("watch", t("See them", "見る"))),
      ),
      lost > 0 &&
        alarm(
          "warning",
          t(
            `${lost} of the last ${recent} answers were lost or were errors.`,
            `最近の ${recent} 回のうち ${lost} 回、答えが届かないかエラーになりました。`,
          ),
          link("watch", t("See them", "見る")),
        ),
      setAside.length > 0 &&
        alarm(
          "warning",
          t(
            `These files could not be read, and were set aside. Mend each and give it back its name, or delete it: ${setAside.join(", ")}`,
            `読めなかったファイルを、名前を変えて残してあります。直して元の名前に戻すか、削除してください: ${setAside.join("、")}`,
          ),
        ),
      misread &&
        alarm("warning", misread.is_whole ? misread.warnings[0] : misread.headline, [
          button("why-misread", t("Details", "くわしく"), () => openReading(misread)),
          button("adapt", adaptTitle, openAdapt, "primary"),
        ]),
    ]);
  }

  /** @param {string} message */
  const showError = (message) => draw(message, () => alarm("error", message));
  return { element, reading, update, showError };
}
