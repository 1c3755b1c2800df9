"""Turns a composed card into someone who can live in a world."""

import re

from foible.card import CharacterCard
from foible.world.names import slug
from foible.world.values import Character, Place
from foible.world.view import WorldView

_AGE = re.compile(r"\b(\d{1,3})[- ]years?[- ]old\b|\baged? (\d{1,3})\b", re.IGNORECASE)


def character_from(card: CharacterCard, requirement: str = "") -> Character:
    """With no file or place yet. An age given in the requirement is kept, since a card has none."""
    age = _AGE.search(requirement)
    return Character(
        id=slug(card.name),
        file="",
        home="",
        place=Place(),
        age=int(age[1] or age[2]) if age else None,
        roles=tuple(card.roles),
        **card.model_dump(exclude={"roles"}),
    )


def names_in(view: WorldView) -> list[str]:
    return [person.name for person in map(view.character, view.character_ids()) if person]
