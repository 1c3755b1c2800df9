"""The forms in which a model answers about a mind. They ask for exact values, and accept near ones."""

# The classes have no docstrings, since those would be sent to the model with every schema.

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, WithJsonSchema, model_validator

from foible.mind.fields import number_in
from foible.mind.reading import Distortion, Emotion, MaslowLevel, SituationProfile
from foible.mind.rules import DEFAULT_RULES
from foible.mind.steps import need_name
from foible.mind.words import distortion_named, emotion_named, feeling_named, intensity_of, need_named

Word = TypeVar("Word")

EMOTIONS = [emotion.value for emotion in Emotion]
NEEDS = [need_name(level) for level in MaslowLevel]
DISTORTIONS = [distortion.value for distortion in Distortion]


def _one_of(words: Iterable[str]) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "enum": list(words)})


def _known(parse: Callable[[str], Word | None]) -> BeforeValidator:
    return BeforeValidator(lambda value: parse(str(value)))


def _emotion(value: object) -> Emotion:
    if emotion := emotion_named(str(value)):
        return emotion
    raise ValueError(f"it must be one of {', '.join(EMOTIONS)}")


def _percent(value: object) -> float:
    number = number_in(value.rstrip("% ") if isinstance(value, str) else value)
    if number is None:
        raise ValueError("it must be a number from 0 to 100")
    return number * 100 if 0 < number < 1 else min(max(number, 0), 100)


def _situation(value: object) -> SituationProfile:
    given = {str(name).lower(): score for name, score in value.items()} if isinstance(value, dict) else {}
    scores = [max(number_in(given.get(name)) or 0, 0) for name in SituationProfile._fields]
    scale = 100 if max(scores) > 10 else 10 if max(scores) >= 2 else 1
    return SituationProfile(*(min(score / scale, 1) for score in scores))


_SITUATION_SCHEMA = {
    "type": "object",
    "properties": {name: {"type": "number"} for name in SituationProfile._fields},
    "required": list(SituationProfile._fields),
    "additionalProperties": False,
}

AnEmotion = Annotated[Emotion, BeforeValidator(_emotion), _one_of(EMOTIONS)]
ANeed = Annotated[MaslowLevel | None, _known(need_named), _one_of(["none", *NEEDS])]
ADistortion = Annotated[Distortion | None, _known(distortion_named), _one_of(["none", *DISTORTIONS])]
Percent = Annotated[float, BeforeValidator(_percent), WithJsonSchema({"type": "integer"})]
Words = Annotated[str, BeforeValidator(lambda value: value or "")]


def _ask_for_all(schema: dict[str, Any]) -> None:
    schema["required"] = list(schema["properties"])


class _Answer(BaseModel, json_schema_extra=_ask_for_all, defer_build=True):
    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, answer: object) -> object:
        return (
            cls._mended({key.lower(): value for key, value in answer.items()})
            if isinstance(answer, dict)
            else answer
        )

    @classmethod
    def _mended(cls, answer: dict[str, Any]) -> dict[str, Any]:
        return answer


class Analysis(_Answer):
    emotion: AnEmotion
    emotion_intensity: Percent
    loss: Annotated[bool | None, WithJsonSchema({"type": "boolean"})] = None
    situation: Annotated[SituationProfile, BeforeValidator(_situation), WithJsonSchema(_SITUATION_SCHEMA)]
    threatens_need: ANeed = None
    fulfills_need: ANeed = None
    distortion: ADistortion = None
    thought: Words = ""

    @classmethod
    def _mended(cls, answer: dict[str, Any]) -> dict[str, Any]:
        """A word such as "grief" says how strong it is, and the eight scores may stand ungrouped."""
        feeling = feeling_named(str(answer.get("emotion")))
        implied = intensity_of(feeling[1], DEFAULT_RULES) if feeling else 0
        return {"emotion_intensity": answer.get("intensity", implied), "situation": answer} | answer


class BriefAnalysis(_Answer):
    emotion: AnEmotion
    strength: Literal["mild", "moderate", "strong"] = "moderate"


class Temperament(_Answer):
    openness: Percent
    conscientiousness: Percent
    extraversion: Percent
    agreeableness: Percent
    neuroticism: Percent
    need: ANeed = None
    distortion: ADistortion = None


class WoundInWords(_Answer):
    what_was_lost: Words
    the_void: Words = ""
    how_it_changed_me: Words = ""


class StyleInWords(_Answer):
    preferences: Words
    common_pronouns: tuple[str, ...] = ()
    common_modals: tuple[str, ...] = ()
    common_adjectives: tuple[str, ...] = ()
