"""Reads the past of one storyline. Everything comes newest first, and only as far as it is read."""

import json
from collections.abc import Iterator
from typing import Any

from foible.history.journal import Journal
from foible.history.records import START, Entry, Exchange, Percept
from foible.history.tree import Storyline

_SIDE_TURNS_A_QUERY = 64


def entry(journal: Journal, turn: int) -> Entry | None:
    row = journal.db.execute(
        "SELECT id, parent, player, command, at, seed, details FROM turns WHERE id = ?", (turn,)
    ).fetchone()
    if row is None:
        return None
    id, parent, player, command, at, seed, details = row
    return Entry(id, parent, player, command, at, seed, json.loads(details))


def entries(journal: Journal, tip: int) -> Iterator[Entry]:
    while tip > START and (found := entry(journal, tip)):
        yield found
        tip = min(found.parent, tip - 1)


def percepts(journal: Journal, line: Storyline, character: str, after: int = START) -> Iterator[Percept]:
    for _, *row in _rows(journal, line, "percepts", "memory, news, weight, at", character, after):
        yield Percept(character, *row)


def percepts_of_turn(journal: Journal, turn: int) -> list[Percept]:
    rows = journal.db.execute(
        "SELECT character, memory, news, weight, at FROM percepts WHERE turn = ? ORDER BY place", (turn,)
    )
    return [Percept(*row) for row in rows]


def exchanges(journal: Journal, line: Storyline, character: str) -> Iterator[tuple[int, Exchange]]:
    columns = "cue, speech, deed, told, kept"
    for turn, cue, speech, deed, told, kept in _rows(journal, line, "exchanges", columns, character):
        yield turn, Exchange(character, cue, speech, deed, json.loads(told), kept)


def feelings(journal: Journal, line: Storyline, character: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for turn, details in _rows(journal, line, "feelings", "details", character):
        yield turn, json.loads(details)


def memories_between(
    journal: Journal, character: str, after: int, last: int
) -> list[tuple[str, int, float, int]]:
    """Text, time, weight and turn of all that a character has witnessed on any branch, oldest first."""
    return journal.db.execute(
        "SELECT memory, at, weight, turn FROM percepts WHERE character = ? AND turn > ? AND turn <= ?"
        " AND memory != '' ORDER BY turn, place",
        (character, after, last),
    ).fetchall()


def marked(journal: Journal, mark: str, most: int) -> dict[int, int]:
    """The latest turns that bear this mark, each with its parent."""
    rows = journal.db.execute(
        "SELECT turn, parent FROM marks JOIN turns ON id = turn WHERE mark = ? ORDER BY turn DESC LIMIT ?",
        (mark, most),
    )
    return dict(rows)


def _rows(
    journal: Journal, line: Storyline, table: str, columns: str, character: str, after: int = START
) -> Iterator[Any]:
    select = f"SELECT turn, {columns} FROM {table} WHERE character = ?"
    order = "ORDER BY turn DESC" + ("" if table == "exchanges" else ", place DESC")
    side = [turn for turn in line.side if turn > after]
    for end in range(len(side), 0, -_SIDE_TURNS_A_QUERY):
        turns = side[max(end - _SIDE_TURNS_A_QUERY, 0) : end]
        yield from journal.db.execute(
            f"{select} AND turn IN (SELECT value FROM json_each(?)) {order}", (character, json.dumps(turns))
        )
    rows = journal.db.execute(f"{select} AND turn > ? AND turn <= ? {order}", (character, after, line.fork))
    yield from (row for row in rows if line.on_trunk(row[0]))
