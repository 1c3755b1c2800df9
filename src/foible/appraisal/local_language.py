"""Whether a text is English, judged word by word so that short lines and made-up names come out right."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")
EVERYDAY_WORDS = 3000

_LATIN = "a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
OTHER_SCRIPT = re.compile(rf"[^\W\d_{_LATIN}]+")
_WORD = re.compile(rf"(?P<start>^|[.!?:\"“«¿¡]\s*)?(?P<word>[{_LATIN}]+(?:['’][{_LATIN}]+)?)")
_ENGLISH_ENDING = re.compile(r"(?:ed|ing|ly|ness|ful|less|ous|ish|eth|'s|'d|'ll|n't)$")
_ELISION = re.compile(r"(?:[cdjlmnst]|qu|dell|all|un)'[aeiouyhàâéèêîô]")
_LONGEST_NAME = {"ideographs": 4, "letters": 14}


@lru_cache(maxsize=4096)
def is_english(text: str) -> bool:
    """Text with no words at all counts as English."""
    text = unicodedata.normalize("NFKC", text)
    evidence = [_evidence(found["word"], opens=found["start"] is not None) for found in _WORD.finditer(text)]
    english = sum(weight for weight in evidence if weight > 0)
    foreign = -sum(weight for weight in evidence if weight < 0)
    for run in OTHER_SCRIPT.findall(text):
        if len(run) > _LONGEST_NAME["ideographs" if run[0] >= "\u2e80" else "letters"]:
            return False
        foreign += 1
    return foreign < 1 or foreign < english


def is_everyday_word(word: str) -> bool:
    return _word_weights().get(word) in (0, 1)


def _evidence(word: str, *, opens: bool) -> float:
    """Above 0 speaks for English, below 0 against."""
    lowered = word.lower().replace("’", "'")
    weight = _word_weights().get(lowered)
    maybe_a_name = word.istitle() and not opens
    if weight is not None:
        return max(weight, 0) if maybe_a_name else weight
    if _ELISION.match(lowered):
        return 0 if maybe_a_name else -1
    if _ENGLISH_ENDING.search(lowered):
        return 0.25
    if word[0].isupper() and not word.isupper():
        return -0.4 if opens else 0
    return -0.6 if lowered.isascii() else -1


@cache
def _word_weights() -> dict[str, float]:
    commonest_first = _words("english.txt")
    return {
        **dict.fromkeys(commonest_first, 0.5),
        **dict.fromkeys(commonest_first[:EVERYDAY_WORDS], 1),
        **dict.fromkeys(_words("foreign.txt"), -1),
        **dict.fromkeys(_words("english-and-foreign.txt"), 0),
    }


def _words(file: str) -> list[str]:
    return (WEIGHTS / file).read_text(encoding="utf-8").split()
