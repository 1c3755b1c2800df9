"""What a scenario's events did to one character."""

from dataclasses import dataclass

from foible.mind.reading import Reading
from foible.mind.state import MentalState
from foible.mind.steps import Step
from foible.world.values import Character


@dataclass(frozen=True, slots=True)
class Moment:
    event: str
    """As the character takes it in. Empty where only time passes."""
    at: str
    """Its act, chapter or other label."""
    minutes: int
    """Since the moment before."""
    reading: Reading
    previous: MentalState
    """As the moment before left it."""
    before: MentalState
    """After the time between, and before the event."""
    after: MentalState
    steps: tuple[Step, ...] = ()
    reply: str | None = None


@dataclass(frozen=True, slots=True)
class Arc:
    character: Character
    moments: tuple[Moment, ...]
