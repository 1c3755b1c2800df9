"""What a character can recall: all that it witnessed on this storyline, and what its file holds."""

from dataclasses import dataclass, field

import numpy as np

from foible.history import queries
from foible.history.journal import Journal
from foible.history.tree import Storyline
from foible.memory.index import MemoryIndex, Recollection
from foible.world.values import Character

_INDEXES_KEPT = 200
_LINES_KEPT = 500_000


@dataclass(slots=True)
class _Past:
    index: MemoryIndex = field(default_factory=MemoryIndex)
    read_to: int = 0
    turn_of: dict[str, int] = field(default_factory=dict)
    from_file: dict[str, int] = field(default_factory=dict)
    """Memories that only the file has, each under a turn of its own, counted down from -1."""


class Memories:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._pasts: dict[tuple[int, str], _Past] = {}

    def recall(
        self, character: Character, line: Storyline, query: str, k: int, now: int, *, strict: bool = False
    ) -> list[Recollection]:
        past = self._past(character.id)
        in_file = self._only_in_file(past, character, line)
        visible = np.zeros(len(line.trunk) + len(past.from_file), bool)
        visible[: line.fork + 1] = np.frombuffer(line.trunk[: line.fork + 1], bool)
        visible[[*line.side, *in_file]] = True
        return past.index.recall(query, k, now=now, visible=visible.__getitem__, relevant_only=strict)

    def _past(self, character: str) -> _Past:
        key = self._journal.generation, character
        past = self._pasts.pop(key) if key in self._pasts else _Past()
        self._pasts[key] = past
        rows = queries.memories_between(self._journal, character, past.read_to, self._journal.last)
        past.index.extend([Recollection(*row) for row in rows])
        past.turn_of.update((text, turn) for text, _, _, turn in rows)
        past.read_to = self._journal.last
        while len(self._pasts) > 1 and self._holds_too_much():
            del self._pasts[next(iter(self._pasts))]
        return past

    def _holds_too_much(self) -> bool:
        lines = sum(len(past.index) for past in self._pasts.values())
        return len(self._pasts) > _INDEXES_KEPT or lines > _LINES_KEPT

    @staticmethod
    def _only_in_file(past: _Past, character: Character, line: Storyline) -> list[int]:
        turns = []
        for memory in character.memories:
            if memory.text in past.turn_of and past.turn_of[memory.text] in line:
                continue
            if memory.text not in past.from_file:
                turn = past.from_file[memory.text] = -1 - len(past.from_file)
                past.index.extend([Recollection(memory.text, memory.at or 0, memory.weight, turn)])
            turns.append(past.from_file[memory.text])
        return turns
