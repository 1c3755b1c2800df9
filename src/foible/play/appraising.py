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
from foible.world.relationships import relationship
from foible.world.values import Character

if TYPE_CHECKING:
    from pydantic import TypeAdapter


class Appraised(NamedTuple):
    readings: Mapping[str, Reading]
    subject: str = ""
    """The one it happens to."""


async def appraise(stage: Stage, happening: Happening, witnesses: Sequence[Character]) -> Appraised:
    """The player's mind is the player's own affair, and nobody is moved by their own words."""
    audience = [witness for witness in witnesses if witness.id != happening.actor]
    feeling = [witness for witness in audience if witness.id != stage.player]
    if not feeling:
        return Appraised({})
    target = next((witness for witness in audience if witness.id == happening.target), None)
    if happening.kind == "deed":
        own = {target.id: happening.reading} if target and happening.reading else {}
        return _with_bystanders(feeling, target, own)
    mentioned = named(happening.text, audience)
    if target and target.id == stage.player and not any(one is not target for one in mentioned):
        return Appraised({})
    subject = target or next(iter(mentioned), None) or (feeling[0] if len(feeling) == 1 else None)
    local, own = stage.services.local_appraiser, {}
    covered = local.covers(happening.text)
    if subject is None and not covered:
        return Appraised(dict.fromkeys((one.id for one in feeling), await _read(stage, happening, None)))
    if subject and (subject.id != stage.player or (happening.kind == "narration" and not covered)):
        own[subject.id] = await _read(stage, happening, subject)
    if covered:
        everyone = subject is None or happening.kind == "narration"
        others = [one for one in (audience if everyone else mentioned) if one.id not in own]
        stimuli = [
            _stimulus(stage, happening, one, overheard=bool(target) and one is not target) for one in others
        ]
        for one, reading in zip(others, local.read_many(stimuli), strict=True):
            if subject is None or one is subject or any(one is other for other in mentioned):
                own[one.id] = hearsay(reading) if target and one is not target else reading
            elif reading.emotion is Emotion.FEAR:
                own[one.id] = replace(reading, loss=False)  # Danger is everyone's own.
    return _with_bystanders(feeling, subject, own)


def _with_bystanders(
    feeling: Sequence[Character], subject: Character | None, own: Mapping[str, Reading]
) -> Appraised:
    found = {}
    for witness in feeling:
        if witness.id in own:
            found[witness.id] = own[witness.id]
        elif subject and subject.id in own:
            found[witness.id] = sympathise(own[subject.id], relationship(witness, subject).score)
    return Appraised(found, subject.id if subject else "")


def _stimulus(
    stage: Stage, happening: Happening, reader: Character | None, *, overheard: bool = False
) -> Stimulus:
    speaker = stage.character(happening.actor).name if happening.kind != "narration" else ""
    if reader is None:
        return Stimulus(happening.text, speaker=speaker)
    if overheard:
        listener = stage.character(happening.target).name
        return Stimulus(f'{speaker} says to {listener}, "{happening.text}"', reader.name)
    return Stimulus(happening.text, reader.name, speaker, reader.want, reader.flaw)


async def _read(stage: Stage, happening: Happening, reader: Character | None) -> Reading:
    key = f"reading of {happening.kind} by {happening.actor} for {reader and reader.id}"
    if key in stage.answers:
        return _codec().validate_python(stage.answers[key])
    reading = await stage.services.appraiser.appraise(_stimulus(stage, happening, reader))
    stage.answers[key] = _codec().dump_python(reading, mode="json")
    return reading


@cache
def _codec() -> "TypeAdapter[Reading]":
    from pydantic import TypeAdapter

    return TypeAdapter(Reading)
