"""From a reading, which is the same for anyone, to its impact on one mind."""

from dataclasses import dataclass
from typing import NamedTuple

from foible.mind.fading import DISTORTS
from foible.mind.likeness import resemblance, topic_of
from foible.mind.reading import Distortion, Emotion, MaslowLevel, Reading
from foible.mind.rules import MindRules
from foible.mind.state import BigFiveProfile, Dread, MentalState
from foible.mind.steps import Step, feeling_text
from foible.mind.text import shorten
from foible.mind.words import PAINFUL, PLEASANT
from foible.mind.wounds import Concern, brought_to_mind, dread_of, subject_of

NOTICED = 15.0
"""A weaker reading is small talk."""
_TOUCHES = 0.3
_ALARMS = 0.6
_PRONOUNCED = 35.0
_LEAST_TRIGGER = 15.0
_MOST_COLOURING = 1.5
_WORTH_DREADING = 30.0


class Identity(NamedTuple):
    """What a character's card adds to its mind."""

    name: str = ""
    want: str = ""
    flaw: str = ""


@dataclass(frozen=True, slots=True)
class Impact:
    """What an event is about to do to one mind."""

    event: str = ""
    emotion: Emotion = Emotion.NEUTRAL
    emotion_intensity: float = 0.0
    threatens_need: MaslowLevel | None = None
    fulfills_need: MaslowLevel | None = None
    distortion: Distortion | None = None
    thought: str = ""
    wounds: bool = False
    leaves_dread: bool = False
    name: str = ""
    steps: tuple[Step, ...] = ()
    """How this mind coloured the reading."""


class _Feeling:
    """A feeling on its way through the rules, and the steps that it has taken."""

    def __init__(self, reading: Reading) -> None:
        noticed = reading.emotion is not Emotion.NEUTRAL and reading.emotion_intensity >= NOTICED
        self.emotion = reading.emotion if noticed else Emotion.NEUTRAL
        self.intensity = round(min(reading.emotion_intensity, 100)) if noticed else 0
        self.steps: list[Step] = []
        self._most = self.intensity * _MOST_COLOURING

    def become(self, emotion: Emotion, intensity: float, rule: str) -> None:
        intensity = round(intensity)
        if (emotion, intensity) != (self.emotion, self.intensity):
            before = feeling_text(self.emotion, self.intensity)
            self.steps.append(Step(rule, "reading", before, feeling_text(emotion, intensity)))
            self.emotion, self.intensity = emotion, intensity

    def amplify(self, gain: float, rule: str) -> None:
        """People differ most over middling events, and least over trifles and disasters."""
        coloured = self.intensity + gain * min(self.intensity, 100 - self.intensity)
        self.become(self.emotion, min(coloured, self._most), rule)


def _boldness(personality: BigFiveProfile) -> float:
    return (
        0.6 * (personality.extraversion - 50)
        + 1.3 * (50 - personality.agreeableness)
        + 0.8 * (50 - personality.neuroticism)
    )


def _shrinking(reading: Reading) -> Emotion:
    """What one who cannot be angry feels instead: hurt where a bond is at stake or the threat is slight."""
    situation = reading.situation
    threatened = situation.adversity >= max(situation.deception, 0.5)
    return (
        Emotion.FEAR
        if threatened and reading.threatens_need is not MaslowLevel.BELONGING
        else Emotion.SADNESS
    )


def _fight_or_flee(feeling: _Feeling, reading: Reading, personality: BigFiveProfile) -> None:
    """The timid shrink from the attack that angers the bold."""
    situation = reading.situation
    if reading.loss or situation.adversity < 0.3 or situation.sociality < 0.3:
        return
    boldness = _boldness(personality)
    if feeling.emotion is Emotion.ANGER and boldness < -_PRONOUNCED:
        feeling.become(_shrinking(reading), feeling.intensity, "a timid nature shrinks from an attack")
    elif feeling.emotion in (Emotion.FEAR, Emotion.SHAME, Emotion.SADNESS) and boldness > _PRONOUNCED:
        overwhelmed = feeling.emotion is not Emotion.SHAME and feeling.intensity > 80
        if not overwhelmed:
            feeling.become(Emotion.ANGER, feeling.intensity, "a bold nature strikes back")


def _temper(feeling: _Feeling, personality: BigFiveProfile) -> None:
    """Each feeling comes more or less easily, by the trait that bears on it."""
    if feeling.emotion is Emotion.ANGER:
        ease = (personality.neuroticism + 2 * (100 - personality.agreeableness)) / 3
    elif feeling.emotion is Emotion.GUILT:
        ease = (personality.neuroticism + personality.conscientiousness) / 2
    elif feeling.emotion in PAINFUL:
        ease = personality.neuroticism
    elif feeling.emotion in (Emotion.TRUST, Emotion.LOVE):
        ease = personality.agreeableness
    elif feeling.emotion in PLEASANT:
        ease = personality.extraversion
    else:
        ease = personality.openness
    rule = "this nature feels it keenly" if ease > 50 else "this nature makes light of it"
    feeling.amplify((ease - 50) / 100, rule)


def _dread(feeling: _Feeling, likeness: float, concern: Concern) -> None:
    """What resembles a wound or a dread frightens more, even where it would leave another cold."""
    pressure = likeness * dread_of(concern) / 100
    is_secret = isinstance(concern, Dread) and not concern.heard
    rule = f"it brings to mind: {'a private fear' if is_secret else shorten(subject_of(concern), 60)}"
    if feeling.emotion in PAINFUL:
        feeling.amplify(pressure, rule)
    elif feeling.emotion not in PLEASANT and likeness >= _ALARMS and pressure * 60 >= NOTICED:
        feeling.become(Emotion.FEAR, max(feeling.intensity, pressure * 60), rule)


def distortion_scores(state: MentalState, reading: Reading, rules: MindRules) -> dict[Distortion, float]:
    """Tendency plus situation, for each distortion that the situation triggers at all."""
    triggers: dict[Distortion, float] = {}
    for dimension, boosts in rules.diamonds_distortion_boost.items():
        if score := getattr(reading.situation, dimension):
            for distortion, boost in boosts.items():
                triggers[distortion] = triggers.get(distortion, 0.0) + score * boost
    return {
        distortion: getattr(state.tendencies, distortion) + trigger
        for distortion, trigger in triggers.items()
        if trigger >= _LEAST_TRIGGER
    }


def _distort(
    state: MentalState, reading: Reading, feeling: _Feeling, dread: float, rules: MindRules
) -> Distortion | None:
    """Above the threshold the rule decides, and below it the model. A harmless event triggers none."""
    if feeling.emotion not in PAINFUL or feeling.intensity < DISTORTS:
        return None
    scores = distortion_scores(state, reading, rules)
    if Distortion.CATASTROPHIZING in scores:
        scores[Distortion.CATASTROPHIZING] += dread / 5
    top = max(scores, key=scores.__getitem__, default=None)
    if top and scores[top] > rules.cbt_confidence_threshold:
        feeling.steps.append(
            Step(f"tendency and situation score {scores[top]:.0f}", "reading", "plain", top.value)
        )
        return top
    if reading.distortion:
        feeling.steps.append(Step("the model's judgement", "reading", "plain", reading.distortion.value))
    return reading.distortion


def compute_impact(
    state: MentalState, reading: Reading, event: str, rules: MindRules, identity: Identity
) -> Impact:
    """Colour a reading by temperament, want, flaw and dread."""
    feeling = _Feeling(reading)
    topic = topic_of(event, identity.name)
    if feeling.intensity:
        _fight_or_flee(feeling, reading, state.personality)
        _temper(feeling, state.personality)
        if resemblance(topic, topic_of(identity.want, identity.name)) >= _TOUCHES:
            feeling.amplify(0.35, "it touches the want")
        if (
            feeling.emotion in PAINFUL
            and resemblance(topic, topic_of(identity.flaw, identity.name)) >= _TOUCHES
        ):
            feeling.amplify(0.25, "it touches the flaw")
    dread = 0.0
    for likeness, concern in brought_to_mind(state, topic, identity.name)[:1]:
        _dread(feeling, likeness, concern)
        dread = likeness * dread_of(concern)
    distortion = _distort(state, reading, feeling, dread, rules)
    painful = feeling.emotion in PAINFUL
    return Impact(
        event=event,
        emotion=feeling.emotion,
        emotion_intensity=float(feeling.intensity),
        threatens_need=reading.threatens_need,
        fulfills_need=reading.fulfills_need,
        distortion=distortion,
        thought=shorten(reading.thought, 200) if distortion and distortion is reading.distortion else "",
        wounds=painful and reading.loss and feeling.intensity > rules.suffering_intensity_threshold,
        leaves_dread=painful and reading.story_of_loss and feeling.intensity >= _WORTH_DREADING,
        name=identity.name,
        steps=tuple(feeling.steps),
    )
