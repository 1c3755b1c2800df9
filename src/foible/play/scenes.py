"""Lets the cast play on with no player, a line a turn."""

import random
from collections.abc import Iterable, Sequence
from itertools import islice

from foible.dialogue.wording import clipped, sentence, short_name
from foible.history import queries
from foible.mind.reading import MaslowLevel
from foible.play.occasion import Occasion
from foible.play.speaking import reply
from foible.play.stage import Stage
from foible.play.witnessing import enact
from foible.world.changes import CharacterMoved
from foible.world.minds import mind_now
from foible.world.outcome import Happening, Outcome
from foible.world.presence import room_of
from foible.world.relationships import relationship
from foible.world.values import Character, Place

_LINES_ON_ONE_MATTER = 4
_PRESSING_NEEDS = {
    MaslowLevel.PHYSIOLOGICAL: "food and rest",
    MaslowLevel.SAFETY: "to be safe",
    MaslowLevel.BELONGING: "company",
    MaslowLevel.ESTEEM: "respect",
    MaslowLevel.SELF_ACTUALIZATION: "to do something worthwhile",
}


async def beat(stage: Stage) -> bool:
    """The one last spoken to answers. After a few lines, someone raises a matter of their own."""
    room = room_of(stage.draft, stage.character(stage.player))
    if len(_cast(stage, room)) < 2:
        await _bring_someone(stage, room)
    cast = _cast(stage, room)
    if len(cast) < 2:
        stage.narrate("A scene needs two characters here besides you.")
        return False
    stage.pass_a_minute()
    previous = queries.entry(stage.services.journal, stage.parent)
    speaker, listener, lines = previous.details.get("beat", ("", "", 0)) if previous else ("", "", 0)
    heard = previous.details["answers"].get(f"reply of {speaker}", {}).get("words") if previous else ""
    if heard and lines < _LINES_ON_ONE_MATTER and {speaker, listener} <= {one.id for one in cast}:
        speaker, listener, lines = listener, speaker, lines + 1
        occasion = Occasion(stage.character(listener), heard)
    else:
        opener = _most_pressed(stage, cast)
        other = _has_business_with(opener, cast, random.Random(stage.seed))
        speaker, listener, lines = opener.id, other.id, 1
        occasion = Occasion(other, nudge=_urge(stage, opener, other))
    stage.notes["beat"] = speaker, listener, lines
    await reply(stage, speaker, occasion)
    return True


def last_speakers(stage: Stage) -> list[str]:
    """Who has spoken of late, the latest first."""
    recent = islice(queries.entries(stage.services.journal, stage.parent), 12)
    return [speaker for entry in recent for _, speaker, _ in entry.details["passages"] if speaker]


def _cast(stage: Stage, room: str) -> list[Character]:
    return [one for one in stage.draft.characters_in(room) if one.id != stage.player and not one.portable]


def _most_pressed(stage: Stage, cast: Sequence[Character]) -> Character:
    """Strong feeling, a basic need and a long silence all press one to speak."""
    recent, rules = last_speakers(stage), stage.services.settings.mind_rules

    def pressure(one: Character) -> float:
        mind = mind_now(one, stage.draft.now, rules)
        silence = recent.index(one.id) if one.id in recent else len(recent) + 1
        return mind.emotion_intensity / 25 - mind.current_need / 2 + min(silence, 8) * 2

    return max(cast, key=pressure)


def _has_business_with(one: Character, cast: Iterable[Character], chance: random.Random) -> Character:
    others = [other for other in cast if other.id != one.id]
    return chance.choices(others, [1 + _business(one, other) for other in others])[0]


def _business(one: Character, other: Character) -> int:
    bond = relationship(one, other)
    return 4 * (short_name(other.name) in one.want) + 2 * bool(bond.feeling or bond.score)


def _urge(stage: Stage, one: Character, other: Character) -> str:
    name, rules = short_name(one.name), stage.services.settings.mind_rules
    need = mind_now(one, stage.draft.now, rules).current_need
    is_pressing = need <= MaslowLevel.SAFETY or not one.want
    wish = f"{name} needs {_PRESSING_NEEDS[need]}." if is_pressing else ""
    want = f"What {name} wants: {clipped(sentence(one.want), 60)}" if one.want else ""
    return " ".join(filter(None, (wish, want, f"{name} turns to {short_name(other.name)} and brings it up.")))


async def _bring_someone(stage: Stage, room: str) -> None:
    """Someone who has business with those here comes in from the next room."""
    view, here = stage.draft, stage.draft.room(room)
    doors = [way.to for way in here.exits if way.to and not way.locked and not way.hidden] if here else []
    near = [one for door in doors for one in _cast(stage, door)]
    if not near:
        return
    cast = _cast(stage, room)
    visitor = max(near, key=lambda one: sum(_business(one, other) + _business(other, one) for other in cast))
    text = f"{visitor.name} comes in."
    witnesses = (visitor.id, *(one.id for one in view.characters_in(room)))
    arrival = Happening("deed", text, witnesses, visitor.id)
    await enact(stage, Outcome(True, text, (CharacterMoved(visitor.id, Place(room), "a scene"),), (arrival,)))
