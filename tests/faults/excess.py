"""Input far past each stated limit, and the command that meets it."""

import os
import resource
import sqlite3
import subprocess
import sys
import zlib
from contextlib import closing
from typing import NamedTuple

from foible import open_world
from tests.files.test_splicer import bomb
from tests.support.harbour import make_harbour
from tests.tavern import samples

MEMORY_CAP = 2**30
_HUGE = 8 * 2**30
_TOM = "characters/tom/CHARACTER.yml"
_TALK = ("do", ".", "--appraiser", "local", "talk to tom: Hello.")
_IMPORT = ("import", "card", "--into", ".")


class Excess(NamedTuple):
    words: tuple[str, ...]
    """The command, run in the world's folder."""
    says: str
    file: str = ""
    content: object = _HUGE
    """A size for a file of zeros, which takes no room, or a function of the folder that gives the bytes."""


def _packed_zeros(megabytes):
    packer = zlib.compressobj(1)
    return b"".join([*(packer.compress(bytes(2**20)) for _ in range(megabytes)), packer.flush()])


def _journal_bomb(root):
    with open_world(root) as world:
        world.do_sync("take lamp")
    with closing(sqlite3.connect(root / ".foible/journal.sqlite", isolation_level=None)) as db:
        db.execute("UPDATE turns SET edits = ?", (_packed_zeros(1100),))
    return (root / ".foible/journal.sqlite").read_bytes()


EXCESSES = {
    "a world's file": Excess(("check", "."), "4 MB", _TOM),
    "aliases": Excess(("check", "."), "250,000", _TOM, lambda _: bomb("x").encode()),
    "nesting": Excess(("check", "."), "64 levels", _TOM, lambda _: b"a: " + b"[" * 2**21),
    "values": Excess(("check", "."), "250,000", _TOM, lambda _: b"a: [" + b"1," * 2**20 + b"]"),
    "a lorebook": Excess(_TALK, "64 MB", "lorebooks.json"),
    "a settings file": Excess(("do", ".", "look"), "foible.toml", "foible.toml"),
    "a template": Excess(_TALK, "role_system_prompt", "templates/built-in/role_system_prompt.hbs"),
    "the party": Excess(("do", ".", "party"), "party.yml", ".foible/party.yml"),
    "the cache": Excess(("do", ".", "look"), "Lantern", ".foible/cache/files.json", 2**30 - 1),
    "a turn's edits": Excess(("do", ".", "undo"), "damaged", ".foible/journal.sqlite", _journal_bomb),
    "a card": Excess(_IMPORT, "128", "card"),
    "a card in an archive": Excess(
        _IMPORT, "unpack", "card", lambda _: samples.as_zip({"card.json": bytes(100 * 2**20)})
    ),
    "a card in a picture": Excess(_IMPORT, "16", "card", lambda _: samples.as_png("zTXt", chara="A" * 2**26)),
    "a card's nesting": Excess(_IMPORT, "card", "card", lambda _: b'{"name":' + b"[" * 2**21),
    "a suite": Excess(("eval", "suite.yml"), "suite.yml", "suite.yml"),
    "code to review": Excess(("review", "main.py", "--party", "maintainer"), "main.py", "main.py"),
    "a command": Excess(("do", ".", "-"), "characters", "input"),
    "a typed line": Excess(("play", "."), "characters", "input"),
    "an event": Excess(("appraise", "-"), "characters", "input"),
    "a sketch": Excess(("new", "a" * 100_000), "20,000"),
    "a wait": Excess(("do", ".", "wait 99999999999 days"), "years"),
    "a scene": Excess(("do", ".", "scene 999999999"), "200"),
}


class Refusal(NamedTuple):
    said: str
    seconds: float


def meet(excess, folder, environment):
    """Run the command under the cap on memory."""
    root = make_harbour(folder)
    (root / "input").touch()
    if excess.file:
        content = excess.content(root) if callable(excess.content) else b""
        (root / excess.file).parent.mkdir(parents=True, exist_ok=True)
        (root / excess.file).write_bytes(content)
        os.truncate(root / excess.file, len(content) or excess.content)
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    with (root / "input").open("rb") as typed:
        done = subprocess.run(
            [sys.executable, "-m", "foible", *excess.words],
            cwd=root,
            env=os.environ | environment,
            stdin=typed,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP)),
            timeout=120,
            check=False,
        )
    return Refusal(done.stdout.decode(), sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
