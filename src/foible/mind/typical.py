"""What usually goes with what: for filling in a reading of which only a part is known."""

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.words import PAINFUL, PLEASANT

_SITUATIONS = {
    Emotion.JOY: SituationProfile(positivity=1),
    Emotion.PRIDE: SituationProfile(positivity=1, duty=0.4),
    Emotion.RELIEF: SituationProfile(positivity=0.8),
    Emotion.TRUST: SituationProfile(positivity=0.8, sociality=1),
    Emotion.LOVE: SituationProfile(positivity=1, sociality=1, mating=0.8),
    Emotion.SADNESS: SituationProfile(negativity=1, adversity=0.3),
    Emotion.FEAR: SituationProfile(negativity=0.8, adversity=1),
    Emotion.ANGER: SituationProfile(negativity=0.8, adversity=0.8, sociality=0.8),
    Emotion.DISGUST: SituationProfile(negativity=0.8),
    Emotion.JEALOUSY: SituationProfile(negativity=0.7, sociality=0.8, mating=0.6),
    Emotion.GUILT: SituationProfile(negativity=0.8, duty=0.9),
    Emotion.SHAME: SituationProfile(negativity=0.9, sociality=0.9),
}
_NEEDS = {
    Emotion.PRIDE: MaslowLevel.ESTEEM,
    Emotion.RELIEF: MaslowLevel.SAFETY,
    Emotion.TRUST: MaslowLevel.BELONGING,
    Emotion.LOVE: MaslowLevel.BELONGING,
    Emotion.SADNESS: MaslowLevel.BELONGING,
    Emotion.FEAR: MaslowLevel.SAFETY,
    Emotion.JEALOUSY: MaslowLevel.BELONGING,
    Emotion.SHAME: MaslowLevel.ESTEEM,
}
_BEARS_ON_A_NEED = 60


def typical_of_feeling(emotion: Emotion, intensity: float, *, loss: bool = False) -> Reading:
    """A reading with the situation, and at strength the need, that usually go with this feeling."""
    situation = SituationProfile(
        *(round(score * intensity / 100, 2) for score in _SITUATIONS.get(emotion, ()))
    )
    need = _NEEDS.get(emotion) if intensity > _BEARS_ON_A_NEED else None
    threatens, fulfills = (need if emotion in kind else None for kind in (PAINFUL, PLEASANT))
    return Reading(emotion, intensity, situation, threatens, fulfills, loss)


def typical_of_situation(situation: SituationProfile) -> Reading:
    """A reading with the feeling that usually goes with this situation."""
    pulls = {
        Emotion.ANGER: situation.deception,
        Emotion.FEAR: situation.adversity,
        Emotion.SADNESS: situation.negativity,
        Emotion.LOVE if situation.mating >= 0.5 else Emotion.JOY: situation.positivity,
    }
    emotion = max(pulls, key=pulls.__getitem__)
    usual = typical_of_feeling(emotion, 90 * min(pulls[emotion], 1)) if pulls[emotion] > 0 else Reading()
    return Reading(
        usual.emotion, usual.emotion_intensity, situation, usual.threatens_need, usual.fulfills_need
    )
