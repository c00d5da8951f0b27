// What the page holds follows what has changed outside it.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { answer, started, studio } from "./browser.mjs";
import { model, sample } from "./support.mjs";

const HEX = "0123456789abcdef0123456789abcdef";
const KEY = "sk-truth-0123456789abcdef";
const withToken = (link) => `JINRO_STUDIO_TOKEN=${new URL(link).searchParams.get("token")}\n`;

test("the selected copy is the one that is downloaded", async (t) => {
  const { page, type, sees } = await studio(t, {});
  await type(() => "name: 書きかけ\n");
  await page.click("#versions");
  await sees("#copies .on", "元の版");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(readFileSync(await download.path(), "utf8"), "name: 元の版\n");
});

test("saving prices keeps a limit that was added meanwhile", async (t) => {
  const { cwd, onDisk, page, go, sees } = await studio(t, {});
  await go("settings");
  await page.fill("#yen_input", "60円");
  appendFileSync(join(cwd, ".env"), "JINRO_DAILY_TOKENS=200万\n");
  await page.click("#save-budget");
  await sees(".toast", "保存しました");
  assert.match(onDisk(".env"), /JINRO_DAILY_TOKENS=200万\nJINRO_YEN_INPUT=60\n/);
  await page.waitForFunction((input) => input.value === "2000000", await page.$("#daily_tokens"));
});

test("a parent's draft goes back into the parent, and still knows that the file has changed", async (t) => {
  const files = { "strategy.yaml": "extends: team\n", "team.yaml": "policy: 甲\n" };
  const { cwd, server, open, onDisk, ...first } = await studio(t, files);
  await first.page.selectOption("#file", "team.yaml");
  await first.type(() => "policy: 乙\n");
  const { page, sees } = await open(server.link);
  await sees("#drafts", "1 件");
  await first.page.close();
  writeFileSync(join(cwd, "team.yaml"), "policy: 丙\n");
  await page.click("#see-drafts");
  await page.click("#restore");
  assert.equal(await page.inputValue("#file"), "team.yaml");
  await page.click("#save");
  await sees("dialog .removed", "丙");
  await page.click("#keep-ours");
  await sees("#status", "保存済み");
  assert.deepEqual([onDisk("strategy.yaml"), onDisk("team.yaml")], [files["strategy.yaml"], "policy: 乙\n"]);
});

test("a file that is no text is said to be so, and is kept when it is replaced", async (t) => {
  const { cwd, page, sees } = await studio(t, {});
  const eucJp = Buffer.from("ccbec1b03a20bfcdcfb5a4cefe0a", "hex");
  writeFileSync(join(cwd, "strategy.yaml"), eucJp);
  await sees("#status", "ファイルの中身ではありません");
  await page.click("#save");
  await sees(".toast", ".bak");
  assert.deepEqual(
    readFileSync(
      join(
        cwd,
        readdirSync(cwd).find((name) => name.endsWith(".bak")),
      ),
    ),
    eucJp,
  );
});

test("an id in a comment is saved as it is, and a key is neither shown nor replaced by its mask", async (t) => {
  const { cwd, onDisk, page, sees, type, text, save } = await studio(t, { "strategy.yaml": `name: 甲 # ${HEX}\n` });
  await type((text) => text.replace("甲", "乙"));
  await save();
  assert.equal(onDisk("strategy.yaml"), `name: 乙 # ${HEX}\n`);

  await page.click("#versions");
  await page.setInputFiles("#picker", {
    name: ".env",
    mimeType: "text/plain",
    buffer: Buffer.from("OPENAI_API_KEY=short\n"),
  });
  await sees(".toast", "設定ファイル");
  await page.click("#close");

  writeFileSync(join(cwd, "strategy.yaml"), `name: 丙\n# ${KEY}\n`);
  await sees("#problems .error", "API キー");
  assert.equal(await text(), "name: 丙\n# ***\n");
  await page.click("#save");
  await sees(".toast", "保存していません");
  assert.ok(onDisk("strategy.yaml").includes(KEY));
});

test("Insert and a restore are undone, a chip joins its sentence, and the cursor stays", async (t) => {
  const before = "name: 元の版\n狩人:\n  ・黙る。\n";
  const { cwd, page, sees, text } = await studio(t, { "strategy.yaml": before });
  await page.click("#palette");
  await page.selectOption("#case-role", "狩人");
  await page.fill("#case-text", "今日は");
  await page.getByRole("button", { name: "生存者数", exact: true }).click();
  await page.click("#add-case");
  await sees(".line", "・今日は{{ 生存者数 }}");
  const inserted = await text();
  await page.click("#versions");
  await page.locator("#copies .row", { hasText: "hybrid" }).click();
  await page.click("#restore");
  for (const [keys, expected] of [
    ["Control+z", inserted],
    ["Control+z", before],
    ["Control+z", before],
    ["Control+y", inserted],
    ["Control+z", before],
  ]) {
    await page.keyboard.press(keys);
    assert.equal(await text(), expected);
  }

  await page.$eval("#text", (input) => input.setSelectionRange(12, 12));
  writeFileSync(join(cwd, "strategy.yaml"), `# メモ\n${before}`);
  await sees(".line", "メモ");
  assert.equal(await page.$eval("#text", (input) => input.selectionStart), 17);
});

test("trouble is told with its kind, its count and its time, and ends with its cause", async (t) => {
  let status = 401;
  const backup = await model(answer);
  const { cwd, server, page, sees } = await studio(t, {}, (prompt) => status ?? answer(prompt));
  const says = () => page.innerText("#health");
  await server.call("vote");
  await sees("#health", /モデルが答えていません.*1 回のうち 1 回.*たった今/);
  status = null;
  await server.call("vote");
  await sees("#health", "2 回のうち 1 回");
  assert.doesNotMatch(await says(), /答えていません/);
  for (let count = 0; count < 10; count++) await server.call("vote");
  await page.locator("#health .alarm").waitFor({ state: "detached" });

  writeFileSync(join(cwd, "strategy.yaml"), 'name: 壊れた版\n投票: "{{ 日 + 盤面 }}"\n');
  await sees("#now", "壊れた版");
  await server.call("vote");
  await sees("#health", /予備の答えになりました.*strategy.yaml:2/);
  assert.doesNotMatch(await says(), /答えていません/);

  status = 401;
  appendFileSync(join(cwd, ".env"), `OTHER_BASE_URL=${backup.url}\nOTHER_MODEL=other\n`);
  writeFileSync(join(cwd, "strategy.yaml"), "name: 予備つき\nbackup_model: {endpoint: other}\n");
  await sees("#now", "予備つき");
  await server.call("vote");
  await sees("#health", "予備のモデルが答えました");

  await server.stop();
  appendFileSync(join(cwd, ".env"), withToken(server.link));
  await sees("#health", "接続できません");
  await started(t, cwd, new URL(server.link).host);
  await page.locator("#health .alarm").waitFor({ state: "detached" });
});

test("a template that fails gets no green tick, and neither does an error in .env", async (t) => {
  const { cwd, page, sees, type } = await studio(t, {});
  await sees("#problems", "問題はありません");
  const settings = readFileSync(join(cwd, ".env"));
  appendFileSync(join(cwd, ".env"), "JINRO_DAILY_TOKENS=たくさん\n");
  await sees("#problems .error", ".env");
  assert.equal(await page.locator("#problems .fine").count(), 0);
  writeFileSync(join(cwd, ".env"), settings);
  await sees("#problems", "問題はありません");

  await type((text) => `${text}人狼：否定する。\n黒を出されたら: "{{ 日 + 盤面 }}"\n`);
  await page.click("#save");
  await sees(".toast.bad", "テンプレートが失敗");
  await sees("#problems > .cause:first-child", "strategy.yaml:3");
});

test("review follows a game to its end, and recovers from a failed request", async (t) => {
  const { server, page, sees, go } = await studio(t, { "strategy.yaml": "extends: rules\n" });
  await server.call("vote");
  await go("review");
  await page.route("**/api/review/game?*", (route) => route.abort(), { times: 1 });
  await page.click(".played");
  await sees("main:not([hidden]) .alarm", "もう一度試しています");
  await sees(".listed .card:last-child .badge", "結果なし");
  await server.call("result", sample("result"));
  await sees(".listed .card:last-child .badge", /勝ち|負け/);
});

test("a second tab sees a drill, and a restart ends it", async (t) => {
  const { cwd, server, open, page, sees, type } = await studio(t, {}, (prompt) => sleep(500, answer(prompt)));
  await type(() => "policy: 短く話す。\n");
  await page.click("#drill");
  await page.click("#start", { timeout: 90_000 });
  const second = await open(server.link);
  await second.page.click("#tab-drill");
  await second.sees("#stop-drill");
  await server.stop();
  appendFileSync(join(cwd, ".env"), withToken(server.link));
  await started(t, cwd, new URL(server.link).host);
  await sees("#drilled", "途中で止まりました");
});

test("a kept scene has a name, and is corrected and deleted", async (t) => {
  const { cwd, onDisk, page, sees } = await studio(t, {});
  const name = "人狼-1日目-発言.yaml";
  await page.selectOption("#scene-kind", "typed");
  await page.click("#keep-scene");
  await sees(".toast", name);
  await page.click("#scenes");
  await page.click("#kept-scenes summary");
  const press = (label) => page.locator("#kept-scenes").getByRole("button", { name: label }).click();
  await page.fill("#kept-scenes textarea", "役職: 狂人\n期待: 名乗らない\n");
  await press("保存");
  await sees("#kept-scenes summary", "狂人");
  assert.match(onDisk(`scenes/${name}`), /名乗らない/);
  await page.click("#kept-scenes summary");
  await press("削除");
  await sees("#kept-scenes", "まだありません");
  assert.deepEqual(readdirSync(join(cwd, "scenes")), []);
});
