"""Reads an event with a language model, in one request."""

from foible.appraisal.answers import DISTORTIONS, EMOTIONS, NEEDS, Analysis, BriefAnalysis
from foible.appraisal.requests import ask
from foible.config import Settings
from foible.errors import InputError
from foible.llm.model import Model
from foible.mind.likeness import topic_of
from foible.mind.losses import names_a_loss
from foible.mind.reading import Emotion, Reading, Stimulus
from foible.mind.typical import typical_of_feeling
from foible.mind.words import PAINFUL, emotion_named
from foible.templates import render

LONGEST_EVENT = 20_000
"""In characters."""

_SMALL_MODELS_INTENSITY = {"mild": 25.0, "moderate": 45.0, "strong": 65.0}
_ON_ITS_WORD_ALONE = 35.0
_PLAIN_LOSS = 85.0


def _is_plain_loss(stimulus: Stimulus) -> bool:
    return names_a_loss(stimulus.text, stimulus.name, spoken=bool(stimulus.speaker))


def _sounds_weighty(text: str) -> bool:
    """A small model calls nearly every feeling strong, so the event's own words must bear it out."""
    return bool(topic_of(text).kinds or emotion_named(text) or "!" in text or "！" in text)


class LlmAppraiser:
    def __init__(self, settings: Settings, model: Model) -> None:
        self._settings, self._model = settings, model

    async def appraise(self, stimulus: Stimulus) -> Reading:
        if not stimulus.text.strip():
            return Reading()
        if len(stimulus.text) > LONGEST_EVENT:
            raise InputError(
                f"an event can have {LONGEST_EVENT:,} characters, and this has {len(stimulus.text):,}"
            )
        data: dict[str, object] = {
            "event": stimulus.text,
            "name": stimulus.name,
            "speaker": stimulus.speaker,
            "want": stimulus.want,
            "flaw": stimulus.flaw,
            "emotions": EMOTIONS,
            "needs": NEEDS,
            "distortions": DISTORTIONS,
        }
        return await (self._in_brief if self._model.steerable else self._in_full)(stimulus, data)

    async def _in_full(self, stimulus: Stimulus, data: dict[str, object]) -> Reading:
        settings = self._settings
        templates = (
            settings.mind_impact_analysis_template,
            settings.mind_diamonds_template,
            settings.mind_threat_analysis_template,
            settings.mind_fulfill_analysis_template,
            settings.mind_bias_judgment_template,
        )
        sections = [render(template, data, settings) for template in templates]
        system = render("built-in/mind_analysis", data | {"sections": sections}, settings)
        answer = await ask(
            self._model, settings, Analysis, render("built-in/mind_event", data, settings), system
        )
        return Reading(
            emotion=answer.emotion,
            emotion_intensity=0.0 if answer.emotion is Emotion.NEUTRAL else answer.emotion_intensity,
            situation=answer.situation,
            threatens_need=answer.threatens_need,
            fulfills_need=answer.fulfills_need,
            loss=_is_plain_loss(stimulus) if answer.loss is None else answer.loss,
            distortion=answer.distortion,
            thought=answer.thought,
        )

    async def _in_brief(self, stimulus: Stimulus, data: dict[str, object]) -> Reading:
        """A small model's numbers are noise. It names the feeling; only the event's words can wound."""
        settings = self._settings
        system = render("built-in/mind_brief_analysis", data, settings)
        answer = await ask(
            self._model, settings, BriefAnalysis, render("built-in/mind_event", data, settings), system
        )
        if answer.emotion in PAINFUL and _is_plain_loss(stimulus):
            return typical_of_feeling(answer.emotion, _PLAIN_LOSS, loss=True)
        if answer.emotion is Emotion.NEUTRAL:
            return Reading()
        intensity = _SMALL_MODELS_INTENSITY[answer.strength]
        return typical_of_feeling(
            answer.emotion,
            intensity if _sounds_weighty(stimulus.text) else min(intensity, _ON_ITS_WORD_ALONE),
        )
