"""Reads the model-labelled lines in `fiction/`.

A heading labels the lines under it: `= KIND EMOTION INTENSITY`, then any of `-need` (threatened), `+need`
(met), `loss`, `story` (another's loss), and a DIAMONDS dimension with its tenths, as in `duty8`.
KIND is `mine` (first person), `said` (to the reader) or `scene` (as it stands, with `@` for the reader).
In a line, `{a/b}` is a choice, `<slot>` is one from `words.txt`, and `~` is the s of the third person.
"""

import random
import re
import zlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from foible.mind.reading import Emotion, MaslowLevel, Reading, SituationProfile

FOLDER = Path(__file__).with_name("fiction")


@dataclass(frozen=True)
class Line:
    kind: str
    pattern: str
    reading: Reading

    @property
    def held_out(self) -> bool:
        """One line in ten, with every retelling of it, is never trained on."""
        return zlib.crc32(self.pattern.encode()) % 10 == 0

    @property
    def choices(self) -> int:
        return self.pattern.count("/") + self.pattern.count("<")


def fiction_lines() -> list[Line]:
    lines = []
    for file in sorted(set(FOLDER.glob("*.txt")) - {FOLDER / "words.txt"}):
        for row in _rows(file):
            if row.startswith("= "):
                kind, *labels = row.split()[1:]
                reading = _reading(*labels)
            else:
                lines.append(Line(kind, row, reading))
    return lines


def filled(pattern: str, chance: random.Random) -> str:
    text = re.sub(r"\{(.*?)\}", lambda found: chance.choice(found[1].split("/")), pattern)
    text = re.sub(r"<(\w+)>", lambda found: chance.choice(_slots()[found[1]]), text)
    return text[0].upper() + text[1:]


def _reading(emotion: str, intensity: str, *labels: str) -> Reading:
    needs = {label[0]: MaslowLevel[label[1:].upper()] for label in labels if label[0] in "+-"}
    situation = {label[:-1]: int(label[-1]) / 10 for label in labels if label[-1].isdigit()}
    return Reading(
        Emotion(emotion),
        float(intensity),
        SituationProfile(**situation),
        threatens_need=needs.get("-"),
        fulfills_need=needs.get("+"),
        loss="loss" in labels,
        story_of_loss="story" in labels,
    )


@cache
def _slots() -> dict[str, list[str]]:
    rows = (row.split(": ") for row in _rows(FOLDER / "words.txt"))
    return {slot: words.split(", ") for slot, words in rows}


def _rows(file: Path) -> list[str]:
    return [row for row in file.read_text(encoding="utf-8").splitlines() if row and not row.startswith("#")]
