"""People and readings that the tests of the mind share."""

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile
from foible.mind.update import feel

CLERK = {
    "roles": ["clerk"],
    "act": "Timid; stammers and apologises when spoken to",
    "want": "To keep his post and be left in peace",
    "flaw": "Afraid of everyone, and blames himself",
}
PIRATE = {
    "roles": ["pirate captain"],
    "act": "Swaggers, bellows, laughs at danger",
    "want": "To be the most feared name on the sea",
    "flaw": "Reckless pride and a short temper",
}

SMALL_TALK = Reading(situation=SituationProfile(sociality=0.6))
INSULT = Reading(
    Emotion.ANGER, 60, SituationProfile(adversity=0.7, negativity=0.7, sociality=0.9), MaslowLevel.ESTEEM
)
BEREAVEMENT = Reading(
    Emotion.SADNESS, 95, SituationProfile(adversity=0.6, negativity=1), MaslowLevel.BELONGING, loss=True
)
BIRTH = Reading(Emotion.JOY, 95, SituationProfile(positivity=1, sociality=0.8))
THREAT = Reading(Emotion.FEAR, 50, SituationProfile(adversity=0.7, negativity=0.5))
MEAL = Reading(Emotion.JOY, 30, fulfills_need=MaslowLevel.PHYSIOLOGICAL)
COMPLIMENT = Reading(Emotion.PRIDE, 40, fulfills_need=MaslowLevel.ESTEEM)


def after(state, reading, event="Something happens.", *, times=1, now=0, **options):
    for _ in range(times):
        state, _ = feel(state, reading, event, now, **options)
    return state
