"""Public texts for the teacher to label: EmpatheticDialogues, Event2Mind and GoEmotions."""

import csv
import random
import re
from pathlib import Path

from foible.appraisal.local_perspective import READER, as_read
from foible.appraisal.local_scores import EMOTION, EMOTIONS
from foible.mind.reading import Emotion, Stimulus
from training.examples import Example
from training.fiction_lines import filled

_EMPATHETIC = {
    Emotion.JOY: ("joyful", "excited"),
    Emotion.PRIDE: ("proud",),
    Emotion.TRUST: ("trusting",),
    Emotion.SURPRISE: ("surprised",),
    Emotion.SADNESS: ("sad", "devastated", "lonely"),
    Emotion.FEAR: ("afraid", "terrified", "anxious"),
    Emotion.ANGER: ("angry", "furious", "annoyed"),
    Emotion.DISGUST: ("disgusted",),
    Emotion.JEALOUSY: ("jealous",),
    Emotion.GUILT: ("guilty",),
    Emotion.SHAME: ("ashamed", "embarrassed"),
}
_FEELING_WORD = re.compile(
    r"\b(?:afraid|scared|terrified|angry|furious|mad|annoyed|sad|devastated|happy|joyful|excited|proud|"
    r"surprised|shocked|disgusted|guilty|ashamed|embarrassed|relieved|bored|trust|trusted)\b",
    re.IGNORECASE,
)


def situations(data: Path, chance: random.Random) -> list[Example]:
    """Most have their feeling word hidden, so that the event itself has to be read."""
    emotions = {label: emotion for emotion, labels in _EMPATHETIC.items() for label in labels}
    examples = {}
    for row in _rows(data / "empathetic" / "situations.csv"):
        text = as_read(Stimulus(row["situation"].replace("_comma_", ",")))
        example = Example(_FEELING_WORD.sub("...", text) if chance.random() < 0.7 else text)
        if row["emotion"] in emotions:
            example.targets[EMOTION] = [emotion is emotions[row["emotion"]] for emotion in EMOTIONS]
        if 15 < len(text) < 260:
            examples[text] = example
    return list(examples.values())


def deeds(data: Path, chance: random.Random) -> list[Example]:
    """Short events, with the reader as the doer, the one done to, or neither."""
    events = {row["Event"] for row in _rows(data / "event2mind" / "train.csv") if "_" not in row["Event"]}
    examples = []
    for event in sorted(events):
        people = [filled("<name>", chance) for _ in "XYZ"]
        people[chance.choice((0, 0, 1, 1, 2) if "PersonY" in event else (0, 0, 0, 0, 2))] = READER
        for letter, person in zip("XYZ", people, strict=True):
            again = chance.choice(("his", "her"))
            head, named, tail = event.partition(f"Person{letter}")
            tail = tail.replace(f"{named}'s", again).replace(named, person) if named else ""
            event = head + (person if named else "") + tail
        examples.append(Example(event + "."))
    return examples


def remarks(data: Path, chance: random.Random) -> list[Example]:
    """Remarks, as if said to the reader."""
    rows = (data / "goemotions" / "train.tsv").read_text(encoding="utf-8").splitlines()
    texts = (row.split("\t")[0].replace("[NAME]", filled("<name>", chance)) for row in rows)
    return [
        Example(as_read(Stimulus(text, speaker="Jon")))
        for text in texts
        if text.isascii() and len(text) < 110
    ]


def _rows(file: Path) -> list[dict[str, str]]:
    with file.open(encoding="utf-8", newline="") as rows:
        return list(csv.DictReader(rows))
