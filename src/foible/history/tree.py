"""Turns form a tree. A storyline is one path through it."""

from bisect import bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain

from foible.errors import InputError
from foible.history.damage import Damaged
from foible.history.records import START


def route(parent_of: Callable[[int], int], start: int, end: int) -> tuple[list[int], list[int]]:
    """The turns to undo, and then those to redo, to get from one turn to another."""
    undone, redone = [], []
    while start != end:
        # A turn's id is greater than its parent's, so the greater is never the common ancestor.
        later = max(start, end)
        parent = parent_of(later)
        if later == start:
            undone.append(start)
            start = parent
        else:
            redone.append(end)
            end = parent
    return undone, redone[::-1]


def earlier_than(turn: int, parent: object) -> int:
    if not (isinstance(parent, int) and START <= parent < turn):
        raise Damaged(f"turn {turn} follows no earlier turn")
    return parent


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
    """Which turns the files show. Most turns follow the one just before, so only the others are listed."""

    def __init__(self) -> None:
        self._forks, self._parents = [START], [START]
        self._trunk = bytearray([1])
        self._head = START

    @property
    def last(self) -> int:
        return len(self._trunk) - 1

    def grow(self, last: int, forks: Iterable[tuple[int, int]]) -> None:
        """`forks` are the new turns that do not follow the one before, in order, each with its parent."""
        for turn, parent in forks:
            self._parents.append(earlier_than(turn, parent))
            self._forks.append(turn)
        self._trunk.extend(bytes(last - self.last))

    def storyline(self, head: int, tip: int) -> Storyline:
        if not START <= tip <= self.last:
            raise InputError(f"there is no turn {tip}")
        if head != self._head:
            fork, runs = self._off_trunk(head)
            self._trunk[fork + 1 : self._head + 1] = bytes(self._head - fork)
            for run in runs:
                self._trunk[run.start : run.stop] = b"\1" * len(run)
            self._head = head
        fork, runs = self._off_trunk(tip)
        return Storyline(tip, fork, tuple(chain.from_iterable(reversed(runs))), self._trunk)

    def _off_trunk(self, turn: int) -> tuple[int, list[range]]:
        """Where the way to a turn leaves the trunk, and its runs of turns from there, the last first."""
        runs = []
        while True:
            place = bisect_right(self._forks, turn) - 1
            first = self._forks[place]
            fork = self._trunk.rfind(1, first, turn + 1)
            runs.append(range(max(first, fork + 1), turn + 1))
            if fork >= START:
                return fork, runs
            turn = self._parents[place]
