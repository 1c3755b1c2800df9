"""Kills a player again and again, and compares its world with a twin that nobody kills."""

import asyncio
import random
import shutil
import time
from collections import Counter
from dataclasses import dataclass

import yaml

from foible import open_world
from foible.files.check import check_world
from foible.history.journal import unfinished_edits
from tests.faults.children import Child, die_at
from tests.faults.wandering import Wanderer, contents, demo_copy

_STEPS_AHEAD = 12


@dataclass(frozen=True)
class Moment:
    files: dict
    branch: str
    story: list


def _moment(world):
    story = [(turn.command, turn.details["passages"]) for turn in world.history(8)]
    return Moment(contents(world.root), world.runner.journal.branch, story)


def kill_repeatedly(folder, kills, seed):
    """Half are killed after a random time, and half before a random change to a file. Counts the outcomes."""
    chance, seen = random.Random(seed), Counter()
    root = demo_copy(folder)
    shutil.copytree(root, folder / "twin")
    with Wanderer(folder / "twin") as twin:
        steps, moments, done = [], [_moment(twin.world)], 0
        # A short run goes on until a kill has fallen between two files.
        while seen["kills"] < kills * (1 if seen["left half written"] else 10):
            while len(steps) < done + _STEPS_AHEAD:
                steps.append(twin.choose(chance))
                asyncio.run(twin.play(steps[-1]))
                moments.append(_moment(twin.world))
            confirmed, was_killed = _play_and_kill(root, steps[done:], chance)
            done += confirmed
            allowed = moments[done : done + 1 + was_killed]
            outcome = _inspect(root, folder / "copy", allowed, seen)
            assert outcome in allowed, steps[done : done + 1]
            if was_killed:
                seen.update(["kills", f"in {steps[min(done, len(steps) - 1)][1].split()[0]}"])
            done += allowed.index(outcome)
            moments[:done] = [None] * done
    return seen


def _play_and_kill(root, steps, chance):
    by_the_clock, operation, delay = chance.random() < 0.5, chance.randrange(14), chance.random() * 0.03

    async def play(send):
        wanderer = Wanderer(root)
        send("open")
        for step in steps:
            await wanderer.play(step)
            send("confirmed")

    def work(send):
        if not by_the_clock:
            die_at(operation)
        asyncio.run(play(send))

    child = Child(work)
    if by_the_clock:
        child.receive()
        time.sleep(delay)
        child.kill()
    return child.finish().count("confirmed"), child.was_killed


def _inspect(root, copy, allowed, seen):
    """A copy is opened, so that the next player has to recover the original, and may be killed doing so."""
    left = contents(root)
    for path, content in left.items():
        if path.endswith(".yml"):
            assert yaml.load(content, yaml.CSafeLoader), path
    whole = {path: content for path, content in left.items() if not path.endswith("tmp")}
    seen["left half written"] += all(whole != moment.files for moment in allowed)
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(root, copy, ignore=shutil.ignore_patterns(".git"))
    early = check_world(copy, unfinished=unfinished_edits(copy))
    assert contents(copy) == left
    with open_world(copy) as world:
        outcome = _moment(world)
    late = check_world(copy)
    assert (sorted(early.characters), early.rooms) == (sorted(late.characters), late.rooms)
    assert [one for one in early.problems if "cut short" not in one.message] == late.problems
    return outcome
