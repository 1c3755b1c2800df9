"""Who and what is in a world.

Paths are relative to the world's root and use forward slashes. A room's path ends in a slash
(`tavern/`), a thing is known by its file's path, and a character by its id. Story time is in minutes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from foible.mind.state import MentalState


@dataclass(frozen=True, slots=True)
class Exit:
    name: str
    to: str | None
    """None when no such room exists."""
    aliases: tuple[str, ...] = ()
    description: str = ""
    hidden: bool = False
    locked: bool = False
    key: str = ""
    """The name of the thing that opens it."""
    guard: str = ""
    """Whom the author means to let through, in words. It is shown, and never enforced."""


@dataclass(frozen=True, slots=True)
class Feature:
    """Something that a room or a container lists, and that has no file. It can only be looked at."""

    name: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Room:
    path: str
    name: str
    description: str = ""
    exits: tuple[Exit, ...] = ()
    features: tuple[Feature, ...] = ()


@dataclass(frozen=True, slots=True)
class Place:
    """Where something is: in a room, in a character's hands, or, with neither, nowhere known."""

    room: str = ""
    holder: str = ""


@dataclass(frozen=True, slots=True)
class Dispenser:
    gives: Literal["object", "ref"]
    name: str
    """What comes out of it."""
    prototype: str = ""
    """The path that its copies inherit from, or the template's bare name when that is no file."""


@dataclass(frozen=True, slots=True)
class Thing:
    """An object with a file of its own, with what it inherits filled in."""

    path: str
    name: str
    place: Place
    home: Place
    aliases: tuple[str, ...] = ()
    description: str = ""
    details: str = ""
    """What EXAMINE adds: the words on a note, the marks on a blade."""
    contents: tuple[Feature, ...] = ()
    hidden: bool = False
    """Nothing lists it, but it answers to its name."""
    portable: bool = True
    weight: float = 0.0
    bulk: float = 0.0
    dispenser: Dispenser | None = None
    prototype: str = ""
    pointer: bool = False
    """A dropped ref or bare item. Picking it up removes the file."""
    origin: str = ""
    dropped_by: str = ""
    condition: str = ""
    annotations: tuple[str, ...] = ()
    satisfies: Mapping[str, float] = field(default_factory=dict)
    """The needs that eating or drinking it meets, and by how much: `{hunger: 4}`."""
    carried_as: "Item | None" = None
    """The entry it was dropped from, when that said more than this file does. Taking it restores it."""


@dataclass(frozen=True, slots=True)
class Item:
    """An entry in an inventory."""

    name: str
    kind: Literal["object", "ref"] = "object"
    thing: str = ""
    """The path of the thing carried. With no `character` either, the entry is only a name."""
    character: str = ""
    """The id of the character carried."""
    prototype: str = ""
    weight: float = 0.0
    bulk: float = 0.0
    origin: str = ""
    condition: str = ""
    annotations: tuple[str, ...] = ()
    extra: Mapping[str, object] = field(default_factory=dict)
    """The author's other fields, such as `fuel`, which travel with the entry."""

    @property
    def hidden(self) -> bool:
        """Only its carrier knows of it."""
        return self.extra.get("hidden") is True


@dataclass(frozen=True, slots=True)
class Capacity:
    max_weight: float | None = None
    max_bulk: float | None = None
    refs_free: bool = True


@dataclass(frozen=True, slots=True)
class Relationship:
    score: int = 0
    feeling: str = ""
    notes: tuple[str, ...] = ()
    """The author's other words about it: memories, hopes, fears."""
    last_warmed: int | None = None
    """When small kindnesses last raised the score, so that repeating them earns nothing."""
    counted: tuple[str, ...] = ()
    """The greeting and the gifts that have already raised the score. Each counts once."""


@dataclass(frozen=True, slots=True)
class Memory:
    text: str
    weight: float = 0.5
    """How much it matters, from 0 to 1."""
    at: int | None = None
    kind: str = ""
    """Why it was kept: pinned, feeling, promise, lie or hearsay. Empty for an author's."""


@dataclass(frozen=True, slots=True)
class Advertisement:
    """Something that a character's CARD.yml offers to play."""

    name: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Character:
    id: str
    name: str
    file: str
    home: str
    place: Place
    home_room: str = ""
    """Where `reset` puts it back when it is carried."""
    aliases: tuple[str, ...] = ()
    ephemeral: bool = False
    portable: bool = False
    weight: float = 0.0
    bulk: float = 0.0
    real_person: bool = False
    age: int | None = None
    pronouns: str = ""

    # What anyone can see or learn.
    roles: tuple[str, ...] = ()
    activated_role: str = ""
    look: str = ""
    act: str = ""
    where: str = ""
    condition: str = ""
    advertisements: tuple[Advertisement, ...] = ()

    # What only its own prompt may hold.
    want: str = ""
    flaw: str = ""
    mood: str = ""
    about: tuple[tuple[str, str], ...] = ()
    """The author's free fields as (label, text), those that say most about who it is first."""
    sayings: tuple[str, ...] = ()
    """Lines in its own voice."""
    thoughts: tuple[str, ...] = ()
    """The file's comments."""
    memories: tuple[Memory, ...] = ()
    relationships: Mapping[str, Relationship] = field(default_factory=dict)
    """By the other's id, path or name. `self` holds its secrets."""
    mind: MentalState | None = None
    """None until something has moved it."""
    tavern: Mapping[str, object] = field(default_factory=dict)
    """Greetings, examples and lore from an imported card, as `foible.tavern` wrote them."""

    metric: Mapping[str, int | float] = field(default_factory=dict)
    gold: int = 0
    inventory: tuple[Item, ...] = ()
    capacity: Capacity = Capacity()
    sims_traits: Mapping[str, float] = field(default_factory=dict)
    mind_mirror: Mapping[str, float] = field(default_factory=dict)
    needs: Mapping[str, float] = field(default_factory=dict)
    """Hunger, energy and the like, from 0 (desperate) to 10 (satisfied), as of `needs_at`."""
    needs_at: int = 0

    @property
    def carried_openly(self) -> list[Item]:
        return [item for item in self.inventory if not item.hidden]
