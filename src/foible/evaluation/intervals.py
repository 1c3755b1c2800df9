"""How far a figure from a small sample can be trusted."""

import random
from collections.abc import Sequence
from math import comb
from statistics import fmean, quantiles

_RESAMPLES = 2000


def interval(values: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of the mean, by a seeded bootstrap."""
    chance = random.Random(0)
    means = quantiles((fmean(chance.choices(values, k=len(values))) for _ in range(_RESAMPLES)), n=40)
    return means[0], means[-1]


def by_chance(wins: int, tries: int) -> float:
    """The odds of at least so many wins from a fair coin."""
    return sum(comb(tries, count) for count in range(wins, tries + 1)) / (1 << tries)
