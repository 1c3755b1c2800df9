"""Bodily needs, which run down with story time."""

from collections.abc import Mapping

from foible.world.changes import Change, NeedsChanged
from foible.world.quantities import HOUR
from foible.world.values import Character

SATISFIED = 10.0
LOW = 3.0
DESPERATE = 1.0

HOURS_A_POINT = {"hunger": 2, "energy": 3, "fun": 4, "bladder": 4, "social": 6}
"""Any other need stays where its author left it."""


def needs_now(character: Character, now: int) -> dict[str, float]:
    # A character may come from a world whose clock is ahead of this one's.
    hours = max(0, now - character.needs_at) / HOUR
    return {
        need: max(0.0, value - hours / HOURS_A_POINT[need]) if need in HOURS_A_POINT else value
        for need, value in character.needs.items()
    }


def low_needs(character: Character, now: int, at_most: float = LOW) -> list[str]:
    """The most pressing first."""
    needs = needs_now(character, now)
    return sorted((need for need in needs if needs[need] <= at_most), key=needs.__getitem__)


def meet(character: Character, gains: Mapping[str, float], now: int, cause: str) -> list[Change]:
    """Raise those of the needs that the character has."""
    needs = needs_now(character, now)
    if needs.keys().isdisjoint(gains):
        return []
    met = {
        need: round(min(SATISFIED, max(0.0, value + gains.get(need, 0))), 1) for need, value in needs.items()
    }
    return [NeedsChanged(character.id, met, now, cause)]
