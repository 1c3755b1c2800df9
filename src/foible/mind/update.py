"""The one place where an event changes a mind."""

from foible.mind.body import body_for
from foible.mind.drift import age_scale, drift
from foible.mind.fading import DISTORTS, GONE, Feeling, feeling_at, has_same_word
from foible.mind.impact import Identity, Impact, compute_impact
from foible.mind.likeness import gist
from foible.mind.mood import monologue, next_thought
from foible.mind.needs import Needs, fulfil, threaten
from foible.mind.reading import Emotion, Reading
from foible.mind.rules import DEFAULT_RULES, MindRules
from foible.mind.state import MentalState
from foible.mind.steps import Step, feeling_text, need_name
from foible.mind.words import PAINFUL, PLEASANT
from foible.mind.wounds import hear_of, suffer

_LONGEST_CAUSE = 90


def _blend(feeling: Feeling, impact: Impact) -> tuple[Emotion, float, str]:
    """A feeling has inertia: it takes a nearly equal one to push it aside."""
    old, held = feeling.emotion, feeling.intensity
    new, force = impact.emotion, impact.emotion_intensity
    if old is Emotion.NEUTRAL:
        return new, force, "the event stirs it"
    if new is old:
        greater, lesser = max(held, force), min(held, force)
        piled = greater + lesser * (100 - greater) / 250
        return old, max(held, round(min(piled, force * 1.25))), "more of the same deepens it"
    if new is Emotion.RELIEF and old is Emotion.FEAR and force >= held / 2:
        return new, force, "relief ends fear"
    opposed = (old in PAINFUL and new in PLEASANT) or (old in PLEASANT and new in PAINFUL)
    # Good cheer gives way to bad news more easily than pain does to good news.
    resistance = 0.6 if old not in PAINFUL and new in PAINFUL else 0.85
    if impact.wounds or force >= held * resistance:
        muted = opposed and old in PAINFUL
        return new, round(force - held / 4) if muted else force, "the stronger feeling takes over"
    if opposed:
        return old, min(held, round(held - 0.2 * force * force / held)), "a weaker feeling only eases it"
    return old, held, "the stronger feeling holds"


def _move_feeling(before: Feeling, impact: Impact, rules: MindRules, steps: list[Step]) -> Feeling:
    if impact.emotion is Emotion.NEUTRAL:
        return before
    emotion, intensity, rule = _blend(before, impact)
    moved = emotion is not before.emotion or intensity != before.intensity
    if moved:
        steps.append(
            Step(
                rule,
                "feeling",
                feeling_text(before.emotion, before.intensity),
                feeling_text(emotion, intensity),
            )
        )
    takes_hold = moved and emotion is impact.emotion
    cause = gist(impact.event, _LONGEST_CAUSE) if takes_hold else before.cause
    # A distortion belongs to one event: the next that matters brings its own, or none.
    after = Feeling(emotion, float(intensity), cause)
    if impact.distortion and intensity >= DISTORTS:
        thought = impact.thought
        if not thought and impact.distortion is before.bias and (moved or before.thought):
            thought = next_thought(impact.distortion, before.thought, rules)
        if not thought and not takes_hold:
            thought = monologue(impact.distortion, impact.event, rules)
        after = Feeling(emotion, after.intensity, cause, impact.distortion, thought)
    if after.bias != before.bias:
        steps.append(
            Step(
                "each event is judged afresh",
                "distortion",
                f"{before.bias or 'none'}",
                f"{after.bias or 'none'}",
            )
        )
    return after if intensity > GONE else Feeling()


def _move_needs(state: MentalState, impact: Impact, rules: MindRules, steps: list[Step]) -> Needs:
    before = Needs(state.current_need, state.need_progress)
    if impact.threatens_need and impact.threatens_need <= before.current:
        after, rule = threaten(before, impact.threatens_need), "a threatened need comes first at once"
    elif impact.fulfills_need:
        after, rule = fulfil(before, impact.fulfills_need, rules), "the event meets the current need"
    else:
        return before
    if after.current is not before.current:
        steps.append(Step(rule, "need", need_name(before.current), need_name(after.current)))
    elif after != before:
        steps.append(Step(rule, f"{need_name(after.current)} met", str(before.progress), str(after.progress)))
    return after


def apply_impact(
    stored: MentalState, impact: Impact, now: int, rules: MindRules
) -> tuple[MentalState, tuple[Step, ...]]:
    """The mind after an impact, and the steps that led there. With no steps, it is the same object."""
    steps: list[Step] = []
    faded = feeling_at(stored, now, rules)
    felt = _move_feeling(faded, impact, rules, steps)
    needs = _move_needs(stored, impact, rules, steps)
    personality, sufferings, dreads = stored.personality, stored.sufferings, stored.dreads
    if impact.emotion_intensity > rules.emotion_intensity_high:
        scale = age_scale(stored.age, rules)
        personality, marks = drift(personality, impact.emotion, impact.emotion_intensity, scale)
        steps += marks
    if impact.wounds:
        sufferings, step = suffer(
            sufferings, impact.event, impact.emotion, impact.emotion_intensity, impact.name
        )
        steps.append(step)
    elif impact.leaves_dread:
        dreads, heard = hear_of(dreads, impact.event, impact.emotion_intensity)
        steps += heard
    if not steps:
        return stored, ()

    same_word = has_same_word(stored, felt, rules)
    intensity, felt_at = felt.intensity, None if felt.emotion is Emotion.NEUTRAL else now
    if felt == faded and same_word and stored.felt_at is not None and stored.felt_at <= now:
        # An untouched feeling keeps its date, so that rounding does not eat its slow fading.
        intensity, felt_at = stored.emotion_intensity, stored.felt_at
    elif faded.intensity <= stored.emotion_intensity - 1:
        was = feeling_text(stored.emotion, stored.emotion_intensity)
        steps.insert(0, Step("time has passed", "feeling", was, feeling_text(faded.emotion, faded.intensity)))
    after = MentalState(
        personality=personality,
        tendencies=stored.tendencies,
        age=stored.age,
        current_need=needs.current,
        need_progress=needs.progress,
        emotion=felt.emotion,
        emotion_intensity=intensity,
        felt_at=felt_at,
        cause=felt.cause,
        cognitive_bias=felt.bias,
        thought=felt.thought,
        sufferings=sufferings,
        dreads=dreads,
        linguistic_style=stored.linguistic_style,
        somatic_state=body_for(felt.emotion, intensity, rules),
        mood=stored.mood if same_word else "",
    )
    return after, (*impact.steps, *steps)


def feel(
    state: MentalState,
    reading: Reading,
    event: str,
    now: int,
    rules: MindRules = DEFAULT_RULES,
    *,
    want: str = "",
    flaw: str = "",
    name: str = "",
) -> tuple[MentalState, tuple[Step, ...]]:
    """Put an event through a mind as it was stored. Small talk returns that same mind, and no steps."""
    impact = compute_impact(state, reading, event, rules, Identity(name, want, flaw))
    return apply_impact(state, impact, now, rules)
