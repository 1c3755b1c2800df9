"""Reads a lorebook, whether it came inside a card or from SillyTavern's World Info."""

import re
import unicodedata
from dataclasses import dataclass
from enum import IntEnum
from hashlib import sha256

from foible.tavern.fields import Json, flag, number, table, text, texts
from foible.tavern.keywords import is_pattern

_DECORATOR = re.compile(r"^@@+(\w+).*\n?", re.MULTILINE)
_KEY_IN_A_LIST = re.compile(r"\s*(/[^/]+/[a-z]*(?=\s*(?:,|$))|[^,，]+)")
_WORLD_INFO_NAMES = {
    "keys": "key",
    "secondary_keys": "keysecondary",
    "insertion_order": "order",
    "case_sensitive": "caseSensitive",
    "match_whole_words": "matchWholeWords",
    "scan_depth": "scanDepth",
    "exclude_recursion": "excludeRecursion",
    "prevent_recursion": "preventRecursion",
}


class Logic(IntEnum):
    """What the secondary keys must do, once a primary key is found."""

    AND_ANY = 0
    NOT_ALL = 1
    NOT_ANY = 2
    AND_ALL = 3


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    """Made from its words, so that one entry in two books counts once."""
    content: str
    keys: tuple[str, ...]
    secondary_keys: tuple[str, ...]
    logic: Logic
    constant: bool
    order: float
    case_sensitive: bool
    whole_words: bool
    scan_depth: int
    probability: float
    found_by_lore: bool
    leads_to_lore: bool


def written_entries(book: Json) -> list[Json]:
    entries = book.get("entries")
    listed = list(entries.values()) if isinstance(entries, dict) else entries
    return [entry for entry in listed if isinstance(entry, dict)] if isinstance(listed, list) else []


def entries_of(book: Json) -> list[Entry]:
    """Those that are switched on and say something."""
    return [entry for written in written_entries(book) if (entry := _entry(written, book))]


def _entry(written: Json, book: Json) -> Entry | None:
    given = table(written.get("extensions")) | {k: v for k, v in written.items() if v is not None}
    given = {name: given.get(other) for name, other in _WORLD_INFO_NAMES.items()} | given
    content = text(given.get("content"))
    decorators = set(_DECORATOR.findall(content))
    content = _DECORATOR.sub("", content).strip()
    always = "activate" in decorators
    off = flag(given.get("disable"), False) or not flag(given.get("enabled"), True)
    if not content or off or ("dont_activate" in decorators and not always):
        return None
    recursive = flag(book.get("recursive_scanning"), True)
    return Entry(
        id=sha256(content.encode()).hexdigest()[:12],
        content=content,
        keys=_keys(given["keys"]),
        secondary_keys=_keys(given["secondary_keys"]) if flag(given.get("selective"), True) else (),
        logic=Logic(int(number(given.get("selectiveLogic"), 0)) % len(Logic)),
        constant=always or flag(given.get("constant"), False),
        order=number(given["insertion_order"], 100),
        case_sensitive=flag(given["case_sensitive"], False),
        whole_words=flag(given["match_whole_words"], True),
        scan_depth=int(number(given["scan_depth"], number(book.get("scan_depth"), 2))),
        probability=number(given.get("probability"), 100) if flag(given.get("useProbability"), True) else 100,
        found_by_lore=recursive and not flag(given["exclude_recursion"], False),
        leads_to_lore=recursive and not flag(given["prevent_recursion"], False),
    )


def _keys(written: object) -> tuple[str, ...]:
    if isinstance(written, str) and not is_pattern(written):
        written = _KEY_IN_A_LIST.findall(written)
    return tuple(unicodedata.normalize("NFKC", key) for key in texts(written))
