"""Whether a text is English, judged word by word so that short lines and made-up names come out right."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights")

_LATIN = "a-zA-Z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u024f\u1e00-\u1eff"
OTHER_SCRIPT = re.compile(rf"[^\W\d_{_LATIN}]+")
_WORD = re.compile(rf"(?P<opening>^|[.!?:¿¡—-] ?)?(?P<word>[{_LATIN}]+(?:'[{_LATIN}]+)?)")
_QUOTATION_MARK = re.compile('["“”„«»「」『』]')
_NAME_PARTICLE = re.compile(r"(?<=\w) (?:de la|de|du|da|di|von|van|le|la|el|al) (?=[A-Z])")
_ENGLISH_ENDING = re.compile(r"(?:ed|ing|ly|ness|ful|less|ous|ish|eth|'s|'d|'ll|'t|'st)$")
_PLURAL = re.compile(r"e?s$")
_ELISION = re.compile(r"(?:[cdjlmnst]|qu|dell|all|un)'[aeiouyhàâéèêîô]")

_EVERYDAY_WORDS = 3000
_EVERYDAY, _RARE, _SHARED, _UNKNOWN, _FOREIGN, _SURELY_FOREIGN = 1.0, 0.7, 0.1, -0.3, -0.7, -1.5


@lru_cache(maxsize=4096)
def is_english(text: str) -> bool:
    """Speech is judged apart from the words around it. Text with no words at all counts as English."""
    text = _NAME_PARTICLE.sub(" ", unicodedata.normalize("NFKC", text).replace("’", "'"))
    parts = [part.strip() for part in _QUOTATION_MARK.split(text)]
    return all(map(_is_english_passage, parts))


def is_everyday_word(word: str) -> bool:
    return _evidence_by_word().get(word) in (_EVERYDAY, _SHARED)


def _is_english_passage(text: str) -> bool:
    other_scripts = OTHER_SCRIPT.findall(text)
    if not all(map(_may_be_a_name, other_scripts)):
        return False
    evidence = [
        _evidence(found["word"], opens=found["opening"] is not None) for found in _WORD.finditer(text)
    ]
    evidence += [_FOREIGN] * len(other_scripts)
    against = sum(weight for weight in evidence if weight < 0)
    return sum(evidence) >= 0 or against >= _UNKNOWN  # One unknown word proves nothing.


def _may_be_a_name(letters: str) -> bool:
    ideographs = letters[0] >= "\u2e80"
    return len(letters) <= (4 if ideographs else 14)


def _evidence(word: str, *, opens: bool) -> float:
    """Above 0 speaks for English, below 0 against. A word that may be a name says little."""
    weight = _evidence_of_spelling(word.lower())
    if word[0].islower() or weight == _EVERYDAY or (opens and weight == _SURELY_FOREIGN):
        return weight
    return weight / 8 if opens or word.isupper() else 0


def _evidence_of_spelling(word: str) -> float:
    known = _evidence_by_word()
    if word in known:
        return known[word]
    if _ELISION.match(word):
        return _SURELY_FOREIGN
    if not word.isascii():
        return _FOREIGN
    stems = (word.removesuffix("s"), _PLURAL.sub("", word))
    if _ENGLISH_ENDING.search(word) or any(known.get(stem, 0) >= _RARE for stem in stems):
        return _RARE / 2
    return _UNKNOWN


@cache
def _evidence_by_word() -> dict[str, float]:
    commonest_first = _words("english.txt")
    evidence = dict.fromkeys(_words("foreign.txt"), _FOREIGN)
    evidence |= dict.fromkeys(commonest_first, _RARE)
    evidence |= dict.fromkeys([*commonest_first[:_EVERYDAY_WORDS], *_words("english-archaic.txt")], _EVERYDAY)
    evidence |= dict.fromkeys(_words("foreign-everyday.txt"), _SURELY_FOREIGN)
    return evidence | dict.fromkeys(_words("english-and-foreign.txt"), _SHARED)


def _words(file: str) -> list[str]:
    return (WEIGHTS / file).read_text(encoding="utf-8").split()
