"""A world of 10,000 characters with 100,000 journalled turns, beside one of 30 with 300.

Every turn is really played, with a scripted model, which takes about ten minutes. The player walks a
ring of streets with ten people in each. A parrot is carried all the way, and so witnesses everything.
"""

import asyncio
import itertools
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.figure import Figure
from benchmarks.files import TOWNSMAN
from foible import open_world
from foible.play.world import World
from tests.support.scripted_model import ScriptedModel
from tests.support.scripted_server import ScriptedServer

NEIGHBOURS = 10
_GOODS = ("herring", "rope", "salt", "tar", "candles", "oars", "nets")
_REPLY = "The tide turns at nine, and I would not put a dog out before then."
_BASE = {
    "ADVENTURE.yml": "player:\n  character: characters/ann/\n  location: street-0/\n",
    "characters/ann/CHARACTER.yml": "character:\n  name: Ann\n  location: street-0/\n  gold: 1000000\n",
    "characters/polly/CHARACTER.yml": "character:\n  name: Polly\n  location: street-0/\n  portable: true\n",
    "street-0/lamp.yml": "object:\n  name: lamp\n  portable: true\n",
}


def _room(street: int, ahead: int) -> str:
    return f"room:\n  name: Street {street}\n  exits:\n    east: ../street-{ahead}/\n"


def build(folder: Path, characters: int) -> Path:
    files, streets = dict(_BASE), characters // NEIGHBOURS
    for street in range(streets):
        files[f"street-{street}/ROOM.yml"] = _room(street, (street + 1) % streets)
    for number in range(characters):
        text = TOWNSMAN.format(number=number).replace("town/", f"street-{number // NEIGHBOURS}/")
        files[f"characters/man-{number}/CHARACTER.yml"] = text
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


def _opened(folder: Path) -> World:
    return open_world(folder, model=ScriptedModel(_REPLY, extracts=None), appraiser="local")


def _street(world: World) -> int:
    return int(world.character("ann").place.room.strip("/").removeprefix("street-"))


def _rounds(world: World) -> Iterator[tuple[str, str]]:
    """Each command under the name of its kind."""
    for visit in itertools.count():
        man, goods = f"man-{_street(world) * NEIGHBOURS + visit % 7}", _GOODS[visit // 7 % 7]
        yield "look", "look"
        yield "drop", "drop lamp"
        yield "take", "take lamp"
        yield "give", f"give 1 gold to {man}"
        yield "talk", f"talk to {man}: What is the price of {goods} on day {visit % 50}?"
        yield "why", f"why {man}"
        if visit % 10 == 0:
            yield "event", f"event A cart of {goods} runs away and crushes a child."
        if visit % 3 == 0:
            yield "give", f"give 2 gold to {man}"
            yield "undo", "undo"
        yield "go", "go east"


async def _play(world: World, turns: int) -> dict[str, float]:
    """The median milliseconds of CPU for each kind of command."""
    times: dict[str, list[float]] = {}
    journal = world.runner.journal
    end = journal.last + turns
    for kind, line in _rounds(world):
        start = time.process_time()
        turn = await world.do(line)
        times.setdefault(kind, []).append((time.process_time() - start) * 1000)
        world.model.requests.clear()
        if not turn.ok:
            raise RuntimeError(f"`{line}` was refused: {turn.text}")
        if kind == "go" and journal.last >= end:
            break
    return {kind: statistics.median(each) for kind, each in times.items()}


def _megabytes(usage: resource.struct_rusage) -> float:
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def live(folder: Path, turns: int) -> float:
    """Plays the world's whole past in one process, and gives the most memory that it held."""
    with _opened(folder) as world:
        for line in ("take lamp", "take polly"):
            world.do_sync(line)
        asyncio.run(_play(world, turns))
        world.do_sync("talk to polly: What is the price of salt?")
    return _megabytes(resource.getrusage(resource.RUSAGE_SELF))


def _side_by_side(hamlet: World, city: World, where: str) -> Iterable[Figure]:
    # By turns, so that a busy machine slows both alike.
    rounds = [[asyncio.run(_play(world, 60)) for world in (hamlet, city)] for _ in range(5)]
    for kind in rounds[0][0]:
        few, many = (statistics.median(times[kind] for times in side) for side in zip(*rounds, strict=True))
        yield Figure(f"`{kind}` in the large world, {where}", many, "ms", peer="the small", peer_value=few)


def through_the_library(small: Path, large: Path) -> Iterable[Figure]:
    with _opened(small) as hamlet, _opened(large) as city:
        yield from _side_by_side(hamlet, city, "always among people whose files are yet to be read")
        here = _street(city)
        (large / f"street-{here}/ROOM.yml").write_text(_room(here, max(here - 2, 0)), encoding="utf-8")
        yield from _side_by_side(hamlet, city, "going round three streets")
        for which in ("first", "second"):
            start = time.process_time()
            city.do_sync(f"talk to polly: Who sold the {which} rope?")
            spent = (time.process_time() - start) * 1000
            yield Figure(f"the {which} talk in a process with one who has witnessed every turn", spent, "ms")


def _run(arguments: list[object], environment: dict[str, str]) -> tuple[float, float]:
    """Seconds of CPU, and megabytes."""
    command = [sys.executable, "-m", "foible", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"{command} failed")
    return usage.ru_utime + usage.ru_stime, _megabytes(usage)


def through_the_cli(small: Path, large: Path) -> Iterable[Figure]:
    def lines(folder: Path) -> dict[str, list[object]]:
        with _opened(folder) as world:
            man = f"man-{_street(world) * NEIGHBOURS}"
        return {
            "show": ["show", folder, man],
            "do give": ["do", folder, f"give 1 gold to {man}"],
            "do undo": ["do", folder, "undo"],
            "do talk": ["do", folder, "--appraiser", "local", f"talk to {man}: Any salt today?"],
        }

    few, many, peak = lines(small), lines(large), 0.0
    with ScriptedServer(_REPLY) as server:
        for name in few:
            runs = [[_run(words[name], server.environment) for words in (few, many)] for _ in range(3)]
            there, here = (statistics.median(run[0] for run in side) for side in zip(*runs, strict=True))
            peak = max(peak, *(run[1][1] for run in runs))
            yield Figure(f"`foible {name}` in the large world", here, "s", peer="the small", peer_value=there)
        yield Figure("memory of those commands", peak, "MB", at_most=1000)
        seconds, megabytes = _run(["check", large], {})
    yield Figure("`foible check` in the large world", seconds, "s")
    yield Figure("memory of `foible check`", megabytes, "MB", at_most=1000)


def figures() -> Iterable[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        small, large = build(Path(scratch, "hamlet"), 30), build(Path(scratch, "city"), 10_000)
        with ProcessPoolExecutor(1) as process:
            process.submit(live, small, 300).result()
            megabytes = process.submit(live, large, 100_000).result()
        yield Figure("memory, playing 100,000 turns among 10,000 characters", megabytes, "MB", at_most=1000)
        yield Figure("their journal on disk", (large / ".foible/journal.sqlite").stat().st_size / 2**20, "MB")
        yield from through_the_cli(small, large)
        yield from through_the_library(small, large)
