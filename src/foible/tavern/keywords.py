"""Whether a lore entry's key is in some text."""

import re
import unicodedata
from functools import lru_cache
from math import prod
from typing import Any

_REGEX_KEY = re.compile(r"/(.+)/([dgimsuy]*)", re.DOTALL)
_COUNTED = re.compile(r"\{(\d+)")
_LONGEST_PATTERN = 500
_MOST_REPEATS = 10_000
_SECONDS_A_PATTERN = 0.02
_SLOW_PATTERNS_A_SCAN = 5
# From Thai on, most scripts put no spaces between words, or join endings to them.
_FIRST_UNSPACED_LETTER, _LATIN_AND_GREEK_EXTENDED = "\u0e00", ("\u1e00", "\u1fff")


def is_pattern(key: str) -> bool:
    return _REGEX_KEY.fullmatch(key) is not None


class Scan:
    """Some text to look in. However slow an author's patterns are, together they get a tenth of a second."""

    def __init__(self, text: str) -> None:
        self._text = unicodedata.normalize("NFKC", text)
        self._folded = self._text.casefold()
        self._seconds_left = _SECONDS_A_PATTERN * _SLOW_PATTERNS_A_SCAN

    def has(self, key: str, *, case_sensitive: bool, whole_words: bool) -> bool:
        if key[0] == "/" and is_pattern(key):
            return self._matches(key)
        text, key = (self._text, key) if case_sensitive else (self._folded, key.casefold())
        at = text.find(key)
        while whole_words and at >= 0:
            end = at + len(key)
            if not (_joined(text[at - 1 : at], key[0]) or _joined(key[-1], text[end : end + 1])):
                break
            at = text.find(key, at + 1)
        return at >= 0

    def _matches(self, key: str) -> bool:
        from time import thread_time

        if self._seconds_left <= 0 or (pattern := _compiled(key)) is None:
            return False
        start = thread_time()
        try:
            return pattern.search(self._text, timeout=_SECONDS_A_PATTERN) is not None
        except (TimeoutError, MemoryError):
            return False
        finally:
            self._seconds_left -= thread_time() - start


def _joined(*letters: str) -> bool:
    first, last = _LATIN_AND_GREEK_EXTENDED
    return all(
        each.isalnum() and (each < _FIRST_UNSPACED_LETTER or first <= each <= last) for each in letters
    )


@lru_cache(maxsize=4096)
def _compiled(key: str) -> Any:
    import regex  # Unlike `re`, it takes a timeout.

    source, _, letters = key[1:].rpartition("/")
    # Counted repeats are unrolled when a pattern is compiled, which no timeout covers.
    if len(source) > _LONGEST_PATTERN or prod(int(n) or 1 for n in _COUNTED.findall(source)) > _MOST_REPEATS:
        return None
    if re.search(r"\(\?[\w-]*x", source):  # Verbose mode would hide such repeats, and JavaScript has none.
        return None
    flags = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
    try:
        return regex.compile(source, sum(flags.get(letter, 0) for letter in set(letters)))
    except (regex.error, RecursionError, ValueError, KeyError):
        return None
