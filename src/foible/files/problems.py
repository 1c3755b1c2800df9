"""Something wrong in a world's files."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from foible.files.document import KeyPath
from foible.files.fields import number

Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Problem:
    """An error loses a file or a value. A warning is played around. A note changes nothing."""

    file: str
    line: int
    severity: Severity
    message: str
    """The cause, then the remedy."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.severity}: {self.message}"


Finding = tuple[Severity, KeyPath | int, str]
"""A problem in a file not yet named, at a key path or at an index into its text."""


def quoted(written: object) -> str:
    words = " ".join(str(written).split())
    return f"`{words[:80]}…`" if len(words) > 80 else f"`{words}`"


def number_findings(
    value: object, where: KeyPath, low: float | None, high: float | None
) -> Iterator[Finding]:
    if value is None or value == "":
        return
    found, name = number(value), quoted(where[-1])
    span = "" if low is None else f" of {low} or more" if high is None else f" from {low} to {high}"
    if found is None:
        yield "warning", where, f"{name} is {quoted(value)}, so it is left out. Write a plain number{span}."
    elif (low is not None and found < low) or (high is not None and found > high):
        # Authors go a point off the top of a scale for emphasis.
        severity: Severity = "warning" if high is not None and 0 < found - high <= 1 else "error"
        yield severity, where, f"{name} is {found:g}, which is out of range. Write a number{span}."
