"""What a turn gives back."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from foible.llm.model import Request
from foible.llm.usage import Usage
from foible.mind.reading import Reading
from foible.mind.state import MentalState
from foible.mind.steps import Step
from foible.world.changes import Change

_MARKS_ITS_OWN_SPEECH = re.compile(r'[^"“]*["“].*[.,!?…]["”]', re.DOTALL)


@dataclass(frozen=True, slots=True)
class Passage:
    """Narration or, with a speaker, words spoken."""

    text: str
    speaker: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.quote}{self.text}{self.quote}" if self.speaker else self.text

    @property
    def quote(self) -> str:
        """Nothing for prose that marks its own speech, as the greeting of a card often does."""
        return "" if _MARKS_ITS_OWN_SPEECH.match(self.text) else '"'


@dataclass(frozen=True, slots=True)
class Feeling:
    """How an event moved one mind."""

    character: str
    name: str
    event: str
    reading: Reading
    steps: tuple[Step, ...]
    mind: MentalState
    mood: str
    at: int

    def as_json(self) -> dict[str, Any]:
        return {
            "character": self.character,
            "name": self.name,
            "event": self.event,
            "at": self.at,
            "reading": reading_as_json(self.reading),
            "steps": [step._asdict() for step in self.steps],
            "mood": self.mood,
            "emotion": self.mind.emotion.value,
            "emotion_intensity": round(self.mind.emotion_intensity, 1),
            "current_need": self.mind.current_need.name.lower(),
        }


Listener = Callable[[Passage | Feeling], None]
"""Hears a turn as it is played: speech in pieces, the rest whole. None of it is saved until the end."""


@dataclass(frozen=True, slots=True)
class Turn:
    command: str
    ok: bool
    passages: tuple[Passage, ...] = ()
    changes: tuple[Change, ...] = ()
    feelings: tuple[Feeling, ...] = ()
    id: int | None = None
    """Its place in the journal. None when it changed nothing."""
    usage: Usage = field(default_factory=Usage)
    prompts: tuple[Request, ...] = ()
    """Exactly what was sent for each reply."""

    @property
    def text(self) -> str:
        return "\n".join(map(str, self.passages))


def answer(command: str, text: str, *, ok: bool = True) -> Turn:
    """A turn that only tells the player something."""
    return Turn(command, ok, (Passage(text),))


def change_as_json(change: Change) -> dict[str, str]:
    """What kind of thing changed, for whom, and why. The journal's edits hold the rest."""
    subject = getattr(change, fields(change)[0].name)
    return {
        "kind": type(change).__name__,
        "subject": str(getattr(subject, "id", None) or getattr(subject, "path", subject)),
        "cause": change.cause,
    }


def reading_as_json(reading: Reading) -> dict[str, Any]:
    needs = {"threatens_need": reading.threatens_need, "fulfills_need": reading.fulfills_need}
    return {
        "emotion": reading.emotion.value,
        "emotion_intensity": round(reading.emotion_intensity, 1),
        "situation": {name: round(value, 2) for name, value in reading.situation._asdict().items()},
        **{name: need and need.name.lower() for name, need in needs.items()},
        "loss": reading.loss,
    }
