"""Small turns of phrase that prompts share."""

import re
from collections.abc import Iterable, Iterator, Sequence

from foible.llm.tokens import estimate_tokens
from foible.world.wording import series

_NO_FIRST_NAME = re.compile(
    r"(?:the|an?|old|young|little|big|mr|mrs|ms|miss|dr|doctor|sir|lady|lord|captain|father|mother|sister"
    r"|brother|aunt|uncle|king|queen|prince|princess|professor|detective|inspector|constable|sergeant|widow"
    r"|madame?|monsieur|master|mistress|saint|st|\w)\.?$",
    re.IGNORECASE,
)
_FIRST_SENTENCE = re.compile(r".{12,}?(?:[.!?](?= |$)|[。！？])")


def short_name(name: str) -> str:
    """What a story calls someone once it has introduced them."""
    first, *rest = name.split() or [name]
    is_personal = len(rest) == 1 and rest[0][0].isupper() and not _NO_FIRST_NAME.match(first)
    return first if is_personal else name


def one_line(text: str) -> str:
    return " ".join(text.split())


def sentence(text: str) -> str:
    text = one_line(text)
    return text + "." if text[-1:].isalnum() else text


def first_sentence(text: str) -> str:
    text = one_line(text)
    found = _FIRST_SENTENCE.match(text)
    return clipped(found[0] if found else sentence(text), 50)


def clipped(text: str, tokens: int) -> str:
    """The start of `text` that fits, cut after a sentence where one ends late enough."""
    size = estimate_tokens(text)
    if size <= tokens:
        return text
    start = text[: len(text) * tokens // size]
    end = max(start.rfind(mark) for mark in (". ", "! ", "? ", "。"))
    return start[: end + 1] if end > len(start) // 2 else start.rsplit(" ", 1)[0] + "…"


def within(texts: Iterable[str], tokens: int) -> Iterator[str]:
    """The first of `texts` that fit together."""
    for text in texts:
        tokens -= estimate_tokens(text) + 1
        if tokens < 0:
            return
        yield text


def listed(names: Sequence[str], most: int = 6) -> str:
    return series([*names[:most], "more"] if len(names) > most else names)
