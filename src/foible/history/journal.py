"""Commits turns: to the journal first, and then to the files."""

import json
import logging
import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

from foible.errors import ConflictError, FoibleError, InputError
from foible.files.store import FileEdit, WorldFiles
from foible.history import database
from foible.history.edits import combine, pack, reverse, unpack
from foible.history.records import Entry, Exchange, Percept
from foible.history.tree import Storyline, Tree, route

log = logging.getLogger("foible")

Overlay = Mapping[str, bytes | None]
_OVERLAYS_KEPT = 256
_KEPT_CHANGING = "the world kept changing while this turn was played; try again"


class StoryMoved(ConflictError):
    """Another turn, or an editor, got there first. Playing the turn again mends it."""


@dataclass(slots=True)
class Played:
    """A turn that is ready to be committed."""

    entry: Entry
    edits: Sequence[FileEdit] = ()
    percepts: Sequence[Percept] = ()
    exchanges: Sequence[Exchange] = ()
    feelings: Sequence[tuple[str, Mapping[str, Any]]] = ()
    marks: Sequence[str] = ()
    """Keys under which the turn can be found again."""


class Journal:
    """A world's history. Its file is made by the first commit."""

    def __init__(self, root: Path, files: WorldFiles) -> None:
        self._path = root / ".foible" / "journal.sqlite"
        self._files = files
        self._inode: int | None = None
        self.generation = 0
        """Goes up when the journal is replaced, after which turn ids mean other turns."""
        self._open(None)

    def close(self) -> None:
        self.db.close()

    def refresh(self) -> None:
        """Notice a journal that was made, deleted or replaced, and finish a turn that a crash cut short."""
        with self.explained():
            inode = self._inode_on_disk()
            if inode != self._inode:
                self.db.close()
                self._open(None)
                if inode is not None:
                    self._open(self._path)
            self.head, settled, self.branch, self.last = self.db.execute(
                "SELECT head, settled, branch, (SELECT coalesce(max(id), 0) FROM turns) FROM state"
            ).fetchone()
            if self.head != settled:
                self._settle({})

    def storyline(self, tip: int | None = None) -> Storyline:
        if len(self._tree) <= self.last:
            rows = self.db.execute("SELECT parent FROM turns WHERE id >= ? ORDER BY id", (len(self._tree),))
            self._tree.grow(parent for (parent,) in rows)
        return self._tree.storyline(self.head, self.head if tip is None else tip)

    def overlay(self, tip: int) -> Overlay:
        """How the files would differ if they showed this turn."""
        if tip == self.head:
            return {}
        known = self._overlays.get((self.head, tip))
        if known is None:
            known = {edit.path: edit.after for edit in self.edits_between(self.head, tip)}
            self._keep_overlay(tip, known)
        return known

    def commit(self, played: Played, head: int) -> int:
        """Add a turn and make the files show it, unless the story has moved on from `head`."""
        if head != self.head:
            raise StoryMoved(_KEPT_CHANGING)
        parent, edits = played.entry.parent, played.edits
        if parent != head:
            edits = combine(chain(self.check_route(parent), edits))
        return self._move(edits, lambda: self._insert(played))

    def commit_aside(self, played: Played) -> int:
        """Add a turn that the files do not show."""
        with self._transaction():
            turn = self._insert(played)
        parent = self._overlays.get((self.head, played.entry.parent))
        if parent is not None:
            self._keep_overlay(turn, {**parent, **{edit.path: edit.after for edit in played.edits}})
        return turn

    def show(self, turn: int, branch: str | None = None) -> None:
        """Make the files show another turn. With a name, the branch that they leave keeps its place."""

        def arrive() -> int:
            if branch is not None:
                self.db.execute("REPLACE INTO branches VALUES (?, ?)", (self.branch, self.head))
                self.db.execute("UPDATE state SET branch = ?", (branch,))
            return turn

        self._move(self.check_route(turn), arrive)
        self.branch = branch or self.branch

    def name_branch(self, name: str, tip: int) -> None:
        with self._transaction():
            self.db.execute("INSERT OR IGNORE INTO branches VALUES (?, ?)", (name, tip))

    def branches(self) -> dict[str, int]:
        return {**dict(self.db.execute("SELECT name, tip FROM branches")), self.branch: self.head}

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turn SQLite's errors into one line that says what to do."""
        try:
            yield
        except sqlite3.Error as error:
            if database.is_damage(error):
                self._start_again()
                raise StoryMoved("the journal was damaged and has been set aside; try again") from error
            if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
                raise ConflictError("another process is holding this world; try again") from error
            raise FoibleError(f"cannot use {self._path}: {error}") from error

    def _open(self, path: Path | None) -> None:
        if path is not None and os.path.realpath(path) != str(path):
            raise InputError(f"{path} is a link that leads elsewhere; the journal must be inside the world")
        try:
            self.db = database.connect(path)
        except sqlite3.DatabaseError as error:
            if not database.is_damage(error):
                raise
            return self._start_again()
        self._inode = self._inode_on_disk() if path else None
        self._durable: bool | None = None
        self._tree = Tree()
        self._overlays: dict[tuple[int, int], Overlay] = {}
        self.head, self.last, self.branch = 0, 0, "main"
        self.generation += 1
        return None

    def _start_again(self) -> None:
        kept = database.set_aside(self._path)
        self.db.close()
        self._open(None)
        log.warning("The journal was damaged, so undo starts again from here. It is kept as %s.", kept)

    def _inode_on_disk(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _make_file(self) -> None:
        ignore = [FileEdit(".foible/.gitignore", None, b"*\n")]
        self._files.check_writable(ignore)
        self._files.write(ignore)
        empty, generation = self.db, self.generation
        self._open(self._path)
        self.generation = generation
        empty.close()

    @contextmanager
    def _transaction(self, *, durable: bool = False) -> Iterator[None]:
        """Hold the write lock. A durable commit survives a power cut, and the others a crash."""
        with self.explained():
            if self._inode is None:
                self._make_file()
            if durable != self._durable:
                self.db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            with self.db:
                self.db.execute("BEGIN IMMEDIATE")
                yield

    def _position(self) -> tuple[int, int]:
        head, settled = self.db.execute("SELECT head, settled FROM state").fetchone()
        return head, settled

    def _move(self, edits: Sequence[FileEdit], arrive: Callable[[], int]) -> int:
        """Move the head to the turn that `arrive` returns, and then bring the files after it."""
        start, branch = self.head, self.branch
        self._files.check_writable(edits)
        with self._transaction(durable=bool(edits)):
            if self._position() != (start, start) or not all(map(self._is_fresh, edits)):
                raise StoryMoved(_KEPT_CHANGING)
            end = arrive()
            self.db.execute("UPDATE state SET head = ?, settled = ?", (end, start if edits else end))
        self.head = end
        if edits:
            try:
                self._settle({(end, start): edits})
            except (OSError, FoibleError):
                self._go_back(start, end, branch)
                raise
        return end

    def _settle(self, known: Mapping[tuple[int, int], Sequence[FileEdit]]) -> None:
        """Bring the files to the head. Whichever process gets here first does it."""
        with self._transaction():
            head, settled = self._position()
            if head != settled:
                edits = known.get((head, settled)) or self.edits_between(settled, head)
                # A file that is not as it was before is written already, or has been edited by hand.
                self._files.write([edit for edit in edits if self._is_fresh(edit)])
                self.db.execute("UPDATE state SET settled = head")

    def _go_back(self, start: int, failed: int, branch: str) -> None:
        """The files could not be written, so the story returns to where they were."""
        with self.explained():
            self.db.execute(
                "UPDATE state SET head = ?, settled = ?, branch = ? WHERE head = ? AND settled = ?",
                (start, failed, branch, failed, start),
            )
        self.refresh()

    def _is_fresh(self, edit: FileEdit) -> bool:
        return self._files.read(edit.path) == edit.before

    def check_route(self, turn: int) -> list[FileEdit]:
        edits = self.edits_between(self.head, turn)
        edited = next((edit.path for edit in edits if not self._is_fresh(edit)), None)
        if edited:
            raise ConflictError(
                f"{edited} has been edited since that turn, and going back would lose the edit"
            )
        return edits

    def edits_between(self, start: int, end: int) -> list[FileEdit]:
        undone, redone = route(lambda turn: self._column("parent", turn), start, end)
        return combine(chain(reverse(self._edits_of(undone)), self._edits_of(redone)))

    def _edits_of(self, turns: Iterable[int]) -> Iterator[FileEdit]:
        return chain.from_iterable(unpack(self._column("edits", turn)) for turn in turns)

    def _column(self, name: str, turn: int) -> Any:
        row = self.db.execute(f"SELECT {name} FROM turns WHERE id = ?", (turn,)).fetchone()
        if row is None:
            raise InputError(f"there is no turn {turn}")
        return row[0]

    def _keep_overlay(self, tip: int, overlay: Overlay) -> None:
        self._overlays[self.head, tip] = overlay
        if len(self._overlays) > _OVERLAYS_KEPT:
            del self._overlays[next(iter(self._overlays))]

    def _insert(self, played: Played) -> int:
        entry, insert = played.entry, self.db.executemany
        row = (entry.parent, entry.player, entry.command, entry.at, entry.seed)
        turn = self.db.execute(
            "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            (*row, json.dumps(entry.details), pack(played.edits)),
        ).lastrowid
        assert turn is not None
        insert(
            "INSERT INTO percepts VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(seen.character, turn, place, *seen[1:]) for place, seen in enumerate(played.percepts)],
        )
        insert(
            "INSERT INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?)",
            [
                (step.character, turn, step.cue, step.speech, step.deed, json.dumps(step.told), step.kept)
                for step in played.exchanges
            ],
        )
        insert(
            "INSERT INTO feelings VALUES (?, ?, ?, ?)",
            [(who, turn, place, json.dumps(felt)) for place, (who, felt) in enumerate(played.feelings)],
        )
        insert("INSERT OR IGNORE INTO marks VALUES (?, ?)", [(mark, turn) for mark in played.marks])
        self.last = turn
        return turn
