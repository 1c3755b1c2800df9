"""A mind put into words for a prompt.

The sentences are prose about the character by name, with no numbers: a small model copies the form of
what it reads.
"""

from collections.abc import Sequence
from dataclasses import asdict

from foible.config import Settings
from foible.dialogue.wording import clipped, listed, one_line, sentence
from foible.llm.connect import is_embedded
from foible.mind.body import body_for, signs
from foible.mind.likeness import topic_of
from foible.mind.mood import monologue, mood_of, thought_of
from foible.mind.reading import Emotion
from foible.mind.rules import MindRules, PersonalityFlag
from foible.mind.state import Dread, LinguisticStyle, MentalState
from foible.mind.steps import need_name
from foible.mind.style import closest_references
from foible.mind.words import Strength, strength_of
from foible.mind.wounds import REMINDS, Concern, brought_to_mind, dread_of
from foible.templates import render

_MOST_CONCERNS = 3
_MOST_REFERENCES = 2
_MOST_TRAITS_IN_BRIEF = 3

# How one is when it is mild, moderate and strong; and how one speaks when it is moderate and strong.
_FEELINGS = {
    Emotion.JOY: (("pleased", "happy", "overjoyed"), ("cheerfully", "in a rush of delight")),
    Emotion.PRIDE: (("satisfied", "proud", "triumphant"), ("with assurance", "grandly, and boasts")),
    Emotion.RELIEF: (("reassured", "relieved", "weak with relief"), ("more easily", "in a grateful rush")),
    Emotion.TRUST: (
        ("well disposed", "grateful and trusting", "deeply grateful"),
        ("openly", "from the heart"),
    ),
    Emotion.LOVE: (
        ("fond", "full of affection", "full of love"),
        ("tenderly", "tenderly, holding nothing back"),
    ),
    Emotion.SURPRISE: (
        ("puzzled", "surprised", "stunned"),
        ("in questions", "in disbelief, in half sentences"),
    ),
    Emotion.BOREDOM: (
        ("listless", "bored", "bored stiff"),
        ("without interest", "in as few words as possible"),
    ),
    Emotion.SADNESS: (
        ("downcast", "sad", "stricken with grief"),
        ("quietly and sadly", "in few, broken words"),
    ),
    Emotion.FEAR: (("uneasy", "afraid", "terrified"), ("nervously", "fast, in short, stammering sentences")),
    Emotion.ANGER: (
        ("irritated", "angry", "furious"),
        ("sharply, and hits back", "harshly, in short, hot words"),
    ),
    Emotion.DISGUST: (("put off", "disgusted", "revolted"), ("with scorn", "with open loathing")),
    Emotion.JEALOUSY: (
        ("envious", "jealous", "sick with jealousy"),
        ("in barbed remarks", "in bitter accusations"),
    ),
    Emotion.GUILT: (
        ("sorry", "guilt-ridden", "racked with guilt"),
        ("apologetically", "in halting self-reproach"),
    ),
    Emotion.SHAME: (
        ("embarrassed", "ashamed", "humiliated"),
        ("haltingly", "in a mumble, longing to be gone"),
    ),
}


def _told_of(name: str, phrases: Sequence[str]) -> str:
    """Phrases in lower case are told of `name`. Any other, such as a user's own sentence, stands as it is."""
    told = [phrase for phrase in phrases if phrase[:1].islower()]
    own = [phrase for phrase in phrases if phrase and phrase not in told]
    return " ".join(map(sentence, [*([f"{name} {'; '.join(told)}"] if told else []), *own]))


def _traits(state: MentalState, rules: MindRules) -> list[str]:
    """A phrase for each trait that is high or low, the most marked first."""
    flags = [
        PersonalityFlag(f"{'high' if score > rules.personality_high else 'low'}_{trait}")
        for trait, score in sorted(state.personality._asdict().items(), key=lambda pair: -abs(pair[1] - 50))
        if score > rules.personality_high or score < rules.personality_low
    ]
    return [rules.personality_rules.get(flag, "") for flag in flags]


def _style(style: LinguisticStyle, name: str, each: int) -> str:
    kinds = (style.common_pronouns, style.common_modals, style.common_adjectives)
    words = [word for kind in kinds for word in kind[:each]]
    manner = (
        style.preferences and f"{name}'s way of talking: {clipped(sentence(style.preferences), 25 * each)}"
    )
    favourites = f"{name} favours the words {listed(words, len(words))}." if words else ""
    return f"{manner} {favourites}".strip()


def _feeling(state: MentalState, name: str, rules: MindRules, *, body: Sequence[str] = ()) -> list[str]:
    # An author's mood may be a noun, an adjective or a whole clause.
    own_words = state.mood and f"{name}'s mood: {clipped(one_line(state.mood), 40).rstrip('.')}"
    if state.emotion is Emotion.NEUTRAL:
        return [sentence(own_words or f"{name} is calm")]
    adjectives, manners = _FEELINGS[state.emotion]
    strength = strength_of(state.emotion_intensity, rules)
    opening = own_words or f"{name} is {adjectives[strength]}"
    feeling = sentence(", ".join([opening, *body]))
    return [feeling] if strength is Strength.MILD else [feeling, f"{name} speaks {manners[strength - 1]}."]


def _concern(concern: Concern, name: str, *, whole: bool) -> str:
    if isinstance(concern, Dread):
        opening = f"{name} has heard of this, and dreads the like" if concern.heard else f"{name} dreads this"
        return f"{opening}: {clipped(sentence(concern.of), 50)}"
    parts = [concern.what_was_lost, *((concern.the_void, concern.how_it_changed_me) if whole else ())]
    told = " ".join(clipped(sentence(part), 50) for part in parts if part)
    if not whole:
        return f"{name} cannot forget: {told}"
    dread = concern.anticipatory_dread
    degree = "lives in dread of" if dread > 70 else "dreads" if dread > 40 else "is a little wary of"
    return f"{name} cannot forget: {told} {name} {degree} anything like it."


def _reminders(state: MentalState, event: str, name: str) -> list[Concern]:
    return [concern for _, concern in brought_to_mind(state, topic_of(event, name), name)]


def lasting(state: MentalState, name: str, settings: Settings) -> str:
    """Temperament and style, in brief. It seldom changes, so it belongs at the start of a prompt."""
    style = state.linguistic_style
    sample = (
        f'{name} once said, "{style.style_references[0]}"'
        if style.preferences and style.style_references
        else ""
    )
    temperament = _told_of(name, _traits(state, settings.mind_rules)[:_MOST_TRAITS_IN_BRIEF])
    return " ".join(filter(None, (temperament, _style(style, name, each=2), sample)))


def present(state: MentalState, name: str, event: str, settings: Settings) -> list[str]:
    """The mind just now, as short sentences that each stand alone. The feeling comes first."""
    rules, embedded = settings.mind_rules, is_embedded(settings)
    strong = state.emotion_intensity > rules.emotion_intensity_high
    sentences = _feeling(state, name, rules, body=signs(state, rules)[: 3 if strong else 1])
    sentences.append(_told_of(name, [rules.need_focus.get(state.current_need, "")]))
    if state.cognitive_bias:
        sentences.append(
            f"{name} thinks: {sentence(state.thought or monologue(state.cognitive_bias, '', rules))}"
        )
    concerns = _reminders(state, event, name)
    if not concerns and not embedded:  # A small model would speak of the wound, whatever has happened.
        concerns = [*sorted(state.sufferings, key=dread_of)[-1:]]
    # A wound that this very event made needs no retelling.
    older = [each for each in concerns if isinstance(each, Dread) or each.what_was_lost not in event]
    sentences += [_concern(concern, name, whole=not embedded) for concern in older[: 1 if embedded else 2]]
    if not embedded:  # A small model would say the line again, word for word.
        lines = closest_references(state.linguistic_style, event, 1, at_least=REMINDS)
        sentences += [f'{name} once said, "{line}"' for line in lines]
    return [text for text in sentences if text]


def build_system_prompt(
    state: MentalState, name: str, settings: Settings, *, card: str = "", event: str = ""
) -> str:
    """The whole mind as instructions: personality, need, emotion, bias, body, suffering and style."""
    rules, event = settings.mind_rules, event or state.cause
    by_dread: list[Concern] = sorted([*state.sufferings, *state.dreads], key=dread_of, reverse=True)
    concerns = list(dict.fromkeys([*_reminders(state, event, name), *by_dread]))[:_MOST_CONCERNS]
    data = {
        "name": name,
        "card": card,
        "traits": {trait: round(score) for trait, score in state.personality._asdict().items()},
        "personality": _told_of(name, _traits(state, rules)),
        "need": need_name(state.current_need),
        "need_focus": _told_of(name, [rules.need_focus.get(state.current_need, "")]),
        "emotion": state.emotion.value,
        "emotion_intensity": round(state.emotion_intensity),
        "mood": mood_of(state, rules),
        "feeling": " ".join(_feeling(state, name, rules)),
        "cause": state.cause,
        "cognitive_bias": str(state.cognitive_bias),
        "thought": thought_of(state, rules) if state.cognitive_bias else "",
        "body": ", ".join(signs(state, rules)),
        "somatic_state": asdict(body_for(state.emotion, state.emotion_intensity, rules)),
        "sufferings": [_concern(concern, name, whole=True) for concern in concerns],
        "style": _style(state.linguistic_style, name, each=5),
        "style_references": closest_references(state.linguistic_style, event, _MOST_REFERENCES),
    }
    return render(settings.mind_system_prompt_template, data, settings)
