"""The card's `mood` and the mind never disagree."""

from dataclasses import replace

from foible.mind.fading import with_feeling
from foible.mind.likeness import without_speaker
from foible.mind.reading import Distortion, Emotion
from foible.mind.rules import BIAS_EXAMPLES, DEFAULT_RULES, MindRules
from foible.mind.state import MentalState
from foible.mind.text import shorten
from foible.mind.words import Strength, feeling_named, intensity_of, strength_of, word_for

# What passes through a mind that is not distorted: at a lesser strength, and at the greatest.
_THOUGHTS = {
    Emotion.JOY: ("That does me good.", "I could sing."),
    Emotion.PRIDE: ("I did that well.", "Let them all see it."),
    Emotion.RELIEF: ("That could have been worse.", "It is over. I can breathe."),
    Emotion.TRUST: ("Perhaps I can count on this.", "I am not alone in this."),
    Emotion.LOVE: ("I am glad of them.", "I can think of no one else."),
    Emotion.SURPRISE: ("I did not expect that.", "It cannot be."),
    Emotion.BOREDOM: ("How the time drags.", "Anything but more of this."),
    Emotion.SADNESS: ("I wish it were otherwise.", "I cannot bear it."),
    Emotion.FEAR: ("I do not like this.", "What will become of me?"),
    Emotion.ANGER: ("That was uncalled for.", "I will not forget this."),
    Emotion.DISGUST: ("I want no part of that.", "It turns my stomach."),
    Emotion.JEALOUSY: ("Why not me?", "That should have been mine."),
    Emotion.GUILT: ("I could have done better.", "What have I done?"),
    Emotion.SHAME: ("I hope nobody noticed.", "I cannot face them."),
}

# Where a distortion's thought goes when it strikes again.
_FURTHER = {
    Distortion.CATASTROPHIZING: (
        "There it is again. It will only get worse.",
        "One thing more, and it all comes down.",
        "I can see how this ends, and nobody can stop it.",
    ),
    Distortion.BLACK_AND_WHITE: (
        "So that is what they are, and always were.",
        "Not one of them can be trusted.",
        "I have finished with them, for good.",
    ),
    Distortion.PERSONALIZATION: (
        "That was meant for me too.",
        "It would not have happened to anyone else.",
        "There must be something wrong with me.",
    ),
    Distortion.EMOTIONAL_REASONING: (
        "I would not feel this if it were not true.",
        "I need no proof. I know it in my bones.",
        "Nothing that hurts this much can come right.",
    ),
    Distortion.SHOULD_THINKING: (
        "I ought to have seen it coming.",
        "There is a right way, and this is not it.",
        "No excuse will do. It must be done properly.",
    ),
}


def mood_of(state: MentalState, rules: MindRules = DEFAULT_RULES) -> str:
    """The word for the feeling at its strength, or the author's own while it still fits."""
    return state.mood or word_for(state.emotion, state.emotion_intensity, rules)


def with_mood(state: MentalState, mood: str, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """The mind feeling as `mood` says. A mood that names no feeling, such as "busy", is neutral."""
    if not mood.strip():
        return state
    emotion, strength = feeling_named(mood) or (Emotion.NEUTRAL, Strength.MILD)
    if (emotion, strength) != (state.emotion, strength_of(state.emotion_intensity, rules)):
        state = with_feeling(state, emotion, intensity_of(strength, rules), None, rules)
    return replace(state, mood=mood)


def reconcile(state: MentalState, mood: str, rules: MindRules = DEFAULT_RULES) -> MentalState:
    """Settle a stored mind against the `mood` beside it: whichever a person wrote wins.

    foible dates every feeling that it stores, so one without a date is a person's.
    """
    written_by_hand = state.emotion is not Emotion.NEUTRAL and state.felt_at is None and not state.mood
    if written_by_hand or mood == word_for(state.emotion, state.emotion_intensity, rules):
        return state
    return with_mood(state, mood, rules)


def monologue(distortion: Distortion, event: str, rules: MindRules) -> str:
    """The thought that a distortion makes of an event."""
    about = shorten(without_speaker(event), 60)
    example = rules.bias_examples.get(distortion, "")
    return f"“{about}” {example}".rstrip() if about else example


def next_thought(distortion: Distortion, last: str, rules: MindRules) -> str:
    """A distortion that strikes again does not repeat itself. Empty where a setting gives its words."""
    if rules.bias_examples.get(distortion) != BIAS_EXAMPLES[distortion]:
        return ""
    further = _FURTHER[distortion]
    return further[(further.index(last) + 1) % len(further)] if last in further else further[0]


def thought_of(state: MentalState, rules: MindRules = DEFAULT_RULES) -> str:
    """The inner voice, on one line. Empty for a mind at rest."""
    if state.cognitive_bias:
        return state.thought or monologue(state.cognitive_bias, state.cause, rules)
    lesser, greatest = _THOUGHTS.get(state.emotion, ("", ""))
    return greatest if state.emotion_intensity > rules.emotion_intensity_high else lesser
