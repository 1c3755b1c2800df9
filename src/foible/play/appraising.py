"""Finds what a happening means to each of its witnesses.

The one it happens to gets the chosen appraiser, which may cost a request. Everyone else gets the local
appraiser or feels for that one, so a crowd costs nothing.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from foible.mind.others import hearsay, sympathise
from foible.mind.reading import Emotion, Reading, Stimulus
from foible.play.stage import Stage
from foible.world.addressing import named
from foible.world.outcome import Happening
from foible.world.relationships import is_rival, relationship
from foible.world.values import Character

if TYPE_CHECKING:
    from pydantic import TypeAdapter


class Appraised(NamedTuple):
    readings: Mapping[str, Reading]
    subject: str = ""
    """The one it happens to."""


async def appraise(stage: Stage, happening: Happening, witnesses: Sequence[Character]) -> Appraised:
    """The player's mind is the player's own affair, and nobody is moved by their own words."""
    audience = [one for one in witnesses if one.id != happening.actor]
    moved = [one for one in audience if one.id != stage.player]
    target = next((one for one in audience if one.id == happening.target), None)
    if happening.kind == "deed" or not moved:
        own = {target.id: happening.reading} if target and happening.reading else {}
        return _with_bystanders(moved, target, own)

    mentioned = [one for one in named(happening.text, audience) if one is not target]
    subject = target or next(iter(mentioned), moved[0] if len(moved) == 1 else None)
    is_covered = stage.services.local_appraiser.covers(happening.text)
    if subject is None:
        if is_covered:
            return Appraised(_read_locally(stage, happening, moved))
        return Appraised(dict.fromkeys((one.id for one in moved), await _read(stage, happening, None)))

    own = {}
    if subject.id != stage.player or not (is_covered or target):
        own[subject.id] = await _read(stage, happening, subject)
    if is_covered and target:
        overheard = _read_locally(stage, happening, mentioned)
        own |= {id: hearsay(reading) for id, reading in overheard.items()}
    elif is_covered:
        own = _read_locally(stage, happening, [one for one in audience if one.id not in own]) | own
        own = _at_stake(own, subject.id, {one.id for one in mentioned})
    return _with_bystanders(moved, subject, own)


def _at_stake(readings: Mapping[str, Reading], subject: str, mentioned: set[str]) -> dict[str, Reading]:
    """Of those whom an event does not name, it touches only those in danger, and those who lose by it."""
    kept = {}
    for id, reading in readings.items():
        if id == subject or id in mentioned or (reading.loss and not readings[subject].loss):
            kept[id] = reading
        elif reading.emotion is Emotion.FEAR:
            kept[id] = replace(reading, loss=False)
    return kept


def _with_bystanders(
    moved: Sequence[Character], subject: Character | None, own: Mapping[str, Reading]
) -> Appraised:
    readings = {}
    for one in moved:
        if one.id in own:
            readings[one.id] = own[one.id]
        elif subject and subject.id in own:
            bond = relationship(one, subject)
            readings[one.id] = sympathise(own[subject.id], bond.score, hostile=is_rival(bond))
    return Appraised(readings, subject.id if subject else "")


def _stimulus(stage: Stage, happening: Happening, reader: Character | None) -> Stimulus:
    """Only the one spoken to takes a line as said to them. To anyone else it is something that happens."""
    text, speaker = happening.text, stage.character(happening.actor).name if happening.actor else ""
    if speaker and (reader is None or reader.id != happening.target):
        to = f" to {stage.character(happening.target).name}" if happening.target else ""
        text, speaker = f'{speaker} says{to}, "{text}"', ""
    return Stimulus(text, reader.name, speaker, reader.want, reader.flaw) if reader else Stimulus(text)


def _read_locally(stage: Stage, happening: Happening, readers: Sequence[Character]) -> dict[str, Reading]:
    stimuli = [_stimulus(stage, happening, reader) for reader in readers]
    readings = stage.services.local_appraiser.read_many(stimuli) if stimuli else []
    return {reader.id: reading for reader, reading in zip(readers, readings, strict=True)}


async def _read(stage: Stage, happening: Happening, reader: Character | None) -> Reading:
    key = f"reading of {happening.kind} by {happening.actor} for {reader and reader.id}"
    if key in stage.answers:
        return _codec().validate_python(stage.answers[key])
    stimulus, services = _stimulus(stage, happening, reader), stage.services
    reading = (
        services.local_appraiser.read(stimulus)
        if stage.offline
        else await services.appraiser.appraise(stimulus)
    )
    stage.answers[key] = _codec().dump_python(reading, mode="json")
    return reading


@cache
def _codec() -> "TypeAdapter[Reading]":
    from pydantic import TypeAdapter

    return TypeAdapter(Reading)
