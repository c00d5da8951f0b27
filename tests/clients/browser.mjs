// A real browser on the studio. With SCREENSHOTS=DIR, `picture` keeps a view at laptop and phone size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { chromium } from "playwright-core";

import { firstTarget, folder, model, sample, serve } from "./support.mjs";

export const LAPTOP = { width: 1366, height: 768 };
export const PHONE = { width: 390, height: 844 };

/** A browser that closes with the test, which fails if any page has thrown. */
export async function browse(t, locale = "ja-JP", viewport = LAPTOP) {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const context = await browser.newContext({ viewport, locale });
  const faults = [];
  context.setDefaultTimeout(30_000);
  context.on("weberror", (error) => faults.push(error.error().message));
  context.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  t.after(() => browser.close().then(() => assert.deepEqual(faults, [])));
  return async (link) => {
    const page = await context.newPage();
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(link);
    return tab(page);
  };
}

/** A server that stops with the test. */
export async function started(t, ...how) {
  const server = await serve(...how);
  t.after(server.stop);
  const call = async (name, args = sample(name)) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } });
    return (await (await fetch(`${server.origin}/mcp`, { method: "POST", body })).json()).result.content[0].text;
  };
  return { ...server, call };
}

export const answer = (prompt) => firstTarget(prompt) ?? "<say>様子を見ます。</say>";

/** A folder with a model, served, and its editor open. */
export async function studio(t, files, reply = answer, ...flags) {
  const endpoint = await model(reply);
  const cwd = folder({ "strategy.yaml": "name: 元の版\n", ".env": `OPENAI_BASE_URL=${endpoint.url}\n`, ...files });
  const [server, open] = [await started(t, cwd, "127.0.0.1:0", ...flags), await browse(t)];
  const onDisk = (name) => readFileSync(join(cwd, name), "utf8");
  return { endpoint, cwd, server, open, onDisk, ...(await open(server.link)) };
}

function tab(page) {
  const text = () => page.inputValue("#text");
  const sees = (selector, hasText, timeout) => page.locator(selector, { hasText }).first().waitFor({ timeout });
  return {
    page,
    text,
    sees,
    go: (view) => page.click(`nav a[href="#${view}"]`),
    type: async (change) => page.fill("#text", change(await text())),
    save: () => page.click("#save").then(() => sees("#status", "保存済み")),
    /** Also fails if the view is wider than the screen. */
    async picture(name) {
      await page.evaluate(() => document.querySelector(".toast")?.remove());
      const usual = page.viewportSize();
      for (const [ending, size] of [
        ["-phone", PHONE],
        ["", LAPTOP],
      ]) {
        await page.setViewportSize(size);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}${ending}.png`), fullPage: true });
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= size.width, `${name}${ending}`);
      }
      await page.setViewportSize(usual);
    },
  };
}
