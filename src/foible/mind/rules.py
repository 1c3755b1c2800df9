"""The numbers and tables that the rules of a mind go by. Each is the setting `mind_` + its name.

A phrase that starts in lower case is told of the character by name. Any other is used as it stands.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from foible.errors import InputError
from foible.mind.reading import Distortion, Emotion, MaslowLevel
from foible.mind.state import SomaticState


class SituationDimension(StrEnum):
    DUTY = "duty"
    INTELLECT = "intellect"
    ADVERSITY = "adversity"
    MATING = "mating"
    POSITIVITY = "positivity"
    NEGATIVITY = "negativity"
    DECEPTION = "deception"
    SOCIALITY = "sociality"


class PersonalityFlag(StrEnum):
    HIGH_OPENNESS = "high_openness"
    LOW_OPENNESS = "low_openness"
    HIGH_CONSCIENTIOUSNESS = "high_conscientiousness"
    LOW_CONSCIENTIOUSNESS = "low_conscientiousness"
    HIGH_EXTRAVERSION = "high_extraversion"
    LOW_EXTRAVERSION = "low_extraversion"
    HIGH_AGREEABLENESS = "high_agreeableness"
    LOW_AGREEABLENESS = "low_agreeableness"
    HIGH_NEUROTICISM = "high_neuroticism"
    LOW_NEUROTICISM = "low_neuroticism"


AGE_BRACKETS = ((12, 3.0), (18, 1.5), (25, 0.5), (999, 0.2))

NEED_FOCUS = {
    MaslowLevel.PHYSIOLOGICAL: "can think of little but food, rest and staying alive",
    MaslowLevel.SAFETY: "needs above all to feel safe",
    MaslowLevel.BELONGING: "needs to matter to someone",
    MaslowLevel.ESTEEM: "needs to be respected",
    MaslowLevel.SELF_ACTUALIZATION: "longs to do something that matters",
}

BIAS_EXAMPLES = {
    Distortion.CATASTROPHIZING: "This is only the start. Everything will be ruined.",
    Distortion.BLACK_AND_WHITE: "They are with me or against me. There is nothing between.",
    Distortion.PERSONALIZATION: "It is my fault. It is always because of me.",
    Distortion.EMOTIONAL_REASONING: "It feels hopeless, so it must be.",
    Distortion.SHOULD_THINKING: "It should never have come to this. I must put it right.",
}

PERSONALITY_RULES = {
    PersonalityFlag.HIGH_OPENNESS: "is curious and imaginative",
    PersonalityFlag.LOW_OPENNESS: "is practical and distrusts new ideas",
    PersonalityFlag.HIGH_CONSCIENTIOUSNESS: "is orderly and dutiful",
    PersonalityFlag.LOW_CONSCIENTIOUSNESS: "is careless and acts on impulse",
    PersonalityFlag.HIGH_EXTRAVERSION: "is bold and talkative",
    PersonalityFlag.LOW_EXTRAVERSION: "is reserved and says little",
    PersonalityFlag.HIGH_AGREEABLENESS: "is kind and eager to please",
    PersonalityFlag.LOW_AGREEABLENESS: "is blunt and quick to quarrel",
    PersonalityFlag.HIGH_NEUROTICISM: "worries easily and expects the worst",
    PersonalityFlag.LOW_NEUROTICISM: "is calm and hard to rattle",
}

_BODIES = {
    # heart, breath, muscles, face, voice: when strong, then when mild
    Emotion.NEUTRAL: ("normal normal relaxed neutral steady", "normal normal relaxed neutral steady"),
    Emotion.JOY: ("elevated rapid relaxed beaming fast", "normal normal relaxed smile warm"),
    Emotion.PRIDE: ("elevated deep upright beaming loud", "normal normal upright smile steady"),
    Emotion.RELIEF: ("normal deep trembling smile trembling", "normal deep relaxed smile steady"),
    Emotion.TRUST: ("normal deep relaxed smile warm", "normal normal relaxed soft steady"),
    Emotion.LOVE: ("racing shallow relaxed flushed warm", "elevated normal relaxed soft warm"),
    Emotion.SURPRISE: ("racing held tense wide_eyes fast", "elevated normal relaxed raised_brows steady"),
    Emotion.BOREDOM: ("normal slow slumped blank flat", "normal normal relaxed blank flat"),
    Emotion.SADNESS: ("elevated shallow slumped tearful breaking", "normal slow relaxed frown quiet"),
    Emotion.FEAR: ("racing rapid trembling wide_eyes trembling", "elevated shallow tense frown steady"),
    Emotion.ANGER: ("racing rapid clenched glare loud", "elevated normal tense frown sharp"),
    Emotion.DISGUST: ("elevated held tense sneer sharp", "normal normal relaxed sneer flat"),
    Emotion.JEALOUSY: ("racing shallow clenched glare sharp", "elevated normal tense frown flat"),
    Emotion.GUILT: ("racing shallow tense downcast breaking", "elevated normal relaxed downcast quiet"),
    Emotion.SHAME: ("racing shallow slumped flushed trembling", "elevated normal tense downcast quiet"),
}

EMOTION_SOMATIC_MAP = {
    emotion: (SomaticState(*strong.split()), SomaticState(*mild.split()))
    for emotion, (strong, mild) in _BODIES.items()
}

DIAMONDS_DISTORTION_BOOST = {
    SituationDimension.DUTY: {Distortion.SHOULD_THINKING: 55.0},
    SituationDimension.ADVERSITY: {Distortion.CATASTROPHIZING: 40.0},
    SituationDimension.NEGATIVITY: {
        Distortion.EMOTIONAL_REASONING: 45.0,
        Distortion.PERSONALIZATION: 25.0,
        Distortion.CATASTROPHIZING: 15.0,
    },
    SituationDimension.DECEPTION: {Distortion.BLACK_AND_WHITE: 60.0},
    SituationDimension.SOCIALITY: {Distortion.PERSONALIZATION: 20.0},
}


@dataclass(frozen=True, slots=True)
class MindRules:
    personality_high: float = 70.0
    personality_low: float = 30.0
    emotion_intensity_high: float = 70.0
    emotion_intensity_mid: float = 40.0
    satisfaction_threshold: int = 3
    cbt_confidence_threshold: float = 70.0
    suffering_intensity_threshold: float = 80.0
    age_brackets: tuple[tuple[int, float], ...] = AGE_BRACKETS
    """(under this age, scale of drift). The oldest bracket also serves anyone older."""
    need_focus: Mapping[MaslowLevel, str] = field(default_factory=NEED_FOCUS.copy)
    bias_examples: Mapping[Distortion, str] = field(default_factory=BIAS_EXAMPLES.copy)
    personality_rules: Mapping[PersonalityFlag, str] = field(default_factory=PERSONALITY_RULES.copy)
    emotion_somatic_map: Mapping[Emotion, tuple[SomaticState, SomaticState]] = field(
        default_factory=EMOTION_SOMATIC_MAP.copy
    )
    """The body when the feeling is strong, and when it is mild."""
    diamonds_distortion_boost: Mapping[SituationDimension, Mapping[Distortion, float]] = field(
        default_factory=DIAMONDS_DISTORTION_BOOST.copy
    )

    def __post_init__(self) -> None:
        for name in (
            "personality_low",
            "personality_high",
            "emotion_intensity_mid",
            "emotion_intensity_high",
        ):
            if not 0 <= getattr(self, name) <= 100:
                raise InputError(f"mind_{name} must be from 0 to 100")
        if self.satisfaction_threshold < 1:
            raise InputError("mind_satisfaction_threshold must be 1 or more")
        if not self.age_brackets or any(scale < 0 for _, scale in self.age_brackets):
            raise InputError("mind_age_brackets needs at least one [age, scale], and no scale below 0")


DEFAULT_RULES = MindRules()
