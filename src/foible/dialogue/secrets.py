"""What a character keeps to itself.

A small model tells whatever its prompt holds to the first person who asks. So it is not told a secret
until the rules decide that the character confides it.
"""

import re

from foible.dialogue.wording import sentence
from foible.world.levels import FRIEND
from foible.world.relationships import relationship
from foible.world.secrecy import names_a_secret
from foible.world.values import Character

_LABEL = re.compile(r"([\w ]{1,30}): ")
_ASKS = re.compile(r"[?？]|\b(?:you|your|tell me)\b", re.IGNORECASE)


def private_notes(character: Character) -> list[str]:
    """Everything under `self`."""
    private = character.relationships.get("self")
    return [sentence(note) for note in (private.feeling, *private.notes) if note] if private else []


def free_fields(character: Character) -> list[str]:
    return [f"{label.replace('_', ' ').capitalize()}: {sentence(text)}" for label, text in character.about]


def is_secret(note: str) -> bool:
    """By its label. A fear or a mantra is private, but colours talk without being given away by it."""
    label = _LABEL.match(note)
    return not label or names_a_secret(label[1])


def secrets_of(character: Character) -> list[str]:
    fields = [field for field in free_fields(character) if _LABEL.match(field) and is_secret(field)]
    return [*filter(is_secret, private_notes(character)), *fields]


def open_to_question(character: Character, heard: str) -> list[str]:
    """Its secrets without their labels, if this line could be prying."""
    return [_LABEL.sub("", secret, count=1) for secret in secrets_of(character) if _ASKS.search(heard)]


def confides_in(character: Character, asker: Character, *, in_private: bool) -> bool:
    """A secret is confided to a friend who asks in private, and denied to anyone else."""
    return in_private and relationship(character, asker).score >= FRIEND.lowest
