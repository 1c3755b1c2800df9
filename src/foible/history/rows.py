"""Writes a turn's rows, and reads back those that say where the files stand."""

import json
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from sqlite3 import Connection
from typing import Any, NamedTuple

from foible.files.store import FileEdit
from foible.history.damage import Damaged, checked
from foible.history.edits import combine, pack, reverse, unpack
from foible.history.records import START, Played
from foible.history.tree import earlier_than, route

MOST_TURNS = 100_000_000


class State(NamedTuple):
    head: int = START
    branch: str = "main"
    settled: int = START
    settled_branch: str = "main"
    moves: int = 0
    """Tells a head that has come back from one that never left."""

    def arrived(self) -> "State":
        return State(self.head, self.branch, self.head, self.branch, self.moves)

    def gone_back(self) -> "State":
        return State(self.settled, self.settled_branch, self.settled, self.settled_branch, self.moves + 1)


def read_state(db: Connection) -> tuple[State, int]:
    """With the id of the latest turn."""
    found = db.execute("SELECT *, (SELECT coalesce(max(id), 0) FROM turns) FROM state LIMIT 2").fetchall()
    match found:
        case [(int(head), str(branch), int(settled), str(settled_branch), int(moves), int(last))] if (
            START <= min(head, settled) <= max(head, settled) <= last <= MOST_TURNS and abs(moves) < 2**62
        ):
            return State(head, branch, settled, settled_branch, moves), last
    raise Damaged("it does not say where the story stands")


def write_state(db: Connection, state: State) -> None:
    db.execute("UPDATE state SET head = ?, branch = ?, settled = ?, settled_branch = ?, moves = ?", state)


def insert(db: Connection, played: Played) -> int:
    entry = played.entry
    row = (entry.parent, entry.player, entry.command, entry.at, entry.seed)
    turn = db.execute(
        "INSERT INTO turns VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
        (*row, json.dumps(entry.details), pack(played.edits)),
    ).lastrowid
    assert turn is not None
    db.executemany(
        "INSERT INTO percepts VALUES (?, ?, ?, ?, ?, ?, ?)",
        [(seen.character, turn, place, *seen[1:]) for place, seen in enumerate(played.percepts)],
    )
    db.executemany(
        "INSERT INTO exchanges VALUES (?, ?, ?, ?, ?, ?, ?)",
        [
            (step.character, turn, step.cue, step.speech, step.deed, json.dumps(step.told), step.kept)
            for step in played.exchanges
        ],
    )
    db.executemany(
        "INSERT INTO feelings VALUES (?, ?, ?, ?)",
        [(who, turn, place, json.dumps(felt)) for place, (who, felt) in enumerate(played.feelings)],
    )
    db.executemany("INSERT OR IGNORE INTO marks VALUES (?, ?)", [(mark, turn) for mark in played.marks])
    return turn


def parent_of(db: Connection, turn: int) -> int:
    return earlier_than(turn, _column(db, "parent", turn))


def edits_between(db: Connection, start: int, end: int) -> list[FileEdit]:
    undone, redone = route(partial(parent_of, db), start, end)
    return combine(chain(taken_back(db, undone), _edits_of(db, redone)))


def taken_back(db: Connection, turns: Iterable[int]) -> Iterator[FileEdit]:
    return reverse(_edits_of(db, turns))


def _edits_of(db: Connection, turns: Iterable[int]) -> Iterator[FileEdit]:
    return chain.from_iterable(unpack(checked(_column(db, "edits", turn), bytes)) for turn in turns)


def _column(db: Connection, name: str, turn: int) -> Any:
    row = db.execute(f"SELECT {name} FROM turns WHERE id = ?", (turn,)).fetchone()
    if row is None:
        raise Damaged(f"turn {turn} is missing")
    return row[0]
