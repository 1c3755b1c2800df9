"""Puts a scenario's events through the appraiser and the rules, and holds the result to its expectations."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from foible.appraisal.choose import Appraiser
from foible.config import Settings
from foible.evaluation.arcs import Arc, Moment
from foible.evaluation.expectations import Expectation
from foible.evaluation.scenarios import Scenario
from foible.evaluation.voice import Voice
from foible.llm.model import Model
from foible.mind.fading import anchored, as_of
from foible.mind.reading import Reading, Stimulus
from foible.mind.rules import MindRules
from foible.mind.seed import mind_of
from foible.mind.update import feel
from foible.world.values import Character

NO_REPLIES = "it needs the character's replies: add --replies"


@dataclass(frozen=True, slots=True)
class Check:
    expectation: Expectation
    event: int
    """Counted from 1."""
    status: Literal["passed", "failed", "skipped"]
    found: str
    """What was there, or why it was not looked at."""


async def play(scenario: Scenario, character: Character, appraiser: Appraiser, rules: MindRules) -> Arc:
    stored = mind_of(character, rules)
    now = stored.felt_at or 0
    stored = anchored(stored, now, rules)
    moments = []
    name, want, flaw = character.name, character.want, character.flaw
    for event in scenario.events:
        previous = as_of(stored, now, rules)
        now += event.minutes
        before = as_of(stored, now, rules)
        told = f'{event.speaker} says, "{event.text}"' if event.speaker else event.text
        stimulus = Stimulus(event.text, name, event.speaker, want, flaw)
        reading = await appraiser.appraise(stimulus) if told else Reading()
        stored, steps = feel(stored, reading, told, now, rules, want=want, flaw=flaw, name=name)
        after = as_of(stored, now, rules)
        moments.append(Moment(told, event.at, event.minutes, reading, previous, before, after, steps))
    return Arc(character, tuple(moments))


async def with_replies(arc: Arc, model: Model, settings: Settings) -> Arc:
    voice = Voice(arc.character, model, settings)
    moments = [
        replace(moment, reply=await voice.reply(moment.event, moment.after)) if moment.event else moment
        for moment in arc.moments
    ]
    return Arc(arc.character, tuple(moments))


def check(scenario: Scenario, arcs: tuple[Arc, ...], skipped: str = "") -> Iterator[Check]:
    for number, event in enumerate(scenario.events, 1):
        moments = {arc.character.name: arc.moments[number - 1] for arc in arcs}
        for expectation in event.expectations:
            if skipped or (expectation.needs_reply and moments[expectation.who].reply is None):
                yield Check(expectation, number, "skipped", skipped or NO_REPLIES)
            else:
                holds, found = expectation.test(moments)
                yield Check(expectation, number, "passed" if holds else "failed", found)
