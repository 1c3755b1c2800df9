"""Which prompts llama.cpp has in its cache, and which of them gives way to a new one."""

from dataclasses import dataclass, field

CONTEXT_TOKENS = 4096
"""The room for one prompt and its reply."""
CACHE_TOKENS = 8192
"""The room for the prompts of all threads together."""
SLOTS = 8
SMALLEST_MOVED_RUN = 64
"""When old history leaves a prompt, a run of tokens this long moves up and is not read again."""


@dataclass(eq=False)
class Slot:
    number: int
    thread: str | None = None
    tokens: list[int] = field(default_factory=list)

    def known(self, prompt: list[int]) -> int:
        """How many of the prompt's first tokens need no reading."""
        kept = _shared(self.tokens, prompt)
        run = prompt[kept : kept + SMALLEST_MOVED_RUN]
        if len(run) == SMALLEST_MOVED_RUN:
            for start in range(kept, len(self.tokens)):
                if self.tokens[start : start + SMALLEST_MOVED_RUN] == run:
                    return kept + _shared(self.tokens[start:], prompt[kept:])
        return kept


class Slots:
    def __init__(self) -> None:
        self._oldest_first = [Slot(number) for number in range(SLOTS)]

    def claim(self, thread: str) -> Slot:
        """The thread's own slot, or else the one that has gone unused for longest."""
        slot = next((slot for slot in self._oldest_first if slot.thread == thread), self._oldest_first[0])
        self._oldest_first.remove(slot)
        self._oldest_first.append(slot)
        slot.thread = thread
        return slot

    def in_the_way(self, slot: Slot, tokens: int) -> list[Slot]:
        """The slots to empty, oldest first, so that `slot` can hold `tokens`."""
        others = [other for other in self._oldest_first if other is not slot and len(other.tokens) > 1]
        room = CACHE_TOKENS - SMALLEST_MOVED_RUN - tokens
        leaving = []
        while sum(len(other.tokens) for other in others) > room:
            leaving.append(others.pop(0))
        return leaving


def _shared(one: list[int], other: list[int]) -> int:
    differences = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
