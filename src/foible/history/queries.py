"""Reads the past of one storyline. Everything comes newest first, and only as far as it is read."""

import json
from collections.abc import Iterator
from typing import Any

from foible.history.damage import checked, from_json
from foible.history.journal import Journal
from foible.history.records import START, Entry, Exchange, Percept
from foible.history.tables import FEELING_DETAILS, TURN_DETAILS
from foible.history.tree import Storyline, earlier_than

_SIDE_TURNS_A_QUERY = 64
_FIRST_PAGE = 32
_MOOD = {"name": str, "mood": str, "emotion": str}
_PERCEPT = (str, str, str, float, int)


def entry(journal: Journal, turn: int) -> Entry | None:
    row = journal.db.execute(
        "SELECT id, parent, player, command, at, seed, details FROM turns WHERE id = ?", (turn,)
    ).fetchone()
    if row is None:
        return None
    id, parent, player, command, at, seed, details = checked(row, (int, int, str, str, int, int, str))
    return Entry(id, earlier_than(id, parent), player, command, at, seed, from_json(details, TURN_DETAILS))


def entries(journal: Journal, tip: int) -> Iterator[Entry]:
    while tip > START and (found := entry(journal, tip)):
        yield found
        tip = found.parent


def percepts(journal: Journal, line: Storyline, character: str, after: int = START) -> Iterator[Percept]:
    for _, *row in _rows(journal, line, "percepts", "memory, news, weight, at", character, after):
        yield Percept(*checked((character, *row), _PERCEPT))


def percepts_of_turn(journal: Journal, turn: int) -> list[Percept]:
    rows = journal.db.execute(
        "SELECT character, memory, news, weight, at FROM percepts WHERE turn = ? ORDER BY place", (turn,)
    )
    return [Percept(*checked(row, _PERCEPT)) for row in rows.fetchall()]


def exchanges(journal: Journal, line: Storyline, character: str) -> Iterator[tuple[int, Exchange]]:
    for row in _rows(journal, line, "exchanges", "cue, speech, deed, told, max(kept, 0)", character):
        turn, cue, speech, deed, told, kept = checked(row, (int, str, str, str, str, int))
        yield turn, Exchange(character, cue, speech, deed, from_json(told, {"*": str}), kept)


def feelings(journal: Journal, line: Storyline, character: str) -> Iterator[tuple[int, dict[str, Any]]]:
    for turn, details in _rows(journal, line, "feelings", "details", character):
        yield turn, from_json(details, FEELING_DETAILS)


def moods_between(journal: Journal, first: int, last: int) -> Iterator[tuple[int, str, str, str, str]]:
    """Turn, character, name, mood and emotion for each mind that was moved on any branch, oldest first."""
    select = "SELECT turn, character, details FROM feelings WHERE turn BETWEEN ? AND ? ORDER BY turn, place"
    for row in _paged(journal, select, first, last):
        turn, character, details = checked(row, (int, str, str))
        felt = from_json(details, _MOOD)
        yield turn, character, felt["name"], felt["mood"], felt["emotion"]


def memories_between(
    journal: Journal, character: str, after: int, last: int
) -> list[tuple[str, int, float, int]]:
    """Text, time, weight and turn of all that a character has witnessed on any branch, oldest first."""
    return journal.db.execute(
        "SELECT memory, at, weight, turn FROM percepts WHERE character = ? AND turn > ? AND turn <= ?"
        " AND memory != '' AND (typeof(memory), typeof(at), typeof(turn)) = ('text', 'integer', 'integer')"
        " AND weight BETWEEN -1e9 AND 1e9 ORDER BY turn, place",
        (character, after, last),
    ).fetchall()


def marked(journal: Journal, mark: str, most: int) -> dict[int, int]:
    """The latest turns that bear this mark, each with its parent."""
    rows = journal.db.execute(
        "SELECT turn, parent FROM marks JOIN turns ON id = turn WHERE mark = ? ORDER BY turn DESC LIMIT ?",
        (mark, most),
    )
    return dict(checked(rows.fetchall(), [(int, int)]))


def _rows(
    journal: Journal, line: Storyline, table: str, columns: str, character: str, after: int = START
) -> Iterator[Any]:
    select = f"SELECT turn, {columns} FROM {table} WHERE character = ?"
    order = "ORDER BY turn DESC" + ("" if table == "exchanges" else ", place DESC")
    side = [turn for turn in line.side if turn > after]
    for end in range(len(side), 0, -_SIDE_TURNS_A_QUERY):
        turns = json.dumps(side[max(end - _SIDE_TURNS_A_QUERY, 0) : end])
        among = "turn IN (SELECT value FROM json_each(?))"
        yield from _paged(journal, f"{select} AND {among} {order}", character, turns)
    rows = _paged(journal, f"{select} AND turn > ? AND turn <= ? {order}", character, after, line.fork)
    yield from (row for row in rows if line.on_trunk(checked(row[0], int)))


def _paged(journal: Journal, select: str, *values: object) -> Iterator[Any]:
    """A cursor that was left half read would hold this process to an old state of the journal."""
    skipped, size = 0, _FIRST_PAGE
    while True:
        page = journal.db.execute(f"{select} LIMIT ? OFFSET ?", (*values, size, skipped)).fetchall()
        yield from page
        if len(page) < size:
            return
        skipped, size = skipped + size, size * 2
