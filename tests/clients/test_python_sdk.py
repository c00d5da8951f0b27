"""The official Python SDK over every transport, against the binary named by JINRO."""

import json
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client
from mcp.client.stdio import stdio_client

ROOT = Path(__file__).resolve().parents[2]
BINARY = str(Path(os.environ.get("JINRO", ROOT / "target/release/jinro")).resolve())


class PythonSdk(unittest.IsolatedAsyncioTestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())
        command = [BINARY, "serve", "--listen", "127.0.0.1:0"]
        server = self.enterContext(
            subprocess.Popen(command, cwd=self.folder, env={}, stderr=subprocess.PIPE, text=True)
        )
        self.addCleanup(server.kill)
        self.origin = next(found[1] for line in server.stderr if (found := re.search(r"(http://\S+)/mcp", line)))

    async def plays_every_tool(self, server):
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            self.assertEqual(len(tools), 8)
            for tool in tools:
                call = json.loads((ROOT / f"examples/calls/{tool.name}.json").read_text(encoding="utf-8"))
                result = await client.call_tool(tool.name, call)
                self.assertFalse(result.is_error)
                answer = result.content[0].text
                self.assertIn(answer, call.get("availableTargets", [answer]))
                self.assertEqual(answer == "", tool.name == "result")

    async def test_streamable_http(self):
        await self.plays_every_tool(f"{self.origin}/mcp")

    async def test_legacy_sse(self):
        await self.plays_every_tool(sse_client(f"{self.origin}/sse"))

    async def test_stdio(self):
        parameters = StdioServerParameters(command=BINARY, args=["serve", "--stdio"], cwd=self.folder)
        with tempfile.TemporaryFile("w") as quiet:
            await self.plays_every_tool(stdio_client(parameters, errlog=quiet))
