"""A talk of 30 turns on the embedded model, beside Concordia on the same model."""

import asyncio
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.peers import python_of
from foible import World, open_world
from foible.llm.model import Message, Model, Request
from tests.support.harbour import make_harbour

LINES = """Is the tide safe tonight?
Who was that man on the quay?
I heard about the wreck.
Is the kitchen still open?
A ship from the south came in at noon.
Do you know the new harbour master?
How deep is the channel at low water?
Is she always so gloomy?
I need a pilot for Thursday.
What does a room cost?
My brother is called Anders.
Do you play cards?
You saved my life last winter.
Is that true?
Where were you born?
You smell of old fish.
Will the wind drop by morning?
Forgive me, I have had a long day.
The guild has struck your name from the roll.
Say something to cheer us up.
They may yet change their minds.
Who sits on the guild's council?
What is my brother called?
Have you any tobacco?
I will speak for you at the hearing.
Will you come along?
Get some rest before it starts.
What time do you close?
I will see you on the quay.
Sleep well.""".splitlines()
TIMES_FASTER = 4
PEER_TURNS = 3
"""The whole talk would take Concordia many times as long as the rest of this benchmark."""


async def _ours(world: World) -> tuple[list[float], float]:
    """Seconds to each first word, and in all. The player turns to the other character with every line."""
    waits: list[float] = []
    began = time.perf_counter()
    for number, line in enumerate(LINES):
        start, heard = time.perf_counter(), []

        def listen(news: object, heard: list[float] = heard) -> None:
            if getattr(news, "speaker", ""):
                heard.append(time.perf_counter())

        turn = await world.do(f"talk to {('mara', 'tom')[number % 2]}: {line}", listener=listen)
        waits.append(min(heard, default=time.perf_counter()) - start)
        print(turn.text, file=sys.stderr)
    return waits, time.perf_counter() - began


async def _concordia(python: str, model: Model, world: World) -> list[float]:
    """Seconds from its first request to the end of each turn.

    Each of its four prompts has a cache of its own, and its answers are cut at the length of ours.
    """
    mara = world.character("mara")
    about = f"{mara.name} is a {mara.activated_role}. {mara.look}. {mara.act}. {mara.flaw}."
    story = {
        "name": "Mara",
        "goal": mara.want,
        "about": about,
        "lines": [f'Jon -- "{line}"' for line in LINES[:PEER_TURNS]],
    }
    script, pipe = Path(__file__).with_name("concordia_peer.py"), subprocess.PIPE
    with subprocess.Popen([python, script], stdin=pipe, stdout=pipe, text=True) as peer:
        print(json.dumps(story), file=peer.stdin, flush=True)
        began, ends, asked = 0.0, [], 0
        for message in map(json.loads, peer.stdout):
            began = began or time.perf_counter()
            if "said" in message:
                ends.append(time.perf_counter() - began)
                print(f"Concordia, after {ends[-1]:.0f} s: {message['said']}", file=sys.stderr)
            else:
                prompt = (Message("user", message["prompt"]),)
                request = Request("", prompt, 100, stop=tuple(message["stop"]), thread=f"peer {asked % 4}")
                asked += 1
                answer = "".join([piece async for piece in model.stream(request)])
                print(json.dumps(answer), file=peer.stdin, flush=True)
    return ends


def figures() -> Iterable[Figure]:
    python = python_of("concordia")
    with tempfile.TemporaryDirectory() as folder, open_world(make_harbour(Path(folder)), seed=1) as world:
        asyncio.run(world.model.prepare())
        waits, seconds = asyncio.run(_ours(world))
        yield Figure("first word of a reply, median of 30", statistics.median(waits), "s", at_most=1.5)
        yield Figure("the whole talk", seconds, "s")
        theirs = asyncio.run(_concordia(python, world.model, world))[-1] / PEER_TURNS
    peer = f"Concordia, over its first {PEER_TURNS} turns,"
    yield Figure(
        "a turn, mean", seconds / len(LINES), "s", theirs / TIMES_FASTER, peer=peer, peer_value=theirs
    )
