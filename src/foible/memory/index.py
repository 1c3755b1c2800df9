"""Search over what one character has witnessed."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from foible.world.names import fold


@dataclass(frozen=True, slots=True)
class Recollection:
    text: str
    at: int = 0
    weight: float = 0.5
    turn: int = 0


class MemoryIndex:
    def __init__(self, cache: Path | None = None) -> None:
        self._items: list[Recollection] = []
        self._holders: dict[str, list[int]] = {}

    def extend(self, items: Iterable[Recollection]) -> None:
        for item in items:
            for word in set(fold(item.text).split()):
                self._holders.setdefault(word, []).append(len(self._items))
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
        scores = np.zeros(len(self._items))
        for word in set(fold(query).split()) & self._holders.keys():
            scores[self._holders[word]] += np.log1p(len(scores) / len(self._holders[word]))
        if visible:
            scores *= visible(np.array([item.turn for item in self._items], np.int64))
        return [self._items[i] for i in np.argsort(-scores)[:k] if scores[i] > (4 if relevant_only else 0)]
