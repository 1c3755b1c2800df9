"""What the journal keeps of a turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from foible.files.store import FileEdit

START = 0
"""The parent of the first turn: the world before anything was played."""


class Percept(NamedTuple):
    """Something that one character witnessed or said."""

    character: str
    memory: str
    """As it is recalled later."""
    news: str
    """As it enters the character's next prompt. Empty for what the prompt already holds."""
    weight: float
    at: int


class Exchange(NamedTuple):
    """One step of a character's prompt: what it was told, and what it answered."""

    character: str
    cue: str
    speech: str
    deed: str
    told: Mapping[str, str]
    """The facts that the cue stated, by subject, so that none is stated twice."""
    kept: int
    """How many exchanges, this one included, the next prompt starts with."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: int
    parent: int
    player: str
    command: str
    at: int
    seed: int
    details: Mapping[str, Any] = field(default_factory=dict)
    """The changes with their causes, the passages shown, and the model's answers."""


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
