"""How the rules see a world. No lookup costs more in a larger world, unless it says so."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from foible.world.values import Character, Room, Thing


class WorldView(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def setting(self) -> str:
        """The time and place of the story, in a sentence or two."""
        ...

    @property
    def intro(self) -> str:
        """What a newcomer is told before the first look."""
        ...

    @property
    def now(self) -> int: ...

    def character(self, id: str) -> Character | None: ...

    def room(self, path: str) -> Room | None: ...

    def thing(self, path: str) -> Thing | None: ...

    def characters_in(self, room: str) -> Sequence[Character]:
        """Those standing there, in a fixed order. One who is carried is in its holder's inventory."""
        ...

    def things_in(self, room: str) -> Sequence[Thing]: ...

    def characters_named(self, words: str) -> Sequence[Character]:
        """Everyone, anywhere, with `names.fold(words)` among their `names.name_keys`."""
        ...

    def devoted_to(self, id: str, score: int) -> Sequence[Character]:
        """Everyone whose relationship to this character has at least this score (81 or more)."""
        ...

    def is_free(self, path: str) -> bool:
        """Whether a new file could be made there without covering another."""
        ...

    def character_ids(self) -> Iterable[str]:
        """Walks the whole world."""
        ...

    def room_paths(self) -> Iterable[str]:
        """Walks the whole world."""
        ...

    def strays(self) -> Iterable[Thing]:
        """Things that are away from home. Walks the whole world."""
        ...
