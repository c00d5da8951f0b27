// The studio loses no work and no money, and claims nothing that is not so.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { answer, started, studio } from "./browser.mjs";
import { folder } from "./support.mjs";

test("no draft is lost to another tab, the language, a version, a restart or another folder", async (t) => {
  const { cwd, server, open, ...a } = await studio(t, {});
  await a.type(() => "name: Aの下書き\n");
  const b = await open(server.link);
  await b.type(() => "name: Bの版\n");
  await b.save();
  await a.page.reload();
  await a.sees("#status", "ほかの場所でも");
  await a.page.click("#language");
  await a.sees("#status", "Not saved");
  await a.page.click("#language");
  await a.sees("#status", "未保存");
  assert.equal(await a.text(), "name: Aの下書き\n");

  await a.page.click("#versions");
  await a.page.click("#restore");
  await a.sees("#drafts", "1 件");
  await server.stop();
  await a.type(() => "name: 止まっている間の下書き\n");
  await Promise.all([a.page.close(), b.page.close()]);

  const address = new URL(server.link).host;
  const other = await started(t, folder({ "strategy.yaml": "name: 別のフォルダー\n" }), address);
  const stranger = await open(`${other.link}#edit`);
  await stranger.sees("#problems", "問題はありません");
  assert.deepEqual([await stranger.text(), await stranger.page.innerText("#drafts")], ["name: 別のフォルダー\n", ""]);
  await Promise.all([stranger.page.close(), other.stop()]);

  const again = await open((await started(t, cwd, address)).link);
  await again.sees("#drafts", "2 件");
  await again.page.click("#see-drafts");
  await again.sees("dialog .added", "止まっている間の下書き");
  await again.page.locator("#copies .row").nth(1).click();
  await again.sees("dialog .added", "Aの下書き");
});

test("a comparison keeps its verdict, goes on where it stopped, and has honest limits", async (t) => {
  const slowly = (prompt) => sleep(15, answer(prompt));
  const { endpoint, cwd, server, open, page, sees, go, type } = await studio(t, {}, slowly);
  await go("practise");
  await page.selectOption("#table", "5");
  await page.click("#compare");
  await sees(".toast", "同じ作戦どうし");
  await go("edit");
  await type(() => "name: 新しい版\npolicy: 短く話す。\n");
  await go("practise");
  await page.fill("#game-count", "F");
  await page.click("#compare");
  await sees(".toast", "1 以上の整数");
  await page.fill("#game-count", "200");
  await page.click("#compare");
  const estimate = Number((await page.innerText("#quote")).replace(/\D/g, ""));
  assert.ok(Number(await page.inputValue("#max-tokens")) > estimate);
  await page.fill("#max-tokens", "0");
  await page.click("#start");
  await sees(".toast", "1 以上の整数");
  assert.equal(endpoint.prompts.length, 0);
  await page.fill("#max-tokens", "200000");
  await sees("#quote-notes", "上限が見積もりより少ない");
  await page.click("#start");
  await sees("#report", "途中で止まりました");

  const paid = endpoint.prompts.length;
  await go("edit");
  await type(() => "name: さらに別の版\n");
  await go("practise");
  await sees("#runs", "保存済みの版 / 新しい版");
  await page.click("#resume");
  await page.locator("#quote").waitFor();
  assert.deepEqual([endpoint.prompts.length, await page.inputValue("#max-tokens")], [paid, "200000"]);
  await page.fill("#max-tokens", "5万");
  await page.click("#start");
  await sees("#today", /練習 2[34]\d,\d{3} トークン/);
  assert.equal(await page.locator("#runs option").count(), 1);
  await page.locator("#resume:enabled").waitFor();

  await server.stop();
  await (await open(`${(await started(t, cwd)).link}#practise`)).sees("#report .verdict");
});

test("settings keep the other lines of .env, and say when they will not be used", async (t) => {
  let during = () => {};
  const { cwd, onDisk, page, sees, go } = await studio(t, {}, () => (during(), "2"));
  await go("settings");
  during = () => appendFileSync(join(cwd, ".env"), "JINRO_DAILY_TOKENS=5000000\n");
  await page.fill("#model", "first");
  await page.click("#test");
  await sees("#verdict", "保存しました");
  assert.ok(onDisk(".env").includes("JINRO_DAILY_TOKENS=5000000") && onDisk(".env").includes("OPENAI_MODEL=first"));

  during = () => {};
  writeFileSync(join(cwd, "strategy.yaml"), "model: its-own\n");
  await sees("#overruled", "its-own");
  await page.click("#test");
  await sees("#verdict", "its-own のまま");

  writeFileSync(join(cwd, ".env"), onDisk(".env").replace("5000000", "たくさん"));
  await page.fill("#model", "second");
  await page.click("#test");
  await sees("#verdict", /保存していません.*行目にエラー/);
  assert.ok(!onDisk(".env").includes("second"));
});

test("all is said to be well only of every scene, and saved only of the file that plays", async (t) => {
  const { page, sees, type, save } = await studio(t, {}, answer, "hybrid");
  await sees("#status", "対戦に使われていません");
  await sees("#problems", "通りの場面で、問題はありません");
  await save();
  await sees("#now", "元の版");
  await type((text) => `${text}護衛: "{{ 1 // (day - 3) }}"\n`);
  await sees("#problems .cause", "strategy.yaml:2");
  assert.equal(await page.locator("#problems .fine").count(), 0);
});

test("a strategy with an error at start-up is mended on the page", async (t) => {
  const { server, sees, type, save, page } = await studio(t, { "strategy.yaml": "name: 直した版\n霊媒士: 名乗る\n" });
  await sees("#health", "エラーがある");
  await sees(".line.error", "霊媒士");
  assert.ok(await server.call("vote"));
  await type((text) => text.replace("霊媒士", "霊媒師"));
  await save();
  await sees("#now", "直した版");
  assert.equal(await page.innerText("#health"), "");
});

test("the list of files follows extends", async (t) => {
  const files = { "strategy.yaml": "extends: a\n", "a.yaml": "policy: 甲\n", "b.yaml": "policy: 乙\n" };
  const { onDisk, page, type, text, save } = await studio(t, files);
  await type(() => "extends: b\n");
  await save();
  await page.selectOption("#file", "b.yaml");
  assert.deepEqual(
    [await page.locator("#file option").allTextContents(), await text()],
    [["strategy.yaml", "b.yaml"], files["b.yaml"]],
  );
  await type(() => "policy: 丙\n");
  await save();
  assert.deepEqual([onDisk("a.yaml"), onDisk("b.yaml")], [files["a.yaml"], "policy: 丙\n"]);
});

test("the odds do not clear the last wolf as it is exiled", async (t) => {
  const { page, sees, go } = await studio(t, { "strategy.yaml": "extends: rules\n" });
  await go("practise");
  await page.selectOption("#table", "5");
  await page.selectOption("#baseline", "random");
  await page.fill("#game-count", "10");
  await page.click("#compare");
  await sees("#report");
  let villageWins = 0;
  for (let index = 1; index <= 20; index++) {
    await Promise.all([page.waitForResponse("**/api/game?*"), page.selectOption("#game", { index })]);
    await sleep(50);
    if (!(await page.innerText(".fact.end")).includes("村人陣営")) continue;
    villageWins++;
    assert.ok(Number((await page.textContent(".track.wolf text")).match(/(\d+)%/)[1]) > 5);
  }
  assert.ok(villageWins > 0);
});

test("a slow reply, a restart and a new scene change nothing unmarked", async (t) => {
  const { cwd, server, open, page, sees, type, text, save } = await studio(t, {});
  let release;
  const held = new Promise((resolve) => {
    const hold = async (route) => {
      const response = await route.fetch();
      resolve();
      await new Promise((resume) => (release = resume));
      await route.fulfill({ response });
    };
    page.route("**/api/state", hold, { times: 1 });
  });
  await held;
  await type(() => "name: 新しい版\n");
  await save();
  release();
  await sleep(300);
  assert.equal(await text(), "name: 新しい版\n");

  await page.click("#try");
  await sees("#answer", "様子を見ます");
  await page.selectOption("#role", "人狼");
  await sees("#answer .alarm", "変える前の答え");

  const times = async (page) => {
    await page.click("#versions");
    await page.waitForSelector("#copies");
    return page.locator("#copies .row").allTextContents();
  };
  const before = await times(page);
  assert.match(before[0], /保存済み.*\+ name: 新しい版/);
  await Promise.all([server.stop(), sleep(1100)]);
  assert.deepEqual(await times((await open((await started(t, cwd)).link)).page), before);
});

test("a rate limit shows while the call is still in flight, and asking can be cancelled", async (t) => {
  const { server, page, sees, picture } = await studio(t, { "strategy.yaml": "deadline: 8\n" }, () => 429);
  const call = server.call("vote");
  await sees("#now", "1 件に回答中");
  await sees("#health", "モデルが答えていません", 4000);
  await page.click("#try");
  await picture("health");
  await page.click("#try-cancel");
  await sees("#answer", "中止しました");
  await call;
});
