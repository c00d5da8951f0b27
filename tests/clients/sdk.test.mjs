// The official TypeScript SDKs, old and new, over every transport.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";

import { binary, firstTarget, folder, model, sample, serve } from "./support.mjs";

const endpoint = await model((prompt) => firstTarget(prompt) ?? "こんにちは。");
const home = () => folder({ "strategy.yaml": "name: x\n", ".env": `OPENAI_BASE_URL=${endpoint.url}\n` });
const answer = async (client, name) => (await client.callTool({ name, arguments: sample(name) })).content[0].text;

async function playsEveryTool(client) {
  const { tools } = await client.listTools();
  assert.equal(tools.length, 8);
  for (const { name } of tools) {
    assert.equal(
      await answer(client, name),
      sample(name).availableTargets?.[0] ?? (name === "result" ? "" : "こんにちは。"),
    );
  }
}

for (const sdk of ["@modelcontextprotocol/sdk", "sdk-1.12"]) {
  const part = (name) => import(`${sdk}/client/${name}.js`);
  const transports = {
    stdio: async () =>
      new (await part("stdio")).StdioClientTransport({
        command: binary,
        args: ["serve", "--stdio"],
        cwd: home(),
        stderr: "ignore",
      }),
    http: async (origin) => new (await part("streamableHttp")).StreamableHTTPClientTransport(new URL(`${origin}/mcp`)),
    sse: async (origin) => new (await part("sse")).SSEClientTransport(new URL(`${origin}/sse`)),
  };
  for (const [name, transport] of Object.entries(transports)) {
    test(`${sdk} over ${name}`, async (t) => {
      const cwd = home();
      let server = await serve(cwd);
      const client = new (await part("index")).Client({ name: "game-master", version: "1" });
      const errors = [];
      client.onerror = (error) => errors.push(error);
      t.after(() => client.close().then(server.stop));
      await client.connect(await transport(server.origin));
      await playsEveryTool(client);
      assert.deepEqual(errors, []);
      if (name === "http") {
        await server.stop();
        server = await serve(cwd, new URL(server.origin).host);
        assert.equal(await answer(client, "speak"), "こんにちは。", "a restart costs nothing");
      }
    });
  }
}

for (const name of ["http", "stdio"]) {
  test(`client 2 finds the newest protocol over ${name}`, async (t) => {
    const { Client, StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
    const server = await serve(home());
    const client = new Client({ name: "game-master", version: "1" }, { versionNegotiation: { mode: "auto" } });
    t.after(() => client.close().then(server.stop));
    const stdio = () =>
      new StdioClientTransport({ command: binary, args: ["serve", "--stdio"], cwd: home(), stderr: "ignore" });
    await client.connect(
      name === "stdio" ? stdio() : new StreamableHTTPClientTransport(new URL(`${server.origin}/mcp`)),
    );
    assert.equal(client.getNegotiatedProtocolVersion(), "2026-07-28");
    await playsEveryTool(client);
  });
}

// The scenarios call tools and prompts by fixed names, which a strategy can simply declare.
const CONFORMING = `
tools:
  test_simple_text: {description: Text, reply: This is a simple text response for testing.}
  test_error_handling: {description: An error, reply: "{{ input.missing }}"}
prompts:
  test_simple_prompt: {description: Plain, prompt: This is a simple prompt for testing.}
  test_prompt_with_arguments:
    description: With arguments
    arguments: {arg1: First, arg2: Second}
    prompt: "Prompt with arguments: arg1='{{ input.arg1 }}', arg2='{{ input.arg2 }}'"
`;
const SCENARIOS = [
  "server-initialize",
  "ping",
  "tools-list",
  "tools-call-simple-text",
  "tools-call-error",
  "prompts-list",
  "prompts-get-simple",
  "prompts-get-with-args",
  "dns-rebinding-protection",
];

for (const scenario of SCENARIOS) {
  test(`conformance: ${scenario}`, async (t) => {
    const cwd = folder({ "strategy.yaml": CONFORMING });
    const server = await serve(cwd);
    t.after(server.stop);
    const run = spawn(
      join(import.meta.dirname, "node_modules/.bin/conformance"),
      ["server", "--url", `${server.origin}/mcp`, "--scenario", scenario],
      { cwd },
    );
    const [printed] = await Promise.all([text(run.stdout), once(run, "exit")]);
    assert.match(printed, /Passed: ([1-9]\d*)\/\1, 0 failed/);
  });
}
