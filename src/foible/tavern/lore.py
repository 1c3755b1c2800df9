"""Which lore applies to a character now: from its own book, and from the world's."""

import json
import re
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

from foible.errors import InputError
from foible.llm.tokens import estimate_tokens
from foible.tavern.fields import Json, table
from foible.tavern.keywords import Scan
from foible.tavern.lorebook import Entry, Logic, entries_of
from foible.tavern.voice import as_prose, filled
from foible.world.values import Character

Read = Callable[[str], bytes | None]
"""Gives a file of the world by its path, or None."""

OWN_BOOK = "lorebook.json"
WORLD_BOOKS = "lorebooks.json"
"""At the world's root: each imported book, under its title."""

_ROUNDS_OF_RECURSION = 3
_LEAST_TOKENS_WORTH_ADDING = 20


class Lore(NamedTuple):
    key: str
    """The same wherever and whenever the entry comes up."""
    text: str


def beside(character: Character, name: str) -> str | None:
    """The path of a file in the character's folder, if it has a folder to itself."""
    folder, _, file = character.file.rpartition("/")
    return f"{folder}/{name}" if folder and file.lower().startswith("character.") else None


def json_table(path: str, data: bytes | None) -> Json:
    try:
        return table(json.loads(data)) if data else {}
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def constant_lore(
    character: Character, read: Read, user: str, *, budget: int = 2000, seed: int = 0, prose: bool = False
) -> list[Lore]:
    """What always applies, within `budget` tokens. It belongs in the part of a prompt that never changes."""
    constant = [entry for entry in _entries(character, read) if entry.constant]
    return _fitted(constant, _wording(character, user, seed, prose), budget)


def triggered_lore(
    character: Character,
    read: Read,
    user: str,
    lines: Sequence[str],
    *,
    known: Container[str] = (),
    budget: int = 1000,
    seed: int = 0,
    prose: bool = False,
) -> list[Lore]:
    """What the latest of `lines` call up, within `budget` tokens, but for the keys already `known`."""
    waiting = [entry for entry in _entries(character, read) if not entry.constant and entry.id not in known]

    def fill(words: str) -> str:
        return filled(words, character, user, seed) if "{{" in words else words

    @cache
    def recent(depth: int) -> Scan:
        return Scan("\n".join(lines[-depth:]) if depth else "")

    def lucky(entry: Entry) -> bool:
        return Random(f"{seed} {entry.id} {lines[-1:]}").random() * 100 < entry.probability

    def depth(entry: Entry) -> int:
        return max(0, min(entry.scan_depth, len(lines)))

    found: list[Lore] = []
    called = [entry for entry in waiting if _calls_up(recent(depth(entry)), entry, fill) and lucky(entry)]
    for _ in range(1 + _ROUNDS_OF_RECURSION):
        room = budget - sum(estimate_tokens(lore.text) for lore in found)
        added = _fitted(called, _wording(character, user, seed, prose), room, cut=not found)
        found += added
        leading = {entry.id for entry in called if entry.leads_to_lore}
        if not (leads := "\n".join(lore.text for lore in added if lore.key in leading)):
            break
        scan, used = Scan(leads), {entry.id for entry in called}
        waiting = [entry for entry in waiting if entry.found_by_lore and entry.id not in used]
        called = [entry for entry in waiting if _calls_up(scan, entry, fill) and lucky(entry)]
    return found


def all_lore(character: Character, read: Read) -> list[str]:
    return [entry.content for entry in _entries(character, read)]


def _wording(character: Character, user: str, seed: int, prose: bool) -> Callable[[str], str]:
    return lambda words: filled(as_prose(words, character.name) if prose else words, character, user, seed)


def _calls_up(scan: Scan, entry: Entry, fill: Callable[[str], str]) -> bool:
    def has(key: str) -> bool:
        key = fill(key)
        return bool(key) and scan.has(key, case_sensitive=entry.case_sensitive, whole_words=entry.whole_words)

    if not any(map(has, entry.keys)):
        return False
    if not entry.secondary_keys:
        return True
    met = (all if entry.logic in (Logic.AND_ALL, Logic.NOT_ALL) else any)(map(has, entry.secondary_keys))
    return met == (entry.logic in (Logic.AND_ANY, Logic.AND_ALL))


def _fitted(
    entries: Iterable[Entry], fill: Callable[[str], str], room: int, *, cut: bool = True
) -> list[Lore]:
    """The higher an entry's order, the sooner it gets room. A first one that is too long is cut short."""
    fitted: dict[str, Lore] = {}
    for entry in sorted(entries, key=lambda entry: -entry.order):
        words = fill(entry.content)
        if cut and not fitted and room >= _LEAST_TOKENS_WORTH_ADDING:
            words = _shortened(words, room)
        if words and entry.id not in fitted and (cost := estimate_tokens(words)) <= room:
            fitted[entry.id] = Lore(entry.id, words)
            room -= cost
    return list(fitted.values())


def _shortened(words: str, tokens: int) -> str:
    while (cost := estimate_tokens(words)) > tokens:
        words = words[: len(words) * tokens // cost]
        sentences = re.match(r".*[.!?。！？][\"”*]?", words, re.DOTALL)
        words = sentences[0] if sentences and sentences.end() > len(words) // 2 else words
    return words


def _entries(character: Character, read: Read) -> list[Entry]:
    paths = filter(None, (beside(character, OWN_BOOK), WORLD_BOOKS))
    return [entry for path in paths if (data := read(path)) for entry in _entries_in(path, data)]


@lru_cache(maxsize=64)
def _entries_in(path: str, data: bytes) -> list[Entry]:
    written = json_table(path, data)
    books = written.values() if path == WORLD_BOOKS else [written]
    return [entry for book in books for entry in entries_of(table(book))]
