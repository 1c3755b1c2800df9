"""Starting up, composing a card, and reading other programs' cards."""

import asyncio
import json
import os
import resource
import statistics
import subprocess
import sys
from collections.abc import Iterable

from benchmarks.figure import SHARED, Figure, count_tokens, cpu_ms
from tests.card.samples import FIELDS
from tests.support.scripted_server import ScriptedServer


def process_cpu_ms(code: str) -> float:
    """A whole new process, Python's own start included. The first run compiles the bytecode."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    times = []
    for _ in range(10):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([sys.executable, "-c", code], env=environment, check=True, capture_output=True)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return statistics.median(times[1:]) * 1000


def compose_prompt_tokens() -> int:
    """The messages and the schema as they cross the wire, in SmolLM2's tokens. The peer's are o200k."""
    from foible import CharacterCompose

    with ScriptedServer(FIELDS) as server:
        requirement = "a grizzled detective haunted by an old case"
        asyncio.run(CharacterCompose().compose_characters(requirement, base_url=server.url, model="scripted"))
    [sent] = server.requests
    text = sent.prompt + json.dumps(sent.body["response_format"])
    return count_tokens(text)


def lore_ms(entries: int) -> float:
    from foible.tavern.lore import WORLD_BOOKS, triggered_lore
    from foible.world.values import Character, Place

    book = [
        {"keys": [f"place{n}", f"name{n}"], "content": f"Fact {n} is long. " * 20} for n in range(entries)
    ]
    files = {WORLD_BOOKS: json.dumps({"book": {"entries": book}}).encode()}
    person, lines = Character("a", "A", "", "", Place()), ["A quiet night on the quay.", "Tell me of place7."]
    return cpu_ms(lambda: triggered_lore(person, files.get, "Jon", lines), calls=5)


def figures() -> Iterable[Figure]:
    for name, code in {
        "`import foible`": "import foible",
        "`foible --help`": "from foible.cli.app import main; main(['--help'])",
    }.items():
        yield Figure(
            name, process_cpu_ms(code), "ms", at_most=140, peer="fabricatio's import", peer_value=280
        )
    code = "from foible import CharacterCard, CharacterCompose, character_config, dump_card"
    yield Figure(
        "importing the card API", process_cpu_ms(code), "ms", peer="fabricatio's import", peer_value=280
    )
    tokens = compose_prompt_tokens()
    yield Figure("prompt to compose a card", tokens, "tokens", at_most=430, peer="fabricatio", peer_value=871)
    for entries in (10, 1000):
        yield Figure(f"lore for one line, from {entries:,} entries", lore_ms(entries), "ms")
    if (real := SHARED / "cards" / "seraphina_v2_2024.png").is_file():
        from foible.compose.exchange import unpack

        content = real.read_bytes()
        yield Figure("read a real 530 kB PNG card", cpu_ms(lambda: unpack(real.name, content, 0)), "ms")
