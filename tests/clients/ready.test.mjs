// From an empty folder to the checklist's yes, with no terminal but the game master's.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";

import { LAPTOP, PHONE, answer, browse, started } from "./browser.mjs";
import { binary, folder, model } from "./support.mjs";

for (const size of [LAPTOP, PHONE])
  test(`an empty folder gets ready in the browser alone, ${size.width} wide`, async (t) => {
    const [endpoint, server] = [await model(answer), await started(t, folder({}))];
    const { page, sees, go, type, save, picture } = await (await browse(t, "ja-JP", size))(server.link);
    async function check() {
      await go("ready");
      await page.click("#check-ready");
      await page.click("#start");
      await page.locator("#readiness .verdict").waitFor();
    }
    await page.fill("#url", endpoint.url);
    await page.click("#test");
    await sees("#verdict", "保存しました");
    await go("edit");
    await type((text) => text.replace(/^名前: .*/m, `名前: ${"とても長い名前の".repeat(4)}タヌキ`));
    await save();
    await check();
    await sees("#readiness .verdict", "まだ出場できません");
    assert.equal(await page.locator(".check.fails").count(), 3);
    await picture("not-ready");

    await go("settings");
    await page.click("#make-token");
    await sees("#mcp-url", /mcp\/\w{32}$/);
    const registered = await page.innerText("#mcp-url");
    await page.fill("#public-url", "https://jinro.example");
    await page.click("#save-address");
    await sees("#mcp-url", "https://jinro.example/mcp/");
    await page.fill("#yen_input", "15円");
    await page.fill("#yen_output", "60円");
    await page.fill("#daily_tokens", "3000万");
    await page.click("#save-budget");
    await sees("#today", "円");
    const master = ["tournament", registered, "--games", "9", "--seed", "1"];
    await promisify(execFile)(binary, master, { cwd: folder({}), env: {} });

    await go("review");
    await sees("#standings", "9 試合");
    await picture("long-name");
    await go("ready");
    await sees("#readiness", "もう一度確かめてください");
    await check();
    await sees("#readiness .verdict", "出場できます");
    await sees(".check.cost", "円");
    await picture("ready");
  });
