// The URL to register with the game master, its token, and who can reach it.

import { api, button, field, fill, h, settingInput, t, toast } from "./kit.js";

export function createAddressForm() {
  const url = h("code", { id: "mcp-url", className: "url" });
  const notes = h("div", "column");
  const publicUrl = settingInput({ id: "public-url", placeholder: "https://example.com" });
  const isOpen = h("input", { id: "is-open", type: "checkbox" });
  /** The server never sends the token, so the page knows it only if it made it. */
  let made = "";
  /** @type {ModelSettings} */
  let settings;

  /** @param {ModelSettings} now */
  function show(now) {
    if (now.is_open !== settings?.is_open) isOpen.checked = now.is_open;
    settings = now;
    element.hidden = now.mcp_url === null;
    publicUrl.follow(now.public_url);
    url.textContent = now.mcp_url + (now.needs_token ? `/${made || "JINRO_TOKEN"}` : "");
    const ofToken = made
      ? t("Copy it now: the token is not shown again.", "合言葉は二度と表示されません。今のうちにコピーしてください。")
      : t("Replace JINRO_TOKEN with its value in .env.", "JINRO_TOKEN の部分は、.env に書いた値に置き換えてください。");
    const ofReach = now.is_open
      ? t(
          "Only this machine can connect until jinro is started again.",
          "jinro を起動し直すまでは、このマシンからしか接続できません。",
        )
      : t("Only this machine can connect.", "今はこのマシンからしか接続できません。");
    fill(
      notes,
      now.needs_token && h("p", "dim", ofToken),
      now.is_loopback && !now.public_url && h("p", "dim", ofReach),
    );
  }

  async function makeToken() {
    const question = t(
      "The URL that you have registered will stop working. Make a new token?",
      "登録済みの URL は使えなくなります。合言葉を作り直しますか？",
    );
    if (settings.needs_token && !confirm(question)) return;
    const token = Array.from(crypto.getRandomValues(new Uint8Array(16)), (it) => it.toString(16).padStart(2, "0")).join(
      "",
    );
    await api("address", { token });
    made = token;
    show(await api("model"));
  }

  async function save() {
    await api("address", {
      public_url: publicUrl.change(),
      is_open: isOpen.checked === settings.is_open ? undefined : isOpen.checked,
    });
    publicUrl.saved();
    toast(t("Saved.", "保存しました。"));
  }

  const element = h(
    "section",
    "card form",
    h("h2", "", t("The URL to register with the game master", "ゲームマスターに登録する URL")),
    url,
    notes,
    h("div", "bar", button("make-token", t("Make a token", "合言葉を作る"), makeToken)),
    h(
      "label",
      "switch",
      isOpen,
      t("Let other machines connect, from the next start", "次の起動から、ほかのマシンの接続も受ける"),
    ),
    field(
      t("Public URL (only behind a tunnel or in a container)", "公開 URL（トンネルやコンテナーを使うときだけ）"),
      publicUrl.input,
    ),
    h("div", "bar", button("save-address", t("Save", "保存"), save)),
    h(
      "p",
      "dim",
      t(
        "Never give out this page's own link: it can rewrite your strategy and spend your budget.",
        "このページのリンクは人に渡さないでください。作戦を書き換えたり、予算を使ったりできます。",
      ),
    ),
  );
  return { element, show };
}
