"""Which English terms mean nearly the same, and how much each says. Built by training/memory."""

from functools import cache
from importlib.resources import files

import numpy as np


class Thesaurus:
    def __init__(self) -> None:
        with files(__package__).joinpath("thesaurus.npz").open("rb") as file, np.load(file) as table:
            self._terms: list[str] = table["terms"].tobytes().decode().split()
            self._specificity = table["specificity"]
            self._starts = table["starts"]
            self._related = table["related"]
            self._likeness = table["likeness"]
        self._rows = {term: row for row, term in enumerate(self._terms)}

    def related(self, term: str) -> list[tuple[str, float]]:
        """The term itself, then those close to it, each with a likeness from 1 down."""
        if (row := self._rows.get(term)) is None:
            return [(term, 1.0)]
        span = slice(self._starts[row], self._starts[row + 1])
        others = zip(self._related[span].tolist(), self._likeness[span].tolist(), strict=True)
        return [(term, 1.0), *((self._terms[other], percent / 100) for other, percent in others)]

    def specificity(self, term: str) -> float:
        """About 0.5 for the commonest words of everyday speech, and 1 for a rare or unknown one."""
        row = self._rows.get(term)
        return 1.0 if row is None else float(self._specificity[row]) / 100


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus()
