// A real browser on the studio. With SCREENSHOTS=DIR, `picture` keeps a view at laptop and phone size.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { chromium } from "playwright-core";

import { sample, serve } from "./support.mjs";

const LAPTOP = { width: 1366, height: 768 };
const PHONE = { width: 390, height: 844 };

/** A browser that closes with the test, which fails if any page has thrown. */
export async function browse(t, locale = "ja-JP") {
  const executablePath =
    process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
  const context = await browser.newContext({ viewport: LAPTOP, locale });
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
      for (const [ending, size] of [
        ["-phone", PHONE],
        ["", LAPTOP],
      ]) {
        await page.setViewportSize(size);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}${ending}.png`), fullPage: true });
        assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= size.width, `${name}${ending}`);
      }
    },
  };
}
