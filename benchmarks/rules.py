"""The world's rules alone, without saving: a command in a quiet room and in a crowded one."""

import tempfile
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure, cpu_ms
from foible.files.store import WorldFiles
from foible.mind.rules import DEFAULT_RULES
from foible.world.commands import perform

WORLD = {
    "hall/ROOM.yml": "room: {name: Hall, exits: {east: {to: ../annex/}, west: {to: ../hall/}}}",
    "annex/ROOM.yml": "room: {name: Annex, exits: {west: {to: ../hall/}}}",
    "characters/ann/CHARACTER.yml": "character: {name: Ann, location: hall/, inventory: [string]}",
    "characters/bob/CHARACTER.yml": "character: {name: Bob, location: annex/}",
}
COMMANDS = {
    "look": ("ann", "look"),
    "take": ("ann", "take crate 7"),
    "drop": ("ann", "drop string"),
    "go": ("bob", "go west"),
}


def figures() -> Iterable[Figure]:
    for things in (10, 1000):
        crates = {f"hall/c{n}.yml": f"object: {{name: crate {n}, portable: true}}" for n in range(things)}
        with tempfile.TemporaryDirectory() as folder:
            for path, text in (WORLD | crates).items():
                Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
                Path(folder, path).write_text(text, encoding="utf-8")
            files = WorldFiles.open(Path(folder))
            view = files.draft()
            for name, (player, line) in COMMANDS.items():
                play = partial(perform, view, player, line, seed=0, rules=DEFAULT_RULES)
                outcome = play()
                if not (outcome and outcome.ok):
                    raise RuntimeError(f"{line} was not played: {outcome}")
                yield Figure(f"rules for {name}, {things:,} things in the room", cpu_ms(play, calls=50), "ms")
            files.close()
