"""Words out of text, in scripts with spaces and without."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

Label = TypeVar("Label")


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"(?=([{UNSPACED}]{{1,2}})).|([^\W\d_{UNSPACED}]+|[,.;:!?。])")
_ACCENT = re.compile("[\u0300-\u036f]")
_NEGATIONS = word_set("not no never t without nor hardly pas jamais sans 不 没 无 未 别")
_SHORTEST_STEM = 4


def is_unspaced(token: str) -> bool:
    return "\u3040" <= token[0] <= "\u9fff"


def unaccented(text: str) -> str:
    """In lower case, too."""
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text.casefold()))


@lru_cache(maxsize=128)
def tokens(text: str) -> tuple[str, ...]:
    """Words and stops, without case or accents. Chinese gives each character joined to the next."""
    return tuple(pair or word for pair, word in _TOKEN.findall(unaccented(text)))


def is_negated(words: tuple[str, ...], index: int) -> bool:
    """Whether a negation stands shortly before this word, in the same clause."""
    for word in reversed(words[max(index - 3, 0) : index]):
        if not word.isalpha() or word in ("but", "and", "mais", "et"):
            return False
        if (word[0] if is_unspaced(word) else word) in _NEGATIONS:
            return True
    return False


def shorten(text: str, limit: int) -> str:
    """The text on one line, ending in an ellipsis where it was too long."""
    line = " ".join(text.split())
    if len(line) <= limit:
        return line
    space = line.rfind(" ", limit // 2, limit)
    return line[: space if space > 0 else limit - 1].rstrip(",;: ") + "…"


class Lexicon(Generic[Label]):
    """Words sorted under labels. An entry such as `griev*` stands for every word that starts so."""

    def __init__(self, entries: Mapping[Label, str]) -> None:
        self._labels = {word: label for label, words in entries.items() for word in words.split()}
        self.label = lru_cache(maxsize=8192)(self._look_up)

    def _look_up(self, word: str) -> Label | None:
        if word in self._labels:
            return self._labels[word]
        if is_unspaced(word):
            return self._labels.get(word[0])
        stems = (f"{word[:end]}*" for end in range(min(len(word), 16), _SHORTEST_STEM - 1, -1))
        return next((self._labels[stem] for stem in stems if stem in self._labels), None)

    def affirmed(self, text: str) -> Iterator[Label]:
        """The label of each known word that is not negated, in order."""
        words = tokens(text)
        for index, word in enumerate(words):
            if (label := self.label(word)) is not None and not is_negated(words, index):
                yield label
