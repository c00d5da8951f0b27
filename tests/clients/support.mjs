// The binary named by JINRO, in a fresh folder, with a loopback model.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";

export const binary = resolve(process.env.JINRO ?? join(import.meta.dirname, "../../target/release/jinro"));
export const sample = (name) =>
  JSON.parse(readFileSync(join(import.meta.dirname, `../../examples/calls/${name}.json`), "utf8"));

export function folder(files) {
  const path = mkdtempSync(join(tmpdir(), "jinro-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
  return path;
}

/** `reply` turns a prompt into the model's text, or into an HTTP status. Only `key`, if given, is let in. */
export async function model(reply, key) {
  const prompts = [];
  const server = createServer(async (request, response) => {
    const text = ({ content }) => (Array.isArray(content) ? content.map((part) => part.text).join("") : content);
    const prompt = (await json(request)).messages.map(text).join("\n");
    if (key && request.headers.authorization !== `Bearer ${key}`)
      return response.writeHead(401).end('{"error": {"code": "invalid_api_key"}}');
    prompts.push(prompt);
    const content = await reply(prompt);
    if (typeof content === "number") return response.writeHead(content).end('{"error": {"message": "Rate limit"}}');
    const usage = { prompt_tokens: Math.ceil(prompt.length * 0.9), completion_tokens: content.length };
    response.end(JSON.stringify({ choices: [{ message: { content }, finish_reason: "stop" }], usage }));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${server.address().port}/v1`, prompts };
}

/** The first of the targets that a prompt offers, if it offers any. */
export const firstTarget = (prompt) => prompt.match(/名前だけを書いてください: ([^、\n]+)/)?.[1];

export async function serve(cwd, address = "127.0.0.1:0", ...more) {
  const child = spawn(binary, ["serve", "--listen", address, ...more], {
    cwd,
    env: { JINRO_LANG: "ja" },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let printed = "";
  const link = await new Promise((found, failed) => {
    child.stderr.on("data", (chunk) => (printed += chunk).match(/http:\S+token=\w{32}/)?.forEach(found));
    child.on("exit", () => failed(new Error(printed)));
  });
  const stop = () => child.exitCode === null && child.signalCode === null && child.kill() && once(child, "exit");
  return { link, origin: new URL(link).origin, stop };
}
