"""The lines that a character has witnessed, indexed by term, and the part of them that may be seen."""

from array import array
from collections import defaultdict
from functools import partial

import numpy as np
from numpy.typing import NDArray

from foible.memory.terms import ASKS, DATED, is_character_pair, speaker_marks, terms_and_marks

Positions = NDArray[np.intp]


class Lines:
    """Append-only columns, a row for each line."""

    def __init__(self) -> None:
        self.at = array("q")
        self.turn = array("q")
        self.weight = array("f")
        self.length = array("i")
        self.original = array("i")
        """The first row with the same text."""
        self._originals: dict[str, int] = {}
        self.holders: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
        """For each term and mark, the rows that hold it."""
        self.vocabulary: list[array[int]] = []
        """The holders of each word, in order of first use. Most pairs of characters are new by chance."""
        self.first_use = array("i")

    def append(self, text: str, at: int, weight: float, turn: int) -> None:
        row, holders = len(self.at), self.holders
        found = set(terms_and_marks(text))
        for term in found:
            if term not in holders and term not in (ASKS, DATED) and not is_character_pair(term):
                self.vocabulary.append(holders[term])
                self.first_use.append(row)
            holders[term].append(row)
        for mark in speaker_marks(text):
            holders[mark].append(row)
        self.at.append(at)
        self.turn.append(turn)
        self.weight.append(weight)
        self.length.append(len(found))
        self.original.append(self._originals.setdefault(text, row))


class Visible:
    """The lines that a mask lets through, numbered afresh, exactly as if the others had never been."""

    def __init__(self, lines: Lines, mask: NDArray[np.bool_]) -> None:
        self._lines = lines
        self._mask = mask
        self._position = np.cumsum(mask) - 1
        self.rows: Positions = np.flatnonzero(mask)
        self.count = len(self.rows)
        self.at = np.array(lines.at)[mask]
        self.weight = np.array(lines.weight)[mask]
        self.length = np.array(lines.length)[mask]

    def holding(self, term: str) -> Positions:
        if term not in self._lines.holders:
            return self.rows[:0]
        rows = np.array(self._lines.holders[term], np.intp)
        return rows if self.count == len(self._mask) else self._position[rows[self._mask[rows]]]

    def marked(self, mark: str) -> NDArray[np.bool_]:
        flags = np.zeros(self.count, np.bool_)
        flags[self.holding(mark)] = True
        return flags

    def best_of_each_text(self, scores: NDArray[np.float32]) -> Positions:
        """One line for each text: the one that scores highest, and of equals the latest."""
        texts = np.array(self._lines.original, np.intp)[self._mask]
        highest = np.full(len(self._mask), -np.inf, scores.dtype)
        np.maximum.at(highest, texts, scores)
        best = np.flatnonzero(scores == highest[texts])
        latest = np.zeros(len(self._mask), np.intp)
        np.maximum.at(latest, texts[best], best)
        return np.extract(latest[texts[best]] == best, best)

    def new_terms(self) -> NDArray[np.intp]:
        """For each line, how many words it was the first to use."""
        first_use = np.array(self._lines.first_use)
        stands = self._mask[first_use]
        # A term first used in a hidden line is new in the first visible line that holds it.
        may_pass_on = np.flatnonzero(~stands & (first_use < self.rows[-1]))
        displaced = [self._lines.vocabulary[term] for term in may_pass_on.tolist()]
        rows = np.frombuffer(b"".join(displaced), np.intc)
        bounds = np.cumsum([0, *map(len, displaced)])
        shown = np.flatnonzero(self._mask.take(rows))
        shown_before = np.searchsorted(shown, bounds)
        heirs = rows[shown[shown_before[:-1][np.diff(shown_before) > 0]]]
        return np.bincount(self._position[np.concatenate([first_use[stands], heirs])], minlength=self.count)
