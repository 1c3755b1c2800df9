"""Recall: how often it finds the evidence in LoCoMo, and what it costs."""

import csv
import json
import random
import re
import statistics
import tempfile
import tracemalloc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate
from pathlib import Path

from benchmarks.figure import SHARED, Figure, cpu_ms
from foible import open_world
from foible.memory.index import MemoryIndex, Recollection

LOCOMO = SHARED / "data/locomo/dev.json"
TUNED_ON = (0, 1)
HELD_OUT = 2
QUESTIONS = (
    "What did I say my sister was called?",
    "When did Jon lose his job at the hospital?",
    "Who was afraid of the dog that got into the house last summer?",
    "Why was Mara so proud of her son after the school play?",
    "Did anyone ever find the money?",
)
WORLD = {
    "ADVENTURE.yml": "player: {character: characters/listener/}",
    "room/ROOM.yml": "room: {name: Room}",
    "characters/listener/CHARACTER.yml": "character:\n  name: Listener\n  location: room/",
}


@contextmanager
def empty_world() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in WORLD.items():
            (Path(folder) / name).parent.mkdir(parents=True, exist_ok=True)
            (Path(folder) / name).write_text(text + "\n")
        yield Path(folder)


def evidence_found(conversation: dict) -> list[float]:
    """For each question, the share of its evidence turns that `recall` puts in the top ten."""
    lines = {turn["id"]: f"{turn['speaker']}: {turn['text']}" for turn in conversation["turns"]}
    shares = []
    with empty_world() as folder, open_world(folder) as world:
        listener = world.character("listener")
        for line in lines.values():
            listener.remember(line)
        for question in conversation["questions"]:
            ids = [id for id in re.findall(r"D\d+:\d+", " ".join(question["evidence"])) if id in lines]
            found = {memory.text for memory in listener.recall(question["question"], k=10)}
            if ids:
                shares.append(statistics.mean(lines[id] in found for id in ids))
    return shares


def everyday_lines(count: int) -> list[Recollection]:
    """Lines of about 20 words, which people wrote about their own lives."""
    with (SHARED / "data/empathetic/situations.csv").open(encoding="utf-8", newline="") as file:
        situations = [max(row, key=len) for row in csv.reader(file)]
    chance = random.Random(0)
    speakers = ("Jon", "Mara", "Tomas", "Ilse", "Piet")
    return [
        Recollection(f'{chance.choice(speakers)} said, "{chance.choice(situations)}"', turn, 0.3, turn)
        for turn in range(count)
    ]


def accuracy() -> Iterator[Figure]:
    shares = [evidence_found(conversation) for conversation in json.loads(LOCOMO.read_bytes())]
    yield Figure(
        "LoCoMo evidence in the top 10, one held-out conversation",
        statistics.mean(shares[HELD_OUT]),
        at_least=0.75,
        peer="the paper's retriever, on all ten,",
        peer_value=0.662,
    )
    tuned = [share for conversation in TUNED_ON for share in shares[conversation]]
    yield Figure("the same, on the two conversations used for tuning", statistics.mean(tuned))


def cost() -> Iterator[Figure]:
    for count, target in ((10_000, 10), (100_000, 50)):
        lines = everyday_lines(count)
        with empty_world() as folder:
            with open_world(folder) as world:
                world.character("listener").remember(*(line.text for line in lines))
            with open_world(folder) as world:
                recall = world.character("listener").recall
                first = cpu_ms(partial(recall, "Who is there?"), rounds=1)
                slowest = max(cpu_ms(partial(recall, question)) for question in QUESTIONS)
        yield Figure(f"recall among {count:,} memories, slowest of 5 questions", slowest, "ms", target)
        yield Figure(f"first recall among {count:,} after opening the world", first / 1000, "s")
    tracemalloc.start()
    index = MemoryIndex()
    index.extend(lines)
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    yield Figure(f"index of {len(index):,} memories, without their texts", size / 1e6, "MB")


def cost_in_chinese() -> Iterator[Figure]:
    """Characters drawn by Zipf's law, which makes more different pairs than real text has."""
    chance = random.Random(0)
    characters = [chr(0x4E00 + rank) for rank in range(3500)]
    odds = list(accumulate(1 / (rank + 3) for rank in range(len(characters))))

    def line(length: int) -> str:
        return "".join(chance.choices(characters, cum_weights=odds, k=length))

    index = MemoryIndex()
    index.extend(Recollection(line(30), turn, 0.3, turn) for turn in range(100_000))
    recall = partial(index.recall, visible=lambda turns: turns >= 50_000)
    slowest = max(cpu_ms(partial(recall, line(10))) for _ in range(5))
    yield Figure("recall among 100,000 Chinese lines, the older half on another branch", slowest, "ms", 50)


def figures() -> Iterable[Figure]:
    if LOCOMO.exists():
        yield from cost()
        yield from accuracy()
    yield from cost_in_chinese()
