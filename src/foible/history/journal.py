"""Commits turns: to the journal first, and then to the files."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, suppress
from itertools import chain
from pathlib import Path

from foible.errors import FoibleError, InputError
from foible.files.folders import Folders
from foible.files.store import FileEdit, WorldFiles
from foible.history import rows
from foible.history.damage import checked
from foible.history.database import Database, StoryMoved
from foible.history.edits import EditedSince, combine, unbroken
from foible.history.records import START, Played
from foible.history.recovery import judge, taking_back
from foible.history.rows import State
from foible.history.tree import Storyline, Tree

__all__ = ["Journal", "StoryMoved", "unfinished_edits"]

Overlay = Mapping[str, bytes | None]
_OVERLAYS_KEPT = 256


class Journal:
    """A world's history. Its file is made by the first commit."""

    def __init__(self, files: WorldFiles) -> None:
        self._files = files
        self._database = Database(files.folders)
        self._forget()

    def close(self) -> None:
        self._database.close()

    @property
    def db(self) -> sqlite3.Connection:
        return self._database.connection

    @property
    def generation(self) -> int:
        return self._database.generation

    @property
    def position(self) -> object:
        """Differs after any move of the files, even if they have moved back."""
        return self.generation, self._state

    def explained(self) -> AbstractContextManager[None]:
        return self._database.explained()

    def refresh(self) -> None:
        """Notice a journal that was made, deleted or replaced, and settle a turn that a crash cut short."""
        try:
            with self.explained():
                self._database.follow()
                self._catch_up()
        except StoryMoved:
            self._forget()

    def has_moved(self) -> bool:
        """Since the last `refresh`, by another process."""
        with self.explained():
            return bool(self.db.execute("SELECT * FROM state").fetchone() != self._state)

    def hold(self) -> None:
        """Keep other processes from committing, until our next commit or `release`."""
        with self.explained():
            if self._database.writable:
                self._database.lock(durable=True)

    def release(self) -> None:
        self._database.unlock()

    def storyline(self, tip: int | None = None) -> Storyline:
        if self._tree.last < self.last:
            forks = "SELECT id, parent FROM turns WHERE parent != id - 1 AND id > ? AND id <= ? ORDER BY id"
            self._tree.grow(self.last, self.db.execute(forks, (self._tree.last, self.last)).fetchall())
        return self._tree.storyline(self.head, self.head if tip is None else tip)

    def overlay(self, tip: int) -> Overlay:
        """How the files would differ if they showed this turn."""
        if tip == self.head:
            return {}
        known = self._overlays.get((self.head, tip))
        if known is None:
            if not START <= tip <= self.last:
                raise InputError(f"there is no turn {tip}")
            with self.explained():
                known = {edit.path: edit.after for edit in self.edits_between(self.head, tip)}
            self._keep_overlay(tip, known)
        return known

    def commit(self, played: Played) -> int:
        """Add a turn and make the files show it, unless the story has moved since the last `refresh`."""
        parent, edits = played.entry.parent, played.edits
        if parent != self.head:
            edits = combine(chain(self.check_route(parent), edits))
        self._move(edits, self.branch, lambda: rows.insert(self.db, played))
        return self.head

    def commit_aside(self, played: Played) -> int:
        """Add a turn that the files do not show."""
        with self._database.transaction():
            self._stand_still()
            turn = rows.insert(self.db, played)
        self.last = turn
        parent = self._overlays.get((self.head, played.entry.parent))
        if parent is not None:
            self._keep_overlay(turn, {**parent, **{edit.path: edit.after for edit in played.edits}})
        return turn

    def go_back(self, count: int) -> int:
        """Take back so many turns, or all that there are, and say how many."""
        turn, undone = self.head, list[int]()
        while turn != START and len(undone) < count:
            undone.append(turn)
            turn = rows.parent_of(self.db, turn)
        edits = combine(unbroken(rows.taken_back(self.db, undone)))
        self._move(self._unedited(edits), self.branch, lambda: turn)
        return len(undone)

    def show(self, turn: int, branch: str) -> None:
        """Make the files show a branch. The one that they leave keeps its place, and its hand edits."""

        def arrive() -> int:
            self.db.execute("REPLACE INTO branches VALUES (?, ?)", (self.branch, self.head))
            return turn

        self._move(self.check_route(turn), branch, arrive)

    def name_branch(self, name: str, tip: int) -> None:
        with self._database.transaction():
            self.db.execute("INSERT OR IGNORE INTO branches VALUES (?, ?)", (name, tip))

    def branches(self) -> dict[str, int]:
        tips = checked(self.db.execute("SELECT name, tip FROM branches").fetchall(), [(str, int)])
        return {**dict(tips), self.branch: self.head}

    def check_route(self, turn: int) -> list[FileEdit]:
        return self._unedited(self.edits_between(self.head, turn))

    def edits_between(self, start: int, end: int) -> list[FileEdit]:
        return rows.edits_between(self.db, start, end)

    def _forget(self) -> None:
        self._known_generation, self._state = self.generation, State()
        self.head, self.branch, self.last = START, self._state.branch, START
        self._tree = Tree()
        self._overlays: dict[tuple[int, int], Overlay] = {}

    def _catch_up(self) -> None:
        if not self._read_state():
            if self._database.writable:
                self._database.lock(durable=False)  # Waits for a process that is writing the files now.
            try:
                if not self._read_state():
                    self._recover()
            finally:
                self._database.unlock()

    def _read_state(self) -> bool:
        """Whether the files have settled."""
        state, last = rows.read_state(self.db)
        if self._known_generation == self.generation and last < self.last:
            self._database.generation += 1  # An older copy has been put in its place.
        if self._known_generation != self.generation:
            self._forget()
        self._state, self.last, self.head, self.branch = state, last, state.head, state.branch
        return state.head == state.settled

    def _recover(self) -> None:
        cut_short = self.edits_between(self._state.settled, self._state.head)
        try:
            happened, edits = judge(cut_short, self._files.read)
            if edits and not self._database.writable:
                raise FoibleError("its journal cannot be written")
            self._files.check_writable(edits)
            self._files.write(edits)
            for edit in cut_short if self._database.writable else ():
                self._files.folders.sweep(edit.path)
        except (OSError, FoibleError) as error:
            kind = InputError if isinstance(error, InputError) else FoibleError
            raise kind(
                f"{self._database.path} holds a turn that was cut short and cannot be finished: {error}"
            ) from error
        self._conclude(self._state.arrived() if happened else self._state.gone_back())

    def _stand_still(self) -> None:
        if self._known_generation != self.generation or self.has_moved():
            raise StoryMoved

    def _move(self, edits: Sequence[FileEdit], branch: str, arrive: Callable[[], int]) -> None:
        """Move the head to the turn that `arrive` returns, and then bring the files after it."""
        self._files.check_writable(edits)
        self._move_head(edits, branch, arrive)
        turn = self._state.head
        while edits and not self._bring_files(edits):
            self._state = self._state.gone_back()
            self._move_head(edits, branch, lambda: turn)
        self.head, self.branch = turn, branch

    def _move_head(self, edits: Sequence[FileEdit], branch: str, arrive: Callable[[], int]) -> None:
        with self._database.transaction(durable=bool(edits)):
            self._stand_still()
            if not all(map(self._is_fresh, edits)):
                raise StoryMoved
            state = State(arrive(), branch, self.head, self.branch, self._state.moves + 1)
            state = state if edits else state.arrived()
            rows.write_state(self.db, state)
        self._state, self.last = state, max(self.last, state.head)

    def _bring_files(self, edits: Sequence[FileEdit]) -> bool:
        """False if another process looked in just before, and took this move for one that had crashed."""
        with self._database.transaction():
            if self.has_moved():
                return False
            try:
                self._files.write(self._while_fresh(edits))
            except BaseException as failure:
                self._take_back(edits)
                if isinstance(failure, OSError):
                    why = failure.strerror or failure
                    raise FoibleError(f"cannot save this turn in {self._files.root}: {why}") from failure
                raise
            self._conclude(self._state.arrived())
        return True

    def _take_back(self, edits: Sequence[FileEdit]) -> None:
        try:
            self._files.write(taking_back(edits, self._files.read))
            for edit in edits:
                self._files.folders.sweep(edit.path)
        except OSError as error:
            raise FoibleError(
                f"this turn was cut short, and will be finished once its files can be written: {error}"
            ) from error
        self._conclude(self._state.gone_back())

    def _conclude(self, state: State) -> None:
        """The files are whole. If the journal cannot say so, whoever looks next comes to the same verdict."""
        with suppress(sqlite3.OperationalError):
            try:
                rows.write_state(self.db, state)
                self.db.commit()
                self._state = state
            finally:
                self.db.rollback()
        self.head, self.branch = state.head, state.branch

    def _is_fresh(self, edit: FileEdit) -> bool:
        return self._files.read(edit.path) == edit.before

    def _while_fresh(self, edits: Iterable[FileEdit]) -> Iterator[FileEdit]:
        """An editor takes no lock, so each file is looked at again just before it is replaced."""
        for edit in edits:
            if not self._is_fresh(edit):
                raise StoryMoved
            yield edit

    def _unedited(self, edits: list[FileEdit]) -> list[FileEdit]:
        edited = next((edit.path for edit in edits if not self._is_fresh(edit)), None)
        if edited and self.has_moved():
            raise StoryMoved
        if edited:
            raise EditedSince(edited)
        return edits

    def _keep_overlay(self, tip: int, overlay: Overlay) -> None:
        self._overlays[self.head, tip] = overlay
        if len(self._overlays) > _OVERLAYS_KEPT:
            del self._overlays[next(iter(self._overlays))]


def unfinished_edits(root: Path, homes: Iterable[str | Path] = ()) -> list[FileEdit]:
    """What the next opening will write, to make whole a turn that was cut short. This writes nothing."""
    folders = Folders(root, homes)
    with closing(Database(folders, untouched=True)) as database, suppress(StoryMoved), database.explained():
        database.follow()
        state, _ = rows.read_state(database.connection)
        return judge(rows.edits_between(database.connection, state.settled, state.head), folders.read).edits
    return []
