"""Reads a reply as it streams: what the character does, and the words that are its own to say."""

import re
from collections.abc import AsyncGenerator, Iterable, Iterator
from contextlib import aclosing
from functools import lru_cache
from typing import NamedTuple

from foible.llm.model import Model, Request

_ENOUGH_FOR_A_SMALL_MODEL = 170
"""Characters after which it stops at the next full stop. Past that it rambles."""
_ENOUGH_WHEN_QUOTING = 40
"""Free to repeat the prompt, it soon repeats itself."""
_LONGEST_REPLY = 20_000

_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bDr)(?<!\bSt)[.!?](?= )|[。！？]")
_ACTION = re.compile(
    r"\[\s*(?:action\s*:\s*)?((?:give|take|drop|pay|leave|go|eat|rest|look|condition|metric"
    # `[gives the key to Jon]` claims a deed, where `[gives a sigh]` and `[looks away]` do not.
    r"|(?:gives|hands?|pays)(?=[^\]\n]{0,200}(?: to |\d)))\b[^\]\n]*)\]",
    re.IGNORECASE,
)
_QUOTES = {'"': '"', "“": "”", "「": "」", "«": "»"}
_TAKES_THE_FLOOR = (":", "：", "**:", " says,", " says:", " said,", " replies,", " asks,", " says to")
_BREAK = re.compile(r'[\n.!?…。！？"”]\s*\**')


class Part(NamedTuple):
    """A piece of a reply: something done, or more words."""

    deed: str = ""
    words: str = ""


async def reply_parts(
    model: Model, request: Request, names: Iterable[str], others: Iterable[str] = ()
) -> AsyncGenerator[Part, None]:
    """Stream the reply of the one called `names`, cut where it begins to speak for one of `others`."""
    reader = _Begun(request) if request.begun else _Instructed(names, others)
    async with aclosing(model.stream(request)) as pieces:
        async for piece in pieces:
            for part in reader.read(piece.encode(errors="replace").decode()):  # JSON can hold half an emoji.
                yield part
            if reader.finished:
                break
    for part in reader.read("", last=True):
        yield part


class _Reader:
    """Reads the whole reply again with each piece, and gives out only what can no longer change."""

    def __init__(self) -> None:
        self.finished = False
        self._raw = ""
        self._deeds_given = 0
        self._words_given = 0

    def read(self, piece: str, *, last: bool = False) -> Iterator[Part]:
        self._raw += piece
        self.finished |= len(self._raw) > _LONGEST_REPLY
        deeds, words = self._split(self._raw, last)
        yield from (Part(deed=deed) for deed in deeds[self._deeds_given :])
        self._deeds_given = len(deeds)
        if len(words) > self._words_given:
            yield Part(words=words[self._words_given :])
            self._words_given = len(words)

    def _split(self, raw: str, last: bool) -> tuple[list[str], str]:
        raise NotImplementedError


class _Begun(_Reader):
    """The rest of `Mara [hands over the key and] says, "..."`."""

    def __init__(self, request: Request) -> None:
        super().__init__()
        self._chooses = not request.begun.endswith('"')
        self._enough = _ENOUGH_WHEN_QUOTING if request.may_quote else _ENOUGH_FOR_A_SMALL_MODEL

    def _split(self, raw: str, last: bool) -> tuple[list[str], str]:
        deeds = []
        if self._chooses:
            deed, says, raw = raw.partition(' and says, "')
            deeds = [deed.strip()] if says else []
        words, *after = re.split('["”\n]', raw.lstrip(), maxsplit=1)
        end = _SENTENCE_END.search(words, self._enough)
        self.finished |= bool(after or end)
        words = words[: end.end()] if end else words.rstrip()
        # A line that was to go on as `"Yes," she said` ends here instead.
        if words.endswith(","):
            return deeds, words[:-1] + ("." if last else "")
        return deeds, words + ("…" if last and words[-1:].isalnum() and not after else "")


class _Labels(NamedTuple):
    """The ways of saying who speaks, such as `Jon:`, and each start of one."""

    pattern: re.Pattern[str]
    beginnings: frozenset[str]


@lru_cache(maxsize=256)
def _labels(names: frozenset[str]) -> _Labels:
    labels = sorted(f"{name[:60]}{verb}".casefold() for name in names for verb in _TAKES_THE_FLOOR)
    beginnings = frozenset(label[:end] for label in labels for end in range(len(label) + 1))
    return _Labels(re.compile("|".join(map(re.escape, labels)) or "(?!)"), beginnings)


class _Instructed(_Reader):
    """Plain words, with any action in square brackets."""

    def __init__(self, names: Iterable[str], others: Iterable[str]) -> None:
        super().__init__()
        self._own, self._foreign = _labels(frozenset(names)), _labels(frozenset(others))

    def _split(self, raw: str, last: bool) -> tuple[list[str], str]:
        if not last and raw.rfind("[") > raw.rfind("]") and len(raw) - raw.rfind("[") < 300:
            raw = raw[: raw.rfind("[")]
        raw = self._own_part(raw, last)
        words = _ACTION.sub("", raw).strip()
        unmarked = words.lstrip("*").casefold()
        if not last and unmarked in self._own.beginnings:
            words = ""
        elif label := self._own.pattern.match(unmarked):
            words = words.lstrip("*")[label.end() :].removeprefix("**").lstrip()
            words = "" if words == "*" else words
        if closing := _QUOTES.get(words[:1]):
            words = words[1:].replace(closing, "").replace(words[0], "").rstrip()
        return [action.strip() for action in _ACTION.findall(raw)], words

    def _own_part(self, raw: str, last: bool) -> str:
        first = len(raw) - len(raw.lstrip(" *"))
        for start in (first, *(found.end() for found in _BREAK.finditer(raw))):
            rest = raw[start : start + 80].casefold()
            if self._foreign.pattern.match(rest):
                self.finished = True
                return raw[:start].rstrip("*")
            if not last and rest in self._foreign.beginnings:
                return raw[:start].rstrip("*")
        return raw
