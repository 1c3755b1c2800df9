"""What a character writes into its own file, and what it lets go from there."""

from collections.abc import Iterable, Sequence

from foible.memory.lies import is_lie
from foible.memory.promises import is_promise
from foible.world.values import Memory

STRONG_FEELING = 0.7
LIE_WEIGHT = 0.9
PROMISE_WEIGHT = 0.8
MOST_KEPT = 30
HALF_LIFE = 30 * 24 * 60
"""Story minutes after which a kept memory has half its claim to a place in the file."""

_KEPT_FOR_GOOD = ("", "pinned")


def worth_keeping(
    line: str,
    *,
    at: int,
    intensity: float = 0.0,
    words: str = "",
    secrets: Iterable[str] = (),
    asked: str = "",
) -> Memory | None:
    """A lie, a promise or a strong feeling is kept; anything else stays in the journal only.

    `line` is the event as the character would recall it, `words` what was spoken in it, and `intensity` how
    strongly it was felt, from 0 to 1. `secrets` and `asked` are only for the character's own reply.
    """
    felt = round(intensity, 2)
    if is_lie(words, asked=asked, secrets=secrets):
        return Memory(line, max(LIE_WEIGHT, felt), at, "lie")
    if is_promise(words):
        return Memory(line, max(PROMISE_WEIGHT, felt), at, "promise")
    if intensity >= STRONG_FEELING:
        return Memory(line, felt, at, "feeling")
    return None


def to_forget(memories: Sequence[Memory], *, now: int, limit: int = MOST_KEPT) -> list[Memory]:
    """The faintest of the engine's own memories beyond `limit`. Pinned ones and the author's always stay."""

    def vividness(memory: Memory) -> float:
        age = 0 if memory.at is None else max(now - memory.at, 0)
        return memory.weight / (1 + age / HALF_LIFE)

    passing = sorted((memory for memory in memories if memory.kind not in _KEPT_FOR_GOOD), key=vividness)
    return passing[: max(len(passing) - limit, 0)]
