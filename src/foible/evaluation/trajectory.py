"""Finds changes in a mind that nothing accounts for.

It looks at the states and the readings, never at the rules' own account, so that it can catch the rules out.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from foible.evaluation.arcs import Arc, Moment
from foible.mind.impact import NOTICED
from foible.mind.likeness import topic_of
from foible.mind.reading import Emotion
from foible.mind.state import BigFiveProfile, MentalState
from foible.mind.steps import feeling_text, need_name
from foible.mind.words import PAINFUL, PLEASANT
from foible.mind.wounds import brought_to_mind

Kind = Literal["jump", "reversal", "runaway"]

JUMP = 25.0
SUDDEN = 10
"""Minutes in which no feeling but surprise fades by a jump."""
TRAIT_STEP = 15.0
TRAIT_DRIFT = 30.0
TRAIT_EDGE = 2.0
_STIRS_A_TRAIT = 30.0
_DREAD_ALONE = 30.0
"""The force of an event that only brings a wound or a dread to mind."""


class Anomaly(NamedTuple):
    kind: Kind
    event: int
    """Counted from 1."""
    message: str


def valence(emotion: Emotion) -> int:
    return (emotion in PLEASANT) - (emotion in PAINFUL)


def _change(old: MentalState, new: MentalState) -> str:
    return " → ".join(feeling_text(state.emotion, state.emotion_intensity) for state in (old, new))


def _of_time(moment: Moment) -> Iterator[tuple[Kind, str]]:
    """Time only weakens a feeling, and not all at once."""
    old, new = moment.previous, moment.before
    faded = old.emotion_intensity - new.emotion_intensity
    if faded < 0 or new.emotion not in (old.emotion, Emotion.NEUTRAL):
        kind: Kind = "reversal" if valence(old.emotion) * valence(new.emotion) < 0 else "jump"
        yield kind, f"{_change(old, new)} between two events"
    elif faded > JUMP and moment.minutes <= SUDDEN and old.emotion is not Emotion.SURPRISE:
        yield "jump", f"{_change(old, new)} in {moment.minutes} min, with no event"


def _of_feeling(moment: Moment, force: float, dreaded: bool) -> Iterator[tuple[Kind, str]]:
    """An event accounts for twice its own force, and pushes aside a feeling of three times its force."""
    old, new, read = moment.before, moment.after, moment.reading
    same = new.emotion is old.emotion
    gained = new.emotion_intensity - max(old.emotion_intensity * same, 2 * force)
    lost = old.emotion_intensity - new.emotion_intensity * same
    side, read_side = valence(new.emotion), valence(read.emotion) if read.emotion_intensity >= NOTICED else 0
    against_the_event = side and side != read_side and not (dreaded and new.emotion is Emotion.FEAR)
    told = f"{_change(old, new)} on an event read as {feeling_text(read.emotion, read.emotion_intensity)}"
    if not same and against_the_event and -side in (valence(old.emotion), read_side):
        yield "reversal", told
    elif gained > JUMP or lost > max(JUMP, 3 * force):
        yield "jump", told


def _of_needs_and_wounds(moment: Moment) -> Iterator[tuple[Kind, str]]:
    old, new, read = moment.previous, moment.after, moment.reading
    climb = new.current_need - old.current_need
    accounted = read.threatens_need is new.current_need if climb < 0 else climb == 1 and read.fulfills_need
    if climb and not accounted:
        yield "jump", f"need {need_name(old.current_need)} → {need_name(new.current_need)} with no cause"
    if len(new.sufferings) < len(old.sufferings):
        yield "jump", "a wound has vanished"
    elif len(new.sufferings) > len(old.sufferings) and not read.loss:
        yield "jump", "a wound with no loss"


def _of_traits(moment: Moment, first: BigFiveProfile, force: float) -> Iterator[tuple[Kind, str]]:
    traits = zip(first._fields, first, moment.previous.personality, moment.after.personality, strict=True)
    for trait, start, old, new in traits:
        if new != old and force < _STIRS_A_TRAIT:
            yield "runaway", f"{trait} {old:g} → {new:g} with no strong event"
        elif abs(new - old) > TRAIT_STEP:
            yield "runaway", f"{trait} {old:g} → {new:g} in one event"
        elif abs(new - start) > TRAIT_DRIFT >= abs(old - start):
            yield "runaway", f"{trait} has drifted from {start:g} to {new:g}"
        elif abs(new - 50) > 50 - TRAIT_EDGE >= abs(old - 50):
            yield "runaway", f"{trait} has reached {new:g}, the end of its scale"


def anomalies_in(arc: Arc) -> list[Anomaly]:
    found, name = [], arc.character.name
    for number, moment in enumerate(arc.moments, 1):
        read = moment.reading
        force = 0.0 if read.emotion is Emotion.NEUTRAL else read.emotion_intensity
        dreaded = bool(brought_to_mind(moment.before, topic_of(moment.event, name), name))
        faults = (
            *_of_time(moment),
            *_of_feeling(moment, max(force, _DREAD_ALONE * dreaded), dreaded),
            *_of_needs_and_wounds(moment),
            *_of_traits(moment, arc.moments[0].previous.personality, force),
        )
        found += [Anomaly(kind, number, message) for kind, message in faults]
    return found
