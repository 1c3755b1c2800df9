"""Every way in which a turn can change a world. Each change says what caused it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from foible.mind.state import MentalState
from foible.world.values import Character, Item, Memory, Place, Relationship, Thing


@dataclass(frozen=True, slots=True)
class CharacterMoved:
    character: str
    place: Place
    cause: str


@dataclass(frozen=True, slots=True)
class ThingMoved:
    thing: str
    place: Place
    cause: str
    carried_as: Item | None = None
    """Replaces the thing's own `carried_as`."""


@dataclass(frozen=True, slots=True)
class ThingMade:
    thing: Thing
    cause: str


@dataclass(frozen=True, slots=True)
class ThingRemoved:
    thing: str
    cause: str


@dataclass(frozen=True, slots=True)
class ItemGained:
    character: str
    item: Item
    cause: str


@dataclass(frozen=True, slots=True)
class ItemLost:
    character: str
    item: Item
    cause: str


@dataclass(frozen=True, slots=True)
class ItemChanged:
    character: str
    before: Item
    item: Item
    cause: str


@dataclass(frozen=True, slots=True)
class GoldChanged:
    character: str
    gold: int
    cause: str


@dataclass(frozen=True, slots=True)
class RelationshipChanged:
    character: str
    other: str
    relationship: Relationship
    cause: str


@dataclass(frozen=True, slots=True)
class DetailChanged:
    character: str
    detail: Literal["look", "condition", "where"]
    text: str
    cause: str


@dataclass(frozen=True, slots=True)
class MetricChanged:
    character: str
    metric: str
    value: int | float
    cause: str


@dataclass(frozen=True, slots=True)
class NeedsChanged:
    character: str
    needs: Mapping[str, float]
    at: int
    cause: str


@dataclass(frozen=True, slots=True)
class MindChanged:
    character: str
    mind: MentalState
    mood: str
    thought: str
    """Written as a comment beside the feeling."""
    cause: str


@dataclass(frozen=True, slots=True)
class Remembered:
    character: str
    memory: Memory
    cause: str


@dataclass(frozen=True, slots=True)
class Forgotten:
    """A memory leaves the character's file, to keep it readable. The journal still has it."""

    character: str
    memory: Memory
    cause: str


@dataclass(frozen=True, slots=True)
class CharacterMade:
    """A new character. Making an ephemeral one again as not ephemeral gives it a file."""

    character: Character
    cause: str


@dataclass(frozen=True, slots=True)
class CharacterDismissed:
    """An ephemeral character leaves for good."""

    character: str
    cause: str


@dataclass(frozen=True, slots=True)
class TimePassed:
    now: int
    cause: str


Change = (
    CharacterMoved
    | ThingMoved
    | ThingMade
    | ThingRemoved
    | ItemGained
    | ItemLost
    | ItemChanged
    | GoldChanged
    | RelationshipChanged
    | DetailChanged
    | MetricChanged
    | NeedsChanged
    | MindChanged
    | Remembered
    | Forgotten
    | CharacterMade
    | CharacterDismissed
    | TimePassed
)
