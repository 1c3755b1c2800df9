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
What is good to drink here?
The guild is asking questions about you.
What do you make of this fog?
I am leaving in the morning.
You look tired.
Somebody cut my boat loose.
Do you trust me?
Tell me about your father.
There is a light on the reef.
My boat is called the Curlew.
How long have you lived here?
You are the finest pilot on this coast.
Have you ever been in love?
Will you take me out at dawn?
You are a lazy fool.
What should I bring?
I am sorry, that was unkind.
Your house has burned to the ground.
What should we do for her?
Is there anything I can do?
Where can she sleep tonight?
What is my boat called?
Do you believe in luck?
Drink this, it will warm you.
I owe you for the rum.
Try to sleep.
Good night, then.""".splitlines()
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
