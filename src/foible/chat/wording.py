"""A turn as the text of one chat message."""

import re
from collections.abc import Iterable

from foible.play.turn import Feeling, Passage

NARRATION = re.compile(r"\*([^*\n]{1,700})\*")


class Wording:
    """Speech stands bare, and what is done stands in asterisks, in a paragraph of its own."""

    def __init__(self) -> None:
        self.text = ""
        self._speaking = False

    def add(self, passage: Passage) -> str:
        """Returns what the text has gained."""
        piece = passage.text if passage.speaker else f"*{passage.text}*"
        if self.text and not (passage.speaker and self._speaking):
            piece = f"\n\n{piece.lstrip()}"
        self.text += piece
        self._speaking = bool(passage.speaker)
        return piece


def worded(passages: Iterable[Passage]) -> str:
    return "".join(map(Wording().add, passages))


def what_moved(feeling: Feeling) -> str:
    """Without the inner voice, which may hold a secret."""
    reading, mind = feeling.reading, feeling.mind
    need = mind.current_need.name.lower().replace("_", "-")
    return (
        f"To {feeling.name} this is {reading.emotion} {reading.emotion_intensity:.0f}. "
        f"Now: {mind.emotion} {mind.emotion_intensity:.0f}/100, and needs {need}.\n"
    )
