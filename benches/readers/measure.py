"""How much of a foreign game master's calls jinro reads: by guessing, and after `jinro adapt`.

Usage: measure.py STEP FOLDER NAME..., where FOLDER has NAME.jsonl from `python3 -m game_masters FOLDER`.

guess  judges the guesser on all 24 games.
adapt  records the first twelve, and runs `jinro adapt` against a relay. The relay writes each new prompt to a file and
       fails. Put a model's answer in the file that is named, and run this again until a reader is proved.
judge  holds the reader against the truth in all 24.
time   gives the server's CPU for a call, with the reader and without.
"""

import hashlib
import json
import os
import socket
import subprocess
import sys
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from typing import Any

JINRO = os.environ.get("JINRO", str(Path(__file__).resolve().parents[2] / "target/release/jinro"))
TRIAL_GAMES = int(os.environ.get("TRIAL_GAMES", "12"))
TOOLS = ["speak", "vote", "last_words", "whisper", "divine", "guard", "attack", "result"]
LISTS = {
    "talks": ["day", "speaker", "text"],
    "whispers": ["day", "speaker", "text"],
    "votes": ["day", "voter", "target"],
    "exiles": ["day", "name"],
    "attacks": ["day", "name"],
    "guards": ["day", "name"],
    "divinations": ["day", "target", "is_werewolf"],
    "medium_results": ["day", "target", "is_werewolf"],
}
SINGLES = ["me", "role", "day", "players", "alive", "allies", "outcome"]
WINNERS = {"村人陣営": "village", "人狼陣営": "werewolves"}
Json = dict[str, Any]


def jinro(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([JINRO, *arguments], cwd=folder, capture_output=True, text=True, check=False)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


@contextmanager
def serving(folder: Path, strategy: str, logs: str) -> Iterator[tuple[HTTPConnection, int]]:
    port = free_port()
    command = [JINRO, "serve", strategy, "--listen", f"127.0.0.1:{port}", "--log-dir", logs]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    connection = HTTPConnection("127.0.0.1", port)
    try:
        while server.poll() is None:
            try:
                connection.connect()
                break
            except ConnectionRefusedError:
                time.sleep(0.05)
        yield connection, server.pid
    finally:
        connection.close()
        server.terminate()
        server.wait()


def ask(connection: HTTPConnection, call: Json) -> str:
    params = {"name": call["tool"], "arguments": call["arguments"]}
    body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}, ensure_ascii=False)
    headers = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
    connection.request("POST", "/mcp", body.encode(), headers)
    return str(json.loads(connection.getresponse().read())["result"]["content"][0]["text"])


def dumping(reader: str) -> str:
    """A strategy whose every answer is its view, as JSON."""
    fields = ", ".join(f"'{name}': {name}" for name in [*SINGLES, *LISTS])
    tool = {"answer": "text", "max_chars": 1000000, "reply": "{{ {" + fields + "} | tojson }}"}
    return reader + "".join(f"{name}: {json.dumps(tool)}\n" for name in TOOLS)


def differences(view: Json, truth: Json) -> Iterator[tuple[str, str]]:
    """Each part that is `missed` or `untrue`. The order within a day is not judged."""
    told: dict[str, list[Any]] = {}
    meant: dict[str, list[Any]] = {}
    for part, fields in LISTS.items():
        told[part] = [tuple(entry[field] for field in fields) for entry in view[part] if entry[fields[1]]]
        meant[part] = [tuple(entry) for entry in truth[part] or []]
    # In a view, a victim's last words have the day of its death, and not of the next morning.
    mornings = {(night + 1, name) for night, name in meant["attacks"]}
    for talks in told, meant:
        talks["talks"] = [(day - ((day, name) in mornings), name, text) for day, name, text in talks["talks"]]
    outcome = view["outcome"] or {"winner": None, "roles": {}}
    singles = {**view, "winner": WINNERS.get(outcome["winner"], outcome["winner"])}
    for part in ["me", "role", "day", "winner"]:
        # A reader may work out what the truth does not count as told.
        told[part], meant[part] = ([singles[part]] if singles[part] else [], [truth[part]]) if truth[part] else ([], [])
    players = [(name, name in view["alive"]) for name in view["players"]]
    told["players"], meant["players"] = (
        players if truth["players"] else [],
        [tuple(it) for it in truth["players"] or []],
    )
    told["allies"], meant["allies"] = view["allies"], truth["allies"] or []
    told["roles"], meant["roles"] = list(outcome["roles"].items()), list((truth["roles"] or {}).items())
    if outcome["roles"] == {truth["me"]: truth["role"]}:
        meant["roles"] = meant["roles"] or told["roles"]
    for part, entries in told.items():
        if Counter(entries) - Counter(meant[part]):
            yield part, "untrue"
        elif Counter(meant[part]) - Counter(entries):
            yield part, "missed"


def judge(folder: Path, calls: list[Json], reader: str) -> str:
    (folder / "dump.yaml").write_text(dumping(reader))
    (folder / "rules.yaml").write_text(f"extends: rules\n{reader}")
    logs = f"judged-{time.time_ns()}"
    faults: Counter[str] = Counter()
    whole = 0
    with serving(folder, "dump.yaml", "dumped") as (dumper, _), serving(folder, "rules.yaml", logs) as (player, _):
        for call in calls:
            found = [" ".join(it) for it in differences(json.loads(ask(dumper, call)), call["truth"])]
            answer = ask(player, call)
            if call["tool"] in ["vote", "divine", "guard", "attack"] and answer not in call["truth"]["targets"]:
                found.append("answer illegal")
            faults.update(found)
            whole += not found
    said = jinro(folder, "doctor", "rules.yaml", "--log-dir", logs).stdout
    verdict = "whole" if "read correctly" in said or "正しく読めています" in said else "not whole"
    return f"{whole} of {len(calls)} calls right; doctor says {verdict}; {dict(faults)}"


def relay(folder: Path) -> type[BaseHTTPRequestHandler]:
    class Relay(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            messages = json.loads(self.rfile.read(int(self.headers["content-length"])))["messages"]
            prompt = "\n\n".join(f"===== {it['role']}\n{it['content']}" for it in messages)
            file = folder / f"{hashlib.sha256(prompt.encode()).hexdigest()[:8]}.prompt"
            reply = file.with_suffix(".reply")
            if "# Call 1" in prompt and not reply.exists():
                file.write_text(prompt)
                self.send_error(400)
                return
            content = reply.read_text() if reply.exists() else "OK"
            choice = {"message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [choice]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    return Relay


def adapt(folder: Path, calls: list[Json]) -> str:
    if not (folder / "logs").exists():
        (folder / "strategy.yaml").write_text("extends: rules\n")
        with serving(folder, "strategy.yaml", "logs") as (player, _):
            for call in calls:
                if call["game"] <= TRIAL_GAMES:
                    ask(player, call)
    with HTTPServer(("127.0.0.1", 0), relay(folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        settings = (
            f"OPENAI_BASE_URL=http://127.0.0.1:{server.server_port}/v1\nOPENAI_API_KEY=relay\nOPENAI_MODEL=relay\n"
        )
        (folder / ".env").write_text(settings)
        ran = jinro(folder, "adapt", "--apply", "--json", "--max-tokens", "2000000")
        server.shutdown()
    if ran.stdout:
        (folder / "adapted.json").write_text(ran.stdout)
        report = json.loads(ran.stdout)
        return f"{'proved' if ran.returncode == 0 else 'refused'} after {report['rounds']} drafts"
    waiting = [it for it in folder.glob("*.prompt") if not it.with_suffix(".reply").exists()]
    if not waiting:
        return ran.stderr
    prompt = max(waiting, key=lambda it: it.stat().st_mtime)
    return f"answer {prompt} in {prompt.with_suffix('.reply')}"


def cpu_a_call(folder: Path, calls: list[Json], reader: str) -> float:
    """In milliseconds, with no model: the reading, the log and the transport."""
    tool = json.dumps({"answer": "text", "reply": "{{ day }}"})
    (folder / "timed.yaml").write_text(reader + "".join(f"{name}: {tool}\n" for name in TOOLS))
    rounds = 10
    with serving(folder, "timed.yaml", "timed") as (player, pid):

        def spent() -> int:
            return sum(int(it.read_text().split()[0]) for it in Path(f"/proc/{pid}/task").glob("*/schedstat"))

        for call in calls:
            ask(player, call)
        before = spent()
        for call in calls * rounds:
            ask(player, call)
        return (spent() - before) / 1e6 / rounds / len(calls)


def main() -> None:
    step, root, *names = sys.argv[1:]
    for name in names:
        calls = [json.loads(line) for line in (Path(root) / f"{name}.jsonl").read_text().splitlines()]
        folder = Path(root).resolve() / name
        folder.mkdir(exist_ok=True)
        reader = "" if step == "guess" else "reader: strategy.yaml\n"
        if step == "adapt":
            outcome = adapt(folder, calls)
        elif step == "time":
            outcome = f"{cpu_a_call(folder, calls, reader):.2f} ms, by guessing {cpu_a_call(folder, calls, ''):.2f} ms"
        else:
            outcome = judge(folder, calls, reader)
        print(f"{name}: {outcome}", flush=True)


if __name__ == "__main__":
    main()
