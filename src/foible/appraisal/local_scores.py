"""The numbers that the local encoder gives for an event, and the reading that they make."""

from collections.abc import Sequence

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.words import PAINFUL, PLEASANT

EMOTIONS = tuple(Emotion)
NEEDS = (None, *MaslowLevel)

EMOTION = slice(0, len(EMOTIONS))
SITUATION = slice(EMOTION.stop, EMOTION.stop + len(SituationProfile._fields))
THREATENED = slice(SITUATION.stop, SITUATION.stop + len(NEEDS))
MET = slice(THREATENED.stop, THREATENED.stop + len(NEEDS))
INTENSITY = MET.stop
LOSS = INTENSITY + 1
STORY_OF_LOSS = LOSS + 1
WIDTH = STORY_OF_LOSS + 1

# A wound is for ever and a threat drops a need at once, so both take more than even odds.
_SURE_OF_LOSS = 0.75
_SURE_OF_THREAT = 0.6
_SURE_OF_MET = 0.5
_SURE_OF_STORY = 0.5
_WEAKEST_THREAT = 35
_CATASTROPHE = 80


def reading_of(scores: Sequence[float]) -> Reading:
    emotion = EMOTIONS[_likeliest(scores[EMOTION])]
    intensity = 100 * scores[INTENSITY]
    loss = emotion in PAINFUL and scores[LOSS] >= _SURE_OF_LOSS
    if loss:
        intensity = max(intensity, _CATASTROPHE + 5 * scores[LOSS])
    threatening = emotion in PAINFUL and intensity >= _WEAKEST_THREAT
    return Reading(
        emotion=emotion,
        emotion_intensity=round(intensity, 1),
        situation=SituationProfile(*(round(score, 2) for score in scores[SITUATION])),
        threatens_need=_need(scores[THREATENED], _SURE_OF_THREAT) if threatening else None,
        fulfills_need=_need(scores[MET], _SURE_OF_MET) if emotion in PLEASANT else None,
        loss=loss,
        story_of_loss=not loss and scores[STORY_OF_LOSS] >= _SURE_OF_STORY,
    )


def _need(odds: Sequence[float], sure: float) -> MaslowLevel | None:
    of_none, *of_each = odds
    return NEEDS[1 + _likeliest(of_each)] if 1 - of_none >= sure else None


def _likeliest(odds: Sequence[float]) -> int:
    return odds.index(max(odds))
