"""What an event means to those it does not happen to."""

from dataclasses import replace

from foible.mind.reading import Emotion, Reading, SituationProfile
from foible.mind.words import PAINFUL, PLEASANT

_STRANGERS_SHARE = 0.2
_CLOSEST_SHARE = 0.75
_RIVALS_SHARE = 0.4
_HEARSAYS_SHARE = 0.7
_LOSS_MOVES_ANYONE = 0.4

# Nobody is ashamed, guilty or in love on another's behalf.
_ON_ANOTHERS_BEHALF = {
    Emotion.SHAME: Emotion.SADNESS,
    Emotion.GUILT: Emotion.SADNESS,
    Emotion.JEALOUSY: Emotion.SADNESS,
    Emotion.LOVE: Emotion.JOY,
    Emotion.TRUST: Emotion.JOY,
    Emotion.BOREDOM: Emotion.NEUTRAL,
}


def _weakened(situation: SituationProfile, share: float) -> SituationProfile:
    return SituationProfile(*(score * share for score in situation))


def sympathise(reading: Reading, score: float, *, hostile: bool = False) -> Reading:
    """A bystander's reading, from that of the one it happened to and the bystander's score for them.

    A friend shares the feeling, a stranger hardly cares, and a rival (hostile, or below 0) feels the
    opposite, short of gloating over a real loss. It moves no need and leaves no wound.
    """
    rival = hostile or score < 0
    loss = reading.loss or reading.story_of_loss
    if rival and reading.emotion in PLEASANT:
        return Reading(Emotion.JEALOUSY, reading.emotion_intensity * _RIVALS_SHARE)
    if rival and reading.emotion in PAINFUL and not loss:
        return Reading(Emotion.JOY, reading.emotion_intensity * _RIVALS_SHARE)
    closeness = 0.0 if rival else min(score, 100) / 100
    share = _STRANGERS_SHARE + (_CLOSEST_SHARE - _STRANGERS_SHARE) * closeness
    if loss and not rival:
        share = max(share, _LOSS_MOVES_ANYONE)
    emotion = _ON_ANOTHERS_BEHALF.get(reading.emotion, reading.emotion)
    intensity = reading.emotion_intensity * share
    return Reading(emotion, intensity, _weakened(reading.situation, share), story_of_loss=loss)


def hearsay(reading: Reading) -> Reading:
    """What is only heard of hits less hard than what is seen, and leaves dread in place of a wound."""
    return replace(
        reading,
        emotion_intensity=reading.emotion_intensity * _HEARSAYS_SHARE,
        situation=_weakened(reading.situation, _HEARSAYS_SHARE),
        loss=False,
        story_of_loss=reading.loss or reading.story_of_loss,
    )
