"""Names as people type them."""

import re
import unicodedata
from functools import lru_cache

_ARTICLES = frozenset({"the", "a", "an"})
_WORD = re.compile(r"[^\W_]+")
_ACCENTS = re.compile(r"[\u0300-\u036f'’]")


@lru_cache(maxsize=1 << 16)
def fold(name: str) -> str:
    """Drop case, accents, punctuation and a leading article: `The Café-Owner` is `cafe owner`."""
    plain = _ACCENTS.sub("", unicodedata.normalize("NFKD", name)).casefold()
    words = _WORD.findall(unicodedata.normalize("NFC", plain))
    return " ".join(words[1:] if len(words) > 1 and words[0] in _ARTICLES else words)


def name_keys(*names: str) -> set[str]:
    """Each name whole, and each of its words."""
    whole = {fold(name) for name in names} - {""}
    return whole | {word for name in whole for word in name.split() if word not in _ARTICLES}


def slug(name: str) -> str:
    """A name fit for an id or a file."""
    return fold(name).replace(" ", "-")[:60].strip("-") or "unnamed"


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())
