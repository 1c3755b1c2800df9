"""Whole commands with their saving beside Evennia's, opening, and `check`, on small worlds and large."""

import asyncio
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from benchmarks.figure import SHARED, Figure, cpu_ms
from benchmarks.peers import python_of
from foible import open_world
from foible.files.document import Document
from foible.files.store import WorldFiles
from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.mind.seed import mind_of
from foible.mind.update import feel
from foible.world.changes import MindChanged

ROUND = {"look": "look", "take": "take lamp", "drop": "drop lamp", "leave": "go east", "go": "go west"}
HALL = {
    "ADVENTURE.yml": "player:\n  character: characters/ann/\n  location: hall/\n",
    "hall/ROOM.yml": "room:\n  name: Hall\n  exits:\n    east: {to: ../annex/}\n",
    "annex/ROOM.yml": "room:\n  name: Annex\n  exits:\n    west: {to: ../hall/}\n",
    "town/ROOM.yml": "room:\n  name: Town\n",
    "hall/lamp.yml": "object:\n  name: lamp\n  portable: true\n",
    "characters/ann/CHARACTER.yml": "character:\n  name: Ann\n  location: hall/\n  inventory: []\n",
}
TOWNSMAN = """\
character:
  name: Townsman {number}
  age: 41
  location: town/
  roles: [fishmonger]
  look: A wet apron, and scales on both sleeves  # It never comes off.
  want: To sell the catch of day {number} before noon
  flaw: Expects the worst
  gold: 12
  relationships:
    ann: {{score: 45, feeling: Pays on time.}}
"""


def build(folder: Path, objects: int = 10, townsmen: int = 0) -> Path:
    files = HALL | {f"hall/crate-{n}.yml": f"object:\n  name: crate {n}\n" for n in range(1, objects)}
    files |= {f"characters/man-{n}/CHARACTER.yml": TOWNSMAN.format(number=n) for n in range(townsmen)}
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, encoding="utf-8")
    return folder


async def play(folder: Path, rounds: int = 100) -> dict[str, float]:
    """The median for each command, with its journal entry and its files."""
    times: dict[str, list[float]] = {name: [] for name in ROUND}
    with open_world(folder) as world:
        for _ in range(rounds):
            for name, line in ROUND.items():
                start = time.process_time()
                turn = await world.do(line)
                times[name].append((time.process_time() - start) * 1000)
                if not turn.ok:
                    raise RuntimeError(f"`{line}` was refused: {turn.text}")
    return {name: statistics.median(each) for name, each in times.items()}


def evennia(scratch: Path) -> Mapping[str, Mapping[str, float]]:
    python = python_of("evennia")
    script = Path(__file__).with_name("evennia_peer.py")
    printed = subprocess.run([python, script, scratch], check=True, stdout=subprocess.PIPE, text=True).stdout
    return json.loads(printed.splitlines()[-1])


def commands(scratch: Path) -> Iterable[Figure]:
    peer, theirs = "Evennia", evennia(scratch)
    for objects, share in ((10, 0.5), (1010, 0.1)):
        ours = asyncio.run(play(build(scratch / f"room-{objects}", objects)))
        for name in ("look", "take", "drop", "go"):
            bar = theirs[str(objects)][name]
            title = f"{name} among {objects:,} objects"
            yield Figure(title, ours[name], "ms", at_most=round(bar * share, 2), peer=peer, peer_value=bar)


def large_world(scratch: Path) -> Iterable[Figure]:
    town = build(scratch / "town", townsmen=10_000)
    reopen = lambda: WorldFiles.open(town).close()  # noqa: E731
    yield Figure("first opening of 10,000 characters", cpu_ms(reopen, rounds=1) / 1000, "s")
    yield Figure("reopening 10,000 characters", cpu_ms(reopen, rounds=5) / 1000, "s", at_most=1)
    # In turns, since the cost of making a file drifts with what the disk has lately been through.
    hamlet, ratios = build(scratch / "hamlet"), []
    for _ in range(5):
        small, large = (sum(asyncio.run(play(world, 20)).values()) for world in (hamlet, town))
        ratios.append(large / small)
    title = "commands in a world of 10,000 characters, over a world of 1"
    yield Figure(title, statistics.median(ratios), "×", at_most=1.25)


def crowd(scratch: Path) -> Iterable[Figure]:
    fright = Reading(Emotion.FEAR, 70, SituationProfile(adversity=0.8, negativity=0.8))
    with WorldFiles.open(build(scratch / "crowd", townsmen=1000)) as files:
        draft = files.draft()
        changes = [
            MindChanged(one.id, feel(mind_of(one), fright, "A fire.", 5)[0], "afraid", "Get out.", "a fire")
            for one in draft.characters_in("town/")
        ]

        def save() -> None:
            draft.apply(changes)
            files.write(draft.edits())

        yield Figure("saving 1,000 changed minds", cpu_ms(save, rounds=1) / 1000, "s", at_most=1)


def real_world() -> Iterable[Figure]:
    world = SHARED / "worlds" / "adventure-4"
    if not world.is_dir():
        return
    seconds = []
    for _ in range(5):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run([Path(sys.executable).with_name("foible"), "check", world], stdout=subprocess.DEVNULL)
        seconds.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    title, peer = "`foible check` on adventure-4, with starting Python", "MOOLLM's linter, in an earlier run"
    yield Figure(title, statistics.median(seconds), "s", at_most=1.5, peer=peer, peer_value=19)
    largest = max(world.rglob("CHARACTER.yml"), key=lambda file: file.stat().st_size)
    document = Document.parse(largest.read_bytes()).set(("character", "gold"), 1)
    took = cpu_ms(lambda: document.set(("character", "gold"), 2).content, calls=100)
    yield Figure(f"one checked edit of a {largest.stat().st_size // 1000} KB character", took, "ms")


def figures() -> Iterable[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        yield from commands(Path(scratch))
        yield from crowd(Path(scratch))
        yield from large_world(Path(scratch))
    yield from real_world()
