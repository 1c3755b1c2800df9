import shutil
from pathlib import Path
from textwrap import dedent

import pytest

from foible.files.store import WorldFiles
from foible.mind.rules import MindRules
from foible.world.commands import perform

HARBOUR = {
    "ADVENTURE.yml": """\
        title: The harbour
        player:
          character: characters/jon/
          location: tavern/   # a mirror
        """,
    "tavern/ROOM.yml": "room:\n  name: The Lantern\n  exits:\n    east: {to: ../quay/}\n",
    "quay/ROOM.yml": "room:\n  name: The quay\n  exits:\n    west: {to: ../tavern/}\n",
    "tavern/lamp.yml": "object:\n  name: Brass lamp\n  weight: 2  # when full\n",
    "characters/jon/CHARACTER.yml": """\
        character:
          name: Jon
          location: tavern/
          gold: 10
          inventory: []
        """,
    "characters/mara/CHARACTER.yml": """\
        character:
          name: Mara Voss
          location: tavern/
          mood: wary
          gold: 12   # Not enough for the rent.
          relationships:
            jon: {score: 45, feeling: Pays on time.}
            self: {fears: That the wreck was my fault.}
          mind: {}   # written by the engine
        """,
}


class Folder:
    """A world on disk, and the steps that a turn takes on it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.opened: list[WorldFiles] = []

    def add(self, files):
        for path, content in files.items():
            (self.root / path).parent.mkdir(parents=True, exist_ok=True)
            (self.root / path).write_bytes(
                content if isinstance(content, bytes) else dedent(content).encode()
            )
        return self

    def open(self, **how):
        self.opened.append(WorldFiles.open(self.root, **how))
        return self.opened[-1]

    @property
    def files(self):
        return self.opened[-1] if self.opened else self.open()

    @property
    def view(self):
        self.files.refresh()
        return self.files.draft()

    def text(self, path):
        return (self.root / path).read_bytes().decode()

    def commit(self, *changes):
        draft = self.view
        draft.apply(changes)
        edits = draft.edits()
        self.files.check_writable(edits)
        self.files.write(edits)
        return edits

    def do(self, line, player="jon"):
        outcome = perform(self.view, player, line, seed=1, rules=MindRules())
        assert outcome.ok, outcome.text
        return self.commit(*outcome.changes)

    def snapshot(self):
        found = sorted(self.root.rglob("*"))
        return {str(path.relative_to(self.root)): path.is_file() and path.read_bytes() for path in found}


@pytest.fixture
def folder(tmp_path):
    made = []

    def make(name, files=HARBOUR):
        made.append(Folder(tmp_path / name).add(files))
        return made[-1]

    yield make
    for one in made:
        for files in one.opened:
            files.close()


@pytest.fixture
def world(folder):
    return folder("harbour")


@pytest.fixture
def adventure(folder, shared):
    copy = folder("adventure-4", {})
    shutil.copytree(shared / "worlds" / "adventure-4", copy.root, copy_function=shutil.copyfile)
    for path in (copy.root, *copy.root.rglob("*/")):
        path.chmod(0o755)
    return copy
