"""A feeling fades with story time. It is worked out on reading, so an idle mind costs nothing."""

from dataclasses import replace
from math import log2
from typing import Literal, NamedTuple

from foible.mind.body import body_for
from foible.mind.reading import Distortion, Emotion
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.state import BigFiveProfile, MentalState
from foible.mind.words import PAINFUL, PLEASANT, strength_of

HOUR = 60
DAY = 24 * HOUR

GONE = 8.0
"""A feeling this weak is over."""
DISTORTS = 25.0
"""A feeling any weaker cannot bend a thought."""

# Minutes in which a feeling halves while it is mild, moderate and strong.
_HALF_LIVES = {
    Emotion.JOY: (HOUR, 3 * HOUR, 8 * HOUR),
    Emotion.PRIDE: (2 * HOUR, 6 * HOUR, DAY),
    Emotion.RELIEF: (30, HOUR, 2 * HOUR),
    Emotion.TRUST: (3 * HOUR, 12 * HOUR, 2 * DAY),
    Emotion.LOVE: (6 * HOUR, 2 * DAY, 7 * DAY),
    Emotion.SURPRISE: (3, 6, 15),
    Emotion.BOREDOM: (20, 40, HOUR),
    Emotion.SADNESS: (8 * HOUR, 2 * DAY, 5 * DAY),
    Emotion.FEAR: (HOUR, 2 * HOUR, 6 * HOUR),
    Emotion.ANGER: (HOUR, 3 * HOUR, 8 * HOUR),
    Emotion.DISGUST: (30, HOUR, 3 * HOUR),
    Emotion.JEALOUSY: (4 * HOUR, 12 * HOUR, 2 * DAY),
    Emotion.GUILT: (5 * HOUR, DAY, 4 * DAY),
    Emotion.SHAME: (3 * HOUR, 12 * HOUR, 2 * DAY),
}


class Feeling(NamedTuple):
    """The part of a mind that passes."""

    emotion: Emotion = Emotion.NEUTRAL
    intensity: float = 0.0
    cause: str = ""
    bias: Distortion | Literal[""] = ""
    thought: str = ""


def _lingering(emotion: Emotion, personality: BigFiveProfile) -> float:
    """Pain stays up to twice as long with the anxious, and pleasure a little longer with the outgoing."""
    if emotion in PAINFUL:
        return float(2 ** ((personality.neuroticism - 50) / 50))
    return float(2 ** ((personality.extraversion - 50) / 100)) if emotion in PLEASANT else 1.0


def _intensity_at(state: MentalState, now: int, rules: MindRules) -> float:
    """How strong the feeling is by now. A time before it was felt counts as no time passed."""
    intensity = state.emotion_intensity
    if state.emotion is Emotion.NEUTRAL or state.felt_at is None or now <= state.felt_at:
        return intensity
    minutes = (now - state.felt_at) / _lingering(state.emotion, state.personality)
    mild, moderate, strong = _HALF_LIVES[state.emotion]
    stages = ((rules.emotion_intensity_high, strong), (rules.emotion_intensity_mid, moderate), (GONE, mild))
    for floor, half_life in stages:
        if intensity > floor >= GONE:
            minutes_to_floor = half_life * log2(intensity / floor)
            if minutes < minutes_to_floor:
                return round(intensity / 2 ** (minutes / half_life), 1)
            intensity, minutes = floor, minutes - minutes_to_floor
    return 0.0


def feeling_at(state: MentalState, now: int, rules: MindRules) -> Feeling:
    """What is left of the feeling by now. Its distortion lapses before it does."""
    intensity = _intensity_at(state, now, rules)
    if intensity >= DISTORTS or intensity == state.emotion_intensity:
        return Feeling(state.emotion, intensity, state.cause, state.cognitive_bias, state.thought)
    return Feeling(state.emotion, intensity, state.cause) if intensity else Feeling()


def has_same_word(state: MentalState, feeling: Feeling, rules: MindRules) -> bool:
    """Whether the word for the mind's mood also fits this feeling."""
    strength = strength_of(state.emotion_intensity, rules)
    return feeling.emotion is state.emotion and strength_of(feeling.intensity, rules) is strength


def with_feeling(
    state: MentalState, emotion: Emotion, intensity: float, at: int | None, rules: MindRules
) -> MentalState:
    """The mind with a new feeling that no event caused."""
    if emotion is Emotion.NEUTRAL or intensity <= 0:
        emotion, intensity, at = Emotion.NEUTRAL, 0.0, None
    return replace(
        state,
        emotion=emotion,
        emotion_intensity=intensity,
        felt_at=at,
        cause="",
        cognitive_bias="",
        thought="",
        somatic_state=body_for(emotion, intensity, rules),
        mood="",
    )


def as_of(state: MentalState, now: int, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """The mind as it is at `now`."""
    feeling = feeling_at(state, now, rules)
    body = body_for(feeling.emotion, feeling.intensity, rules)
    if feeling.intensity == state.emotion_intensity:
        return state if body == state.somatic_state else replace(state, somatic_state=body)
    return replace(
        state,
        emotion=feeling.emotion,
        emotion_intensity=feeling.intensity,
        felt_at=now if feeling.intensity else None,
        cause=feeling.cause,
        cognitive_bias=feeling.bias,
        thought=feeling.thought,
        somatic_state=body,
        mood=state.mood if has_same_word(state, feeling, rules) else "",
    )


def anchored(state: MentalState, now: int, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """Let an author's feeling, or one from another story's future, fade from now on.

    An author's mild feeling is a disposition, and stays.
    """
    if state.felt_at is None:
        adrift = state.emotion_intensity > rules.emotion_intensity_mid
    else:
        adrift = state.felt_at > now
    return replace(state, felt_at=now) if adrift else state
