"""Whom a spoken line names, and whom it is said to."""

import re
from collections import Counter
from collections.abc import Sequence

from foible.world.matching import EVERYDAY_WORDS, character_label, unspaced
from foible.world.names import fold
from foible.world.values import Character

_CLAUSE_END = re.compile(r"[,.!?:;—–…，。！？：；、]| - ")
_HAILS = re.compile(r"^(?:(?:hey|hi|hello|oh|well|so|and|but|dear|listen|thanks|thank you|sorry|good \w+) )+")
_TITLES = frozenset({"the", "of", "mr", "mrs", "ms", "miss", "dr", "sir", "old", "little", "young", "big"})
_POSSESSIVE = re.compile(r"['’]s\b")


def _names(people: Sequence[Character]) -> list[set[str]]:
    """What each can be called. A name that two of them share picks out neither."""
    called = []
    for one in people:
        label = character_label(one)
        parts = set(fold(one.name).split()) - _TITLES - EVERYDAY_WORDS
        called.append({*label.names, *label.aliases, *parts})
    shared = Counter(name for names in called for name in names)
    return [{name for name in names if shared[name] == 1} for names in called]


def position_in(text: str, name: str) -> int:
    """Where a folded name stands in folded text as whole words, or -1."""
    return f" {text} ".find(name if unspaced(name) else f" {name} ")


def named(line: str, people: Sequence[Character]) -> list[Character]:
    """Everyone whom the line mentions, in the order of mention."""
    text = fold(_POSSESSIVE.sub("", line))
    places = [
        (min(found), index)
        for index, names in enumerate(_names(people))
        if (found := [place for name in names if (place := position_in(text, name)) >= 0])
    ]
    return [people[index] for _, index in sorted(places)]


def addressed(line: str, people: Sequence[Character]) -> Character | None:
    """The one called by name, as in `Mara, is Jon honest?` or `Is Jon honest, Mara?`"""
    owners = {name: one for one, names in zip(people, _names(people), strict=True) for name in names}
    clauses = [_HAILS.sub("", folded) for clause in _CLAUSE_END.split(line) if (folded := fold(clause))]
    for clause in (*clauses[:1], *clauses[-1:], *clauses):
        untitled = " ".join(word for word in clause.split() if word not in _TITLES)
        if one := owners.get(clause) or owners.get(untitled):
            return one
    return None
