"""Everything that a mind holds. Story time is in minutes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from foible.mind.reading import Distortion, Emotion, MaslowLevel


class BigFiveProfile(NamedTuple):
    """Each trait runs from 0 to 100."""

    openness: float = 50.0
    conscientiousness: float = 50.0
    extraversion: float = 50.0
    agreeableness: float = 50.0
    neuroticism: float = 50.0


class CognitiveTendencies(NamedTuple):
    """How prone a mind is to each distortion, from 0 to 100."""

    catastrophizing: float = 20.0
    black_and_white: float = 20.0
    personalization: float = 20.0
    emotional_reasoning: float = 20.0
    should_thinking: float = 20.0


@dataclass(frozen=True, slots=True)
class SomaticState:
    heart_rate: str = "normal"
    breathing: str = "normal"
    muscle_tension: str = "relaxed"
    facial_expression: str = "neutral"
    voice: str = "steady"


@dataclass(frozen=True, slots=True)
class QualitativeSuffering:
    """A loss that was lived through. It is never deleted."""

    what_was_lost: str
    the_void: str = ""
    how_it_changed_me: str = ""
    anticipatory_dread: float = 50.0
    event: str = ""
    """What happened, where that differs from `what_was_lost`. A repeat is known by either."""
    times: int = 1


@dataclass(frozen=True, slots=True)
class Dread:
    """The fear of something not lived through: another's story, or the author's note."""

    of: str
    strength: float = 50.0
    heard: bool = False


@dataclass(frozen=True, slots=True)
class LinguisticStyle:
    preferences: str = ""
    common_pronouns: tuple[str, ...] = ()
    common_modals: tuple[str, ...] = ()
    common_adjectives: tuple[str, ...] = ()
    style_references: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class MentalState:
    personality: BigFiveProfile = BigFiveProfile()  # noqa: RUF009
    tendencies: CognitiveTendencies = CognitiveTendencies()  # noqa: RUF009
    age: int | None = None

    current_need: MaslowLevel = MaslowLevel.BELONGING
    need_progress: int = 0
    """How many events have met the current need."""

    emotion: Emotion = Emotion.NEUTRAL
    emotion_intensity: float = 0.0
    felt_at: int | None = None
    """When the feeling had that strength. None for an author's, which holds until it is moved."""
    cause: str = ""
    """The event behind the feeling, in short."""
    cognitive_bias: Distortion | Literal[""] = ""
    thought: str = ""
    """The distorted thought, where a model has put it into words."""

    sufferings: tuple[QualitativeSuffering, ...] = ()
    dreads: tuple[Dread, ...] = ()
    linguistic_style: LinguisticStyle = LinguisticStyle()

    # These two are worked out again whenever a mind is read, so they are neither stored nor compared.
    somatic_state: SomaticState = field(default=SomaticState(), compare=False)
    mood: str = field(default="", compare=False)
    """The author's own words for the feeling, for as long as they fit."""

    @property
    def satisfied_needs(self) -> list[MaslowLevel]:
        return [level for level in MaslowLevel if level < self.current_need]
