"""Plants one fault at a time in real arcs, to see whether the trajectory layer finds it there."""

import random
from dataclasses import replace

from foible.evaluation.arcs import Arc
from foible.evaluation.trajectory import anomalies_in, valence
from foible.mind.reading import Emotion, MaslowLevel, Reading
from foible.mind.state import QualitativeSuffering


def _feeling(state, emotion, intensity):
    return replace(state, emotion=emotion, emotion_intensity=intensity)


def _with_trait(state, change):
    return replace(
        state, personality=state.personality._replace(openness=state.personality.openness + change)
    )


def _opposite(state):
    return Emotion.JOY if valence(state.emotion) < 0 else Emotion.SADNESS


def _idle(moment, after):
    """Nothing happens, and yet the mind is `after`."""
    return replace(moment, event="A cart goes by.", reading=Reading(), after=after)


def _leap(moment, size):
    old = moment.before
    if old.emotion_intensity + size <= 100:
        emotion = Emotion.ANGER if old.emotion is Emotion.NEUTRAL else old.emotion
        return _idle(moment, _feeling(old, emotion, old.emotion_intensity + size))
    return None


def _collapse(moment, _):
    strong = moment.before.emotion_intensity > 30
    return _idle(moment, _feeling(moment.before, Emotion.NEUTRAL, 0)) if strong else None


def _flip(moment, size):
    old = moment.before
    return _idle(moment, _feeling(old, _opposite(old), size)) if valence(old.emotion) else None


def _wrong_side(moment, size):
    wrong = _opposite(moment.reading)
    fits = valence(moment.reading.emotion) and moment.reading.emotion_intensity > 20
    fits = fits and moment.before.emotion is not wrong
    return replace(moment, after=_feeling(moment.after, wrong, size)) if fits else None


def _grows_with_time(moment, size):
    old = moment.previous
    grown = _feeling(old, old.emotion, old.emotion_intensity + size / 4)
    return replace(moment, before=grown, after=grown) if 0 < old.emotion_intensity < 80 else None


def _need_leap(moment, _):
    low = moment.previous.current_need <= MaslowLevel.BELONGING
    return (
        replace(moment, after=replace(moment.after, current_need=MaslowLevel.SELF_ACTUALIZATION))
        if low
        else None
    )


def _healed(moment, _):
    return replace(moment, after=replace(moment.after, sufferings=())) if moment.previous.sufferings else None


def _wound_from_nothing(moment, _):
    old = moment.before
    return _idle(moment, replace(old, sufferings=(*old.sufferings, QualitativeSuffering("A button."))))


FAULTS = {
    "a feeling from nowhere": ("jump", _leap),
    "a strong feeling gone at once": ("jump", _collapse),
    "a feeling that grows while nothing happens": ("jump", _grows_with_time),
    "a need that skips a level": ("jump", _need_leap),
    "a wound that vanishes": ("jump", _healed),
    "a wound with no loss": ("jump", _wound_from_nothing),
    "a feeling turned over by nothing": ("reversal", _flip),
    "a feeling opposite to its event": ("reversal", _wrong_side),
    "a trait that leaps": (
        "runaway",
        lambda moment, size: replace(moment, after=_with_trait(moment.after, -size * 0.6)),
    ),
    "a trait that creeps in small talk": (
        "runaway",
        lambda moment, _: _idle(moment, _with_trait(moment.before, 0.5)),
    ),
}


def found_where_planted(arcs, fault):
    """For each place where the fault can be planted, whether it is found there, and as its kind."""
    kind, plant = FAULTS[fault]
    chance = random.Random(0)
    for arc in arcs:
        for index, moment in enumerate(arc.moments):
            if spoiled := plant(moment, chance.uniform(30, 80)):
                anomalies = anomalies_in(Arc(arc.character, (*arc.moments[:index], spoiled)))
                yield (kind, index + 1) in {(anomaly.kind, anomaly.event) for anomaly in anomalies}
