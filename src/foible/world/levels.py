"""How close one character feels to another, and what that changes."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Level:
    name: str
    lowest: int
    success: float
    """Added to the chance that a request is granted."""
    effect: float
    """Multiplies the strength of a gift or of comfort."""
    greets: bool = False
    psychic: bool = False


STRANGER = Level("Stranger", 0, success=-0.1, effect=0.5)
ACQUAINTANCE = Level("Acquaintance", 16, success=0.0, effect=0.75)
FAMILIAR = Level("Familiar", 41, success=0.1, effect=1.0)
FRIEND = Level("Friend", 61, success=0.2, effect=1.25, greets=True)
BONDED = Level("Bonded", 81, success=0.3, effect=1.5, greets=True)
SOULMATE = Level("Soulmate", 91, success=0.5, effect=2.0, greets=True, psychic=True)

LEVELS = (STRANGER, ACQUAINTANCE, FAMILIAR, FRIEND, BONDED, SOULMATE)


def level_of(score: float) -> Level:
    return next((level for level in reversed(LEVELS) if score >= level.lowest), STRANGER)
