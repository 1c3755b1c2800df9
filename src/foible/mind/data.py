"""A mind as plain data: the short form in CHARACTER.yml, and the full form for programs."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from typing import Any, TypeVar

from foible.mind.body import body_for
from foible.mind.fading import with_feeling
from foible.mind.fields import Fields
from foible.mind.mood import mood_of, thought_of
from foible.mind.reading import Emotion
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.state import (
    BigFiveProfile,
    CognitiveTendencies,
    Dread,
    LinguisticStyle,
    MentalState,
    QualitativeSuffering,
)
from foible.mind.steps import need_name
from foible.mind.words import distortion_named, feeling_named, intensity_of, need_named

Scores = TypeVar("Scores", BigFiveProfile, CognitiveTendencies)
Value = TypeVar("Value")

_BLANK = MentalState()
_NO_LIMIT = 2.0**53
_STYLE_LISTS = ("common_pronouns", "common_modals", "common_adjectives", "style_references")
# What `describe` and fabricatio write that follows from the rest.
_DERIVED = ("somatic_state", "somatic", "satisfied_needs", "satisfied", "latest_situation", "character_name")


def _plain(value: object) -> object:
    if isinstance(value, float):
        return int(value) if value.is_integer() else round(value, 2)
    return list(value) if isinstance(value, tuple) else value


def _differences(fields: Mapping[str, object], usual: Mapping[str, object]) -> dict[str, Any]:
    return {name: _plain(value) for name, value in fields.items() if value != usual.get(name)}


def _feeling_data(state: MentalState, base: MentalState) -> dict[str, object]:
    if state.emotion is Emotion.NEUTRAL:
        return {} if base.emotion is Emotion.NEUTRAL else {"emotion": "neutral"}
    if state.felt_at is None and state.mood:
        return {}  # The author's `mood` says it all.
    return {
        "emotion": state.emotion.value,
        "emotion_intensity": _plain(state.emotion_intensity),
        "since": state.felt_at,
        "cause": state.cause,
        "cognitive_bias": str(state.cognitive_bias),
        "thought": state.thought,
    }


def to_data(state: MentalState, base: MentalState | None = None) -> dict[str, Any]:
    """The short form: nothing that can be worked out, and nothing that `base` already says."""
    base = base or _BLANK
    no_wound = asdict(QualitativeSuffering(""))
    data = {
        **_feeling_data(state, base),
        "current_need": need_name(state.current_need) if state.current_need != base.current_need else None,
        "need_progress": state.need_progress if state.need_progress != base.need_progress else None,
        "age": state.age if state.age != base.age else None,
        "personality": _differences(state.personality._asdict(), base.personality._asdict()),
        "tendencies": _differences(state.tendencies._asdict(), base.tendencies._asdict()),
        "sufferings": [_differences(asdict(wound), no_wound) for wound in state.sufferings],
        "dreads": [
            _differences(asdict(dread), {"heard": False})
            for dread in state.dreads
            if dread not in base.dreads
        ],
    }
    if state.linguistic_style != base.linguistic_style:
        data["linguistic_style"] = _differences(asdict(state.linguistic_style), asdict(base.linguistic_style))
    return {name: value for name, value in data.items() if value not in (None, "", [], {})}


def _or(value: Value | None, default: Value) -> Value:
    return default if value is None else value


def _whole(fields: Fields, *names: str) -> int | None:
    number = fields.number(*names, most=_NO_LIMIT)
    return None if number is None else round(number)


def _read_scores(fields: Fields, base: Scores) -> Scores:
    scores = {name: round(_or(fields.number(name), usual), 2) for name, usual in base._asdict().items()}
    fields.finish()
    return type(base)(**scores)


def _read_wound(fields: Fields) -> QualitativeSuffering:
    wound = QualitativeSuffering(
        what_was_lost=fields.text("what_was_lost", "lost") or "",
        the_void=fields.text("the_void") or "",
        how_it_changed_me=fields.text("how_it_changed_me") or "",
        anticipatory_dread=_or(fields.number("anticipatory_dread", "dread"), 50.0),
        event=fields.text("event") or "",
        times=_whole(fields, "times") or 1,
    )
    fields.finish()
    return wound


def _read_dread(fields: Fields) -> Dread:
    heard = (fields.text("heard") or "").lower() in ("true", "yes")
    dread = Dread(fields.text("of") or "", _or(fields.number("strength"), 50.0), heard)
    fields.finish()
    return dread


def _read_style(fields: Fields, base: LinguisticStyle) -> LinguisticStyle:
    lists = (_or(fields.texts(name), getattr(base, name)) for name in _STYLE_LISTS)
    style = LinguisticStyle(_or(fields.text("preferences"), base.preferences), *lists)
    fields.finish()
    return style


def _read_feeling(fields: Fields, base: MentalState) -> MentalState:
    named = fields.word(feeling_named, "an emotion", "emotion")
    intensity = fields.number("emotion_intensity", "intensity")
    since, cause, thought = _whole(fields, "since"), fields.text("cause"), fields.text("thought")
    bias = fields.word(distortion_named, "a distortion", "cognitive_bias", "active_distortion", "distortion")
    if named is None:
        return base
    emotion, strength = named
    intensity = round(_or(intensity, intensity_of(strength, DEFAULT_RULES)), 2)
    state = with_feeling(base, emotion, intensity, since, DEFAULT_RULES)
    if state.emotion is Emotion.NEUTRAL:
        return state
    return replace(state, cause=cause or "", cognitive_bias=bias or "", thought=thought or "")


def from_data(
    data: object, base: MentalState | None = None, report: Callable[[str], None] | None = None
) -> MentalState:
    """Read a mind in the short form, the full form or fabricatio's, taking what is missing from `base`.

    A field that makes no sense is passed to `report` in one line, and the rest are read all the same.
    """
    base = base or _BLANK
    fields = Fields(data, "mind", report or (lambda _: None))
    fields.lift("mind", "emotion", "needs")
    fields.take(*_DERIVED, "mood", "inner_voice")
    need = fields.word(need_named, "a need", "current_need", "need", "current_level") or base.current_need
    progress = _or(_whole(fields, "need_progress"), _whole(fields.group("counters"), str(need.value)))
    wounds = fields.groups("sufferings", "suffering", bare="what_was_lost")
    dreads = map(_read_dread, fields.groups("dreads", "dread", bare="of") or ())
    state = replace(
        _read_feeling(fields, base),
        personality=_read_scores(fields.group("personality"), base.personality),
        tendencies=_read_scores(fields.group("tendencies", "cognitive_tendencies"), base.tendencies),
        age=_or(_whole(fields, "age"), base.age),
        current_need=need,
        need_progress=_or(progress, base.need_progress),
        sufferings=base.sufferings
        if wounds is None
        else tuple(wound for wound in map(_read_wound, wounds) if wound != QualitativeSuffering("")),
        dreads=tuple({dread.of: dread for dread in (*base.dreads, *dreads) if dread.of}.values()),
        linguistic_style=_read_style(fields.group("linguistic_style", "style"), base.linguistic_style),
    )
    fields.finish()
    return state


def describe(state: MentalState, rules: MindRules = DEFAULT_RULES) -> dict[str, Any]:
    """The full form, ready for JSON. `from_data` reads it back."""
    return {
        "personality": state.personality._asdict(),
        "current_need": need_name(state.current_need),
        "satisfied_needs": [need_name(level) for level in state.satisfied_needs],
        "emotion": state.emotion.value,
        "emotion_intensity": state.emotion_intensity,
        "cognitive_bias": str(state.cognitive_bias),
        "somatic_state": asdict(body_for(state.emotion, state.emotion_intensity, rules)),
        "sufferings": [asdict(wound) for wound in state.sufferings],
        "linguistic_style": {name: _plain(value) for name, value in asdict(state.linguistic_style).items()},
        "dreads": [asdict(dread) for dread in state.dreads],
        "tendencies": state.tendencies._asdict(),
        "need_progress": state.need_progress,
        "age": state.age,
        "since": state.felt_at,
        "cause": state.cause,
        "thought": state.thought,
        "mood": mood_of(state, rules),
        "inner_voice": thought_of(state, rules),
    }
