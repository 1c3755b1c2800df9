"""Turns form a tree. A storyline is one path through it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from foible.errors import InputError
from foible.history.records import START


def route(parent_of: Callable[[int], int], start: int, end: int) -> tuple[list[int], list[int]]:
    """The turns to undo, and then those to redo, to get from one turn to another."""
    undone, redone = [], []
    while start != end:
        # A turn's id is greater than its parent's, so the greater is never the common ancestor.
        later = max(start, end)
        parent = parent_of(later)
        if not START <= parent < later:
            raise InputError(f"the journal is damaged at turn {later}")
        if later == start:
            undone.append(start)
            start = parent
        else:
            redone.append(end)
            end = parent
    return undone, redone[::-1]


@dataclass(frozen=True, slots=True)
class Storyline:
    """The turns that led to `tip`: those of the trunk up to `fork`, then `side`.

    It is good until the files move to another turn, so ask for it again after waiting.
    """

    tip: int
    fork: int
    side: tuple[int, ...]
    trunk: bytearray
    """Non-zero at each turn that the files show."""

    def on_trunk(self, turn: int) -> bool:
        return turn <= self.fork and bool(self.trunk[turn])

    def __contains__(self, turn: int) -> bool:
        return self.on_trunk(turn) or turn in self.side


class Tree:
    """Every turn's parent, and which turns the files show."""

    def __init__(self) -> None:
        self._parents = [START]
        self._trunk = bytearray([1])
        self._head = START

    def __len__(self) -> int:
        return len(self._parents)

    def grow(self, parents: Iterable[int]) -> None:
        self._parents.extend(parents)
        self._trunk.extend(bytes(len(self._parents) - len(self._trunk)))

    def storyline(self, head: int, tip: int) -> Storyline:
        if not START <= tip < len(self._parents):
            raise InputError(f"there is no turn {tip}")
        undone, redone = route(self._parents.__getitem__, self._head, head)
        for turn in undone:
            self._trunk[turn] = 0
        for turn in redone:
            self._trunk[turn] = 1
        self._head = head
        side, fork = [], tip
        while not self._trunk[fork]:
            side.append(fork)
            fork = min(self._parents[fork], fork - 1)
        return Storyline(tip, fork, tuple(reversed(side)), self._trunk)
