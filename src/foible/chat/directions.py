"""Sorts a client's system messages, so that they neither repeat the card nor spoil the cached prefix."""

import re
import zlib
from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from foible.dialogue.wording import clipped, one_line, within
from foible.play.prompting import budget_for
from foible.play.stage import Stage
from foible.tavern.departure import in_words
from foible.tavern.fields import texts
from foible.tavern.lore import all_lore
from foible.world.values import Character

_SHARE_KNOWN = 0.7
"""Of a line's pairs of words. Not all of them, since the client fills in macros."""
_MOST_CHARACTERS = 100_000
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_]+")
_CHAR = re.compile(r"\{\{char\}\}|<bot>", re.IGNORECASE)
_ANY_NAME = "user"
"""The word that is left of `{{user}}` and `<USER>`."""
_GOES_WITHOUT_SAYING = re.compile(r"Write .{1,200}'s next reply in a fictional chat between [^.]{1,400}\.")


class Directions(NamedTuple):
    standing: tuple[str, ...] = ()
    """The lines that the first system message has held since the chat began. They open the prompt."""
    passing: tuple[str, ...] = ()

    @property
    def digests(self) -> list[int]:
        return [_digest(line) for line in self.standing]


def sort_directions(
    stage: Stage, character: Character, system: Sequence[str], stood: Collection[int] | None
) -> Directions:
    """`stood` is the `digests` of the turn before, or None if no turn of this chat has had directions."""
    if not system:
        return Directions()
    settings = stage.services.settings
    budget = budget_for(stage.model, settings.prompt_budget)
    own = (
        *in_words(character, settings).values(),
        *(text for field in character.tavern.values() for text in texts(field)),
        *all_lore(character, stage.draft.read),
    )
    first, *others = (_news_in(text[:_MOST_CHARACTERS], own, character.name, budget // 12) for text in system)
    lines = list(dict.fromkeys((*first, *(line for more in others for line in more))))
    steady = first if stood is None else [line for line in lines if _digest(line) in stood]
    standing = tuple(within(steady, budget // 12 + 1))
    return Directions(standing, tuple(within((line for line in lines if line not in standing), budget // 6)))


@lru_cache(maxsize=512)
def _news_in(message: str, own: tuple[str, ...], name: str, longest: int) -> tuple[str, ...]:
    known = _known_pairs(own, name)
    lines = filter(None, map(one_line, _GOES_WITHOUT_SAYING.sub("", message).splitlines()))
    return tuple(clipped(line, longest - 1) for line in lines if not _is_known(line, known, own))


def _is_known(line: str, known: frozenset[tuple[str, str]], own: Sequence[str]) -> bool:
    pairs = _pairs(line)
    if not pairs:
        return any(line in text.splitlines() for text in own)
    met = sum(not known.isdisjoint([(one, two), (_ANY_NAME, two), (one, _ANY_NAME)]) for one, two in pairs)
    return met >= _SHARE_KNOWN * len(pairs)


@lru_cache(maxsize=64)
def _known_pairs(own: tuple[str, ...], name: str) -> frozenset[tuple[str, str]]:
    return _pairs(_CHAR.sub(lambda _: name, "\n".join(own)))


def _pairs(text: str) -> frozenset[tuple[str, str]]:
    return frozenset(pairwise(_WORD.findall(text.casefold())))


def _digest(line: str) -> int:
    return zlib.crc32(line.encode())
