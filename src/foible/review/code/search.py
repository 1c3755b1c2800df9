"""Finds words in a repository, in any letter case, the nearest first."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from foible.review.code.location import folder_of
from foible.review.code.repository import TOO_LARGE, Repository, Withheld
from foible.review.code.source import Source


@dataclass(frozen=True, slots=True)
class Hit:
    path: str
    line: int
    text: str


@dataclass
class Results:
    hits: list[Hit] = field(default_factory=list)
    more: bool = False
    too_large: list[str] = field(default_factory=list)


def search(repository: Repository, words: str, *, near: str = "", limit: int = 30) -> Results:
    wanted = _folded(words)
    results = Results()
    for path in _nearest_first(repository, near):
        try:
            content = repository.content(path)
        except Withheld as withheld:
            if withheld.reason == TOO_LARGE:
                results.too_large.append(path)
            continue
        if not _may_hold(content, wanted):
            continue
        for number, line in enumerate(Source(path, content).lines, 1):
            if wanted in _folded(line):
                if len(results.hits) == limit:
                    results.more = True
                    return results
                results.hits.append(Hit(path, number, line))
    return results


def _nearest_first(repository: Repository, near: str) -> Iterator[str]:
    folder = folder_of(near)
    if near != folder:
        yield near
    yield from (entry.path for entry in repository.walk(folder) if not entry.withheld and entry.path != near)
    if folder:
        yield from (
            each.path for each in repository.walk() if not (each.withheld or each.path.startswith(folder))
        )


def _may_hold(content: bytes, wanted: str) -> bool:
    if wanted.isascii():
        return wanted.encode() in content.lower()
    return not content.isascii() and wanted in _folded(content.decode(errors="replace"))


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower()
