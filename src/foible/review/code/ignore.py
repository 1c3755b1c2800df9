"""Which paths git's ignore files leave out. It needs no git, and no checkout."""

import fnmatch
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

_ESCAPED = re.compile(r"\\(.)")
_TRAILING_SPACES = re.compile(r"(?<![\\ ]) +$|(?<=\\ ) +$")
_CLASSES = {
    "[:alnum:]": "a-zA-Z0-9",
    "[:alpha:]": "a-zA-Z",
    "[:digit:]": "0-9",
    "[:lower:]": "a-z",
    "[:upper:]": "A-Z",
    "[^": "[!",
}


@dataclass(frozen=True, slots=True)
class _Rule:
    globs: tuple[str, ...]
    """One for each part of a path. `**` stands for any number of parts."""
    ignores: bool
    folders_only: bool

    def matches(self, parts: Sequence[str]) -> bool:
        reached = {0}
        for glob in self.globs:
            if glob == "**":
                reached = set(range(min(reached), len(parts) + 1))
            else:
                reached = {n + 1 for n in reached if n < len(parts) and fnmatch.fnmatchcase(parts[n], glob)}
            if not reached:
                return False
        return len(parts) in reached


class IgnoreFile:
    def __init__(self, text: str) -> None:
        self._rules = [rule for line in reversed(text.splitlines()) if (rule := _rule(line))]
        # Few names match any rule, and one expression says so far sooner than the rules do.
        names = {fnmatch.translate(rule.globs[-1]) for rule in self._rules if rule.globs[-1] != "*"}
        self._named = re.compile("|".join(names) or "(?!)").match
        self._for_any_name = [rule for rule in self._rules if rule.globs[-1] == "*"]

    def verdict(self, path: str, is_folder: bool) -> bool | None:
        """What the last rule that matches says, if any does."""
        parts = path.split("/")
        for rule in self._rules if self._named(parts[-1]) else self._for_any_name:
            if (is_folder or not rule.folders_only) and rule.matches(parts):
                return rule.ignores
        return None


ignore_file = lru_cache(maxsize=1024)(IgnoreFile)

Ignores = tuple[tuple[str, IgnoreFile], ...]
"""The ignore files over a folder, the nearest first, each with the path of its own folder."""


def is_ignored(ignores: Ignores, path: str, is_folder: bool) -> bool:
    """For an entry of a folder that is not ignored itself."""
    for folder, file in ignores:
        if (verdict := file.verdict(path[len(folder) :], is_folder)) is not None:
            return verdict
    return False


def _rule(line: str) -> _Rule | None:
    line = _TRAILING_SPACES.sub("", line)
    pattern = line.removeprefix("!").removesuffix("/")
    if line.startswith("#") or not pattern:
        return None
    globs = [_glob(part) for part in pattern.removeprefix("/").split("/")]
    if "/" not in pattern:
        globs.insert(0, "**")
    if globs[-1] == "**":
        globs.append("*")
    return _Rule(tuple(globs), not line.startswith("!"), line.endswith("/"))


def _glob(part: str) -> str:
    """As `fnmatch` spells it."""
    for gits, ours in _CLASSES.items():
        part = part.replace(gits, ours)
    return _ESCAPED.sub(lambda escape: f"[{escape[1]}]" if escape[1] in "*?[" else escape[1], part)
