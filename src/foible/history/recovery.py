"""Decides what becomes of a turn that was cut short between two of its files."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from foible.files.store import FileEdit
from foible.history.edits import reverse

Read = Callable[[str], bytes | None]


class Verdict(NamedTuple):
    happened: bool
    edits: list[FileEdit]
    """What makes the files agree with that."""


def judge(edits: Sequence[FileEdit], read: Read) -> Verdict:
    """A turn that has reached a file is finished, unless a file that it did not reach has been edited."""
    found = [(edit, read(edit.path)) for edit in edits]
    waiting = [edit for edit, content in found if content == edit.before]
    reached = (_shows(edit, content) for edit, content in found if content != edit.before)
    if len(waiting) < len(edits) and all(reached):
        return Verdict(True, waiting)
    return Verdict(False, taking_back(edits, read))


def taking_back(edits: Sequence[FileEdit], read: Read) -> list[FileEdit]:
    """The last first: on a full disk, each then has the room that its own writing left."""
    return list(reverse(edit for edit in reversed(edits) if read(edit.path) == edit.after))


def _shows(edit: FileEdit, content: bytes | None) -> bool:
    """It has the lines that the edit added and none that it removed, whatever else was changed by hand."""
    if content == edit.after or content is None or edit.after is None:
        return content == edit.after
    old, new, now = (set(text.splitlines()) for text in (edit.before or b"", edit.after, content))
    return new - old <= now and now.isdisjoint(old - new)
