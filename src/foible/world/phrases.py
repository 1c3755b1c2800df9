"""Cutting a typed line into its parts, and telling a command from talk."""

import re
from functools import cache

from foible.world.matching import EVERYDAY_WORDS, PRONOUNS
from foible.world.names import fold

_QUOTED = re.compile(r'"([^"]*)"|“([^“”]*)”|「([^「」]*)」')
_LONGEST_NAME = 6


@cache
def _separator(joints: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(
        "|".join("[:：]" if joint == ":" else rf"\s{joint}\s" for joint in joints), re.IGNORECASE
    )


def split_at(words: str, *joints: str, last: bool = False) -> tuple[str, str] | None:
    """What stands before and after the first (or last) of these words, or of a colon."""
    found = list(_separator(joints).finditer(words))
    if not found:
        return None
    joint = found[-1 if last else 0]
    return words[: joint.start()].strip(), unquoted(words[joint.end() :])


def unquoted(words: str) -> str:
    words = words.strip()
    quoted = _QUOTED.fullmatch(words)
    return words[1:-1].strip() if quoted else words


def is_plainly_speech(line: str, after_verb: str) -> bool:
    """A question, an exclamation, or a written sentence about me or you: `Look at me.`"""
    if line.endswith(("?", "!", "？", "！", "…", "...")):
        return True
    return line.endswith(".") and not (PRONOUNS - {"my"}).isdisjoint(fold(after_verb).split())


def could_be_speech(line: str, after_verb: str) -> bool:
    """For a line that names nothing here: `take care` is talk, and `take unicorn` a failed command."""
    words = fold(after_verb).split()
    punctuated = line.endswith((".", "?", "!", "。", "？", "！")) or ", " in line
    return punctuated or len(words) > _LONGEST_NAME or not EVERYDAY_WORDS.isdisjoint(words)
