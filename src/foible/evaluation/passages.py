"""Stretches of transcript for a reader to rate, each with two spoiled copies that test the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from foible.dialogue.secrets import free_fields
from foible.dialogue.wording import clipped, sentence, short_name
from foible.evaluation.arcs import Arc, Moment
from foible.mind.mood import mood_of
from foible.mind.reading import Emotion
from foible.mind.rules import MindRules
from foible.mind.style import evenly
from foible.world.values import Character

LINES = 3
MOST_PASSAGES = 500
_PORTRAIT_TOKENS = 150


class Version(StrEnum):
    REAL = "real"
    SHUFFLED = "shuffled moods"
    SWAPPED = "swapped characters"


class Line(NamedTuple):
    event: str
    mood: str
    reply: str


@dataclass(frozen=True, slots=True)
class Passage:
    number: int
    """The same in a real passage and its copies."""
    version: Version
    character: Character
    lines: tuple[Line, ...]

    @property
    def portrait(self) -> str:
        who = self.character
        parts = (", ".join([who.name, *who.roles]), who.act, who.want and f"Wants: {who.want}", who.flaw)
        return clipped(" ".join([*map(sentence, filter(None, parts)), *free_fields(who)]), _PORTRAIT_TOKENS)

    @property
    def transcript(self) -> list[str]:
        name = short_name(self.character.name)
        return [f'{line.event} {name} ({line.mood}): "{line.reply}"' for line in self.lines]


def _is_drawn(character: Character) -> bool:
    """Whether a reader is told enough to say what is in character."""
    return bool(character.act or character.about)


def _stretches(arcs: Sequence[Arc]) -> Iterator[tuple[Character, list[Moment], list[Moment]]]:
    for arc in arcs:
        spoken = [moment for moment in arc.moments if moment.reply is not None]
        if _is_drawn(arc.character) and len({moment.after.emotion for moment in spoken}) > 1:
            for start in range(0, len(spoken) - LINES + 1, LINES):
                yield arc.character, spoken[start : start + LINES], spoken[start + 1 :] + spoken[: start + 1]


def _in_another_mood(emotion: Emotion, others: list[Moment], taken: list[Moment]) -> Moment:
    unlike = [other for other in reversed(others) if other.after.emotion is not emotion]
    return next((other for other in unlike if not any(other is one for one in taken)), unlike[0])


def passages_from(
    arcs: Sequence[Arc], strangers: Sequence[Character], most: int, rules: MindRules
) -> list[Passage]:
    """A swapped copy is put in the mouth of another of the cast, or else of one of `strangers`."""
    cast = list({arc.character.name: arc.character for arc in arcs if _is_drawn(arc.character)}.values())
    passages = []

    def line(event: Moment, answer: Moment) -> Line:
        return Line(event.event, mood_of(answer.after, rules), answer.reply or "")

    for number, (character, stretch, others) in enumerate(evenly(list(_stretches(arcs)), most)):
        real = Passage(number, Version.REAL, character, tuple(line(moment, moment) for moment in stretch))
        moved: list[Moment] = []
        for moment in stretch:
            moved.append(_in_another_mood(moment.after.emotion, others, [*stretch, *moved]))
        someones = [one for one in cast if one.name != character.name] or [
            one for one in strangers if one.name != character.name
        ]
        passages += [
            real,
            replace(real, version=Version.SHUFFLED, lines=tuple(map(line, stretch, moved))),
            replace(real, version=Version.SWAPPED, character=someones[number % len(someones)]),
        ]
    return passages
