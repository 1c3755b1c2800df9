"""Personality moves only under strong events, and most in the young."""

from foible.mind.reading import Emotion
from foible.mind.rules import MindRules
from foible.mind.state import BigFiveProfile
from foible.mind.steps import Step

_MARGIN = 5.0
"""No run of events takes a trait closer than this to 0 or 100."""

_PULLS = {
    Emotion.JOY: {"extraversion": 1.0, "neuroticism": -1.0},
    Emotion.PRIDE: {"conscientiousness": 1.0, "neuroticism": -1.0},
    Emotion.RELIEF: {"neuroticism": -1.0},
    Emotion.TRUST: {"agreeableness": 1.5},
    Emotion.LOVE: {"agreeableness": 1.5, "openness": 0.5},
    Emotion.SURPRISE: {"openness": 1.0},
    Emotion.BOREDOM: {"conscientiousness": -0.5},
    Emotion.SADNESS: {"extraversion": -1.0, "neuroticism": 1.5},
    Emotion.FEAR: {"openness": -1.0, "neuroticism": 2.0},
    Emotion.ANGER: {"agreeableness": -1.5, "neuroticism": 0.5},
    Emotion.DISGUST: {"openness": -0.5, "agreeableness": -1.0},
    Emotion.JEALOUSY: {"agreeableness": -1.0, "neuroticism": 1.0},
    Emotion.GUILT: {"conscientiousness": 1.0, "neuroticism": 1.0},
    Emotion.SHAME: {"extraversion": -1.5, "neuroticism": 1.0},
}


def age_scale(age: int | None, rules: MindRules) -> float:
    """One whose age is unknown counts as the oldest."""
    brackets = sorted(rules.age_brackets)
    for limit, scale in brackets:
        if age is not None and age < limit:
            return scale
    return brackets[-1][1]


def drift(
    personality: BigFiveProfile, emotion: Emotion, intensity: float, scale: float
) -> tuple[BigFiveProfile, list[Step]]:
    """Each trait moves by a share of the room that is left to it, so that it never reaches the end."""
    moved, steps = {}, []
    rule = f"strong {emotion.value} leaves a mark"
    for trait, pull in _PULLS.get(emotion, {}).items():
        before = getattr(personality, trait)
        room = max((100 - before if pull > 0 else before) - _MARGIN, 0)
        share = min(abs(pull) * scale * intensity / 100 / 45, 0.5)
        after = round(before + (share if pull > 0 else -share) * room, 2)
        if after != before:
            moved[trait] = after
            steps.append(Step(rule, trait, f"{before:g}", f"{after:g}"))
    return personality._replace(**moved), steps
