"""Gathers what a review is to read, and keeps a note of all that it leaves out."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from foible.errors import InputError
from foible.review.code.diff import FileChange, changed_source
from foible.review.code.keys import holds_a_key
from foible.review.code.location import Span, folder_of
from foible.review.code.repository import Missing, Repository, Withheld, no_lines_in_a_folder
from foible.review.code.source import Source
from foible.review.passages import LONGEST_LINE, Passage

MAX_CHARACTERS = 8_000_000
_LINES_AROUND_A_CHANGE = 5
_LONGEST_DEFINITION_SHOWN = 80
_MOST_LINES_REMOVED_SHOWN = 30
_MOST_NAMED = 10


@dataclass
class Material:
    repository: Repository
    passages: list[Passage] = field(default_factory=list)
    _left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _taken: set[tuple[str, int, int]] = field(default_factory=set)
    _characters: int = 0

    def add_path(self, path: str, span: Span | None = None) -> None:
        """A file that is asked for by name must be readable. In a folder, the others are noted."""
        if path != folder_of(path):
            return self._add_file(path, span)
        no_lines_in_a_folder(path, span)
        for entry in self.repository.walk(path):
            try:
                if entry.withheld:
                    raise Withheld(entry.path, entry.withheld)
                self._add_file(entry.path, None)
            except Withheld as withheld:
                self.leave_out(entry.path, withheld.reason)
        return None

    def add_changes(self, changes: Iterable[FileChange], revisions: str = "") -> None:
        for change in changes:
            try:
                self._add_change(change, revisions)
            except Withheld as withheld:
                self.leave_out(change.path, withheld.reason)
            except Missing:
                self.leave_out(change.path, "there is no such file here")

    def leave_out(self, what: str, reason: str) -> None:
        self._left_out[reason].append(what)

    def notes(self) -> list[str]:
        return [f"Not reviewed, as {reason}: {_some(names)}" for reason, names in self._left_out.items()]

    def _add_file(self, path: str, span: Span | None) -> None:
        source = self.repository.source(path)
        self._add(Passage(source, (source.within(span) if span else source.whole).numbers))

    def _add_change(self, change: FileChange, revisions: str) -> None:
        if change.deleted:
            raise Withheld(change.path, "it was deleted")
        source = changed_source(self.repository, change.path, revisions)
        if source.path != change.path:
            raise Withheld(change.path, "it is a link")
        if any(source.lines[number - 1 : number] != [text] for number, text in change.added.items()):
            raise Withheld(change.path, "the file does not match the diff")
        if holds_a_key("\n".join(text for texts in change.removed.values() for text in texts).encode()):
            raise Withheld(change.path, "it held a private key")
        if not (change.added or change.removed):
            raise Withheld(change.path, "git takes it for binary")
        removed = {}
        for number, texts in change.removed.items():
            removed[number] = [text[:LONGEST_LINE] for text in texts[:_MOST_LINES_REMOVED_SHOWN]]
            if removed[number] != texts:
                self.leave_out(f"{change.path}:{number}", "only the start of a long deletion is shown")
        self._add(Passage(source, _in_context(source, change), frozenset(change.added), removed))

    def _add(self, passage: Passage) -> None:
        source, numbers = passage.source, passage.numbers
        if not numbers:
            return self.leave_out(source.path, "it is empty")
        if (source.path, numbers[0], numbers[-1]) in self._taken:
            return None
        self._taken.add((source.path, numbers[0], numbers[-1]))
        for number in numbers:
            length = len(source.line(number))
            self._characters += length + 1
            if length > LONGEST_LINE:
                self.leave_out(
                    f"the end of {source.path}:{number}", f"a line is cut at {LONGEST_LINE} characters"
                )
        if self._characters > MAX_CHARACTERS:
            raise InputError("that is more than 8 MB of code: review a part of it at a time")
        return self.passages.append(passage)


def _in_context(source: Source, change: FileChange) -> list[int]:
    """Each changed line with the function that it is in, or else a few lines around it."""
    touched = {min(number, len(source.lines)) for number in (*change.added, *change.removed)}
    shown = {
        each
        for number in touched
        for each in source.around(Span(number, number), _LINES_AROUND_A_CHANGE).numbers
    }
    for definition in source.definitions:
        lines = definition.span.numbers
        is_code = definition.kind in ("function", "method")
        if is_code and len(lines) <= _LONGEST_DEFINITION_SHOWN and not touched.isdisjoint(lines):
            shown.update(lines)
    return sorted(shown)


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
