"""What a scenario may expect of an event: how each kind is written, and when it holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import NamedTuple

from foible.evaluation.arcs import Moment
from foible.evaluation.written import Written
from foible.files.fields import flag, key_name
from foible.files.problems import quoted
from foible.mind.reading import Emotion, SituationProfile
from foible.mind.state import BigFiveProfile, MentalState, SomaticState
from foible.mind.steps import feeling_text, need_name
from foible.mind.text import UNSPACED, unaccented
from foible.mind.words import distortion_named, emotion_named, need_named
from foible.mind.wounds import dread_of
from foible.world.names import fold, name_keys

PRESENT = 0.5
"""A dimension of a situation counts from this score."""


class Outcome(NamedTuple):
    holds: bool
    found: str


@dataclass(frozen=True, slots=True)
class Expectation:
    wanted: str
    who: str
    """Empty where it compares the characters."""
    test: Callable[[Mapping[str, Moment]], Outcome]
    written: Written
    needs_reply: bool = False


OfOne = tuple[str, Callable[[Moment], Outcome]]
OfAll = tuple[str, Callable[[Mapping[str, Moment]], Outcome]]
Measure = Callable[[MentalState], float]

_MEASURES: dict[str, Measure] = {
    "intensity": lambda state: state.emotion_intensity,
    "need": lambda state: state.current_need.value,
    "wounds": lambda state: len(state.sufferings),
    "dread": lambda state: sum(map(dread_of, state.sufferings)) + sum(map(dread_of, state.dreads)),
}
_ASPECTS: dict[str, Callable[[MentalState], str]] = {
    "emotion": lambda state: state.emotion.value,
    "need": lambda state: need_name(state.current_need),
    "distortion": lambda state: str(state.cognitive_bias or "none"),
}
_A_MEASURE = f"an emotion, a Big Five trait, or one of {', '.join(_MEASURES)}"
_BODY_PARTS = [part.name for part in fields(SomaticState)]
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+")
_NUMBER = r"(\d{1,3}(?:\.\d+)?)"
_BOUND = re.compile(rf"(above|below) {_NUMBER}|{_NUMBER} ?(?:to|-|–) ?{_NUMBER}")


def _measure_named(word: str) -> tuple[str, Measure] | None:
    name = key_name(word)
    if name in _MEASURES:
        return name, _MEASURES[name]
    if name in BigFiveProfile._fields:
        return name, lambda state: getattr(state.personality, name)
    if (emotion := _one_emotion(word)) and emotion is not Emotion.NEUTRAL:
        return emotion.value, lambda state: state.emotion_intensity if state.emotion is emotion else 0
    return None


def _one_emotion(word: str) -> Emotion | None:
    """`fear or anger` must not pass for `fear`."""
    return emotion_named(word) if word.isalpha() else None


def _one_need(word: str) -> str | None:
    need = None if re.search(r",|/| or ", word) else need_named(word)
    return need_name(need) if need else None


def _one_distortion(word: str) -> str | None:
    if re.search(r",|/| or ", word):
        return None
    return "none" if word.casefold() == "none" else distortion_named(word)


def _one_of(
    aspect: str, parse: Callable[[str], str | None], wanted: str
) -> Callable[[Written], Iterator[OfOne]]:
    def read(written: Written) -> Iterator[OfOne]:
        allowed = [str(item.word(parse, f"{wanted}, or a list in [ ]")) for item in written.items()]

        def test(moment: Moment) -> Outcome:
            found = _ASPECTS[aspect](moment.after)
            return Outcome(found in allowed, _feeling(moment.after) if aspect == "emotion" else found)

        yield f"{aspect} is {' or '.join(dict.fromkeys(allowed))}", test

    return read


def _feeling(state: MentalState) -> str:
    return feeling_text(state.emotion, state.emotion_intensity)


def _intensity(written: Written) -> Iterator[OfOne]:
    bound = written.word(
        lambda words: _BOUND.fullmatch(" ".join(words.casefold().split())),
        "like `above 70`, `below 40` or `40 to 70`",
    )

    def fits(intensity: float) -> bool:
        if bound[1]:
            return intensity > float(bound[2]) if bound[1] == "above" else intensity < float(bound[2])
        return float(bound[3]) <= intensity <= float(bound[4])

    if len({fits(tenths / 10) for tenths in range(1001)}) == 1:
        raise written.refusal(f"Intensity runs from 0 to 100, so {quoted(bound[0])} tests nothing.")
    yield (
        f"intensity is {bound[0]}",
        lambda now: Outcome(fits(now.after.emotion_intensity), _feeling(now.after)),
    )


def _situation(written: Written) -> Iterator[OfOne]:
    known = {name: name for name in SituationProfile._fields}

    def shows(dimension: str) -> OfOne:
        def test(moment: Moment) -> Outcome:
            score = getattr(moment.reading.situation, dimension)
            return Outcome(score >= PRESENT, f"{dimension} {score:g}")

        return f"the situation shows {dimension}", test

    for item in written.items():
        yield shows(item.word(lambda word: known.get(key_name(word)), f"one of {', '.join(known)}"))


def _wound(written: Written) -> Iterator[OfOne]:
    wanted = written.word(flag, "true or false")

    def test(moment: Moment) -> Outcome:
        wounded = len(moment.after.sufferings) > len(moment.before.sufferings)
        return Outcome(wounded is wanted, "a new wound" if wounded else "no new wound")

    yield "it leaves a new wound" if wanted else "it leaves no new wound", test


def _body(written: Written) -> Iterator[OfOne]:
    def shows(part: str, allowed: Sequence[str]) -> OfOne:
        def test(moment: Moment) -> Outcome:
            found = getattr(moment.after.somatic_state, part)
            return Outcome(key_name(found) in allowed, found)

        return f"{part} is {' or '.join(allowed)}", test

    for part, value in written.fields(_BODY_PARTS).items():
        yield shows(part, [key_name(item.text()) for item in value.items()])


def _direction(verb: str, sign: int) -> Callable[[Written], Iterator[OfOne]]:
    def moves(name: str, measure: Measure) -> OfOne:
        def test(moment: Moment) -> Outcome:
            old, new = measure(moment.before if moment.event else moment.previous), measure(moment.after)
            return Outcome((new > old) - (new < old) == sign, f"{old:g} → {new:g}")

        return f"{name} {verb}", test

    return lambda written: (moves(*item.word(_measure_named, _A_MEASURE)) for item in written.items())


def _words(text: str) -> str:
    """Without letter case, accents or punctuation. Chinese has no spaces, so each character is a word."""
    return " ".join(_WORD.findall(unaccented(text)))


def says(reply: str, phrase: str) -> bool:
    return f" {_words(phrase)} " in f" {_words(reply)} "


def _never_says(written: Written) -> Iterator[OfOne]:
    def avoids(phrase: str) -> OfOne:
        return f'never says "{phrase}"', lambda now: Outcome(
            not says(now.reply or "", phrase), f'"{now.reply}"'
        )

    for item in written.items():
        yield avoids(item.word(lambda phrase: phrase if _words(phrase) else None, "a word or a phrase"))


def _differ(written: Written, names: Sequence[str]) -> Iterator[OfAll]:
    def differ(aspect: str) -> OfAll:
        def test(moments: Mapping[str, Moment]) -> Outcome:
            found = {name: _ASPECTS[aspect](moment.after) for name, moment in moments.items()}
            return Outcome(len(set(found.values())) > 1, _each(found))

        return f"they differ in {aspect}", test

    known = {aspect: aspect for aspect in _ASPECTS}
    for item in written.items():
        yield differ(item.word(lambda word: known.get(key_name(word)), f"one of {', '.join(known)}"))


def _extreme(word: str, sign: int) -> Callable[[Written, Sequence[str]], Iterator[OfAll]]:
    def leads(name: str, measure: Measure, leader: str) -> OfAll:
        def test(moments: Mapping[str, Moment]) -> Outcome:
            found = {who: measure(moment.after) for who, moment in moments.items()}
            ahead = all(sign * (found[leader] - value) > 0 for who, value in found.items() if who != leader)
            return Outcome(ahead, _each({who: f"{value:g}" for who, value in found.items()}))

        return f"{name} is {word} in {leader}", test

    def read(written: Written, names: Sequence[str]) -> Iterator[OfAll]:
        for key, who in written.entries().items():
            if (measure := _measure_named(key)) is None:
                raise who.refusal(f"{quoted(key)} should be {_A_MEASURE}.")
            yield leads(*measure, _member(who.text(), names, who))

    return read


def _each(found: Mapping[str, str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in found.items())


def _member(called: str, names: Sequence[str], written: Written) -> str:
    whole = [name for name in names if fold(name) == fold(called)]
    meant = whole or [name for name in names if fold(called) in name_keys(name)]
    if len(meant) != 1:
        raise written.refusal(f"{quoted(called)} should name one of {', '.join(names)}.")
    return meant[0]


_OF_ONE: dict[str, Callable[[Written], Iterator[OfOne]]] = {
    "emotion": _one_of("emotion", _one_emotion, "an emotion, such as fear or grief"),
    "intensity": _intensity,
    "need": _one_of("need", _one_need, "a need, such as safety or esteem"),
    "distortion": _one_of("distortion", _one_distortion, "a distortion, such as catastrophizing, or none"),
    "situation": _situation,
    "wound": _wound,
    "body": _body,
    "rises": _direction("rises", 1),
    "falls": _direction("falls", -1),
    "steady": _direction("is steady", 0),
    "never_says": _never_says,
}
_OF_ALL = {"differ": _differ, "highest": _extreme("highest", 1), "lowest": _extreme("lowest", -1)}


def of_each(kind: str, written: Written, names: Sequence[str]) -> list[Expectation]:
    def about(name: str, wanted: str, test: Callable[[Moment], Outcome]) -> Expectation:
        return Expectation(wanted, name, lambda moments: test(moments[name]), written, kind == "never_says")

    return [about(name, *each) for each in _OF_ONE[kind](written) for name in names]


def read_expectations(written: Written, names: Sequence[str]) -> list[Expectation]:
    found = []
    for kind, value in written.fields([*_OF_ONE, *_OF_ALL, "of"]).items():
        if kind in _OF_ONE:
            found += of_each(kind, value, names)
        elif kind == "of":
            for called, own in value.entries().items():
                name = _member(called, names, own)
                found += [each for pair in own.fields(_OF_ONE).items() for each in of_each(*pair, [name])]
        elif len(names) < 2:
            raise value.refusal(f"`{kind}` compares characters. List two or more under `characters`.")
        else:
            found += [Expectation(wanted, "", test, value) for wanted, test in _OF_ALL[kind](value, names)]
    return found
