"""What an appraiser is asked, and what it answers."""

from dataclasses import dataclass
from enum import IntEnum, StrEnum
from typing import NamedTuple


class Emotion(StrEnum):
    NEUTRAL = "neutral"
    JOY = "joy"
    PRIDE = "pride"
    RELIEF = "relief"
    TRUST = "trust"
    LOVE = "love"
    SURPRISE = "surprise"
    BOREDOM = "boredom"
    SADNESS = "sadness"
    FEAR = "fear"
    ANGER = "anger"
    DISGUST = "disgust"
    JEALOUSY = "jealousy"
    GUILT = "guilt"
    SHAME = "shame"


class MaslowLevel(IntEnum):
    PHYSIOLOGICAL = 1
    SAFETY = 2
    BELONGING = 3
    ESTEEM = 4
    SELF_ACTUALIZATION = 5


class Distortion(StrEnum):
    CATASTROPHIZING = "catastrophizing"
    BLACK_AND_WHITE = "black_and_white"
    PERSONALIZATION = "personalization"
    EMOTIONAL_REASONING = "emotional_reasoning"
    SHOULD_THINKING = "should_thinking"


class SituationProfile(NamedTuple):
    """The eight DIAMONDS dimensions of an event, each from 0 to 1."""

    duty: float = 0.0
    intellect: float = 0.0
    adversity: float = 0.0
    mating: float = 0.0
    positivity: float = 0.0
    negativity: float = 0.0
    deception: float = 0.0
    sociality: float = 0.0


@dataclass(frozen=True, slots=True)
class Stimulus:
    """An event, and whom it is read for."""

    text: str
    name: str = ""
    speaker: str = ""
    """Who says `text` to them. Empty for narration, where "I" and "you" are the reader."""
    want: str = ""
    flaw: str = ""


@dataclass(frozen=True, slots=True)
class Reading:
    """What an event means to the one it happens to, before their temperament colours it."""

    emotion: Emotion = Emotion.NEUTRAL
    emotion_intensity: float = 0.0
    """From 0 to 100."""
    situation: SituationProfile = SituationProfile()  # noqa: RUF009
    threatens_need: MaslowLevel | None = None
    fulfills_need: MaslowLevel | None = None
    loss: bool = False
    """The reader has really lost someone or something dear. Only this can leave a wound."""
    distortion: Distortion | None = None
    """A model's judgement, which counts where no distortion scores above the threshold."""
    thought: str = ""
    """The thought behind that judgement, in the reader's own voice."""
    story_of_loss: bool = False
    """The loss is someone else's. It leaves no wound, but may leave dread."""
