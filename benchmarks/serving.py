"""What `foible serve` adds to a model's reply, how many chats it carries, and what MCP costs an agent.

The server, the scripted model and the clients are three processes. The clients speak HTTP by hand, since an
SDK would take more of the machine than the server does.
"""

import asyncio
import json
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.figure import Figure
from benchmarks.models import LINES
from foible import open_world
from foible.llm.tokens import estimate_tokens
from foible.play.demo import copy_demo

CAST = ("dorota", "mitzi", "ignaz", "honorine", "oom")
CHATS, TURNS = 50, 20
MODEL = """
import itertools
from tests.support.scripted_server import ScriptedServer
count = itertools.count()
answer = lambda _: f"Well, {{next(count)}} of us have said so." + " More words." * 7
with ScriptedServer(answer, delay={delay}) as server:
    print(server.url, flush=True)
    input()
"""


class Client:
    """One chat, over one connection."""

    def __init__(self, port: int, character: str) -> None:
        self.port, self.character = port, character
        self.messages: list[dict[str, str]] = [{"role": "system", "content": "Keep it short."}]
        self.turn = 0
        self._connection: Any = None

    async def say(self, line: str, latest: int = 0) -> float:
        """Seconds until the first word."""
        self._connection = self._connection or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self._connection
        self.messages.append({"role": "user", "content": line})
        body = json.dumps({"model": self.character, "messages": self.messages[-latest:], "stream": True})
        head = "POST /v1/chat/completions HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
        start = time.perf_counter()
        writer.write(f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        answer = await reader.readuntil(b"Well")
        first = time.perf_counter() - start
        answer += await reader.readuntil(b"\r\n0\r\n\r\n")
        choices = [
            one for data in re.findall(rb"data: (\{.*\})", answer) for one in json.loads(data)["choices"]
        ]
        text = "".join(one["delta"].get("content") or "" for one in choices)
        self.messages.append({"role": "assistant", "content": text})
        self.turn = choices[-1].get("foible_turn", 0)
        return first


def figures() -> Iterable[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / "demo"
        copy_demo(root)
        with _servers(root, 0) as (model, port, pid):
            yield from asyncio.run(_first_word(model, port, pid))
        with _servers(root, 0.2) as (_, port, pid):
            yield from asyncio.run(_many_chats(root, port, pid))
        yield from asyncio.run(_for_an_agent(root))


@contextmanager
def _servers(root: Path, delay: float) -> Iterator[tuple[int, int, int]]:
    """The model's port, and foible's port and process."""
    pipe, python = subprocess.PIPE, sys.executable
    with subprocess.Popen(
        [python, "-c", MODEL.format(delay=delay)], stdin=pipe, stdout=pipe, text=True
    ) as model:
        url = model.stdout.readline().strip()
        options = ["--port", "0", "--base-url", url, "--model", "scripted", "--appraiser", "local"]
        with subprocess.Popen(
            [python, "-m", "foible", "serve", root, *options], stderr=pipe, text=True
        ) as ours:
            try:
                yield _port_in(url), _port_in(ours.stderr.readline()), ours.pid
            finally:
                ours.terminate()
        model.communicate("\n")


def _port_in(text: str) -> int:
    return int(re.search(r"127\.0\.0\.1:(\d+)", text)[1])


def _lines(seed: int, count: int) -> list[str]:
    """No two alike, so that the appraiser's cache never answers."""
    chance = random.Random(seed)
    return [f"{' '.join(chance.sample(LINES, 2))} It is day {seed * 1000 + n}." for n in range(count)]


async def _first_word(model: int, port: int, pid: int) -> list[Figure]:
    await Client(port, "oom").say("Hello.")
    bare = statistics.median([await Client(model, "scripted").say(line) for line in _lines(0, 30)])
    chat = Client(port, "dorota")

    async def measured(when: str, lines: list[str], latest: int = 0) -> list[Figure]:
        cpu = _cpu_seconds(pid)
        added = statistics.median([await chat.say(line, latest) for line in lines]) - bare
        return [
            Figure(f"added before the first token, {when}", added * 1000, "ms", at_most=15),
            Figure(
                "the server's CPU for that whole turn", (_cpu_seconds(pid) - cpu) * 1000 / len(lines), "ms"
            ),
        ]

    found = await measured("turns 1 to 50", _lines(1, 50))
    await measured("", _lines(2, 400))
    found += await measured("turns 451 to 500", _lines(3, 50))
    return found + await measured("after that, sending only 60 messages", _lines(4, 50), 60)


async def _many_chats(root: Path, port: int, pid: int) -> list[Figure]:
    await Client(port, "oom").say("Hello.")
    clients = [Client(port, CAST[number % len(CAST)]) for number in range(CHATS)]

    async def talk(number: int) -> None:
        for line in _lines(10 + number, TURNS):
            await clients[number].say(line)

    start, cpu = time.perf_counter(), _cpu_seconds(pid)
    await asyncio.gather(*map(talk, range(CHATS)))
    seconds, cpu = time.perf_counter() - start, _cpu_seconds(pid) - cpu
    with open_world(root) as world:
        heard = [[turn.command.partition(": ")[2] for turn in world.history(tip=one.turn)] for one in clients]
    wrong = sum(lines != _lines(10 + number, TURNS) for number, lines in enumerate(heard))
    return [
        Figure(
            f"{CHATS} chats at once, with a 200 ms model", CHATS * TURNS / seconds, "turns/s", at_least=80
        ),
        Figure("the server's CPU for one of those turns", cpu * 1000 / (CHATS * TURNS), "ms"),
        Figure("chats that lost a line or gained another's", wrong, at_most=0),
    ]


def _cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def _for_an_agent(root: Path) -> list[Figure]:
    from mcp import Client as Host

    from foible.mcp.tools import create_server
    from foible.world.completion import possible_commands

    with open_world(root) as world:
        view, player = world.as_player()
        take = {
            "command": next(line for line in possible_commands(view, player.id) if line.startswith("take "))
        }
        async with Host(create_server(world, host_speaks=True)) as host:
            tools = (await host.list_tools()).model_dump_json(exclude_none=True)
            result = (await host.call_tool("do", take)).model_dump_json(exclude_none=True)
    return [
        Figure("a TAKE over MCP, call and result", estimate_tokens(json.dumps(take) + result), "tokens", 200),
        Figure("the MCP tools' descriptions, paid once", estimate_tokens(tools), "tokens"),
    ]
