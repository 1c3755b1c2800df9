"""Moves about in the tree of turns."""

from itertools import islice

from foible.errors import ConflictError
from foible.history import queries
from foible.history.journal import Journal
from foible.history.records import Entry
from foible.play.turn import Passage, Turn, answer


def undo(journal: Journal, command: str, count: int) -> Turn:
    last = queries.entry(journal, journal.head)
    if not (last and count):
        return answer(command, "There is nothing to undo.", ok=False)
    try:
        undone = journal.go_back(count)
    except ConflictError as conflict:
        return not_done(command, conflict)
    return answer(command, f"Undone: {last.command if undone == 1 else f'{undone} turns'}")


def branch(journal: Journal, command: str, name: str) -> Turn:
    """Go to the branch of that name, or start one here."""
    tips = journal.branches()
    if not name:
        rows = (
            f"{'*' if known == journal.branch else ' '} {known} (turn {tip})" for known, tip in tips.items()
        )
        return answer(command, "\n".join(rows))
    name = next((known for known in tips if known.casefold() == name.casefold()), name)
    if name in tips:
        return _show(journal, command, tips[name], name, f"Now on the branch {name}.")
    text = f"Started the branch {name}. `branch {journal.branch}` returns to this moment."
    return _show(journal, command, journal.head, name, text)


def log(journal: Journal, command: str, count: int) -> Turn:
    turns = list(islice(queries.entries(journal, journal.head), count))[::-1]
    rows = (
        f"{turn.id:>4}  {turn.command}" + "".join(f"\n      {p}" for p in passages(turn) if p.speaker)
        for turn in turns
    )
    return answer(command, "\n".join(rows) or "Nothing has happened yet.")


def passages(entry: Entry) -> list[Passage]:
    return [Passage(*row) for row in entry.details["passages"]]


def not_done(command: str, conflict: ConflictError) -> Turn:
    return answer(command, f"Not done: {conflict}.", ok=False)


def _show(journal: Journal, command: str, turn: int, name: str, text: str) -> Turn:
    try:
        journal.show(turn, name)
    except ConflictError as conflict:
        return not_done(command, conflict)
    return answer(command, text)
