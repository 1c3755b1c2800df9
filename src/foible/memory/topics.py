"""Which of a character's free fields or secrets a line touches."""

from collections.abc import Sequence
from functools import lru_cache

from foible.memory.index import MemoryIndex, Recollection
from foible.memory.ranking import LONGEST_PAUSE


def bearing_on(line: str, texts: Sequence[str], k: int = 1) -> list[str]:
    """Up to `k` of the texts, best first. Small talk touches none."""
    return [found.text for found in _index(tuple(texts)).recall(line, k, relevant_only=True)]


@lru_cache(maxsize=64)
def _index(texts: tuple[str, ...]) -> MemoryIndex:
    index = MemoryIndex()
    # Set apart in time, the texts lend each other no credit.
    index.extend(Recollection(text, at=row * (LONGEST_PAUSE + 1)) for row, text in enumerate(texts))
    return index
