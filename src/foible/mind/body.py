"""The body follows from the feeling and its strength."""

from foible.mind.reading import Emotion
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.state import MentalState, SomaticState

_AT_REST = SomaticState()

# For each part: how a value that is not listed is told, and the words for those that are.
_PHRASES: dict[str, tuple[str, dict[str, str]]] = {
    "facial_expression": (
        "face {}",
        {
            "wide_eyes": "eyes wide",
            "frown": "frowning",
            "smile": "smiling",
            "beaming": "beaming",
            "glare": "glaring",
            "sneer": "lip curled",
            "tearful": "eyes wet",
            "downcast": "eyes lowered",
            "raised_brows": "brows raised",
        },
    ),
    "muscle_tension": (
        "body {}",
        {
            "trembling": "hands trembling",
            "tense": "shoulders tense",
            "clenched": "fists clenched",
            "slumped": "shoulders slumped",
            "upright": "chin up",
        },
    ),
    "voice": ("voice {}", {"trembling": "voice shaking", "fast": "talking fast"}),
    "heart_rate": ("heart {}", {"elevated": "pulse quick"}),
    "breathing": (
        "breath {}",
        {"rapid": "breathing fast", "deep": "breathing deeply", "slow": "breathing slowly"},
    ),
}


def body_for(emotion: Emotion, intensity: float, rules: MindRules) -> SomaticState:
    strong, mild = rules.emotion_somatic_map.get(emotion, (_AT_REST, _AT_REST))
    return strong if intensity > rules.emotion_intensity_high else mild


def signs(state: MentalState, rules: MindRules, parts: tuple[str, ...] = tuple(_PHRASES)) -> list[str]:
    """A phrase for each of these parts of the body that is not at rest."""
    body = body_for(state.emotion, state.emotion_intensity, rules)
    phrases = []
    for part in parts:
        if (value := getattr(body, part)) != getattr(_AT_REST, part):
            pattern, known = _PHRASES[part]
            phrases.append(known.get(value) or pattern.format(value.replace("_", " ")))
    return phrases


def outward_signs(state: MentalState, rules: MindRules = DEFAULT_RULES) -> str:
    """What an onlooker sees, such as "eyes wide, hands trembling". Empty for one at rest."""
    return ", ".join(signs(state, rules, ("facial_expression", "muscle_tension")))
