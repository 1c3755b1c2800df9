"""Maslow's ladder: a fall is sudden, and the climb is slow."""

from collections.abc import Mapping
from typing import NamedTuple

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.rules import MindRules
from foible.mind.state import MentalState

RUN_DOWN = 2.0
"""On the body's scale from 0 (desperate) to 10 (satisfied)."""

_WANTS = {
    "thirst": (MaslowLevel.PHYSIOLOGICAL, Emotion.FEAR, "The thirst is getting bad."),
    "hunger": (MaslowLevel.PHYSIOLOGICAL, Emotion.ANGER, "Hunger gnaws."),
    "energy": (MaslowLevel.PHYSIOLOGICAL, Emotion.SADNESS, "Exhaustion sets in."),
    "social": (MaslowLevel.BELONGING, Emotion.SADNESS, "It has been too long without company."),
}


class Needs(NamedTuple):
    current: MaslowLevel
    progress: int = 0


def threaten(needs: Needs, level: MaslowLevel) -> Needs:
    """A threat to the current need, or to a lower one, drops the character to it at once."""
    return Needs(level) if level <= needs.current else needs


def fulfil(needs: Needs, level: MaslowLevel, rules: MindRules) -> Needs:
    """Enough events that meet the current need raise it one level. No other event counts."""
    if level is not needs.current or level is MaslowLevel.SELF_ACTUALIZATION:
        return needs
    if needs.progress + 1 >= rules.satisfaction_threshold:
        return Needs(MaslowLevel(level + 1))
    return Needs(level, needs.progress + 1)


def bodily_reading(needs: Mapping[str, float], state: MentalState) -> tuple[Reading, str] | None:
    """A run-down need of the body as a reading and its event, until it has reached the mind."""
    for need, (level, emotion, event) in _WANTS.items():
        if needs.get(need, 10) <= RUN_DOWN and level < state.current_need:
            intensity = 35 - 5 * needs[need]
            return Reading(emotion, intensity, SituationProfile(negativity=0.2), threatens_need=level), event
    if needs.get("fun", 10) <= RUN_DOWN and state.emotion is Emotion.NEUTRAL:
        return Reading(Emotion.BOREDOM, 35 - 5 * needs["fun"]), "Nothing has happened for hours."
    return None
