"""What the model layer adds to a request, and how fast the embedded model is."""

import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Iterable
from dataclasses import replace

from benchmarks.figure import Figure
from foible.config import Settings
from foible.llm.connect import open_model
from foible.llm.model import Message, Model, Request
from foible.llm.usage import metered

SERVER = """
from tests.support.scripted_server import ScriptedServer
with ScriptedServer("word " * 30, delay={delay}, piece_delay={piece_delay}) as server:
    print(server.url, flush=True)
    input()
"""
CAST = {
    "Mara": "Mara Voss, 41, is a harbour pilot. She is curt and wary, and blames herself for a wreck.",
    "Odo": "Odo Pell, 60, keeps the Lantern inn. He is a cheerful gossip, and deep in debt.",
}
LINES = (
    "Is the tide safe tonight?",
    "Who was that man on the quay?",
    "I heard about the wreck.",
    "Can you lend me five crowns?",
    "The guild is asking questions.",
    "What do you make of this fog?",
    "I am leaving in the morning.",
    "You look tired.",
    "Somebody cut my boat loose.",
    "Do you trust me?",
    "Tell me about your father.",
    "There is a light on the reef.",
    "I found this key in the mud.",
    "The inn is to be sold.",
    "Good night, then.",
)


def figures() -> Iterable[Figure]:
    yield from asyncio.run(_listed(_at_a_server()))
    yield from asyncio.run(_listed(_embedded()))


async def _listed(found: AsyncIterator[Figure]) -> list[Figure]:
    return [figure async for figure in found]


async def _timed(model: Model, request: Request) -> tuple[float, float, str]:
    """Seconds to the first piece and to the last, and the reply."""
    start = time.perf_counter()
    stream = model.stream(request)
    text = await anext(stream, "")
    first = time.perf_counter() - start
    text += "".join([piece async for piece in stream])
    return first, time.perf_counter() - start, text


def _server(delay: float, piece_delay: float) -> "subprocess.Popen[str]":
    program = SERVER.format(delay=delay, piece_delay=piece_delay)
    pipe = subprocess.PIPE
    return subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe, text=True)


async def _at_a_server() -> AsyncIterator[Figure]:
    request = Request("You are Mara. " * 150, (Message("user", "Well?"),))
    with _server(0, 0) as server:
        model = open_model(Settings(base_url=server.stdout.readline(), model="scripted"))
        waits = [(await _timed(model, request))[0] for _ in range(200)]
        server.communicate("\n")
    yield Figure("first token from a server that answers at once", statistics.median(waits) * 1000, "ms", 15)

    async def chat() -> None:
        for _ in range(10):
            await _timed(model, request)

    with _server(0.2, 0.002) as server:
        model = open_model(Settings(base_url=server.stdout.readline(), model="scripted"))
        start = time.process_time()
        await asyncio.gather(*(chat() for _ in range(50)))
        spent = time.process_time() - start
        server.communicate("\n")
    yield Figure("CPU for a streamed reply of 30 pieces, 50 at once", spent * 1000 / 500, "ms")


async def _embedded() -> AsyncIterator[Figure]:
    model = open_model(Settings())
    await model.prepare()
    turns = await talk(model)
    median = statistics.median(first for first, _ in turns)
    yield Figure("embedded: first word, two characters in turn, median of 30", median, "s", 1.5)

    log = " ".join(f"On day {day} the wind backed and two ships came in." for day in range(30))
    story = Request("", (Message("user", log),), grammar="root ::= [a-z ]+ root", max_tokens=40, thread="log")
    with metered() as usage:
        first, last, _ = await _timed(model, story)
    yield Figure("embedded: reads", (usage.prompt_tokens - usage.cached_tokens) / first, "tokens/s")
    yield Figure("embedded: writes", (usage.reply_tokens - 1) / (last - first), "tokens/s")

    cached = replace(story, max_tokens=1)
    stream = model.stream(replace(story, max_tokens=2000))
    await anext(stream)
    await stream.aclose()
    yield Figure("embedded: wait after a cancelled reply", (await _timed(model, cached))[0], "s")

    await model.warm(Request(log, (), thread="other"))
    waits = []
    for tenths in range(1, 8):
        await asyncio.sleep(tenths / 10)
        waits.append((await _timed(model, cached))[0])
    yield Figure("embedded: longest of 7 waits while another prompt is warmed", max(waits), "s")


async def talk(model: Model) -> list[tuple[float, str]]:
    """A talk whose prompts only grow, with no warming: each turn's wait and its reply."""
    histories: dict[str, tuple[Message, ...]] = dict.fromkeys(CAST, ())
    turns = []
    for seed, line in enumerate(LINES):
        for name, who in CAST.items():
            begun = f'{name} says, "'
            asked = (*histories[name], Message("user", f'Jon says, "{line}"'))
            system = (
                f"A story set in a northern port in 1790. {who} Write what {name} says, in a line or two."
            )
            request = Request(system, asked, 50, seed=seed, stop=('"',), thread=name, begun=begun)
            first, _, text = await _timed(model, request)
            histories[name] = (*asked, Message("assistant", f'{begun}{text}"'))
            turns.append((first, text))
    return turns
