"""Tells one line in many ways: in each person, in each frame of speech, and as someone else's affair."""

import random
import re
from collections.abc import Iterator, Sequence

from foible.appraisal.local_perspective import READER, as_read
from foible.appraisal.local_scores import (
    EMOTION,
    EMOTIONS,
    INTENSITY,
    LOSS,
    MET,
    NEEDS,
    SITUATION,
    STORY_OF_LOSS,
    THREATENED,
    reading_of,
)
from foible.mind.reading import Emotion, Reading, Stimulus
from training.examples import Example, Targets, unknown
from training.fiction_lines import Line, filled

_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y|me|myself)\b")
_SECOND_PERSON = re.compile(r"\b[Yy]our?\b")
_HARD_TO_RETELL = re.compile(r"""\b(?:i|[Yy]our?|[Ww]e|our|us)\b|I'|["@%]|\.\.\.""")
_WHO = "{<name>/<name>/<someone>}"
_SAYS = "{says/says/said/whispers/shouts/replies/mutters/calls out}"
_TO_THE_READER = (
    *['Jon says, "%"'] * 4,
    f'{_WHO} {_SAYS}, "%"',
    f'{_WHO} {_SAYS} to {{you/me/@}}, "%"',
    f'{_WHO} {{tells/told/turns to/looks at}} {{you/me/@}}{{,/./:}} "%"',
    f'"%" {_WHO} {_SAYS}{{/ to you/ to @/ to me}}.',
    '{<name>: %/"%"}',
)
_TO_ANOTHER = (
    f'{_WHO} {_SAYS} to {_WHO}, "%"',
    f'{_WHO} tells {_WHO}, "%"',
    f'@ {_SAYS}{{/ to <name>}}, "%"',
)
_SYMPATHY = {
    Emotion.SADNESS: Emotion.SADNESS,
    Emotion.FEAR: Emotion.FEAR,
    Emotion.DISGUST: Emotion.DISGUST,
    Emotion.SURPRISE: Emotion.SURPRISE,
    **dict.fromkeys((Emotion.JOY, Emotion.PRIDE, Emotion.RELIEF), Emotion.JOY),
}


def retellings(lines: Sequence[Line], each: int, chance: random.Random) -> Iterator[Example]:
    """About `each` of every line, and more of those that hold many choices or a loss."""
    scenery = [line for line in lines if line.kind == "scene" and line.reading.emotion_intensity < 5]
    chatter = [line for line in lines if line.kind == "said" and line.reading.emotion_intensity < 5]
    for line in lines:
        for _ in range(round(each * (1 + min(line.choices, 8) / 4) * (1.5 if line.reading.loss else 1))):
            text, reading = retold(line, chance, chatter)
            while chance.random() < 0.1:
                aside = filled(chance.choice(scenery).pattern, chance)
                text = chance.choice((f"{aside} {text}", f"{text} {aside}"))
            if chance.random() < 0.15:
                text = re.sub(r'\.("?)$', r"\1", text)
            yield Example(_normalised(text), targets_of(reading))


def retold(line: Line, chance: random.Random, chatter: Sequence[Line] = ()) -> tuple[str, Reading]:
    text = filled(line.pattern, chance)
    if line.kind == "said":
        return _retold_speech(text, line.reading, chance, chatter)
    if line.kind == "scene":
        if READER in text and chance.random() < (0.3 if line.reading.loss else 0.1):
            return text.replace(READER, filled("<name>", chance)), _witnessed(line.reading)
        return text, line.reading
    if chance.random() < (0.35 if line.reading.loss else 0.15) and _FIRST_PERSON.search(text):
        if chance.random() < 0.4:
            return _framed(text.replace("~", ""), _TO_THE_READER[:-1], chance), _witnessed(line.reading)
        return _in_third_person(text, filled(_WHO, chance), chance), _witnessed(line.reading)
    told = (text.replace("~", ""), _in_second_person(text), _in_third_person(text, READER, chance))
    return chance.choice(told), line.reading


def retold_public(example: Example, chance: random.Random) -> Example:
    """Now and then in another person, so that the wide vocabulary of the public texts reaches fiction too."""
    text = example.text
    if not _FIRST_PERSON.search(text) or _HARD_TO_RETELL.search(text) or chance.random() < 0.6:
        return example
    reading = reading_of(example.targets.tolist())
    if chance.random() < (0.5 if reading.loss else 0.08):
        told = (
            _framed(text, _TO_THE_READER[:-1], chance),
            _in_third_person(text, filled(_WHO, chance), chance),
        )
        return Example(_normalised(chance.choice(told)), targets_of(_witnessed(reading)))
    return Example(
        chance.choice((_in_second_person(text), _in_third_person(text, READER, chance))), example.targets
    )


def _retold_speech(
    words: str, reading: Reading, chance: random.Random, chatter: Sequence[Line]
) -> tuple[str, Reading]:
    personal = bool(_SECOND_PERSON.search(words))
    if personal and chance.random() < (0.2 if reading.loss else 0.1):
        return _framed(words, _TO_ANOTHER, chance), _witnessed(reading)
    # With no frame and no "you", "I" would be the reader.
    may_stand_bare = personal or not _FIRST_PERSON.search(words)
    if chance.random() < 0.15:
        words = chance.choice((f"{READER}, {words}", re.sub(r"([.!?])$", rf", {READER}\1", words)))
    if may_stand_bare and chance.random() < 0.35:
        return words, reading
    if chatter and chance.random() < 0.12:
        words = f"{filled(chance.choice(chatter).pattern, chance)} {words}"
    return _framed(words, _TO_THE_READER, chance), reading


def _framed(words: str, frames: Sequence[str], chance: random.Random) -> str:
    return filled(chance.choice(frames), chance).replace("%", words)


def _in_second_person(text: str) -> str:
    words = {
        "I am": "you are",
        "I was": "you were",
        "I": "you",
        "me": "you",
        "my": "your",
        "myself": "yourself",
    }
    return re.sub(
        r"\b(?:I am|I was|I|me|[Mm]y|myself)\b",
        lambda found: words.get(found[0], "Your"),
        text.replace("~", ""),
    )


def _in_third_person(text: str, name: str, chance: random.Random) -> str:
    he, him, his = chance.choice((("he", "him", "his"), ("she", "her", "her")))
    text = re.sub(r"(s|sh|ch|x|o)~", r"\1es", text)
    text = re.sub(r"(?<=[^aeiou])y~", "ies", text).replace("~", "s")
    text = text.replace("I am", "I is").replace("I have", "I has")
    text = _FIRST_PERSON.sub(lambda found: f"{name}'s" if found[0].lower() == "my" else name, text, count=1)
    pronouns = {"i": he, "me": him, "my": his, "myself": f"{him}self"}
    return _FIRST_PERSON.sub(lambda found: pronouns[found[0].lower()], text)


def _witnessed(reading: Reading) -> Reading:
    """Another's fortune is felt faintly, touches no need, and is never the reader's loss."""
    emotion = Emotion.SADNESS if reading.loss else _SYMPATHY.get(reading.emotion, Emotion.NEUTRAL)
    if reading.emotion_intensity < 45:
        emotion = Emotion.NEUTRAL
    share = 0.25 if emotion is Emotion.NEUTRAL else 0.36
    situation = reading.situation._make(0.6 * score for score in reading.situation)
    return Reading(
        emotion,
        share * reading.emotion_intensity,
        situation._replace(sociality=reading.situation.sociality),
        story_of_loss=reading.loss or reading.story_of_loss,
    )


def _normalised(text: str) -> str:
    text = text[0].upper() + text[1:]
    return as_read(Stimulus(text.replace(READER, "Xyzzy"), name="Xyzzy"))


def targets_of(reading: Reading) -> Targets:
    targets = unknown()
    targets[EMOTION] = [emotion is reading.emotion for emotion in EMOTIONS]
    targets[SITUATION] = reading.situation
    targets[THREATENED] = [need is reading.threatens_need for need in NEEDS]
    targets[MET] = [need is reading.fulfills_need for need in NEEDS]
    targets[INTENSITY] = reading.emotion_intensity / 100
    targets[LOSS] = reading.loss
    targets[STORY_OF_LOSS] = reading.story_of_loss
    return targets
