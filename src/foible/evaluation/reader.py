"""A reader's score counts only once the reader has told real passages from spoiled ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import NamedTuple

from foible.evaluation.intervals import by_chance, interval
from foible.evaluation.passages import Version

TARGET = 7.5
RUBRIC = {
    "in_character": "The lines are what this person, and no other, would say.",
    "feeling_fits": "Each mood, and the feeling in each line, fits its event.",
    "believable": "The passage reads as one living person, whose feelings follow on from each other.",
}
FEWEST_PASSAGES = 5
"""With fewer, even a perfect reader could have been lucky."""
_LEAST_SHARE = 0.75
_MOST_CHANCE = 0.05

Ratings = Mapping[tuple[int, Version], float]
"""By a passage's number and version: the mean of the rubric's marks, from 1 to 10."""


class Control(NamedTuple):
    version: Version
    told: int
    """How often the real passage was rated above its copy. A tie is a miss."""
    pairs: int

    @property
    def passed(self) -> bool:
        return self.told >= _LEAST_SHARE * self.pairs and by_chance(self.told, self.pairs) < _MOST_CHANCE

    def __str__(self) -> str:
        return f"{self.version} in {self.told} of {self.pairs}"


@dataclass(frozen=True, slots=True)
class Verdict:
    judge: str
    controls: tuple[Control, ...] = ()
    score: float | None = None
    interval: tuple[float, float] | None = None
    passages: int = 0
    reason: str = ""
    """Why there is no score."""

    @property
    def ok(self) -> bool:
        return self.score is not None and self.score > TARGET


def verdict_of(judge: str, ratings: Ratings) -> Verdict:
    real = {number: mark for (number, version), mark in ratings.items() if version is Version.REAL}
    controls = []
    for version in (Version.SHUFFLED, Version.SWAPPED):
        told = [
            mark > ratings[number, version] for number, mark in real.items() if (number, version) in ratings
        ]
        controls.append(Control(version, sum(told), len(told)))
    if (pairs := min(control.pairs for control in controls)) < FEWEST_PASSAGES:
        reason = (
            f"{pairs} passages were rated with their copies, and testing a reader takes {FEWEST_PASSAGES}"
        )
    elif failed := " and above ".join(str(control) for control in controls if not control.passed):
        reason = f"it cannot tell real passages from spoiled ones: it rated the real one above {failed}"
    else:
        marks = list(real.values())
        low, high = interval(marks)
        return Verdict(
            judge, tuple(controls), round(fmean(marks), 2), (round(low, 2), round(high, 2)), len(real)
        )
    return Verdict(judge, tuple(controls), passages=len(real), reason=reason)
