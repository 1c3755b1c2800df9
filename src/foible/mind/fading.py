"""A feeling fades with story time. It is worked out on reading, so an idle mind costs nothing."""

from dataclasses import replace
from math import log2

from foible.mind.body import body_for
from foible.mind.reading import Emotion
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.state import BigFiveProfile, MentalState
from foible.mind.words import PAINFUL, PLEASANT, Strength, strength_of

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
    Emotion.SADNESS: (6 * HOUR, DAY, 5 * DAY),
    Emotion.FEAR: (HOUR, 2 * HOUR, 6 * HOUR),
    Emotion.ANGER: (HOUR, 3 * HOUR, 8 * HOUR),
    Emotion.DISGUST: (30, HOUR, 3 * HOUR),
    Emotion.JEALOUSY: (4 * HOUR, 12 * HOUR, 2 * DAY),
    Emotion.GUILT: (5 * HOUR, DAY, 4 * DAY),
    Emotion.SHAME: (3 * HOUR, 12 * HOUR, 2 * DAY),
}


def _lingering(emotion: Emotion, personality: BigFiveProfile) -> float:
    """Pain stays up to twice as long with the anxious, and pleasure a little longer with the outgoing."""
    if emotion in PAINFUL:
        return float(2 ** ((personality.neuroticism - 50) / 50))
    return float(2 ** ((personality.extraversion - 50) / 100)) if emotion in PLEASANT else 1.0


def intensity_at(state: MentalState, now: int, rules: MindRules) -> float:
    """How strong the feeling is by now. A time before it was felt counts as no time passed."""
    intensity = state.emotion_intensity
    if state.emotion is Emotion.NEUTRAL or state.felt_at is None or now <= state.felt_at:
        return intensity
    minutes = (now - state.felt_at) / _lingering(state.emotion, state.personality)
    floors = (GONE, rules.emotion_intensity_mid, rules.emotion_intensity_high)
    for strength in reversed(Strength):
        floor, half_life = max(floors[strength], GONE), _HALF_LIVES[state.emotion][strength]
        if intensity > floor:
            minutes_to_floor = half_life * log2(intensity / floor)
            if minutes < minutes_to_floor:
                return round(intensity / 2 ** (minutes / half_life), 1)
            intensity, minutes = floor, minutes - minutes_to_floor
    return 0.0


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
    intensity = intensity_at(state, now, rules)
    body = body_for(state.emotion, intensity, rules)
    if intensity == state.emotion_intensity:
        return state if body == state.somatic_state else replace(state, somatic_state=body)
    if not intensity:
        return with_feeling(state, Emotion.NEUTRAL, 0.0, None, rules)
    same_word = strength_of(intensity, rules) is strength_of(state.emotion_intensity, rules)
    return replace(
        state,
        emotion_intensity=intensity,
        felt_at=now,
        cognitive_bias=state.cognitive_bias if intensity >= DISTORTS else "",
        thought=state.thought if intensity >= DISTORTS else "",
        somatic_state=body,
        mood=state.mood if same_word else "",
    )


def anchored(state: MentalState, now: int, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """Let an author's feeling fade from now on. A mild one is a disposition, and stays."""
    if state.felt_at is None and state.emotion_intensity > rules.emotion_intensity_mid:
        return replace(state, felt_at=now)
    return state
