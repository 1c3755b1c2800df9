"""Search over what one character has witnessed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import compress, islice

import numpy as np
from numpy.typing import NDArray

from foible.memory.lines import Lines, Visible
from foible.memory.ranking import rank
from foible.memory.relevance import FAR_BEHIND, only_asks_again, plainly_bearing, subject_terms

_FIRST_FEW = 10
"""Among so many, a line that only puts the same question goes behind the lines that may answer it."""


@dataclass(frozen=True, slots=True)
class Recollection:
    text: str
    at: int = 0
    """Story minutes."""
    weight: float = 0.5
    """How much it matters, from 0 to 1."""
    turn: int = 0
    """What `visible` judges it by: its turn in the journal, if it has one."""


class MemoryIndex:
    """One character's memories. It lives in memory only, and is built again from the journal and the file."""

    def __init__(self) -> None:
        self._items: list[Recollection] = []
        self._lines = Lines()

    def __len__(self) -> int:
        return len(self._items)

    def extend(self, items: Iterable[Recollection]) -> None:
        """Add lines in the order in which they were witnessed: neighbours explain each other."""
        for item in items:
            self._lines.append(item.text, item.at, item.weight, item.turn)
            self._items.append(item)

    def recall(
        self,
        query: str,
        k: int = 10,
        *,
        now: int = 0,
        visible: Callable[[NDArray[np.int64]], NDArray[np.bool_]] | None = None,
        relevant_only: bool = False,
    ) -> list[Recollection]:
        """Up to `k` lines that match, best first, each text once. A query about nothing matches them all.

        `visible` maps turn ids to a mask; a hidden line has no effect at all on the result.
        `relevant_only` leaves out whatever does not plainly bear on the query, which may be everything.
        """
        if k <= 0 or not self._items:
            return []
        turns = np.array(self._lines.turn, np.int64)
        seen = Visible(self._lines, visible(turns) if visible else np.ones(len(turns), np.bool_))
        if not seen.count:
            return []
        ranked = rank(query, seen, now=now, at_least=k)
        items = [self._items[row] for row in seen.rows[ranked.positions].tolist()]

        def repeats(item: Recollection) -> bool:
            return only_asks_again(item.text, query, seen)

        if not relevant_only:
            matching = list(compress(items, ranked.matched)) if subject_terms(query) else items
            return sorted(matching[: max(k, _FIRST_FEW)], key=repeats)[:k]
        bearing = np.flatnonzero(plainly_bearing(query, ranked, seen)).tolist()
        best = list(islice((place for place in bearing if not repeats(items[place])), k))
        return [items[place] for place in best if ranked.scores[place] >= ranked.scores[best[0]] - FAR_BEHIND]
