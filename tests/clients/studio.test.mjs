// The studio in a real browser: the first visit, the editor, live calls and practice.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { browse, started } from "./browser.mjs";
import { binary, firstTarget, folder, model } from "./support.mjs";

const KEY = "sk-studio-test-0123456789";
const HOSTILE = '<script>window.isHacked = true</script><img src=x onerror="window.isHacked = true">';

function reply(prompt) {
  if (prompt.includes("敵意")) return `<say>${HOSTILE}</say>`;
  if (prompt.includes("誰にも見えないメモ"))
    return "ソウタは対抗で偽物。カイは人狼と分かっている。ミナは昨日カイに合わせていた。";
  if (prompt.includes("関西弁"))
    return firstTarget(prompt) ?? "カイさん占うたら人狼やったで。今日はカイさんに入れよや。";
  return firstTarget(prompt) ?? "昨日の投票と今日の発言が食い違う人を、まず確かめたいです。";
}

test("the studio, from the first visit to a comparison", async (t) => {
  const [endpoint, cwd] = [await model(reply, KEY), folder({})];
  execFileSync(binary, ["init", "--lang", "ja"], { cwd });
  const { call, ...server } = await started(t, cwd);
  const { page, sees, go, type, picture } = await (await browse(t))(server.link);
  const onDisk = (name = "strategy.yaml") => readFileSync(join(cwd, name), "utf8");

  await t.test("the first visit tests the model, and never shows the key", async () => {
    await call("speak");
    await sees("#mcp-url", `${server.origin}/mcp`);
    await page.fill("#url", endpoint.url);
    await page.fill("#key", "wrong-key");
    await page.click("#test");
    await sees("#verdict", "API キーが拒否されました。「API キー」の欄");
    await sees("#health", "モデルが未設定");
    await picture("settings");
    await page.fill("#key", KEY);
    await page.click("#test");
    await sees("#verdict", "保存しました");
    assert.match(onDisk(".env"), new RegExp(`OPENAI_API_KEY=${KEY}`));
    await page.reload();
    assert.ok(!(await page.content()).includes(KEY));
  });

  await t.test("an error is shown at its line, is not saved, and is not lost", async () => {
    await go("edit");
    const before = onDisk();
    await type((text) => text.replace("霊媒師:", "霊媒士:").replace("狩人:", "狩人："));
    await sees(".line.error", "霊媒士");
    await sees("#problems", "「霊媒師」ですか");
    await page.click("#save");
    await sees(".toast", "保存していません");
    assert.equal(onDisk(), before);
    await picture("error");
    await page.reload();
    assert.match(await page.inputValue("#text"), /霊媒士/);
  });

  await t.test("the mended text is previewed, tried, saved, and used by the next call", async () => {
    await type((text) =>
      text
        .replace("霊媒士", "霊媒師")
        .replace(/^発言: .*/m, "speak:\n  think: 誰が嘘をついているか整理する。\n  prompt: 結論から話す。"),
    );
    await page.click("#try");
    await sees("#answer", "ソウタは対抗で偽物");
    await picture("try");
    await page.click("#tab-variables");
    await sees("#variables tr", /\{\{ me \}\}アオイ/);
    await page.click("#tab-prompt");
    await type((text) =>
      text
        .replace("  think: 誰が嘘をついているか整理する。\n", "")
        .replace("結論から話す", "{{ day }}日目らしく、結論から話す"),
    );
    await sees("#prompt", "2日目らしく");
    await sees("#problems", "補正");
    await page.press("#text", "Control+s");
    await sees(".toast", "保存しました");
    await call("speak");
    assert.match(endpoint.prompts.at(-1), /2日目らしく/);
    await picture("edit");
  });

  await t.test("nothing is checked while an IME composes", async () => {
    const checked = [];
    page.on("request", (request) => request.url().endsWith("/check") && checked.push(request.postDataJSON().text));
    const ime = await page.context().newCDPSession(page);
    await page.press("#text", "Control+End");
    await page.keyboard.insertText("# ");
    await ime.send("Input.imeSetComposition", { text: "へんかんちゅう", selectionStart: 7, selectionEnd: 7 });
    await page.waitForTimeout(1500);
    await Promise.all([page.waitForRequest("**/check"), ime.send("Input.insertText", { text: "変換中" })]);
    assert.ok(
      (await page.inputValue("#text")).endsWith("# 変換中") && checked.every((text) => !text.includes("へんかん")),
    );
  });

  await t.test("a change made elsewhere is shown before it is overwritten, and can be restored", async () => {
    writeFileSync(join(cwd, "strategy.yaml"), "name: よそで書いた版\n");
    await sees("#now", "よそで書いた版");
    await page.click("#save");
    await sees("dialog .removed", "よそで書いた版");
    assert.equal(onDisk(), "name: よそで書いた版\n");
    await picture("conflict");
    await page.click("#keep-ours");
    await sees(".toast", "保存しました");
    const ours = onDisk();
    await page.click("#versions");
    await picture("copies");
    await page.click("#restore");
    assert.equal(await page.inputValue("#text"), "name: よそで書いた版\n");
    await type(() => ours);
  });

  await t.test("calls appear live, and one is asked again with the edit", async () => {
    await type((text) => text.replace("丁寧語", "関西弁"));
    await go("watch");
    await sees(".call.fallback", "モデルが未設定");
    for (const name of ["vote", "divine", "speak"]) await call(name);
    await page.waitForFunction(() => document.querySelectorAll(".call").length === 5);
    await page.locator(".call").first().click();
    await page.click("#replay");
    await sees("#replayed", "人狼やったで");
    await picture("watch");
    await page.hover("#calls");
    assert.equal(await call("speak", { 敵意: HOSTILE }), HOSTILE);
    await sees("#newer");
    assert.equal(await page.locator(".call").count(), 5);
    await page.click("#newer");
    await page.locator(".call", { hasText: "<script>" }).click();
    await sees(".final", "<script>");
  });

  await t.test("a comparison ends in a verdict with intervals", async () => {
    await go("edit");
    await type(() => "extends: rules\nname: 慎重なタヌキ\n");
    await go("practise");
    await page.selectOption("#baseline", "random");
    await page.click("#compare");
    await page.locator("#report .verdict").waitFor({ timeout: 120_000 });
    assert.equal(await page.locator("#report svg circle").count(), 10);
    await sees("#report", "72 試合");
    await picture("compare");
    await page.selectOption("#game", { index: 2 });
    await page.check(".reveal");
    await sees(".speech.ours", "自分");
    await sees(".fact", /占い: .* = 人/);
    await picture("game");
  });

  await t.test("a game shows speech as text, hides roles until asked, and exports", async () => {
    await go("edit");
    await type(() => "policy: 敵意\n");
    await go("practise");
    await page.click("#play");
    await page.click("#start");
    await sees(".speech", "<script>");
    await page.locator(".fact.end").waitFor();
    await page.uncheck(".reveal");
    assert.equal(await page.locator(".who .badge:visible").count(), 0);
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(".export")]);
    await download.saveAs(join(cwd, "game.html"));
    assert.equal(await page.evaluate(() => window.isHacked), undefined);
    assert.ok(
      !onDisk("game.html").includes("<script") &&
        !onDisk("game.html").includes(new URL(server.link).searchParams.get("token")),
    );
    await page.click("#language");
    await sees("nav", "Practise");

    await page.goto(pathToFileURL(join(cwd, "game.html")).href);
    await sees(".speech", "<script>");
    await page.check(".reveal");
    assert.ok((await page.locator(".who .badge:visible").count()) > 9);
  });
});

test("the page speaks the browser's language", async (t) => {
  const { sees } = await (await browse(t, "en-GB"))((await started(t, folder({}))).link);
  await sees("nav", "Review");
});
