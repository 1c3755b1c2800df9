"""The record of why a mind changed."""

from typing import NamedTuple

from foible.mind.reading import Emotion, MaslowLevel, Reading


class Step(NamedTuple):
    """One rule changing one thing, all in plain words."""

    rule: str
    field: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.field}: {self.before} → {self.after} ({self.rule})"


_NEED_NAMES = {level: level.name.lower() for level in MaslowLevel}
_NOTABLE = 0.5


def need_name(level: MaslowLevel) -> str:
    return _NEED_NAMES[level]


def feeling_text(emotion: Emotion, intensity: float) -> str:
    return "neutral" if emotion is Emotion.NEUTRAL else f"{emotion.value} {round(intensity)}"


def explain(reading: Reading) -> str:
    """A reading in one line, such as "fear 80; adversity, negativity; threatens safety"."""
    parts = [
        feeling_text(reading.emotion, reading.emotion_intensity),
        ", ".join(name for name, score in reading.situation._asdict().items() if score >= _NOTABLE),
        reading.threatens_need and f"threatens {need_name(reading.threatens_need)}",
        reading.fulfills_need and f"meets {need_name(reading.fulfills_need)}",
        reading.loss and "a real loss",
        reading.story_of_loss and "another's loss",
    ]
    return "; ".join(part for part in parts if part)
