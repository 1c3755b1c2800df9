"""Kills, random play, mangled input and input past the limits. It takes about half an hour.

A kill or a random command that breaks a promise stops the run, so each count is of those that passed.
"""

import asyncio
import itertools
import random
import tempfile
import time
import traceback
from collections.abc import Iterable
from pathlib import Path

from benchmarks.figure import SHARED, Figure
from tests.faults.excess import EXCESSES, meet
from tests.faults.fuzzing import FUZZERS
from tests.faults.killing import kill_repeatedly
from tests.faults.wandering import ADVENTURE_PLAYERS, demo_copy, wander, writable_copy
from tests.support.scripted_server import ScriptedServer

FUZZING_SECONDS = 120


def kills(scratch: Path) -> Iterable[Figure]:
    seen = kill_repeatedly(scratch, 500, seed=2)
    yield Figure("kills after which each turn was whole or absent", seen["kills"], at_least=500)
    yield Figure("those that had left the files half written", seen["left half written"])
    yield Figure("those in undo, retry or branch", seen["in undo"] + seen["in retry"] + seen["in branch"])


def random_play(scratch: Path) -> Iterable[Figure]:
    done = asyncio.run(wander(demo_copy(scratch), 100_000, seed=2, compare_every=5))
    yield Figure("random commands in the demo, checked and all undone", done.total(), at_least=100_000)
    yield Figure("those that the rules refused", done["refused"])


def random_play_in_a_real_world(scratch: Path) -> Iterable[Figure]:
    if (SHARED / "worlds/adventure-4").is_dir():
        root = writable_copy(SHARED / "worlds/adventure-4", scratch / "world")
        done = asyncio.run(wander(root, 3000, seed=2, players=ADVENTURE_PLAYERS, compare_every=5))
        yield Figure("random commands in adventure-4, checked and all undone", done.total())


def fuzzing(scratch: Path) -> Iterable[Figure]:
    for fuzzer in FUZZERS:
        (scratch / fuzzer.__name__).mkdir()
        with fuzzer(scratch / fuzzer.__name__) as case:
            end, faults = time.process_time() + FUZZING_SECONDS, 0
            for seed in itertools.count(1):
                try:
                    case(random.Random(seed))
                except Exception:
                    faults += 1
                    traceback.print_exc()
                if time.process_time() > end:
                    break
        yield Figure(f"faults in {seed:,} mangled cases: {fuzzer.__name__}", faults, at_most=0)


def limits(scratch: Path) -> Iterable[Figure]:
    with ScriptedServer("Aye.") as server:
        met = [
            (excess, meet(excess, scratch / str(number), server.environment))
            for number, excess in enumerate(EXCESSES.values())
        ]
    named = sum(excess.says in said and "Traceback" not in said for excess, (said, _) in met)
    yield Figure("kinds of excess met in 1 GB with no crash", named, at_least=len(met))
    yield Figure("the slowest of them, with starting Python", max(seconds for _, (_, seconds) in met), "s")


def figures() -> Iterable[Figure]:
    for measure in (kills, limits, random_play, random_play_in_a_real_world, fuzzing):
        with tempfile.TemporaryDirectory() as scratch:
            yield from measure(Path(scratch))
