// Round the author's loop with no terminal: review, edit, drill, coach, keep.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

import { browse, started } from "./browser.mjs";
import { binary, folder, model, sample } from "./support.mjs";

const WEAKNESS = "結果は黙っている。";
const STRATEGY = `# 発言だけをモデルに任せる作戦
extends: rules
名前: 慎重なタヌキ
方針: 丁寧語で、結論から話す。
村人: 根拠を示して、疑う相手を一人挙げる。
占い師: 村を導く。${WEAKNESS}
人狼: 村人のふりをして、仲間をかばいすぎない。
発言:
  reply: null
  指示: "案: {{ results }}{{ discussion }}"
`;

const READER = `{% set s = input.commonState %}
{% for p in s.players %}{{ tell.player(p.name, p.alive) }}{% endfor %}
{{ tell.me(s.me.name) }}{{ tell.role(s.me.role) }}{{ tell.day(s.todayStatus.day) }}{{ tell.game_id(s.gameId) }}
{% for it in input.availableTargets %}{{ tell.target(it) }}{% endfor %}
{% for it in s.talks %}{{ tell.talk(it.day, it.speaker, it.text) }}{% endfor %}
{% for it in s.votes %}{{ tell.vote(it.day, it.voter, it.target) }}{% endfor %}
{% for it in s.exiles %}{{ tell.exile(it.day, it.name) }}{% endfor %}
{% for it in s.attacks %}{{ tell.attack(it.day, it.name) }}{% endfor %}
{% for it in input.zzz %}{{ tell.divination(it.day, it.a, it.b) }}{% endfor %}`;

/** Says the draft that its prompt holds, unless it is told to keep quiet. */
function reply(prompt) {
  const edits = [
    { old: WEAKNESS, new: "結果は毎日はじめに伝える。", reason: "占い結果を伝えないまま終わった試合が続いています。" },
    { role: "占い師", condition: "初日", new: "元気にあいさつする。", reason: "第一印象を良くするためです。" },
    { new: "{{ input }}", reason: "" },
  ];
  if (prompt.includes("tell.player")) return READER;
  if (prompt.includes('{"edits"')) return JSON.stringify({ edits });
  return `<say>${prompt.includes(WEAKNESS) ? "様子を見ます。" : prompt.split("\n案: ")[1].split("\n")[0]}</say>`;
}

test("the whole loop", async (t) => {
  const endpoint = await model(reply);
  const cwd = folder({ "strategy.yaml": STRATEGY, ".env": `OPENAI_BASE_URL=${endpoint.url}\n` });
  const server = await started(t, cwd);
  const master = ["tournament", `${server.origin}/mcp`, "--games", "18", "--seed", "1"];
  await promisify(execFile)(binary, master, { cwd: folder({}), env: {} });
  const { page, sees, go, type, text, save, picture } = await (await browse(t))(server.link);
  const press = (label) => page.getByRole("button", { name: label }).first().click();

  await t.test("prices are set on the page", async () => {
    await go("settings");
    await page.fill("#yen_input", "たくさん");
    await page.click("#save-budget");
    await sees(".toast", "「たくさん」は 0 より大きい数ではありません");
    await page.fill("#yen_input", "６０");
    await page.click("#save-budget");
    await sees(".toast", "保存しました");
  });

  await t.test("real games have standings, filters, a story and moments", async () => {
    await go("review");
    await sees("#standings", "18 試合");
    await sees("#reading", "正しく読めています");
    await picture("standings");
    await page.selectOption("#review-role", "占い師");
    assert.equal(await page.locator(".played").count(), 2);
    await page.locator(".played", { hasText: "結果" }).first().click();
    await sees(".moment", WEAKNESS);
    await picture("review");
    await page.click("#tab-story");
    await sees(".speech.ours", "様子を見ます");
    await sees(".told-moment", "結果");
    await picture("story");
    await page.click("#tab-moments");
  });

  await t.test("a moment is kept as a scene, and leads to its line", async () => {
    await press("場面として残す");
    await page.fill("#expected", "占い師を名乗る");
    await page.click("#keep-moment");
    await sees(".toast", "に残しました");
    assert.match(
      readFileSync(join(cwd, "scenes", readdirSync(join(cwd, "scenes"))[0]), "utf8"),
      /期待: 占い師を名乗る/,
    );
    await press("作戦のその行へ");
    await sees(".line.shown", WEAKNESS);
  });

  await t.test("an edit is asked in that moment, and drilled with its cost shown first", async () => {
    await type((text) => text.replace(WEAKNESS, ""));
    await go("review");
    await press("編集した作戦で聞き直す");
    await page.click("dialog #replay");
    await sees("#replayed", "占い師CO");
    await page.click("#close");
    await go("edit");
    const asked = endpoint.prompts.length;
    await page.click("#drill");
    await sees("#quote", /トークン（約 .* 円）/);
    await picture("cost");
    assert.equal(endpoint.prompts.length, asked);
    await page.click("#start");
    await sees("#drilled .verdict.better", "保存済みの版より良くなりました", 120_000);
    await sees(".changed", /様子を見ます.*占い師CO/);
    await picture("drill");
  });

  await t.test("the coach's edit is accepted and saved", async () => {
    await type(() => STRATEGY);
    await page.click("#tab-coach");
    await page.click("#coach");
    await page.click("#start");
    await sees(".offer.better", "おすすめ", 180_000);
    await sees("#coached", "効果は確かめられていません");
    await sees("#coached", "受け付けなかった提案");
    await picture("coach");
    assert.equal(await text(), STRATEGY);
    await press("取り入れる");
    await sees("#status", "未保存");
    await save();
    assert.equal(
      readFileSync(join(cwd, "strategy.yaml"), "utf8"),
      STRATEGY.replace(WEAKNESS, "結果は毎日はじめに伝える。"),
    );
  });

  await t.test("a what-if scene is typed, and a condition and a variable are inserted", async () => {
    await page.click("#palette");
    await page.selectOption("#case-role", "人狼");
    await page.selectOption("#case-condition", "黒を出されたら");
    await page.fill("#case-text", "落ち着いて否定する。");
    await picture("palette");
    await page.click("#add-case");
    await page.click("#tab-scene");
    await page.selectOption("#scene-kind", "typed");
    await sees("#prompt", "黒を出されたら: 落ち着いて否定する。");
    await page.click("#try");
    await sees("#answer", "期待: 占い師を名乗る");
    await picture("what-if");
    await page.press("#text", "End");
    await page.click("#palette");
    await press("生存者数");
    assert.match(await text(), /否定する。\{\{ 生存者数 \}\}/);
  });

  await t.test("a version is named and downloaded, and a shipped strategy and a file are opened", async () => {
    const ours = await text();
    await page.click("#versions");
    await page.fill("#copy-name", "決勝用");
    await page.click("#keep-copy");
    await sees("#copies .on", "決勝用");
    const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
    assert.equal(readFileSync(await download.path(), "utf8"), ours);
    await page.locator("#copies .row", { hasText: "hybrid" }).click();
    await sees(".whole", "盤面を読むキツネ");
    await page.click("#restore");
    assert.match(await text(), /盤面を読むキツネ/);
    await page.click("#versions");
    const buffer = Buffer.from("\ufeff名前: メモ帳\r\n", "utf16le");
    await page.setInputFiles("#picker", { name: "a.yaml", mimeType: "text/plain", buffer });
    await sees(".line", "名前: メモ帳");
  });

  await t.test("a badly read call shows on every view, and a reader is written, shown and accepted", async () => {
    const call = sample("vote");
    call.commonState.gameId = "odd";
    call.roleState = undefined;
    call.zzz = sample("vote").roleState.divinations.map(({ day, target, isWerewolf }) => ({
      day,
      a: target,
      b: isWerewolf ? "黒" : "白",
    }));
    await server.call("vote", call);
    await go("practise");
    await sees("#health", "読めていない部分");
    await page.click("#why-misread");
    await sees("dialog", "自分の占い結果");
    await page.click("#close");
    await page.click("#adapt");
    await page.click("#start-adapt");
    await sees("#quote", "見積もり");
    await page.click("#start");
    await sees("#adapted", "を占い、");
    await picture("adapt");
    const saved = () => readFileSync(join(cwd, "strategy.yaml"), "utf8");
    assert.doesNotMatch(saved(), /読み取り/);
    await page.click("#accept-reader");
    await sees(".toast", "書き込みました");
    assert.match(saved(), /読み取り: \|\n {2}\{% set s/);
    await go("review");
    await sees("#reading", "正しく読めています");
  });
});
