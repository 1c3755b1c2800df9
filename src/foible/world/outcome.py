"""What the rules answer to a command."""

from dataclasses import dataclass
from typing import Literal

from foible.mind.reading import Reading
from foible.world.changes import Change


@dataclass(frozen=True, slots=True)
class Happening:
    """Something that people in the world perceive."""

    kind: Literal["speech", "whisper", "narration", "deed"]
    text: str
    """The words spoken, or a sentence in the third person."""
    witnesses: tuple[str, ...]
    """Everyone who perceives it, the actor and the target among them."""
    actor: str = ""
    target: str = ""
    """Whom it is said or done to. Empty for speech to the room."""
    reading: Reading | None = None
    """What a deed means to its target. Rules decide that, so a deed needs no model."""
    invites_reply: bool = False
    """A deed that its target may answer in words, though the outcome's text stands without them."""


@dataclass(frozen=True, slots=True)
class Outcome:
    ok: bool
    text: str
    changes: tuple[Change, ...] = ()
    happenings: tuple[Happening, ...] = ()


def refuse(reason: str) -> Outcome:
    return Outcome(False, reason)


class Refusal(Exception):
    """A rule says no. `perform` and `attempt` turn it into an outcome."""


class NotUnderstood(Refusal):
    """The words name nothing that the command could mean, so they may be speech after all."""
